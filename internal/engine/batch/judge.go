package batch

import (
	"cmp"
	"slices"

	"github.com/morrow-engine/morrow/internal/data/catalog"
	"github.com/morrow-engine/morrow/internal/engine/match"
	"github.com/morrow-engine/morrow/internal/engine/worklog"
	"github.com/morrow-engine/morrow/internal/store"
)

// judge decides which of the tasks must not run after all, and returns the others.
// It goes by the records as they are now, which an earlier wave may have changed.
func (b *batch) judge(tasks []*task) ([]*task, error) {
	if err := b.loadRecords(tasks); err != nil {
		return nil, err
	}
	evaluator, now := match.NewEvaluator(b.deployed, b.lane, b.cache), b.tx.Now
	err := b.cache.Settle(func() {
		for _, t := range tasks {
			t.decision, t.run, t.failure, t.outcome = worklog.Decision{}, nil, nil, undecided
			wanted := true
			switch row := b.record(t); {
			case b.lane.Kind == catalog.Fired:
				wanted, t.failure = b.stillWanted(evaluator, t, row)
			case b.lane.PathDef != nil:
				t.onPath = true
				t.decision, t.failure = evaluator.Recheck(&t.Work, row, now)
			case row == nil && t.State.Saved == "" && b.lane.Def.Object != nil:
				t.decision = worklog.Cancel(worklog.RecordDeleted)
			case b.lane.Kind == catalog.Later:
				t.decision = match.RecheckStart(&t.Work, t.Arms, now)
			case t.State.Timer != "":
				t.decision, t.failure = b.recheckRun(t)
			}
			switch {
			case b.cache.Stalled() == store.Locked:
				t.outcome = held
			case !wanted && t.failure == nil || t.overQuota:
				t.outcome = passedOver
			case t.decision.Status == store.Cancelled || t.decision.Due.After(now) || t.decision.Opens.After(now):
				t.outcome = judged
			case !b.lane.Deployed:
				t.outcome, t.decision = judged, worklog.Cancel(worklog.FlowUndeployed)
			case t.decision.Status != "":
				t.outcome = judged
			case t.failure != nil || t.refusal != nil:
				t.outcome, t.failure = failed, cmp.Or(t.failure, t.refusal)
			case b.writer.CheckLoop(t.Entry) != nil:
				t.outcome, t.failure = failed, b.writer.CheckLoop(t.Entry)
			default:
				if v := b.overlap(t); v != (worklog.Decision{}) {
					t.outcome, t.decision = judged, v
				}
				evaluator.PinUpdatedAt(&t.Work, b.record(t))
			}
		}
	})
	return slices.DeleteFunc(slices.Clone(tasks), func(t *task) bool { return t.outcome != undecided }), err
}
