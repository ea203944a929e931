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
	"github.com/morrow-engine/morrow/internal/lang/spec"
	"github.com/morrow-engine/morrow/internal/lang/value"
	"github.com/morrow-engine/morrow/internal/store"
)

// A timing is a path's moment for one record.
type timing struct {
	calendar.Moment
	// set is false if the date, or the number of its span or its repeat, is empty.
	set bool
	// first is the first time that the moment gives, which is the only one unless it repeats.
	// On a ladder it is that of the rung which the timing stands on. It is store.ClockPaused during a pause.
	first time.Time
	// before is set if it counts back from its date.
	before bool
	// rungs are a ladder's times, in order.
	rungs []rung
	// pauses are those of the timer's clock, in order.
	pauses []calendar.Pause
	// err is set if the moment cannot be computed.
	err error
}

// timing computes the path's moment for a record that is to get a timer. A moment with no date counts from armedAt.
func (ev *Evaluator) timing(row *value.Row, armedAt, at time.Time) timing {
	return ev.timingWith(ev.followPauses(nil, row, at), row, armedAt, at)
}

// timingWith computes the path's moment around some pauses. A ladder's stands on the latest rung that has passed, or else its first.
func (ev *Evaluator) timingWith(pauses []calendar.Pause, row *value.Row, armedAt, at time.Time) timing {
	t, err := ev.computeTiming(ev.bind(row, nil, at), armedAt)
	if err == nil && t.set && pauses != nil {
		t.first, pauses, err = countAround(t.Moment, pauses)
	}
	if err != nil {
		return timing{err: fmt.Errorf("the moment of %s: %w", ev.lane.Path, err), pauses: pauses}
	}
	t.pauses = pauses
	return t
}

func (ev *Evaluator) computeTiming(env *formula.Env, armedAt time.Time) (t timing, err error) {
	path := ev.lane.PathDef
	moment, set, err := flow.EvaluateMoment(&path.Moment, env, armedAt)
	if !set {
		return timing{}, err
	}
	t.Moment = moment.Moment
	t.RepeatsAnchor = path.Moment.Date != nil
	if path.Repeats() {
		if t.Repeat, set, err = evaluateRepeat(path, env); !set {
			return timing{}, err
		}
	}
	t.set = true
	t.before = path.Moment.Before
	if path.IsLadder() {
		t.rungs, err = rungsOf(t.Moment, path.Rungs)
		return t.onRungAt(env.Now), err
	}
	t.first, err = flow.First(t.Moment)
	return t, err
}

// evaluateRepeat works out a path's repeat. It is not set if its number is empty.
func evaluateRepeat(path *spec.Path, env *formula.Env) (span calendar.Span, set bool, err error) {
	amount, err := path.RepeatAmount.Eval(env)
	if err != nil || amount.IsNull() {
		return span, false, err
	}
	span = calendar.Span{N: amount.Integer(), Unit: path.RepeatUnit}
	if span.N <= 0 {
		return span, false, fmt.Errorf("repeat must be longer than zero, not %s", span)
	}
	return span, true, nil
}

// timingOf is timing for a timer that is armed, whose record is as given from a time on.
func (ev *Evaluator) timingOf(w *store.Work, row *value.Row, at time.Time) timing {
	return ev.timingOfWith(ev.followPauses(store.ParsePauses(w.State.Pauses), row, at), w, row, at)
}

// timingOfWith is timingWith for a timer that is armed. It uses any updated_at that PinUpdatedAt has saved.
func (ev *Evaluator) timingOfWith(pauses []calendar.Pause, w *store.Work, row *value.Row, at time.Time) timing {
	if w.State.Touched != "" {
		stamp := row.Object.UpdatedAt()
		row = row.Clone()
		row.Values[stamp.Index] = value.ReadStored(strings.Trim(w.State.Touched, `"`), stamp.Type)
	}
	return ev.timingWith(pauses, row, w.AsTimer().ArmedAt, at)
}

// PinUpdatedAt saves the record's updated_at in a repeat or a ladder that counts from it, so that
// the flow's own writes do not move the timer.
func (ev *Evaluator) PinUpdatedAt(w *store.Work, row *value.Row) {
	path := ev.lane.PathDef
	if path == nil || !path.GoesOn() || w.State.Touched != "" || row == nil {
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
// So it does on a ladder, unless all its rungs are before from, when it returns the last.
func (t timing) due(from time.Time) (time.Time, error) {
	if t.isLadder() {
		return t.rungFrom(from).due, nil
	}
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
