package match

import (
	"cmp"
	"time"

	"github.com/morrow-engine/morrow/internal/lang/calendar"
	"github.com/morrow-engine/morrow/internal/lang/formula"
	"github.com/morrow-engine/morrow/internal/lang/value"
	"github.com/morrow-engine/morrow/internal/store"
)

// An Account is what the rules make of a record as it stands, for telling people.
type Account struct {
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

// Account looks at a record as a change that left it the same would.
func (j *Judge) Account(row *value.Row, now time.Time) (a Account) {
	var err error
	if trigger := j.lane.Def.Trigger; trigger != nil {
		a.Trigger, a.Err = trigger.Condition.Unmet(j.see(row, row, now))
	}
	path := j.lane.PathDef
	if path == nil {
		return a
	}
	a.While, err = path.While.Unmet(j.see(row, nil, now))
	t := j.timing(row, now, now)
	if a.Err = cmp.Or(a.Err, err, t.err); t.set {
		a.Due, err = t.due(now.Add(calendar.Tick))
		a.TooLate, a.Err = j.tooLate(t, now), cmp.Or(a.Err, err)
	} else if a.Empty = path.Moment.Amount; path.Moment.Date != nil {
		if date, err := path.Moment.Date.Eval(j.see(row, nil, now)); err != nil || date.IsNull() {
			a.Empty = path.Moment.Date
		}
	}
	return a
}

// Unselected returns the parts of a where that a record does not meet.
func (j *Judge) Unselected(where *formula.Expr, row *value.Row, at time.Time) ([]string, error) {
	j.env.Vars[formula.Row] = value.NewRecord(row)
	return where.Unmet(j.see(nil, nil, at))
}

// Foresee returns what the last look at a path's work will find, if nothing changes before that.
func (j *Judge) Foresee(w *store.Work, now time.Time) (Verdict, error) {
	if w.Due.After(now) && w.Due.Before(store.Never) {
		now = w.Due
	}
	return j.Recheck(w, j.recordOf(w), now)
}

// UnmetWhile returns the parts of a timer's while that are false.
func (j *Judge) UnmetWhile(w *store.Work, row *value.Row, now time.Time) []string {
	parts, _ := j.lane.PathDef.While.Unmet(j.see(row, nil, j.whileClock(w, now)))
	return parts
}

// IsSpent reports whether a timer that a person cancelled or ran early keeps the path from being armed.
func (j *Judge) IsSpent(spent *store.Spent, row *value.Row, now time.Time) bool {
	return hasDate(j.lane) && j.isSpent(spent, row, j.timing(row, now, now), now)
}

// SweepArms reports whether a sweep would arm a path, which has been arming since
// some time, for a matching record that has no timer and that history.
func (j *Judge) SweepArms(row *value.Row, since, due time.Time, history []*store.Run) bool {
	for _, run := range history {
		if accountsFor(run, j.lane, due) {
			return false
		}
	}
	return FollowsDate(j.lane) && wouldHaveArmed(j.lane, row, since)
}

// LeftOut reports whether a record was there before its path, which does not arm such records.
func (j *Judge) LeftOut(row *value.Row, since time.Time) bool {
	return !j.lane.PathDef.Existing && stamp(row, value.CreatedAtField).Before(since)
}
