package match

import (
	"cmp"
	"time"

	"github.com/morrow-engine/morrow/internal/engine/worklog"
	"github.com/morrow-engine/morrow/internal/lang/calendar"
	"github.com/morrow-engine/morrow/internal/lang/formula"
	"github.com/morrow-engine/morrow/internal/lang/value"
	"github.com/morrow-engine/morrow/internal/store"
)

// An Explanation is what the rules make of a record as it stands, for telling people.
type Explanation struct {
	// Trigger and While have the parts of those conditions that are false.
	Trigger, While []string
	// Err is set if one of them, or the moment, cannot be evaluated.
	Err error
	// Empty is the part of a path's moment that has no value.
	Empty *formula.Expr
	// Due is the time that a timer would be armed for, and TooLate is set if it would be skipped.
	Due     time.Time
	TooLate bool
}

// Explain looks at a record as a change that left it the same would.
func (ev *Evaluator) Explain(row *value.Row, now time.Time) (a Explanation) {
	var err error
	if trigger := ev.lane.Def.Trigger; trigger != nil {
		a.Trigger, a.Err = trigger.Condition.Unmet(ev.see(row, row, now))
	}
	path := ev.lane.PathDef
	if path == nil {
		return a
	}
	a.While, err = path.While.Unmet(ev.see(row, nil, now))
	t := ev.timing(row, now, now)
	if a.Err = cmp.Or(a.Err, err, t.err); t.set {
		a.Due, err = t.due(now.Add(calendar.Tick))
		a.TooLate, a.Err = ev.tooLate(t, now), cmp.Or(a.Err, err)
	} else if a.Empty = path.Moment.Amount; path.Moment.Date != nil {
		if date, err := path.Moment.Date.Eval(ev.see(row, nil, now)); err != nil || date.IsNull() {
			a.Empty = path.Moment.Date
		}
	}
	return a
}

// Unselected returns the parts of a where that a record does not meet.
func (ev *Evaluator) Unselected(where *formula.Expr, row *value.Row, at time.Time) ([]string, error) {
	ev.env.Vars[formula.Row] = value.NewRecord(row)
	return where.Unmet(ev.see(nil, nil, at))
}

// PredictRecheck returns what the last look at a path's work will find, if nothing changes before that.
func (ev *Evaluator) PredictRecheck(w *store.Work, now time.Time) (worklog.Decision, error) {
	if w.Due.After(now) && w.Due.Before(store.Never) {
		now = w.Due
	}
	return ev.Recheck(w, ev.recordOf(w), now)
}

// UnmetWhile returns the parts of a timer's while that are false.
func (ev *Evaluator) UnmetWhile(w *store.Work, row *value.Row, now time.Time) []string {
	parts, _ := ev.lane.PathDef.While.Unmet(ev.see(row, nil, ev.whileClock(w, now)))
	return parts
}

// IsSpent reports whether a timer that a person cancelled or ran early keeps the path from being armed.
func (ev *Evaluator) IsSpent(spent *store.Spent, row *value.Row, now time.Time) bool {
	return hasDate(ev.lane) && ev.isSpent(spent, row, ev.timing(row, now, now), now)
}

// SweepArms reports whether a sweep would arm a path, which has been arming since
// some time, for a matching record that has no timer and that history.
func (ev *Evaluator) SweepArms(row *value.Row, since, due time.Time, history []*store.Run) bool {
	for _, run := range history {
		if accountsFor(run, ev.lane, due) {
			return false
		}
	}
	return FollowsDate(ev.lane) && wouldHaveArmed(ev.lane, row, since)
}

// LeftOut reports whether a record was there before its path, which does not arm such records.
func (ev *Evaluator) LeftOut(row *value.Row, since time.Time) bool {
	return !ev.lane.PathDef.Existing && stamp(row, value.CreatedAtField).Before(since)
}
