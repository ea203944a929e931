package match

import (
	"time"

	"github.com/morrow-engine/morrow/internal/data/catalog"
	"github.com/morrow-engine/morrow/internal/store"
)

// A TimerAct is something that a person does to a timer that has not run.
type TimerAct func(s *Sheet, e *Entry, now time.Time) error

// InterveneInTimer acts on a timer, provided that it is still due at the time given, or that is zero.
func InterveneInTimer(tx *store.Tx, live *catalog.Live, key store.WorkKey, due time.Time, act TimerAct) error {
	gone := store.NotFoundf("there is no such timer: it may have run or been cancelled")
	lane := live.Lanes[key.Lane]
	if lane == nil {
		return gone
	}
	Hold(tx, live, lane.Object)
	work, err := tx.LockWork([]store.WorkKey{key})
	switch {
	case err != nil:
		return err
	case len(work) == 1 && work[0].Attempt > 1:
		return store.Conflictf("that is a retry of the run %s, which you can retry now or cancel", work[0].Run)
	case len(work) == 0 || work[0].Due.Equal(store.Never) || lane.Kind != catalog.Path && lane.Kind != catalog.Later:
		return gone
	case !due.IsZero() && !due.Equal(work[0].Due):
		return store.Conflictf("the timer has moved to %s", work[0].Due.Format(time.RFC3339))
	}
	sheet := NewSheet(live)
	e := sheet.Track(work[0])
	if err := act(sheet, e, tx.Now); err != nil {
		return err
	}
	if e.gone || e.changed {
		if err := sheet.spend(tx, []*Entry{e}); err != nil {
			return err
		}
	}
	if err := sheet.repeatThoseGone(tx); err != nil {
		return err
	}
	return sheet.Write(tx)
}

// Hasten is the TimerAct that makes a timer due at once. Its run is still for the time that it had.
func (s *Sheet) Hasten(e *Entry, now time.Time) error {
	if !e.lane.Deployed {
		return store.Conflictf("%s is not deployed, so its timers cannot run", e.lane.Flow)
	}
	if e.Due.After(now) {
		// Whoever asked for the run will look for it in history.
		e.Due, e.State.Followed, e.changed = now, "true", true
	}
	return nil
}

// Discard is the TimerAct that cancels a timer.
func (s *Sheet) Discard(e *Entry, now time.Time) error {
	s.Apply(e, Cancel(ByUser), now)
	return nil
}
