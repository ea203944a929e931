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

// A sweep is a backfill that makes up for writes that fired no trigger. Nearly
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

// BeginSweep queues a backfill for each lane whose work may follow records, unless
// the lane has one under way. It returns all of those lanes.
func BeginSweep(tx *store.Tx, deployed *catalog.Deployed) (lanes []int64) {
	tx.SweepAt(NextSweep(deployed, tx.Now))
	tx.OfferRecounts()
	for _, id := range slices.Sorted(maps.Keys(deployed.Lanes)) {
		if lane := deployed.Lanes[id]; followsRecords(lane) {
			tx.OfferBackfill(&store.Backfill{Lane: id, Sweep: true, Timers: true, Records: FollowsDate(lane), Sees: tx.Now})
			lanes = append(lanes, id)
		}
	}
	return lanes
}

// SweepDependents calls SweepAfterGap for each lane whose work may follow an object's records,
// and has the rollups of those records recounted.
func SweepDependents(tx *store.Tx, deployed *catalog.Deployed, o *value.Object) {
	tx.RequireRecounts(o)
	for _, id := range slices.Sorted(maps.Keys(deployed.Lanes)) {
		if lane := deployed.Lanes[id]; lane.Program != nil && CouldAffect(deployed, lane, o) {
			SweepAfterGap(tx, lane)
		}
	}
}

// SweepAfterGap queues a sweep for a lane that may have missed changes. It vouches for no span
// of time, and so raises no alert of its own. A path's backfill that is under way stays.
func SweepAfterGap(tx *store.Tx, lane *catalog.Lane) {
	b := &store.Backfill{Lane: lane.ID, Sweep: true, Refit: true, Timers: true, Records: FollowsDate(lane)}
	switch {
	case !followsRecords(lane):
	case lane.Kind == catalog.Paused:
		tx.SaveBackfill(b)
	default:
		tx.OfferBackfill(b)
	}
}

// followsRecords reports whether a change to a record could move or cancel any of a lane's work.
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

// sweepWork repairs the next page of a lane's work. It finds the stale work without locks, and
// then locks that and decides again. A later page may come to work that has been moved, and then
// leaves it as it is.
func sweepWork(tx *store.Tx, deployed *catalog.Deployed, lane *catalog.Lane, b *store.Backfill) (store.Tally, error) {
	b.Timers = followsRecords(lane)
	if !b.Timers {
		return store.Tally{}, nil
	}
	work, more, err := nextWork(tx, lane, b.AfterTimer, store.NoLock)
	b.Timers = more
	if err != nil || len(work) == 0 {
		return store.Tally{}, err
	}
	b.AfterTimer = work[len(work)-1].Cursor()
	b.Checked += len(work)
	repair := func(work []*store.Work) (*worklog.Writer, []store.WorkKey, error) {
		if lane.Kind == catalog.Path {
			return repairTimers(tx, deployed, lane, work)
		}
		return repairArms(tx, deployed, work, b.Refit)
	}
	_, stale, err := repair(work)
	if err != nil || len(stale) == 0 {
		return store.Tally{}, err
	}
	work, err = tx.LockWork(stale)
	if err != nil {
		return store.Tally{}, err
	}
	writer, _, err := repair(work)
	if err != nil {
		return store.Tally{}, err
	}
	return writer.Tally, writer.Write(tx)
}

// repairTimers returns a writer that would bring a path's timers in line with their records, and
// the keys of the timers that it changes. It writes nothing.
func repairTimers(tx *store.Tx, deployed *catalog.Deployed, lane *catalog.Lane, work []*store.Work) (*worklog.Writer, []store.WorkKey, error) {
	cache := tx.NewCache(nil)
	decisions := make([]worklog.Decision, len(work))
	evaluator := NewEvaluator(deployed, lane, cache)
	err := cache.Resolve(func() {
		for i, w := range work {
			decisions[i] = evaluator.sweepTimer(w, tx.Now)
		}
	})
	if err != nil {
		return nil, nil, err
	}
	var records []string
	for i, w := range work {
		if decisions[i] != (worklog.Decision{}) {
			records = append(records, w.Record)
		}
	}
	unmatched, err := inFlux(tx, cache, lane.Def.Object, lane.Follows, records)
	var stale []store.WorkKey
	writer := worklog.NewWriter(deployed)
	writer.Cause.Kind = worklog.CauseSweep
	for i, w := range work {
		if decisions[i] != (worklog.Decision{}) && unmatched[w.Record] == 0 {
			writer.Apply(writer.Track(w), decisions[i], tx.Now)
			stale = append(stale, w.WorkKey)
		}
	}
	return writer, stale, err
}

// sweepTimer says what would have become of a timer if every write had been logged.
func (ev *Evaluator) sweepTimer(w *store.Work, now time.Time) worklog.Decision {
	row := ev.recordOf(w)
	if row == nil {
		return worklog.Cancel(worklog.RecordDeleted)
	}
	// Only a change cancels a timer: time alone does not, nor a while that may be false from the start.
	path := ev.lane.PathDef
	timeless := path.InheritsWhile || !path.While.UsesClock()
	if timeless && ev.whileIsFalse(row, ev.whileClock(w, now)) {
		holds, _ := ev.triggers(row, row, w.ArmedAt)
		falseFromStart := holds && untouched(row) && !armsWhenWhileHolds(ev.lane)
		if !falseFromStart {
			return worklog.Cancel(worklog.NoLongerMatches)
		}
	}
	// A moment that fails is left for when the timer is due.
	decision, _ := ev.confirm(w, ev.timingFound(w, row, now), now)
	return decision
}

// repairArms is repairTimers for the arms that follow a record. A condition is met by a
// change, so it is tested only afterGap, when one is known to have been possible.
func repairArms(tx *store.Tx, deployed *catalog.Deployed, work []*store.Work, afterGap bool) (writer *worklog.Writer, stale []store.WorkKey, err error) {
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
	unmatched := map[*value.Object]map[string]int64{}
	datesOf := map[*value.Object]armDates{}
	for o, ids := range watched {
		datesOf[o] = newArmDates(deployed, o)
		err := cache.Resolve(func() {
			for _, id := range ids {
				cache.Row(o, id)
			}
		})
		if err != nil {
			return nil, nil, err
		}
		unmatched[o], err = inFlux(tx, cache, o, deployed.Follows[o], ids)
		if err != nil {
			return nil, nil, err
		}
	}
	err = cache.Resolve(func() {
		writer = worklog.NewWriter(deployed)
		stale = nil
		writer.Cause.Kind = worklog.CauseSweep
		for _, e := range writer.TrackArms(work, arms) {
			w := &waiter{Entry: e, writer: writer, cache: cache}
			armsBefore := len(e.Arms)
			for _, a := range slices.Clone(e.Arms) {
				o := deployed.Objects[a.Object]
				if o == nil || a.Watched == "" || e.Gone() || unmatched[o][a.Watched] != 0 {
					continue
				}
				if row := cache.Row(o, a.Watched); row == nil || a.Rule != nil || afterGap && len(a.Reads) > 0 {
					w.follow(a, store.Change{Edit: value.Edit{New: row}, At: tx.Now}, datesOf[o])
				}
			}
			if e.ArmsChanged() || len(e.Arms) < armsBefore {
				stale = append(stale, e.WorkKey)
			}
		}
	})
	return writer, stale, err
}
