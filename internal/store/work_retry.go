package store

import (
	"strconv"
	"strings"
	"time"
)

// OfTimer returns the state of a timer that was armed at some time, as its run keeps it
// on pausing. If the run stands for a timer already, it goes on standing for that one.
func (s State) OfTimer(armedAt time.Time) State {
	s.Wake = ""
	if s.Timer == "" {
		s.Timer = strconv.Quote(armedAt.UTC().Format(time.RFC3339Nano))
	}
	return s
}

// AsTimer returns paused work as the timer that it stands for. It returns other work as it is.
func (w Work) AsTimer() Work {
	if armedAt, err := time.Parse(time.RFC3339Nano, strings.Trim(w.State.Timer, `"`)); err == nil {
		w.ArmedAt = armedAt
	}
	return w
}

// RetriesTimer reports whether paused work stands for a timer and awaits a retry.
// While its call is in the outbox it does not, since that call may yet succeed.
func (w *Work) RetriesTimer() bool {
	return w.State.Timer != "" && w.Attempt > 1 && w.Due.Before(Never)
}

// RetriesFor locks and returns the records' work in the lanes that awaits a retry.
func (tx *Tx) RetriesFor(lanes []int64, records []string) ([]*Work, error) {
	if len(lanes) == 0 || len(records) == 0 {
		return nil, nil
	}
	// Adding 0 keeps the planner from the indexes that go by lane.
	return tx.selectWork(LockOrWait, compose(`%s AND %s AND attempt + 0 > 1 AND (due < %s) IS TRUE`,
		tx.inTexts("record", records), tx.inIntegers("lane", lanes), tx.instant(Never)))
}

// AddTimersUnlessArmed stores the timers whose records have none in that lane.
func (tx *Tx) AddTimersUnlessArmed(work []*Work) { workTable.upsert(tx, work, "DO NOTHING") }
