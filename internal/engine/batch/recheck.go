package batch

import (
	"cmp"
	"slices"

	"github.com/morrow-engine/morrow/internal/data/catalog"
	"github.com/morrow-engine/morrow/internal/engine/match"
	"github.com/morrow-engine/morrow/internal/engine/worklog"
	"github.com/morrow-engine/morrow/internal/lang/value"
	"github.com/morrow-engine/morrow/internal/store"
)

// recheck gives an outcome to the items that must not run after all, and returns the others.
// It goes by the records as they are now, which an earlier wave may have changed.
func (b *batch) recheck(items []*item) ([]*item, error) {
	if err := b.loadRecords(items); err != nil {
		return nil, err
	}
	evaluator := match.NewEvaluator(b.deployed, b.lane, b.cache)
	err := b.cache.Resolve(func() {
		for _, it := range items {
			wanted := b.evaluate(evaluator, it)
			b.decide(evaluator, it, wanted)
		}
	})
	return slices.DeleteFunc(slices.Clone(items), func(it *item) bool { return it.outcome != undecided }), err
}

// evaluate tests an item against the rules of its kind of lane, and sets its decision and
// failure afresh. wanted is false if the item's firing no longer wants its record.
func (b *batch) evaluate(evaluator *match.Evaluator, it *item) (wanted bool) {
	it.decision = worklog.Decision{}
	it.run = nil
	it.failure = nil
	it.outcome = undecided

	wanted = true
	row := b.record(it)
	switch {
	case b.lane.Kind == catalog.Fired:
		wanted, it.failure = b.stillWanted(evaluator, it, row)
	case b.lane.PathDef != nil:
		it.onPath = true
		it.decision, it.failure = evaluator.Recheck(&it.Work, row, b.tx.Now)
	case it.State.Orphaned != "", row == nil && it.State.Saved == "" && b.lane.Def.Object != nil:
		it.decision = worklog.Cancel(worklog.RecordDeleted)
	case b.lane.Kind == catalog.Delayed:
		it.decision = match.RecheckStart(&it.Work, it.Arms, b.tx.Now)
	case it.State.Timer != "":
		it.decision, it.failure = b.recheckRun(it)
	}
	return wanted
}

// decide gives an evaluated item the outcome of the first reason why it must not run, if there is any.
func (b *batch) decide(evaluator *match.Evaluator, it *item, wanted bool) {
	closed := it.decision.Opens.After(b.tx.Now) && b.lane.Deployed
	postponed := it.decision.Due.After(b.tx.Now) || closed
	switch {
	case b.cache.Stalled() == store.Locked, b.awaitsLastRow(it), b.awaitsMove(it):
		it.outcome = held
	case !wanted && it.failure == nil, it.overQuota:
		it.outcome = passedOver
	case it.decision.Status == store.Cancelled, postponed:
		it.outcome = diverted
	case !b.lane.Deployed:
		it.divert(worklog.Cancel(worklog.FlowUndeployed))
	case it.decision.Status != "":
		it.outcome = diverted
	case it.failure != nil || it.refusal != nil:
		it.outcome = failed
		it.failure = cmp.Or(it.failure, it.refusal)
	case b.writer.CheckLoop(it.Entry) != nil:
		it.outcome = failed
		it.failure = b.writer.CheckLoop(it.Entry)
	default:
		if decision := b.overlap(it); decision != (worklog.Decision{}) {
			it.divert(decision)
		}
		evaluator.PinUpdatedAt(&it.Work, b.record(it))
	}
}

// divert has a decision applied to the item in place of running it.
func (it *item) divert(decision worklog.Decision) {
	it.outcome = diverted
	it.decision = decision
}

// awaitsLastRow reports whether an earlier run of the batch has deleted the record of
// a run that goes on regardless. It gets the last row once that deletion is matched.
func (b *batch) awaitsLastRow(it *item) bool {
	outlivesRecord := b.lane.Kind == catalog.Steps || b.lane.Kind == catalog.Paused
	return outlivesRecord && it.hadRecord && b.record(it) == nil
}

// awaitsMove reports whether an earlier run of the batch has written the record of a repeat that
// counts from a saved updated_at. The timer moves once that write is matched.
func (b *batch) awaitsMove(it *item) bool {
	isPinned := b.lane.Kind == catalog.Path && it.State.Touched != "" && it.State.Last == ""
	return isPinned && !value.Equal(updatedAt(b.record(it)), it.updatedAt)
}
