package spec

import (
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
	next := map[*listener][]*listener{}
	for _, author := range listeners {
		effects := effectsOf(p, author.Flow)
		for _, l := range listeners {
			if slices.ContainsFunc(effects, func(e Effect) bool { return setsOff(l, author.Name, e) }) {
				next[author] = append(next[author], l)
			}
		}
	}
	reached := map[*listener]map[*listener]bool{}
	for _, l := range listeners {
		reached[l] = reachable(next, l)
	}
	cycles := Cycles{members: map[string][]*listener{}}
	for _, l := range listeners {
		for _, other := range listeners {
			if reached[l][other] && reached[other][l] {
				cycles.members[l.Name] = append(cycles.members[l.Name], other)
			}
		}
	}
	return cycles
}

// reachable returns the flows that one leads to in any number of steps.
func reachable(next map[*listener][]*listener, from *listener) map[*listener]bool {
	reached := map[*listener]bool{}
	for queue := []*listener{from}; len(queue) > 0; queue = queue[1:] {
		for _, l := range next[queue[0]] {
			if !reached[l] {
				reached[l] = true
				queue = append(queue, l)
			}
		}
	}
	return reached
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
