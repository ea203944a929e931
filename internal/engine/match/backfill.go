package match

import (
	"time"

	"github.com/morrow-engine/morrow/internal/data/catalog"
	"github.com/morrow-engine/morrow/internal/engine/worklog"
	"github.com/morrow-engine/morrow/internal/lang/formula"
	"github.com/morrow-engine/morrow/internal/lang/value"
	"github.com/morrow-engine/morrow/internal/store"
)

// A backfill brings a lane in line with its definition, after a deploy or for a sweep. It walks
// the lane's timers and then the object's records, a page in each transaction.

// Backfill does the next page of a lane's backfill, and returns its progress.
func Backfill(tx *store.Tx, deployed *catalog.Deployed, lane *catalog.Lane) (*store.Backfill, error) {
	Lock(tx, deployed, lane.Object)
	b, err := tx.Backfill(lane.ID)
	if err != nil || b.Done() {
		return b, err
	}
	walksRecords := b.Records
	if err := BackfillPage(tx, deployed, lane, b); err != nil {
		return b, err
	}
	tx.SaveBackfill(b)
	if b.Done() && walksRecords && CatchesUp(lane) && fitsTables(lane) {
		return b, finishCatchingUp(tx, deployed, lane, b)
	}
	return b, nil
}

// BackfillPage does the next page of a backfill and updates b, but does not save b.
func BackfillPage(tx *store.Tx, deployed *catalog.Deployed, lane *catalog.Lane, b *store.Backfill) (err error) {
	defer tx.Omit(deployed.Unused)()
	var tally store.Tally
	switch {
	case !fitsTables(lane):
		// It is backfilled anew when it fits again.
		b.NewData = false
		b.Timers = false
		b.Records = false
	case b.NewData:
		tally, err = followNewData(tx, deployed, lane, b)
	case b.Timers && b.Sweep:
		tally, err = sweepWork(tx, deployed, lane, b)
	case b.Timers:
		tally, err = backfillTimers(tx, deployed, lane, b)
	case FollowsDate(lane):
		tally, err = backfillRecords(tx, deployed, lane, b)
	default:
		b.Records = false
	}
	if err == nil {
		b.Tally.Add(tally)
	}
	return err
}

// backfillTimers moves or cancels the next page of timers. A later page may come to a timer
// that has been moved, and then leaves it as it is.
func backfillTimers(tx *store.Tx, deployed *catalog.Deployed, lane *catalog.Lane, b *store.Backfill) (store.Tally, error) {
	work, _, err := nextWork(tx, lane, b.AfterTimer, store.LockOrWait)
	b.Timers = len(work) > 0
	if err != nil || !b.Timers {
		return store.Tally{}, err
	}
	b.AfterTimer = work[len(work)-1].Cursor()
	b.Checked += len(work)
	return decideAndWrite(tx, deployed, func(writer *worklog.Writer, cache *store.Cache) {
		writer.Cause = worklog.CauseOfBackfill(lane, b)
		var evaluator *Evaluator
		if lane.PathDef != nil {
			evaluator = NewEvaluator(deployed, lane, cache)
		}
		for _, w := range work {
			if lane.Removed || evaluator != nil && evaluator.isOfOtherTrigger(w) {
				writer.Apply(writer.Track(w), worklog.Cancel(worklog.PathRemoved), tx.Now)
			} else if evaluator != nil {
				decision := evaluator.retimeAfterDeploy(w, tx.Now)
				// Its one time is behind it. Moving it there would run every record of the path at once.
				if b.RepeatEnded && !decision.Due.IsZero() && !decision.Due.After(tx.Now) {
					decision = worklog.Cancel(worklog.DateMoved)
				}
				writer.Apply(writer.Track(w), decision, tx.Now)
			}
		}
	})
}

// retimeAfterDeploy decides where a timer belongs under the deployed version. A missing
// record, or a moment that fails, is left for when the timer is due.
func (ev *Evaluator) retimeAfterDeploy(w *store.Work, now time.Time) worklog.Decision {
	row := ev.recordOf(w)
	if row == nil {
		return worklog.Decision{}
	}
	decision, _ := ev.retime(w, ev.timingOf(w, row, now), now)
	return decision
}

// backfillRecords arms the records in the next page that should have a timer and have none.
func backfillRecords(tx *store.Tx, deployed *catalog.Deployed, lane *catalog.Lane, b *store.Backfill) (store.Tally, error) {
	o := lane.Def.Object
	after := formula.Cond{Op: formula.Greater, Field: formula.Path{o.ID()}, Value: value.NewText(b.AfterRecord)}
	q := store.Query{Object: o, Filter: []formula.Cond{after}, Limit: Page}
	limit, err := tx.FittingLimit(q)
	if err != nil {
		return store.Tally{}, err
	}
	q.Limit = limit
	rows, more, err := tx.SelectPage(q)
	b.Records = more
	if err != nil || len(rows) == 0 {
		return store.Tally{}, err
	}
	b.AfterRecord = rows[len(rows)-1].ID()
	b.Checked += len(rows)
	tally, err := armOverdue(tx, deployed, lane, b, rows)
	if err != nil {
		return tally, err
	}
	ahead, err := armAhead(tx, deployed, lane, b, rows)
	tally.Add(ahead)
	return tally, err
}

// armAhead arms the rows whose time is still to come, by the rules of the backfill's kind.
func armAhead(tx *store.Tx, deployed *catalog.Deployed, lane *catalog.Lane, b *store.Backfill, rows []*value.Row) (store.Tally, error) {
	if b.Sweep {
		return armMissed(tx, deployed, lane, rows, worklog.Cause{Kind: worklog.CauseSweep})
	}
	if b.Retimed {
		return armMissed(tx, deployed, lane, rows, worklog.CauseOfBackfill(lane, b))
	}
	armer := existingArmer{tx: tx, runPast: b.RunPast, refit: b.Refit, cause: worklog.CauseOfBackfill(lane, b)}
	return armer.run(deployed, []*catalog.Lane{lane}, rows, func(r *rules) error { return armer.armExisting(r, rows) })
}
