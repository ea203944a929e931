package model

import (
	"slices"

	"github.com/morrow-engine/morrow/internal/lang/formula"
	"github.com/morrow-engine/morrow/internal/lang/spec"
	"github.com/morrow-engine/morrow/internal/lang/value"
)

// A deed is a kind of thing that a flow does, and that may set another off.
type deed struct {
	verb verb
	// noun names the object, the event or the flow.
	noun string
	// own marks an update of the run's own record.
	own bool
}

type verb int

const (
	creates verb = iota
	updates
	deletes
	publishes
	starts
	finishes
)

// deedsOf lists all that a flow may do, in its paths, fault paths and subflows too. Conditions play no part.
func (m *Morrow) deedsOf(flow *spec.Flow) []deed {
	deeds := append(m.deedsIn(&flow.Body, true), deed{verb: finishes})
	for _, path := range flow.Paths {
		deeds = append(deeds, m.deedsIn(&path.Body, true)...)
	}
	return deeds
}

// deedsIn is told whether record, in these steps, is the run's own.
func (m *Morrow) deedsIn(body *spec.Body, own bool) (deeds []deed) {
	isOwn := func(records *formula.Expr) bool { return own && records != nil && records.Is(formula.Record) }
	for _, p := range m.outlineOf(body).places {
		switch action := p.step.Action.(type) {
		case *spec.Create:
			deeds = append(deeds, deed{verb: creates, noun: action.Object.Name})
		case *spec.Update:
			deeds = append(deeds, deed{verb: updates, noun: action.Object.Name, own: isOwn(action.Records)})
		case *spec.Delete:
			deeds = append(deeds, deed{verb: deletes, noun: action.Object.Name})
		case *spec.Publish:
			deeds = append(deeds, deed{verb: publishes, noun: action.Event.Name})
		case *spec.Start:
			deeds = append(deeds, deed{verb: starts, noun: action.Flow})
		case *spec.Call:
			deeds = append(deeds, m.deedsIn(&m.project.Flows[action.Flow].Body, isOwn(action.Record))...)
		default:
			// No other step sets a flow off.
		}
	}
	return deeds
}

// leadsTo reports whether a deed of the flow named from may set another flow off.
func (m *Morrow) leadsTo(from string, d deed, to *spec.Flow) bool {
	hasObject := to.Trigger != nil && to.Object.Name == d.noun
	switch d.verb {
	case creates:
		return hasObject && to.Trigger.Created || readsAny(to, func(path formula.Path) bool { return rollsUp(path, d.noun) })
	case updates:
		follows := hasObject && (to.Trigger.Updated || slices.ContainsFunc(to.Paths, isAt))
		return follows && (!d.own || from != to.Name) || readsThroughRef(to, d.noun)
	case deletes:
		return hasObject && to.Trigger.Deleted || readsThroughRef(to, d.noun) || m.emptiedRefsLeadTo(from, d.noun, to)
	case publishes:
		return m.isTriggeredBy(to, d.noun)
	case starts:
		return d.noun == to.Name
	case finishes:
		return from != to.Name && (m.isTriggeredBy(to, spec.RunFinished) || m.isTriggeredBy(to, spec.RunFailed))
	}
	return false
}

// emptiedRefsLeadTo is leadsTo for the updates that a delete makes, to each object with a ref to its own.
func (m *Morrow) emptiedRefsLeadTo(from, deleted string, to *spec.Flow) bool {
	for name, object := range m.project.Objects {
		pointsToIt := slices.ContainsFunc(object.Fields, func(field *value.Field) bool {
			return field.Type.Kind == value.Ref && field.Type.Object.Name == deleted
		})
		if pointsToIt && m.leadsTo(from, deed{verb: updates, noun: name}, to) {
			return true
		}
	}
	return false
}

// readersOf lists the expressions through which a flow follows its records.
func readersOf(flow *spec.Flow) []*formula.Expr {
	if flow.Trigger == nil {
		return nil
	}
	readers := []*formula.Expr{flow.Trigger.Condition}
	for _, path := range flow.Paths {
		readers = append(readers, path.Expressions()...)
	}
	return readers
}

func readsThroughRef(flow *spec.Flow, object string) bool {
	return readsAny(flow, func(path formula.Path) bool {
		return len(path) > 1 && path[len(path)-2].Type.Object.Name == object || rollsUp(path, object)
	})
}

func rollsUp(path formula.Path, object string) bool {
	return path.Last().Rollup != nil && path.Last().Rollup.Child.Name == object
}

func readsAny(flow *spec.Flow, wanted func(formula.Path) bool) bool {
	return slices.ContainsFunc(readersOf(flow), func(reader *formula.Expr) bool {
		return slices.ContainsFunc(slices.Concat(reader.Reads(formula.Record), reader.Reads(formula.Prior)), wanted)
	})
}

// cycleOf returns the deployed flows that a flow leads to and that lead back to it, itself included.
// It returns none for a flow that is on no cycle.
func (m *Morrow) cycleOf(flow string) []string {
	if m.cycles == nil {
		m.cycles = m.findCycles()
	}
	return m.cycles[flow]
}

func (m *Morrow) findCycles() map[string][]string {
	flows := slices.DeleteFunc(m.flows(), func(flow *spec.Flow) bool { return !m.isDeployed(flow.Name) })
	leads := map[[2]*spec.Flow]bool{}
	for _, from := range flows {
		deeds := m.deedsOf(from)
		for _, to := range flows {
			leads[[2]*spec.Flow{from, to}] = slices.ContainsFunc(deeds, func(d deed) bool { return m.leadsTo(from.Name, d, to) })
		}
	}
	for _, via := range flows {
		for _, from := range flows {
			for _, to := range flows {
				if leads[[2]*spec.Flow{from, via}] && leads[[2]*spec.Flow{via, to}] {
					leads[[2]*spec.Flow{from, to}] = true
				}
			}
		}
	}
	cycles := map[string][]string{}
	for _, from := range flows {
		for _, to := range flows {
			if leads[[2]*spec.Flow{from, to}] && leads[[2]*spec.Flow{to, from}] {
				cycles[from.Name] = append(cycles[from.Name], to.Name)
			}
		}
	}
	return cycles
}

// leadsToCycle reports whether a deed of a flow leads to a flow of its cycle.
func (m *Morrow) leadsToCycle(flow string, d deed) bool {
	return slices.ContainsFunc(m.cycleOf(flow), func(to string) bool { return m.leadsTo(flow, d, m.project.Flows[to]) })
}
