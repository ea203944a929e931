package match

import (
	"time"

	"github.com/morrow-engine/morrow/internal/engine/worklog"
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
	a.Due = t.Due
	a.Deadline = t.Deadline
	w.writer.SaveArm(w.Entry, a)
	switch {
	case !moved:
	case t.Due.IsZero():
		w.writer.Apply(w.Entry, worklog.Cancel(worklog.DateCleared), at)
		w.writer.MakeDormant(w.Entry)
	case w.Dormant():
		w.State.Dormant = ""
		w.Drop() // Rearm then begins a new timer log.
		w.writer.Rearm(w.Entry, t.Due, at)
		if t.TooLate {
			w.writer.Apply(w.Entry, worklog.TooLateFor(t.Due), at)
		}
	default:
		w.writer.Apply(w.Entry, worklog.DecisionOf(t), at)
	}
}

// RecheckStart is the last check of a start step's timer, with its arms, when it is due.
func RecheckStart(w *store.Work, arms []*store.Arm, now time.Time) worklog.Decision {
	for _, a := range arms {
		if w.Attempt == 1 && !a.Deadline.IsZero() && now.After(a.Deadline) {
			return worklog.TooLateFor(time.Time{})
		}
	}
	return worklog.Decision{}
}
