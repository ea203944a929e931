package match

import (
	"time"

	"github.com/morrow-engine/morrow/internal/data/catalog"
	"github.com/morrow-engine/morrow/internal/engine/worklog"
	"github.com/morrow-engine/morrow/internal/lang/formula"
	"github.com/morrow-engine/morrow/internal/lang/value"
	"github.com/morrow-engine/morrow/internal/store"
)

// Backfill does the next page of a lane's survey, and returns how that then stands.
func Backfill(tx *store.Tx, deployed *catalog.Deployed, lane *catalog.Lane) (*store.Backfill, error) {
	Lock(tx, deployed, lane.Object)
	s, err := tx.Backfill(lane.ID)
	if err != nil || s.Done() {
		return s, err
	}
	if err := BackfillPage(tx, deployed, lane, s); err != nil {
		return s, err
	}
	tx.SaveBackfill(s)
	return s, nil
}

// BackfillPage moves a survey on by a page, without saving it.
func BackfillPage(tx *store.Tx, deployed *catalog.Deployed, lane *catalog.Lane, s *store.Backfill) (err error) {
	var tally store.Tally
	switch {
	case !fits(lane):
		// It is surveyed anew when it fits again.
		s.Timers, s.Records = false, false
	case s.Timers && s.Sweep:
		tally, err = sweepWork(tx, deployed, lane, s)
	case s.Timers:
		tally, err = surveyTimers(tx, deployed, lane, s)
	case FollowsDate(lane):
		tally, err = surveyRecords(tx, deployed, lane, s)
	default:
		s.Records = false
	}
	if err == nil {
		s.Tally.Add(tally)
	}
	return err
}

// surveyTimers may meet again a timer that it has moved, and then leaves it be.
func surveyTimers(tx *store.Tx, deployed *catalog.Deployed, lane *catalog.Lane, s *store.Backfill) (store.Tally, error) {
	work, err := tx.NextWork(lane.ID, s.AfterTimer, store.Never, Page, store.LockOrWait)
	if s.Timers = len(work) > 0; err != nil || !s.Timers {
		return store.Tally{}, err
	}
	s.AfterTimer, s.Checked = work[len(work)-1].Cursor(), s.Checked+len(work)
	return settle(tx, deployed, func(writer *worklog.Writer, cache *store.Cache) {
		writer.Cause = worklog.CauseOfBackfill(lane, s)
		var evaluator *Evaluator
		if lane.PathDef != nil {
			evaluator = NewEvaluator(deployed, lane, cache)
		}
		for _, w := range work {
			if lane.Removed {
				writer.Apply(writer.Track(w), worklog.Cancel(worklog.PathRemoved), tx.Now)
			} else if evaluator != nil {
				writer.Apply(writer.Track(w), evaluator.refollow(w, tx.Now), tx.Now)
			}
		}
	})
}

// refollow leaves a missing record, or a moment that fails, for when the timer is due.
func (ev *Evaluator) refollow(w *store.Work, now time.Time) worklog.Decision {
	row := ev.recordOf(w)
	if row == nil {
		return worklog.Decision{}
	}
	decision, _ := ev.follow(w, ev.timingOf(w, row, now), now)
	return decision
}

func surveyRecords(tx *store.Tx, deployed *catalog.Deployed, lane *catalog.Lane, s *store.Backfill) (store.Tally, error) {
	o := lane.Def.Object
	after := formula.Cond{Op: formula.Greater, Field: formula.Path{o.ID()}, Value: value.NewText(s.AfterRecord)}
	rows, err := tx.Select(store.Query{Object: o, Filter: []formula.Cond{after}, Limit: Page})
	if s.Records = len(rows) == Page; err != nil || len(rows) == 0 {
		return store.Tally{}, err
	}
	s.AfterRecord, s.Checked = rows[len(rows)-1].ID(), s.Checked+len(rows)
	if s.Sweep {
		return armMissed(tx, deployed, lane, rows, worklog.Cause{Kind: worklog.CauseSweep})
	} else if s.Retimed {
		return armMissed(tx, deployed, lane, rows, worklog.CauseOfBackfill(lane, s))
	}
	b := bulk{tx: tx, runPast: s.RunPast, cause: worklog.CauseOfBackfill(lane, s)}
	return b.decide(deployed, []*catalog.Lane{lane}, rows, func(r *rules) error { return b.armExisting(r, rows) })
}
