package match

import (
	"time"

	"github.com/morrow-engine/morrow/internal/lang/flow"
	"github.com/morrow-engine/morrow/internal/store"
)

// The timer of a start step has inputs that nothing could give it again. So when its date
// is emptied it is recorded as cancelled, but stays, due never, until the date is filled in.

// followStart has the timer of a start step follow a change to its date.
func (w *waiter) followStart(a *store.Arm, t flow.Time, at time.Time) {
	moved := !t.Due.Equal(a.Due)
	if !moved && t.Deadline.Equal(a.Deadline) {
		return
	}
	a.Due, a.Deadline = t.Due, t.Deadline
	w.sheet.saveArm(w.Entry, a)
	switch {
	case !moved:
	case t.Due.IsZero():
		w.sheet.Apply(w.Entry, Cancel(DateCleared), at)
		w.sheet.keepDormant(w.Entry)
	case w.Dormant():
		w.State.Dormant = ""
		w.Drop() // Its story begins afresh.
		w.sheet.Rearm(w.Entry, t.Due, at)
		if t.TooLate {
			w.sheet.Apply(w.Entry, tooLateFor(t.Due), at)
		}
	default:
		w.sheet.Apply(w.Entry, VerdictOf(t), at)
	}
}

// keepDormant keeps a timer that has ended, with no time.
func (s *Sheet) keepDormant(e *Entry) {
	s.release(e)
	e.Due, e.Nominal = store.Never, store.Never
	e.Attempt = 1
	e.Run, e.Story = "", ""
	e.Chain, e.row = nil, nil
	e.State.Dormant = "true"
	e.changed, e.gone = true, false
}

// RecheckStart is the last look at the timer of a start step, with its arms, when it is due.
func RecheckStart(w *store.Work, arms []*store.Arm, now time.Time) Verdict {
	for _, a := range arms {
		if w.Attempt == 1 && !a.Deadline.IsZero() && now.After(a.Deadline) {
			return tooLateFor(time.Time{})
		}
	}
	return Verdict{}
}
