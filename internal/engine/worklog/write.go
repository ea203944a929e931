package worklog

import (
	"github.com/morrow-engine/morrow/internal/data/catalog"
	"github.com/morrow-engine/morrow/internal/store"
)

// Write stores all that the writer has collected.
func (wr *Writer) Write(tx *store.Tx) error {
	if tx.IsDryRun() {
		return nil
	}
	if err := wr.placeCauses(tx); err != nil {
		return err
	}
	var removed, disarmed, saved, added, rearmed, unnumbered []*store.Work
	for _, e := range wr.entries {
		switch {
		case e.gone && e.stored:
			if removed = append(removed, &e.Work); e.lane.Kind == catalog.Delayed || e.lane.Kind == catalog.Paused && e.State.Wake == "" {
				disarmed = append(disarmed, &e.Work)
			}
		case e.gone:
		case e.unlessArmed:
			rearmed = append(rearmed, &e.Work)
		case !e.stored:
			if added = append(added, &e.Work); e.unnumbered {
				unnumbered = append(unnumbered, &e.Work)
			}
			if e.State.Walk == "" && e.State.Records == "" {
				e.Lane = wr.deployed.RetryLane(e.lane).ID
			}
			// Changes are not dated in the order in which they commit, and work is claimed by its due.
			if e.lane.Kind == catalog.Steps && e.Due.Before(tx.Now) {
				e.Due = tx.Now
			}
		case e.changed:
			saved = append(saved, &e.Work)
		}
		if e.gone {
			wr.release(e)
		}
	}
	if err := tx.NumberWork(unnumbered); err != nil {
		return err
	}
	tx.SaveArms(wr.savedArms)
	tx.RemoveArms(wr.removedArms)
	tx.Disarm(disarmed)
	tx.RemoveWork(removed)
	tx.SaveWork(saved)
	tx.AddWork(added)
	tx.AddTimersUnlessArmed(rearmed)
	wr.addArmsAndCalls(tx)
	tx.SaveSpent(wr.spent)
	tx.SaveRuns(wr.history)
	tx.AddProgress(wr.allProgress())
	wr.addOutcomes(tx)
	if err := wr.emailFailures(tx); err != nil {
		return err
	}
	_, err := tx.AddEvents(wr.Events)
	if err != nil {
		return err
	}
	return tx.ReleaseQueued(wr.released)
}

// placeCauses has the new runs that this transaction itself causes count events from here on.
// It comes before the writer's own events are published, so those count too.
func (wr *Writer) placeCauses(tx *store.Tx) error {
	var caused []*Entry
	for _, e := range wr.entries {
		if !e.stored && !e.gone && e.Attempt == 1 && e.State.Since == "" && CountsFromCause(e.lane) {
			caused = append(caused, e)
		}
	}
	if len(caused) == 0 {
		return nil
	}
	place, err := tx.NextPlace()
	if err != nil {
		return err
	}
	for _, e := range caused {
		e.State.Since = store.Place{At: e.ArmedAt, Serial: place.Serial}.String()
	}
	return nil
}

// CountsFromCause reports whether a lane's runs may wait for an event, and count those
// since their cause. A timer's run counts from when it begins.
func CountsFromCause(lane *catalog.Lane) bool {
	caused := lane.Kind == catalog.Steps || lane.Kind == catalog.Fired
	return caused && lane.Access != nil && lane.Access.MayAwait()
}

func (wr *Writer) addArmsAndCalls(tx *store.Tx) {
	var (
		arms  []*store.Arm
		calls []*store.Call
	)
	for _, e := range wr.entries {
		if e.gone || e.stored {
			continue
		}
		for _, a := range e.Arms {
			a.Work, arms = e.WorkKey, append(arms, a)
		}
		if e.Call != nil {
			e.Call.Work, calls = e.WorkKey, append(calls, e.Call)
		}
	}
	tx.AddArms(arms)
	tx.AddCalls(calls)
}
