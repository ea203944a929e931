package match

import (
	"cmp"
	"maps"
	"slices"
	"time"

	"github.com/morrow-engine/morrow/internal/data/catalog"
	"github.com/morrow-engine/morrow/internal/engine/worklog"
	"github.com/morrow-engine/morrow/internal/lang/value"
	"github.com/morrow-engine/morrow/internal/store"
)

// A row that is loaded again after a TRUNCATE reaches the rules as an update, which arms no time
// from before the TRUNCATE. While the row was away, a batch or a sweep may have cancelled its
// timers, and those that follow it through refs. They are put back first, so that the update
// finds them as the TRUNCATE did.

// truncateLead is how long before a TRUNCATE a transaction may have begun, and still have found the rows gone.
const truncateLead = time.Minute

// restoreTimers arms again the timers that were cancelled while the rows of some changes were truncated.
func restoreTimers(tx *store.Tx, deployed *catalog.Deployed, o *value.Object, changes []store.Change) error {
	if err := repeatBackfills(tx, deployed, o, changes); err != nil {
		return err
	}
	var rows []*value.Row
	truncatedAt := map[string]time.Time{}
	for _, c := range changes {
		if c.Old != nil && !c.Origin.TruncatedAt.IsZero() && truncatedAt[c.Old.ID()].IsZero() {
			rows = append(rows, c.Old)
			truncatedAt[c.Old.ID()] = c.Origin.TruncatedAt
		}
	}
	return forCancelledTimers(tx, deployed, timerLanes(deployed, o), rows, func(r *rules, timer store.Work, run *store.Run) {
		if run.Reason == worklog.RecordDeleted && endedSince(run, truncatedAt[run.Record]) {
			r.addTimer(timer, timer.Nominal)
		}
	})
}

// repeatBackfills begins again the backfills of deploys that came while the rows of some changes were truncated.
func repeatBackfills(tx *store.Tx, deployed *catalog.Deployed, o *value.Object, changes []store.Change) error {
	back, since := backFromAway(changes, nil)
	if len(back) == 0 {
		return nil
	}
	for _, member := range deployed.RelatedGroup(o) {
		for _, lane := range timerLanes(deployed, member) {
			if member != o && !lane.FollowsObject(o) {
				continue
			}
			if err := repeatBackfill(tx, lane, since); err != nil {
				return err
			}
		}
	}
	return nil
}

// repeatBackfill queues a backfill for a path that has been deployed, or given another moment, since a time.
func repeatBackfill(tx *store.Tx, lane *catalog.Lane, since time.Time) error {
	arming, err := tx.Arming(lane.ID)
	if err != nil {
		return err
	}
	isNew := FollowsDate(lane) && lane.PathDef.Existing && !arming.Since.Before(since) && !arming.Since.Equal(store.Never)
	if !isNew && arming.RetimedAt.Before(since) {
		return nil
	}
	earlier, err := tx.Backfill(lane.ID)
	if err != nil {
		return err
	}
	b := &store.Backfill{Lane: lane.ID, Refit: true, Timers: true, Records: FollowsDate(lane), Retimed: !isNew}
	if !earlier.Sweep {
		b.User = earlier.User
		b.RepeatEnded = earlier.RepeatEnded
		b.NewData = earlier.NewData
	}
	if !earlier.Sweep && earlier.Records {
		// What is left of an unfinished one becomes part of this one.
		b.RunPast = earlier.RunPast
		b.Retimed = b.Retimed && earlier.Retimed
	}
	tx.SaveBackfill(b)
	return nil
}

// restoreFollowers arms again the timers that were cancelled while they followed a truncated row of the page.
func (f *fanOut) restoreFollowers() error {
	for _, o := range f.group {
		for _, p := range f.deployed.Follows[o] {
			target := catalog.Owner(p)
			refs := p[:len(p)-1]
			back, since := backFromAway(f.partOf(target), p.Last().Rollup)
			lanes := slices.DeleteFunc(timerLanes(f.deployed, o), func(lane *catalog.Lane) bool { return !lane.FollowsObject(target) })
			if len(lanes) == 0 {
				continue
			}
			if err := f.reach(o, refs, distinct(back), func(ids []string) error { return f.restoreFollowing(o, lanes, ids, since) }); err != nil {
				return err
			}
		}
	}
	return nil
}

// backFromAway returns the reloaded records that other transactions could have found missing, and since when.
// Given a rollup of those records, it returns their parents instead.
func backFromAway(changes []store.Change, r *value.Rollup) (ids []string, since time.Time) {
	for _, c := range changes {
		if c.Old == nil || !c.Origin.WasAway {
			continue
		}
		if r == nil {
			ids = append(ids, c.Old.ID())
		} else {
			ids = append(ids, r.ParentsOf(value.Edit{Old: c.Old})...)
		}
		if since.IsZero() || c.Origin.TruncatedAt.Before(since) {
			since = c.Origin.TruncatedAt
		}
	}
	return ids, since
}

// restoreFollowing arms again some records' timers that have been cancelled since a time, if a sweep would now keep them.
func (f *fanOut) restoreFollowing(o *value.Object, lanes []*catalog.Lane, ids []string, since time.Time) error {
	rows, _, err := f.tx.Load(o, ids, store.NoLock)
	if err != nil {
		return err
	}
	return forCancelledTimers(f.tx, f.deployed, lanes, slices.Collect(maps.Values(rows)), func(r *rules, timer store.Work, run *store.Run) {
		if run.Reason != worklog.DateCleared && run.Reason != worklog.NoLongerMatches || !endedSince(run, since) {
			return
		}
		if decision := r.sweepTimer(&timer, f.tx.Now); decision.Status == "" {
			if decision.SetsPauses {
				timer.State.Pauses = decision.Pauses
			}
			r.addTimer(timer, cmp.Or(decision.Due, timer.Nominal))
		}
	})
}

// timerLanes returns an object's paths whose timers a change could cancel.
func timerLanes(deployed *catalog.Deployed, o *value.Object) []*catalog.Lane {
	return slices.DeleteFunc(slices.Clone(deployed.LanesOf[o]), func(lane *catalog.Lane) bool {
		return lane.Kind != catalog.Path || !followsRecords(lane)
	})
}

func endedSince(run *store.Run, truncatedAt time.Time) bool {
	return run.FinishedAt.After(truncatedAt.Add(-truncateLead))
}

// forCancelledTimers calls restore for each row that has no timer in a lane, and whose last one was cancelled.
// It passes that timer's row of history, and work to take its place.
func forCancelledTimers(
	tx *store.Tx, deployed *catalog.Deployed, lanes []*catalog.Lane, rows []*value.Row, restore func(*rules, store.Work, *store.Run),
) error {
	if len(rows) == 0 {
		return nil
	}
	ids := make([]string, len(rows))
	for i, row := range rows {
		ids[i] = row.ID()
	}
	var failure error
	// History is read once the timers are locked, so no batch is in the middle of cancelling one.
	_, err := applyRules(tx, deployed, lanes, nil, rows, func(r *rules) {
		history, err := tx.RunsFor(r.lane.Lane, slices.DeleteFunc(slices.Clone(ids), r.hasTimer))
		failure = cmp.Or(failure, err)
		r.writer.Cause = worklog.Cause{Kind: worklog.CauseImport}
		for _, run := range lastTimers(history) {
			if run.Status == store.Cancelled && run.Lane == r.lane.ID && !run.ArmedAt.IsZero() {
				timer := worklog.FirstAttempt(run.Record, run.ArmedAt, run.User, nil)
				timer.Nominal = cmp.Or(run.Due, store.ClockPaused)
				timer.State = store.State{Pauses: run.State.Pauses, Spent: run.State.Spent}
				restore(r, timer, run)
			}
		}
	})
	return cmp.Or(failure, err)
}

// lastTimers returns the row of history for each record's latest timer.
func lastTimers(history []*store.Run) map[string]*store.Run {
	slices.SortFunc(history, func(a, b *store.Run) int { return cmp.Compare(a.ID, b.ID) })
	last := map[string]*store.Run{}
	for _, run := range history {
		last[run.Record] = run
	}
	return last
}
