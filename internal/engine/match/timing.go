package match

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/morrow-engine/morrow/internal/lang/calendar"
	"github.com/morrow-engine/morrow/internal/lang/flow"
	"github.com/morrow-engine/morrow/internal/lang/formula"
	"github.com/morrow-engine/morrow/internal/lang/value"
	"github.com/morrow-engine/morrow/internal/store"
)

// A timing is a path's moment for one record.
type timing struct {
	calendar.Moment
	// set is false if the date, or the amount, is empty.
	set bool
	// first is the first time that the moment gives, which is the only one unless it repeats.
	first time.Time
	// err is set if the moment cannot be computed.
	err error
}

// timing computes the path's moment for a record. A moment with no date counts from armedAt.
func (ev *Evaluator) timing(row *value.Row, armedAt, at time.Time) (t timing) {
	var err error
	t.Moment, t.set, err = flow.EvaluateMoment(&ev.lane.PathDef.Moment, ev.bind(row, nil, at), armedAt)
	if t.set {
		t.Repeat = ev.lane.PathDef.Repeat
		t.RepeatsAnchor = ev.lane.PathDef.Moment.Date != nil
		t.first, err = flow.First(t.Moment)
	}
	if err != nil {
		return timing{err: fmt.Errorf("the moment of %s: %w", ev.lane.Path, err)}
	}
	return t
}

// timingOf is timing for a timer that is armed. It uses any updated_at that PinUpdatedAt has saved.
func (ev *Evaluator) timingOf(w *store.Work, row *value.Row, at time.Time) timing {
	if w.State.Touched != "" {
		stamp := row.Object.UpdatedAt()
		row = row.Clone()
		row.Values[stamp.Index] = value.ReadStored(strings.Trim(w.State.Touched, `"`), stamp.Type)
	}
	return ev.timing(row, w.AsTimer().ArmedAt, at)
}

// PinUpdatedAt saves the record's updated_at in a repeating timer that counts from it, so that
// the flow's own writes do not move the timer.
func (ev *Evaluator) PinUpdatedAt(w *store.Work, row *value.Row) {
	path := ev.lane.PathDef
	if path == nil || path.Repeat.N == 0 || w.State.Touched != "" || row == nil {
		return
	}
	stamp := row.Object.UpdatedAt()
	if slices.ContainsFunc(path.Moment.Date.Reads(formula.Record), func(p formula.Path) bool { return p[0] == stamp }) {
		w.State.Touched = row.Get(stamp).JSON()
	}
}

// empty reports whether the moment has no value, as opposed to having failed.
func (t timing) empty() bool { return !t.set && t.err == nil }

func (t timing) repeats() bool { return t.Repeat.N != 0 }

// due returns the time for a timer: the first, or with repeat the first that is not before from.
func (t timing) due(from time.Time) (time.Time, error) {
	if t.err != nil || !t.repeats() {
		return t.first, t.err
	}
	return t.Next(from)
}

// correctMonthly returns the time that a stored timer should be for. Older programs counted a
// monthly or yearly repeat from its first time, and not from its date. Such a timer is moved to
// the right time in the same month. For any other it returns nominal.
func (t timing) correctMonthly(nominal time.Time) time.Time {
	if !t.RepeatsAnchor || t.Repeat.Unit != calendar.Month && t.Repeat.Unit != calendar.Year {
		return nominal
	}
	if due, err := t.Next(nominal); err != nil || due.Equal(nominal) {
		return nominal
	}
	fromFirst := t.Moment
	fromFirst.RepeatsAnchor = false
	count := fromFirst.Count(nominal)
	if old, err := fromFirst.Nth(count); err != nil || !old.Equal(nominal) {
		return nominal
	}
	due, _ := t.Nth(count)
	return cmp.Or(due, nominal)
}
