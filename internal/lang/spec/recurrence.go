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

// traceAssignment says whether an update sets a field by the clock, or counts it on.
func (b *bodyChecker) traceAssignment(a *Assignment) {
	s := b.sourceOf(a.Value)
	itself := s.run || slices.Contains(s.fields, a.Field)
	a.FromClock = s.clock && !itself
	a.FromItself = itself && !s.clock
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
			moved := movedFields(c.project, f, p.Body, map[string]bool{})
			p.Recurs = slices.ContainsFunc(p.Moment.Date.Reads(formula.Record), func(read formula.Path) bool {
				return slices.Contains(moved, read.Last())
			})
		}
	}
}

// movedFields returns the fields through which some steps may move a date, with the flows that they call or start.
func movedFields(p *Project, f *Flow, body Body, started map[string]bool) (fields []*value.Field) {
	list := effectList{project: p, entered: map[stepPlace]bool{}}
	list.body(body, stepPlace{flow: f})
	for _, e := range list.effects {
		fields = append(fields, e.moves...)
		if next := p.Flows[e.Name]; e.Kind == Starts && next != nil && !started[e.Name] {
			started[e.Name] = true
			fields = append(fields, movedFields(p, next, next.Body, started)...)
		}
	}
	return fields
}
