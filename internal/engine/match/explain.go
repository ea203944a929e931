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

// An Explanation says what a lane's conditions and moment make of a record, for showing to people.
type Explanation struct {
	// Trigger and While have the parts of those conditions that are false.
	Trigger, While []string
	// Err is set if a condition, or the moment, cannot be evaluated.
	Err error
	// Empty is the part of a path's moment that has no value.
	Empty *formula.Expr
	// Due is the time that a timer would be armed for, and TooLate is set if it would be skipped.
	Due     time.Time
	TooLate bool
}

// Explain evaluates a record as if it had just been saved with no field changed.
func (ev *Evaluator) Explain(row *value.Row, now time.Time) Explanation {
	var x Explanation
	if trigger := ev.lane.Def.Trigger; trigger != nil {
		x.Trigger, x.Err = trigger.Condition.Unmet(ev.bind(row, row, now))
	}
	path := ev.lane.PathDef
	if path == nil {
		return x
	}
	var err error
	x.While, err = path.While.Unmet(ev.bind(row, nil, now))
	t := ev.timing(row, now, now)
	x.Err = cmp.Or(x.Err, err, t.err)
	if !t.set {
		x.Empty = ev.emptyPart(row, now)
		return x
	}
	x.Due, err = t.due(now.Add(calendar.Tick))
	x.Err = cmp.Or(x.Err, err)
	x.TooLate = ev.tooLate(t, now)
	return x
}

// emptyPart returns the part to blame for a moment that has no value: its date, or else the number of its span or its repeat.
func (ev *Evaluator) emptyPart(row *value.Row, now time.Time) *formula.Expr {
	path := ev.lane.PathDef
	for _, part := range []*formula.Expr{path.Moment.Date, path.Moment.Amount, path.RepeatAmount} {
		if part == nil {
			continue
		}
		if v, err := part.Eval(ev.bind(row, nil, now)); err != nil || v.IsNull() {
			return part
		}
	}
	return nil
}

// Unselected returns the parts of a where that a record does not meet.
func (ev *Evaluator) Unselected(where *formula.Expr, row *value.Row, at time.Time) ([]string, error) {
	ev.env.Vars[formula.Row] = value.NewRecord(row)
	return where.Unmet(ev.bind(nil, nil, at))
}

// PredictRecheck returns what Recheck will decide when the work is due, if nothing changes before then.
func (ev *Evaluator) PredictRecheck(w *store.Work, now time.Time) (worklog.Decision, error) {
	if w.Due.After(now) && store.IsTime(w.Due) {
		now = w.Due
	}
	return ev.Recheck(w, ev.recordOf(w), now)
}

// UnmetWhile returns the parts of a timer's while that are false.
func (ev *Evaluator) UnmetWhile(w *store.Work, row *value.Row, now time.Time) []string {
	parts, _ := ev.lane.PathDef.While.Unmet(ev.bind(row, nil, ev.whileClock(w, now)))
	return parts
}

// IsSpent reports whether a timer that a person cancelled or ran early keeps the path from being armed.
func (ev *Evaluator) IsSpent(spent *store.Spent, row *value.Row, now time.Time) bool {
	return hasDate(ev.lane) && ev.isSpent(spent, row, ev.timing(row, now, now), now)
}

// SweepArms reports whether a sweep would arm the path for a matching record that has no timer.
// history has the record's earlier runs.
func (ev *Evaluator) SweepArms(row *value.Row, arming store.Arming, due time.Time, history []*store.Run) bool {
	for _, run := range history {
		if explainsNoTimer(run, ev.lane, arming, due) {
			return false
		}
	}
	return FollowsDate(ev.lane) && wouldHaveArmed(ev.lane, row, arming.Since)
}

// LeftOut reports whether a record is older than its path, and the path does not arm existing records.
func (ev *Evaluator) LeftOut(row *value.Row, since time.Time) bool {
	return !ev.lane.PathDef.Existing && stampOf(row, value.CreatedAtField).Before(since)
}
