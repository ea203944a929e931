package spec

import (
	"iter"
	"maps"
	"slices"
	"strings"
)

// Cycles says which flows can set each other off, or themselves.
type Cycles struct {
	// members has, for each flow that is on a cycle, all the flows of that cycle in order of name.
	members map[string][]*listener
}

// FindCycles finds the cycles among some of a project's flows, whatever their conditions say.
func FindCycles(p *Project, flows []string) Cycles {
	return findCycles(p, flows, (*listener).maySetOff)
}

func findCycles(p *Project, flows []string, setsOff func(l *listener, author string, e Effect) bool) Cycles {
	var listeners []*listener
	for _, name := range slices.Sorted(slices.Values(flows)) {
		listeners = append(listeners, newListener(p.Flows[name]))
	}
	search := cycleSearch{
		project: p, listeners: listeners, setsOff: setsOff,
		visits: make([]visit, len(listeners)), cycles: Cycles{members: map[string][]*listener{}},
	}
	for i := range listeners {
		if search.visits[i].order == 0 {
			search.from(i)
		}
	}
	return search.cycles
}

// A cycleSearch is Tarjan's search for strongly connected components. It stores no edges, since
// flows on one object can have one between every two.
type cycleSearch struct {
	project   *Project
	listeners []*listener
	setsOff   func(l *listener, author string, e Effect) bool
	// visits has one for each listener, and stack the indexes of those whose component is not yet known.
	visits  []visit
	visited int
	stack   []int
	cycles  Cycles
}

type visit struct {
	// order counts from 1, and lowest is the least order on the stack that the flow leads to.
	order, lowest int
	onStack       bool
}

func (s *cycleSearch) from(i int) {
	s.visited++
	v := &s.visits[i]
	*v = visit{order: s.visited, lowest: s.visited, onStack: true}
	bottom := len(s.stack)
	s.stack = append(s.stack, i)
	setsItselfOff := false
	for j := range s.setOffBy(s.listeners[i]) {
		setsItselfOff = setsItselfOff || j == i
		if s.visits[j].order == 0 {
			s.from(j)
		}
		if s.visits[j].onStack {
			v.lowest = min(v.lowest, s.visits[j].lowest)
		}
	}
	if v.lowest < v.order {
		return
	}
	var members []*listener
	for _, j := range slices.Sorted(slices.Values(s.stack[bottom:])) {
		s.visits[j].onStack = false
		members = append(members, s.listeners[j])
	}
	s.stack = s.stack[:bottom]
	if len(members) > 1 || setsItselfOff {
		for _, member := range members {
			s.cycles.members[member.Name] = members
		}
	}
}

// setOffBy yields the indexes of the listeners that a run of a flow can set off.
func (s *cycleSearch) setOffBy(author *listener) iter.Seq[int] {
	return func(yield func(int) bool) {
		effects := effectsOf(s.project, author.Flow)
		if len(effects) == 0 {
			return
		}
		for j, l := range s.listeners {
			if slices.ContainsFunc(effects, func(e Effect) bool { return s.setsOff(l, author.Name, e) }) && !yield(j) {
				return
			}
		}
	}
}

// Has reports whether a flow is on a cycle.
func (c Cycles) Has(flow string) bool { return c.members[flow] != nil }

// Together reports whether two flows are on the same cycle.
func (c Cycles) Together(a, b string) bool {
	return c.Has(a) && c.Has(b) && c.members[a][0] == c.members[b][0]
}

// Continues reports whether an effect of a run of the flow can set off a flow of its cycle.
func (c Cycles) Continues(flow string, e Effect) bool {
	for _, member := range c.members[flow] {
		if member.maySetOff(flow, e) {
			return true
		}
	}
	return false
}

// warnOfCycles warns once of each cycle that can go round with no time passing.
func (c *checker) warnOfCycles() {
	flows := slices.Collect(maps.Keys(c.project.Flows))
	for name, members := range findCycles(c.project, flows, (*listener).likelySetsOff).members {
		first := members[0]
		if name != first.Name {
			continue
		}
		what := "the flow " + name + " can set itself off"
		if len(members) > 1 {
			var names []string
			for _, member := range members {
				names = append(names, member.Name)
			}
			what = "the flows " + strings.Join(names, ", ") + " can set each other off"
		}
		(*Problems)(&c.project.Warnings).add(first.Pos,
			"%s; make sure that a condition ends this, since runs fail with the reason loop after 16 in a row, or about 1,000 in all", what)
	}
}
