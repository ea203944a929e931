package batch

import (
	"cmp"
	"slices"

	"github.com/morrow-engine/morrow/internal/data/catalog"
	"github.com/morrow-engine/morrow/internal/engine/match"
	"github.com/morrow-engine/morrow/internal/store"
)

// judge decides which of the tasks must not run after all, and returns the others.
// It goes by the records as they are now, which an earlier wave may have changed.
func (b *batch) judge(tasks []*task) ([]*task, error) {
	if err := b.loadRecords(tasks); err != nil {
		return nil, err
	}
	judge, now := match.NewJudge(b.live, b.lane, b.cache), b.tx.Now
	err := b.cache.Settle(func() {
		for _, t := range tasks {
			t.verdict, t.run, t.failure, t.outcome = match.Verdict{}, nil, nil, undecided
			wanted := true
			switch row := b.record(t); {
			case b.lane.Kind == catalog.Fired:
				wanted, t.failure = b.stillWanted(judge, t, row)
			case b.lane.PathDef != nil:
				t.onPath = true
				t.verdict, t.failure = judge.Recheck(&t.Work, row, now)
			case row == nil && t.State.Saved == "" && b.lane.Def.Object != nil:
				t.verdict = match.Cancel(match.RecordDeleted)
			case b.lane.Kind == catalog.Later:
				t.verdict = match.RecheckStart(&t.Work, t.Arms, now)
			case t.State.Timer != "":
				t.verdict, t.failure = b.recheckRun(t)
			}
			switch {
			case b.cache.Stalled() == store.Held:
				t.outcome = held
			case !wanted && t.failure == nil || t.overQuota:
				t.outcome = passedOver
			case t.verdict.Status == store.Cancelled || t.verdict.Due.After(now) || t.verdict.Opens.After(now):
				t.outcome = judged
			case !b.lane.Deployed:
				t.outcome, t.verdict = judged, match.Cancel(match.FlowUndeployed)
			case t.verdict.Status != "":
				t.outcome = judged
			case t.failure != nil || t.refusal != nil:
				t.outcome, t.failure = failed, cmp.Or(t.failure, t.refusal)
			case b.sheet.Loop(t.Entry) != nil:
				t.outcome, t.failure = failed, b.sheet.Loop(t.Entry)
			default:
				if v := b.overlap(t); v != (match.Verdict{}) {
					t.outcome, t.verdict = judged, v
				}
				judge.Hold(&t.Work, b.record(t))
			}
		}
	})
	return slices.DeleteFunc(slices.Clone(tasks), func(t *task) bool { return t.outcome != undecided }), err
}
