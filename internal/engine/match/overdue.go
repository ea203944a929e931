package match

import (
	"maps"
	"slices"
	"time"

	"github.com/morrow-engine/morrow/internal/data/catalog"
	"github.com/morrow-engine/morrow/internal/engine/worklog"
	"github.com/morrow-engine/morrow/internal/lang/calendar"
	"github.com/morrow-engine/morrow/internal/lang/formula"
	"github.com/morrow-engine/morrow/internal/lang/value"
	"github.com/morrow-engine/morrow/internal/store"
)

// A row of an attached table that was written unseen may come due before a backfill finds it.
// So each path on a date knows until when it has seen every record, and a backfill arms the later
// times that have passed. That is safe because each such time that was not missed has left a trace:
// a run in history, a spent timer, or a settled time. A sweep that ends moves the mark on.

// CatchesUp reports whether backfills arm the times that a lane has missed.
func CatchesUp(lane *catalog.Lane) bool { return FollowsDate(lane) && lane.Def.Object.Table != nil }

// Recovers reports whether a backfill makes up for all that a triggered lane misses while changes go unlogged.
func Recovers(lane *catalog.Lane) bool {
	condition := lane.Def.Trigger.Condition
	return CatchesUp(lane) && lane.PathDef.Existing && !condition.Uses(formula.Prior) && !condition.UsesClock()
}

// Unrecoverable returns the lanes that an object's changes trigger, and that lose those which go unlogged.
func Unrecoverable(deployed *catalog.Deployed, o *value.Object) (lanes []*catalog.Lane) {
	for _, lane := range deployed.LanesOf[o] {
		triggered := lane.Def.Trigger != nil && (lane.Kind == catalog.Steps && len(lane.Def.Body.Steps) > 0 || lane.Kind == catalog.Path)
		if triggered && lane.Deployed && !Recovers(lane) {
			lanes = append(lanes, lane)
		}
	}
	return lanes
}

// armOverdue arms the rows whose time has come since the lane last saw every record, and has not been run.
func armOverdue(tx *store.Tx, deployed *catalog.Deployed, lane *catalog.Lane, b *store.Backfill, rows []*value.Row) (store.Tally, error) {
	if !CatchesUp(lane) || tx.IsDryRun() {
		return store.Tally{}, nil
	}
	arming, err := tx.Arming(lane.ID)
	if err != nil || arming.SeenUntil.IsZero() {
		return store.Tally{}, err
	}
	cache := tx.NewCache(nil)
	for _, row := range rows {
		cache.Put(row.Object, row.ID(), row)
	}
	evaluator := NewEvaluator(deployed, lane, cache)
	var overdue map[string]time.Time
	err = cache.Resolve(func() {
		overdue = map[string]time.Time{}
		for _, row := range rows {
			if due := evaluator.overdueTime(row, arming, tx.Now); !due.IsZero() {
				overdue[row.ID()] = due
			}
		}
	})
	if err != nil || len(overdue) == 0 {
		return store.Tally{}, err
	}

	unmatched, err := dropAccountedFor(tx, cache, lane, arming, overdue)
	if err != nil {
		return store.Tally{}, err
	}
	// The log will decide about some. If it arms nothing, the next sweep must look at them again.
	for _, due := range unmatched {
		if due.Compare(b.Sees) <= 0 {
			b.Sees = due.Add(-calendar.Tick)
		}
	}
	spent, err := tx.SpentFor([]int64{lane.ID}, slices.Collect(maps.Keys(overdue)))
	if err != nil {
		return store.Tally{}, err
	}
	r := newRules(lane, worklog.NewWriter(deployed), cache, nil, spent)
	r.writer.Cause.Kind = worklog.CauseSweep
	for _, row := range rows {
		due, missed := overdue[row.ID()]
		if !missed {
			continue
		}
		t := r.timing(row, tx.Now, tx.Now)
		byPerson := r.isSpent(r.spentOf(row.ID()), row, t, tx.Now) || t.unspent(r.spentOf(row.ID()), due).After(due)
		if !byPerson {
			r.addTimer(worklog.FirstAttempt(row.ID(), tx.Now, "", nil), due)
		}
	}
	return r.writer.Tally, r.writer.Write(tx)
}

// overdueTime returns a record's first time that has passed unseen, or the zero time.
func (ev *Evaluator) overdueTime(row *value.Row, arming store.Arming, now time.Time) time.Time {
	after := arming.SeenUntil
	if !wouldHaveArmed(ev.lane, row, arming.Since) {
		// Only a gap that is known makes it likely that the trigger missed this record.
		if arming.GapSince.IsZero() || !Recovers(ev.lane) {
			return time.Time{}
		}
		if arming.GapSince.After(after) {
			after = arming.GapSince
		}
	}
	if !ev.matches(row, now) {
		return time.Time{}
	}
	t := ev.timing(row, now, now)
	due, err := t.due(after.Add(calendar.Tick))
	if err != nil || !t.set || !due.After(after) || due.After(now) {
		return time.Time{}
	}
	return due
}

// dropAccountedFor removes from overdue the records whose time is explained, has been
// dealt with or is settled. It returns the times of those that have a change in the log.
func dropAccountedFor(
	tx *store.Tx, cache *store.Cache, lane *catalog.Lane, arming store.Arming, overdue map[string]time.Time,
) (unmatched []time.Time, err error) {
	unmatched, err = dropExplained(tx, cache, lane, arming, overdue)
	if err != nil || len(overdue) == 0 {
		return unmatched, err
	}
	// This comes after history, since pruning settles what it deletes.
	settled, err := tx.SettledFor(lane.ID, slices.Collect(maps.Keys(overdue)))
	for key, until := range settled {
		if !overdue[key.Record].After(until) {
			delete(overdue, key.Record)
		}
	}
	return unmatched, err
}

// dealtWith reports whether a row of history is the last word on a time that has passed: anything
// but a timer that a change to its record cancelled, which another change may have undone.
func dealtWith(run *store.Run, due time.Time) bool {
	byChange := slices.Contains([]string{worklog.RecordDeleted, worklog.NoLongerMatches, worklog.DateCleared, worklog.DateMoved}, run.Reason)
	undone := run.Status == store.Cancelled && run.Attempts == 0 && byChange
	return run.Due.Equal(due) && !undone
}

// settleIfUnarmed settles the time that a change has given a record, if that has passed and the rules have not armed it.
func (r *rules) settleIfUnarmed(c store.Change) {
	if !CatchesUp(r.lane) || r.hasTimer(c.New.ID()) || !r.matches(c.New, c.At) {
		return
	}
	after := r.timing(c.New, c.At, c.At)
	if !after.set || after.first.After(c.At) {
		return
	}
	hadItAlready := c.Old != nil && r.matches(c.Old, c.At) && r.timing(c.Old, c.At, c.At).first.Equal(after.first)
	if !hadItAlready {
		r.writer.Settle(r.lane, c.New.ID(), after.first)
	}
}

// finishCatchingUp is called when a backfill has walked all of a lane's records.
func finishCatchingUp(tx *store.Tx, deployed *catalog.Deployed, lane *catalog.Lane, b *store.Backfill) error {
	o := lane.Def.Object
	if err := tx.CheckVisible(o); err != nil {
		return err
	}
	tx.CloseGap(lane.ID)
	if b.Sees.IsZero() {
		return nil
	}
	// While capture is off, the end of that gap is still to arm what a sweep cannot be sure of.
	stored, found, err := tx.CaptureRecords(o)
	if err != nil || !stored.Equal(found) {
		return err
	}
	if showsLoss(b.Tally, Unrecoverable(deployed, o)) {
		arming, err := tx.Arming(lane.ID)
		if err != nil {
			return err
		}
		tx.AddGap(o, arming.SeenUntil, "the sweep found writes that fired no trigger, as those of a replica role do")
	}
	tx.SeeUntil(lane.ID, b.Sees)
	return nil
}

// showsLoss reports whether what a sweep did is a sign of changes that some lanes have missed for good.
func showsLoss(tally store.Tally, unrecoverable []*catalog.Lane) bool {
	return slices.ContainsFunc(unrecoverable, func(lane *catalog.Lane) bool {
		trigger := lane.Def.Trigger
		return tally.Armed+tally.Moved > 0 || tally.Cancelled > 0 && (trigger.Updated || trigger.Deleted)
	})
}
