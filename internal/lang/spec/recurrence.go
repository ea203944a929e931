package spec

import (
	"slices"

	"github.com/morrow-engine/morrow/internal/lang/formula"
	"github.com/morrow-engine/morrow/internal/lang/value"
)

// A flow recurs by moving the date of one of its paths. This file finds the steps that do.

// A source is what a value was computed from, directly or through variables.
type source struct {
	clock, run bool
	fields     []*value.Field
}

// sourceOf follows an expression's variables back through the set steps that come before it.
func (b *bodyChecker) sourceOf(x *formula.Expr) source {
	s := source{clock: x.UsesClock(), run: x.Uses(formula.Run), fields: x.Fields()}
	for _, slot := range x.Slots() {
		s = s.with(b.sources[slot])
	}
	return s
}

func (s source) with(other source) source {
	s.clock = s.clock || other.clock
	s.run = s.run || other.run
	for _, f := range other.fields {
		if !slices.Contains(s.fields, f) {
			s.fields = append(s.fields, f)
		}
	}
	return s
}

// traceAssignments says whether a write sets each field by the clock, or counts it on.
func (b *bodyChecker) traceAssignments(assignments []Assignment) {
	for i := range assignments {
		a := &assignments[i]
		s := b.sourceOf(a.Value)
		itself := s.run || slices.Contains(s.fields, a.Field)
		a.FromClock = s.clock && !itself
		a.FromItself = itself && !s.clock
	}
}

// mayMoveDate reports whether the assignment gives its field a date, or counts it on.
func (a Assignment) mayMoveDate() bool {
	if v, constant := a.Value.Constant(); constant && v.IsNull() {
		return false
	}
	return a.FromItself || a.Field.Type.Kind == value.Date || a.Field.Type.Kind == value.Datetime
}

// markRecurringPaths sets Recurs on the paths that move their own dates.
func (c *checker) markRecurringPaths() {
	for _, f := range c.project.Flows {
		for _, p := range f.Paths {
			if p.Moment.Date == nil || !f.Trigger.Updated {
				continue
			}
			reads := p.Moment.Date.Reads(formula.Record)
			p.Recurs = slices.ContainsFunc(effectsWithStarts(c.project, f, p.Body, map[string]bool{}), func(e Effect) bool {
				movesField := slices.ContainsFunc(reads, func(read formula.Path) bool { return slices.Contains(e.moves, read.Last()) })
				return movesField || e.alters(rolledUp(reads, e.Name))
			})
		}
	}
}

// effectsWithStarts returns the effects of some steps, with those of the flows that they call or start.
func effectsWithStarts(p *Project, f *Flow, body Body, started map[string]bool) (effects []Effect) {
	list := effectList{project: p, entered: map[stepPlace]bool{}}
	list.body(body, stepPlace{flow: f})
	for _, e := range list.effects {
		effects = append(effects, e)
		if next := p.Flows[e.Name]; e.Kind == Starts && next != nil && !started[e.Name] {
			started[e.Name] = true
			effects = append(effects, effectsWithStarts(p, next, next.Body, started)...)
		}
	}
	return effects
}
