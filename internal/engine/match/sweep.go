package match

import (
	"maps"
	"slices"
	"time"

	"github.com/morrow-engine/morrow/internal/data/catalog"
	"github.com/morrow-engine/morrow/internal/engine/worklog"
	"github.com/morrow-engine/morrow/internal/lang/value"
	"github.com/morrow-engine/morrow/internal/store"
)

// A sweep is a survey that makes up for writes that fired no trigger. Nearly
// always it finds nothing, so it reads without locks and locks only what is out of
// line. It leaves any record with a change in the log to the matcher.

// NextSweep returns when an environment that is swept now is due again, or the zero time.
func NextSweep(deployed *catalog.Deployed, now time.Time) time.Time {
	if deployed.Settings.Sweep.N == 0 {
		return time.Time{}
	}
	next, _ := deployed.Settings.Sweep.AddTo(now, deployed.Settings.Zone) // Past the year 9999 is never.
	return next
}

// BeginSweep leaves a survey for each lane whose work may follow records, unless
// it has one under way, and returns those lanes.
func BeginSweep(tx *store.Tx, deployed *catalog.Deployed) (lanes []int64) {
	tx.SweepAt(NextSweep(deployed, tx.Now))
	for _, id := range slices.Sorted(maps.Keys(deployed.Lanes)) {
		if lane := deployed.Lanes[id]; followsRecords(lane) {
			tx.OfferBackfill(&store.Backfill{Lane: id, Sweep: true, Timers: true, Records: FollowsDate(lane)})
			lanes = append(lanes, id)
		}
	}
	return lanes
}

func followsRecords(lane *catalog.Lane) bool {
	switch {
	case lane.Program == nil:
		return false
	case lane.Kind == catalog.Path:
		return !lane.Def.Trigger.Deleted
	case lane.Kind == catalog.Paused:
		return len(lane.Program.Access.Watches) > 0 || len(lane.Access.Calls) > 0
	default:
		return lane.Kind == catalog.Delayed
	}
}

// sweepWork may meet again work that it has moved, and then leaves it be.
func sweepWork(tx *store.Tx, deployed *catalog.Deployed, lane *catalog.Lane, s *store.Backfill) (store.Tally, error) {
	if s.Timers = followsRecords(lane); !s.Timers {
		return store.Tally{}, nil
	}
	work, err := tx.NextWork(lane.ID, s.AfterTimer, store.Never, Page, store.NoLock)
	if s.Timers = len(work) == Page; err != nil || len(work) == 0 {
		return store.Tally{}, err
	}
	s.AfterTimer, s.Checked = work[len(work)-1].Cursor(), s.Checked+len(work)
	mend := mendTimers
	if lane.Kind != catalog.Path {
		mend = mendArms
	}
	_, astray, err := mend(tx, deployed, lane, work)
	if err != nil || len(astray) == 0 {
		return store.Tally{}, err
	}
	if work, err = tx.LockWork(astray); err != nil {
		return store.Tally{}, err
	}
	writer, _, err := mend(tx, deployed, lane, work)
	if err != nil {
		return store.Tally{}, err
	}
	return writer.Tally, writer.Write(tx)
}

// mendTimers returns a writer that brings a path's timers in line, and those that it touches.
func mendTimers(tx *store.Tx, deployed *catalog.Deployed, lane *catalog.Lane, work []*store.Work) (*worklog.Writer, []store.WorkKey, error) {
	cache, verdicts := tx.NewCache(nil), make([]worklog.Decision, len(work))
	evaluator := NewEvaluator(deployed, lane, cache)
	err := cache.Settle(func() {
		for i, w := range work {
			verdicts[i] = evaluator.review(w, tx.Now)
		}
	})
	if err != nil {
		return nil, nil, err
	}
	var records []string
	for i, w := range work {
		if verdicts[i] != (worklog.Decision{}) {
			records = append(records, w.Record)
		}
	}
	unmatched, err := Unmatched(tx, cache, lane.Def.Object, lane.Follows, records)
	var astray []store.WorkKey
	writer := worklog.NewWriter(deployed)
	writer.Cause.Kind = worklog.CauseSweep
	for i, w := range work {
		if verdicts[i] != (worklog.Decision{}) && unmatched[w.Record] == 0 {
			writer.Apply(writer.Track(w), verdicts[i], tx.Now)
			astray = append(astray, w.WorkKey)
		}
	}
	return writer, astray, err
}

// review says what would have become of a timer if every write had been logged.
func (ev *Evaluator) review(w *store.Work, now time.Time) worklog.Decision {
	row := ev.recordOf(w)
	if row == nil {
		return worklog.Cancel(worklog.RecordDeleted)
	}
	// Only a change cancels a timer: time alone does not, nor a while that may be false from the start.
	path := ev.lane.PathDef
	if (path.InheritsWhile || !path.While.UsesClock()) && ev.lapsed(row, ev.whileClock(w, now)) {
		if holds, _ := ev.triggers(row, row, w.ArmedAt); !holds || !untouched(row) || armsWhenWhileHolds(ev.lane) {
			return worklog.Cancel(worklog.NoLongerMatches)
		}
	}
	// A moment that fails is left for when the timer is due.
	decision, _ := ev.confirm(w, ev.timingOf(w, row, now), now)
	return decision
}

// mendArms is mendTimers for the arms that follow a record.
func mendArms(tx *store.Tx, deployed *catalog.Deployed, _ *catalog.Lane, work []*store.Work) (writer *worklog.Writer, astray []store.WorkKey, err error) {
	arms, err := tx.Arms(work)
	if err != nil {
		return nil, nil, err
	}
	watched := map[*value.Object][]string{}
	for _, a := range arms {
		if o := deployed.Objects[a.Object]; o != nil && a.Watched != "" {
			watched[o] = append(watched[o], a.Watched)
		}
	}
	cache := tx.NewCache(nil)
	unmatched, datesOf := map[*value.Object]map[string]int64{}, map[*value.Object]dates{}
	for o, ids := range watched {
		datesOf[o] = newDates(deployed, o)
		err := cache.Settle(func() {
			for _, id := range ids {
				cache.Row(o, id)
			}
		})
		if err != nil {
			return nil, nil, err
		}
		if unmatched[o], err = Unmatched(tx, cache, o, deployed.Follows[o], ids); err != nil {
			return nil, nil, err
		}
	}
	err = cache.Settle(func() {
		writer, astray = worklog.NewWriter(deployed), nil
		writer.Cause.Kind = worklog.CauseSweep
		for _, e := range writer.TrackArms(work, arms) {
			w, held := &waiter{Entry: e, writer: writer, cache: cache}, len(e.Arms)
			for _, a := range slices.Clone(e.Arms) {
				o := deployed.Objects[a.Object]
				if o == nil || a.Watched == "" || e.Gone() || unmatched[o][a.Watched] != 0 {
					continue
				}
				// A condition is met by a change, and there has been none that counts.
				if row := cache.Row(o, a.Watched); row == nil || a.Rule != nil {
					w.follow(a, store.Change{Edit: value.Edit{New: row}, At: tx.Now}, datesOf[o])
				}
			}
			if e.ArmsChanged() || len(e.Arms) < held {
				astray = append(astray, e.WorkKey)
			}
		}
	})
	return writer, astray, err
}
