package match

import (
	"maps"
	"slices"
	"time"

	"github.com/morrow-engine/morrow/internal/catalog"
	"github.com/morrow-engine/morrow/internal/store"
)

// ByUser is the reason of a run that someone cancelled.
const ByUser = "by_user"

// An Act is something that a person does to the work of a failed or retrying run.
type Act func(s *Sheet, e *Entry, now time.Time)

// Intervene acts on those of the runs that are failed or retrying, and returns how many are.
func Intervene(tx *store.Tx, live *catalog.Live, ids []string, act Act) (int, error) {
	runs, err := tx.RunsByID(ids, store.NoLock)
	if err != nil {
		return 0, err
	}
	var (
		lanes   []int64
		records []string
	)
	objects := map[string]bool{}
	for _, run := range runs {
		if lane := live.Lanes[run.Lane]; lane != nil {
			lanes, records, objects[lane.Object] = append(lanes, lane.ID), append(records, run.Record), true
		}
	}
	for _, object := range slices.Sorted(maps.Keys(objects)) {
		Hold(tx, object)
	}
	// A batch locks work before history, so this must too, and read history again after.
	slices.Sort(lanes)
	work, err := tx.WorkFor(slices.Compact(lanes), records)
	if err != nil {
		return 0, err
	}
	if runs, err = tx.RunsByID(ids, store.LockOrWait); err != nil {
		return 0, err
	}
	retries := map[string]*store.Work{}
	for _, w := range work {
		retries[w.Run] = w
	}
	sheet, n := NewSheet(live), 0
	for _, run := range runs {
		switch lane := live.Lanes[run.Lane]; {
		case lane == nil:
			continue
		case run.Status == store.Retrying && retries[run.ID] != nil:
			act(sheet, sheet.Track(retries[run.ID]), tx.Now)
		case run.Status == store.Failed:
			act(sheet, sheet.Queue(lane, store.Work{
				Record: run.Record, Nominal: run.Due, ArmedAt: run.ArmedAt, Attempt: run.Attempts + 1, Run: run.ID, User: run.User, State: run.State,
			}), tx.Now)
		default:
			continue
		}
		n++
	}
	// Giving up one run of a path that repeats does not give up those to come.
	cache := tx.NewCache(nil)
	next := map[*Entry]time.Time{}
	err = cache.Settle(func() {
		for _, e := range sheet.entries {
			if e.gone && e.stored && e.lane.PathDef != nil {
				judge := NewJudge(e.lane, cache)
				next[e] = judge.Again(&e.Work, judge.recordOf(&e.Work), tx.Now)
			}
		}
	})
	if err != nil {
		return 0, err
	}
	for e, due := range next {
		if !due.IsZero() {
			sheet.Rearm(e, due, tx.Now)
		}
	}
	return n, sheet.Write(tx)
}

// Retry is the Act that has the run tried again at once.
func (s *Sheet) Retry(e *Entry, now time.Time) {
	run := s.record(e, e.Run, store.Retrying, now)
	run.Attempts, run.FinishedAt = e.Attempt-1, time.Time{}
	e.Due, e.Chain, e.changed, e.gone = now, nil, true, false
}

// Abandon is the Act that cancels the run.
func (s *Sheet) Abandon(e *Entry, now time.Time) { s.Apply(e, Cancel(ByUser), now) }
