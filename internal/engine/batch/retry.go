package batch

import (
	"slices"

	"github.com/morrow-engine/morrow/internal/data/catalog"
	"github.com/morrow-engine/morrow/internal/engine/match"
	"github.com/morrow-engine/morrow/internal/engine/worklog"
)

// upgrade carries the retries of paused runs over to the deployed versions. It
// returns the items that are still in this lane.
func (b *batch) upgrade(items []*item) ([]*item, error) {
	if b.lane.Kind != catalog.Paused {
		return items, nil
	}
	for _, it := range items {
		if it.Attempt == 1 {
			continue
		}
		if _, err := b.writer.Upgrade(it.Entry, false); err != nil {
			return nil, err
		}
	}
	return slices.DeleteFunc(items, func(it *item) bool { return it.Lane != b.lane.ID }), nil
}

// awaitTimerChanges leaves out the retries that stand for a timer while a change that
// could move or cancel it is yet to be matched, as happens to any timer.
func (b *batch) awaitTimerChanges(items []*item) ([]*item, error) {
	var records []string
	for _, it := range items {
		if it.RetriesTimer() {
			records = append(records, it.Record)
		}
	}
	if len(records) == 0 {
		return items, nil
	}
	unmatched, err := match.Unmatched(b.tx, b.cache, b.lane.Def.Object, b.lane.Timers.Follows, records)
	return slices.DeleteFunc(items, func(it *item) bool { return it.RetriesTimer() && unmatched[it.Record] != 0 }), err
}

// recheckRun tests a paused run that stands for a timer against the rules of its path. Before
// an attempt, the rules can stop the run. After a wait, they only decide whether it is still the timer.
func (b *batch) recheckRun(it *item) (worklog.Decision, error) {
	wake, err := worklog.WakeOf(&it.State)
	if err != nil {
		return worklog.Decision{}, err
	}
	it.onPath = true
	beforeAttempt := it.Attempt > 1 || wake == nil
	if !beforeAttempt && wake.Reply != nil {
		return worklog.Decision{}, nil
	}
	decision, err := match.RecheckRun(b.deployed, &it.Work, b.cache, b.tx.Now)
	if beforeAttempt {
		return decision, err
	}
	it.onPath = !decision.Ends(b.tx.Now)
	return worklog.Decision{}, nil
}
