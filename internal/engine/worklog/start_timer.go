package worklog

import (
	"slices"
	"time"

	"github.com/morrow-engine/morrow/internal/lang/flow"
	"github.com/morrow-engine/morrow/internal/store"
)

// The timer of a start step has inputs that nothing could give it again. So when its date
// is emptied it is recorded as cancelled, but stays, due never, until the date is filled in.

// MoveStart gives the timer of a start step, or a run that stands for one, the time of a new date.
func (wr *Writer) MoveStart(e *Entry, t flow.Time, at time.Time) {
	moved := !t.Due.Equal(e.Nominal)
	if e.Dormant() {
		moved = !t.Due.IsZero()
	}
	wr.keepDate(e, t)
	switch {
	case !moved:
	case t.Due.IsZero():
		wr.Apply(e, Cancel(DateCleared), at)
		wr.becomeStartTimer(e, t)
		wr.makeDormant(e)
	case e.Dormant():
		e.State.Dormant = ""
		e.Drop() // Rearm then begins a new timer log.
		wr.Rearm(e, t.Due, at)
		if t.TooLate {
			wr.Apply(e, TooLateFor(t.Due), at)
		}
	case t.Due.After(at) && !t.TooLate && e.isRetry():
		wr.Apply(e, Cancel(DateMoved), at)
		wr.becomeStartTimer(e, t)
		wr.Tally.Moved++
		wr.Rearm(e, t.Due, at)
	default:
		wr.Apply(e, DecisionOf(t), at)
	}
}

// keepDate notes the date that a start step's timer is now for.
func (wr *Writer) keepDate(e *Entry, t flow.Time) {
	if len(e.Arms) > 0 {
		a := e.Arms[0]
		a.Due = t.Due
		a.Date = t.Date
		a.Deadline = t.Deadline
		wr.SaveArm(e, a)
		return
	}
	timer := store.StartTimerOf(&e.Work, nil)
	timer.Date = t.Date
	timer.Deadline = t.Deadline
	e.State.Start = timer.String()
	e.changed = true
}

// becomeStartTimer makes work that has just ended the timer of its start step again.
func (wr *Writer) becomeStartTimer(e *Entry, t flow.Time) {
	if e.isRetry() {
		wr.restarted = append(wr.restarted, e)
		wr.newOrigin(e) // Its run has ended, and may have used its keys.
	}
	if len(e.Arms) > 0 {
		return
	}
	timer := store.StartTimerOf(&e.Work, nil)
	wr.relocate(e, wr.deployed.Lanes[timer.Lane])
	e.forgetRun()
	e.unnumbered = true
	e.Arms = []*store.Arm{timer.Arm()}
	e.Arms[0].Due = t.Due
}

// makeDormant keeps a timer that has ended, with no time, so that it can be armed again.
func (wr *Writer) makeDormant(e *Entry) {
	wr.releaseKey(e)
	e.reset(store.Never)
	e.Log = ""
	e.Chain = nil
	e.State.Dormant = "true"
}

// dropSecondStarts drops each retry that has become a timer again, if its step has left that
// record another. Of several such retries, the one that was started last stays.
func (wr *Writer) dropSecondStarts(tx *store.Tx) error {
	restarted := slices.DeleteFunc(wr.restarted, func(e *Entry) bool { return e.gone || e.Record == "" })
	wr.restarted = nil
	if len(restarted) == 0 {
		return nil
	}
	taken, err := wr.otherStartTimers(tx, restarted)
	slices.SortStableFunc(restarted, func(a, b *Entry) int { return b.ArmedAt.Compare(a.ArmedAt) })
	for _, e := range restarted {
		place := store.WorkKey{Lane: e.Lane, Record: e.Record}
		e.gone = taken[place]
		taken[place] = true
	}
	return err
}

// otherStartTimers says, by lane and record, where some timers have others beside them.
func (wr *Writer) otherStartTimers(tx *store.Tx, timers []*Entry) (map[store.WorkKey]bool, error) {
	var (
		lanes   []int64
		records []string
	)
	given := map[*Entry]bool{}
	for _, e := range timers {
		lanes = append(lanes, e.Lane)
		records = append(records, e.Record)
		given[e] = true
	}
	taken := map[store.WorkKey]bool{}
	note := func(w *store.Work) {
		if w.Attempt == 1 && w.State.Orphaned == "" {
			taken[store.WorkKey{Lane: w.Lane, Record: w.Record}] = true
		}
	}
	tracked := map[store.WorkKey]bool{}
	for _, e := range wr.entries {
		if e.stored {
			tracked[e.WorkKey] = true
		}
		if !e.gone && !given[e] {
			note(&e.Work)
		}
	}
	stored, err := tx.WorkFor(slices.Compact(slices.Sorted(slices.Values(lanes))), records)
	for _, w := range stored {
		if !tracked[w.WorkKey] {
			note(w)
		}
	}
	return taken, err
}
