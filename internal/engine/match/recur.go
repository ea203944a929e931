package match

import (
	"slices"
	"time"

	"github.com/morrow-engine/morrow/internal/engine/worklog"
	"github.com/morrow-engine/morrow/internal/lang/calendar"
	"github.com/morrow-engine/morrow/internal/lang/formula"
	"github.com/morrow-engine/morrow/internal/store"
)

// A flow recurs by moving its own date. One that has fallen behind moves it to a time
// that has passed, and must then run again at once, as often as it takes to catch up.

// leastStep is how far a run must move its date to be catching up, and not looping.
const leastStep = time.Second

// dateReadsAny reports whether the path's date comes from one of the record's fields with those names.
func (r *rules) dateReadsAny(names []string) bool {
	return slices.ContainsFunc(r.lane.PathDef.Moment.Date.Reads(formula.Record), func(p formula.Path) bool {
		return slices.Contains(names, p[0].Name)
	})
}

// movedAlong reports whether the date changed only as a side effect of the
// flow's own write, as updated_at does. Arming on that would never end.
func (r *rules) movedAlong(c store.Change) bool {
	return r.byOwnRun(c) && !r.dateReadsAny(c.Origin.Wrote)
}

// catchesUp reports whether the flow's own write moved the date on, other than to now.
func (r *rules) catchesUp(c store.Change, was, now timing) bool {
	if !r.byOwnRun(c) || !was.set || !now.set || now.repeats() || !now.first.After(was.first) {
		return false
	}
	if r.dateReadsAny(c.Origin.FromClock) {
		return false
	}
	// A date that is counted on by a period may land on the present by chance.
	return now.Anchor != calendar.AtInstant(c.At) || r.dateReadsAny(c.Origin.FromItself)
}

// noteOwnWrite keeps the record as it was before a series of the flow's own writes.
func (r *rules) noteOwnWrite(c store.Change) {
	record := c.New.ID()
	if !r.byOwnRun(c) {
		delete(r.beforeOwnWrites, record)
	} else if r.beforeOwnWrites[record] == nil {
		r.beforeOwnWrites[record] = c.Old
	}
}

// chainFor returns the chain of a timer that a change gives a time. A run that leaves that
// time later than it found it hands on its own place, so that catching up is no loop.
func (r *rules) chainFor(c store.Change, now timing) []string {
	before := r.beforeOwnWrites[c.New.ID()]
	if before == nil || !hasDate(r.lane) || !now.set {
		return c.Origin.Chain
	}
	was := r.timing(before, c.At, c.At)
	if !was.set || now.first.Sub(was.first) < leastStep {
		return c.Origin.Chain
	}
	return worklog.WithoutLastRun(c.Origin.Chain)
}
