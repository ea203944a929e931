package match

import (
	"slices"
	"time"

	"github.com/morrow-engine/morrow/internal/engine/worklog"
	"github.com/morrow-engine/morrow/internal/lang/calendar"
	"github.com/morrow-engine/morrow/internal/lang/value"
	"github.com/morrow-engine/morrow/internal/store"
)

// A timer on a path with pause_while keeps when each of its pauses began and ended, by the times
// of the changes. Its time is a function of those and of its moment, so neither the hour at which
// a change is matched nor the order of later moves makes any difference.

// maxPauses is how many pauses a timer keeps apart. With more, the older half become one.
const maxPauses = 200

// isPausing reports whether the path's pause_while holds. One that cannot be evaluated pauses
// nothing: it fails the run when the run is due, so that people see the error.
func (ev *Evaluator) isPausing(row *value.Row, at time.Time) (bool, error) {
	if ev.lane.PathDef.PauseWhile == nil {
		return false, nil
	}
	return ev.lane.PathDef.PauseWhile.Holds(ev.bind(row, nil, at))
}

// followPauses begins or ends a pause at a time, if the record calls for that. It may alter the given slice.
func (ev *Evaluator) followPauses(pauses []calendar.Pause, row *value.Row, at time.Time) []calendar.Pause {
	if ev.lane.PathDef.PauseWhile == nil {
		return nil
	}
	pausing, _ := ev.isPausing(row, at)
	last := len(pauses) - 1
	// Changes are not dated in the order in which they commit, so at may be before the last pause.
	switch {
	case pausing == lasts(pauses):
	case pausing && last >= 0 && !at.After(pauses[last].To):
		pauses[last].To = time.Time{}
	case pausing:
		pauses = append(pauses, calendar.Pause{From: at})
	case at.After(pauses[last].From):
		pauses[last].To = at
	default:
		pauses = pauses[:last]
	}
	return pauses
}

// lasts reports whether the last of some pauses has yet to end.
func lasts(pauses []calendar.Pause) bool { return len(pauses) > 0 && pauses[len(pauses)-1].To.IsZero() }

// countAround returns a moment's time given some pauses, and those pauses as they are to be kept.
func countAround(m calendar.Moment, pauses []calendar.Pause) (due time.Time, kept []calendar.Pause, err error) {
	if len(pauses) > maxPauses {
		older, err := m.Countdown(pauses[:maxPauses/2])
		if err != nil {
			return due, pauses, err
		}
		merged, err := older.AsOnePause()
		if err != nil {
			return due, pauses, err
		}
		pauses = slices.Replace(pauses, 0, maxPauses/2, merged)
	}
	countdown, err := m.Countdown(pauses)
	if err != nil || !countdown.PausedSince.IsZero() {
		return store.ClockPaused, pauses, err
	}
	due, err = m.Open(countdown.End)
	return due, pauses, err
}

// timingFound is timingOf for a record that may show writes which fired no trigger. Nobody knows when
// such a pause began, so a timer that has yet to run is taken to have paused just before it ran out.
func (ev *Evaluator) timingFound(w *store.Work, row *value.Row, now time.Time) timing {
	t := ev.timingOf(w, row, now)
	isUnlogged := lasts(t.pauses) && !lasts(store.ParsePauses(w.State.Pauses))
	if !isUnlogged || !t.set || w.Seq != 0 || w.Attempt > 1 {
		return t
	}
	countdown, err := t.Countdown(t.pauses)
	if err != nil || !countdown.PausedSince.IsZero() {
		return t
	}
	return ev.timingOf(w, row, countdown.End.Add(-calendar.Tick))
}

// withPauses adds to a decision that a timer keeps the pauses of a timing.
func withPauses(decision worklog.Decision, w *store.Work, t timing) worklog.Decision {
	if pauses := store.FormatPauses(t.pauses); pauses != w.State.Pauses {
		decision.Pauses = pauses
		decision.SetsPauses = true
	}
	return decision
}

// A ClockReading says how far the clock of a timer with pause_while has come.
type ClockReading struct {
	Used, Left time.Duration
	// PausedSince is zero while it runs.
	PausedSince time.Time
}

// ReadClock reads the clock of a timer. It reports false if the path has no pause_while, or the moment cannot be computed.
func (ev *Evaluator) ReadClock(w *store.Work, row *value.Row, now time.Time) (reading ClockReading, ok bool) {
	if ev.lane.PathDef.PauseWhile == nil {
		return reading, false
	}
	t := ev.timingOfWith(store.ParsePauses(w.State.Pauses), w, row, now)
	if !t.set {
		return reading, false
	}
	countdown, err := t.Countdown(t.pauses)
	if err != nil {
		return reading, false
	}
	reading.PausedSince = countdown.PausedSince
	reading.Used, reading.Left, err = countdown.Progress(now)
	return reading, err == nil
}
