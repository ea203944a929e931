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

// minCatchUpStep is how far a run must move its date to be catching up, and not looping.
const minCatchUpStep = time.Second

// dateReadsAny reports whether the path's date comes from one of the record's fields with those names.
func (r *rules) dateReadsAny(names []string) bool {
	return slices.ContainsFunc(r.lane.PathDef.Moment.Date.Reads(formula.Record), func(p formula.Path) bool {
		return slices.Contains(names, p[0].Name)
	})
}

// movedAsSideEffect reports whether the date changed only as a side effect of the
// flow's own write, as updated_at does. Arming on that would never end.
func (r *rules) movedAsSideEffect(c store.Change) bool {
	return r.byOwnRun(c) && !r.dateReadsAny(c.Origin.Wrote)
}

// catchesUp reports whether the flow's own write moved the date forward, other than by setting it to now.
func (r *rules) catchesUp(c store.Change, before, after timing) bool {
	if !r.byOwnRun(c) || !before.set || !after.set || after.repeats() || !after.first.After(before.first) {
		return false
	}
	if r.dateReadsAny(c.Origin.FromClock) {
		return false
	}
	// A date that is counted on by a period may land on the present by chance.
	return after.Anchor != calendar.AtInstant(c.At) || r.dateReadsAny(c.Origin.FromItself)
}

// trackOwnWrite remembers the record as it was before a series of the flow's own writes.
func (r *rules) trackOwnWrite(c store.Change) {
	record := c.New.ID()
	if !r.byOwnRun(c) {
		delete(r.beforeOwnWrites, record)
	} else if r.beforeOwnWrites[record] == nil {
		r.beforeOwnWrites[record] = c.Old
	}
}

// chainFor returns the chain of a timer that a change gives a time. If the flow's own run has left
// that time later than it found it, the run is left out of the chain, so that catching up is no loop.
func (r *rules) chainFor(c store.Change, after timing) []string {
	original := r.beforeOwnWrites[c.New.ID()]
	if original == nil || !hasDate(r.lane) || !after.set {
		return c.Origin.Chain
	}
	before := r.timing(original, c.At, c.At)
	if !before.set || after.first.Sub(before.first) < minCatchUpStep {
		return c.Origin.Chain
	}
	return worklog.WithoutLastRun(c.Origin.Chain)
}
