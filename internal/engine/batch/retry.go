package batch

import (
	"maps"
	"slices"

	"github.com/morrow-engine/morrow/internal/data/catalog"
	"github.com/morrow-engine/morrow/internal/engine/match"
	"github.com/morrow-engine/morrow/internal/engine/worklog"
	"github.com/morrow-engine/morrow/internal/lang/flow"
	"github.com/morrow-engine/morrow/internal/store"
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
		if it.RetriesTimer() && it.State.Start == "" {
			records = append(records, it.Record)
		}
	}
	if len(records) == 0 {
		return items, nil
	}
	unmatched, err := match.Unmatched(b.tx, b.cache, b.lane.Def.Object, b.lane.Timers.Follows, records)
	return slices.DeleteFunc(items, func(it *item) bool { return it.RetriesTimer() && unmatched[it.Record] != 0 }), err
}

// awaitStartChanges is awaitTimerChanges for the runs of start steps that have no arm. One that
// becomes a timer again must not then be moved by the changes that came before.
func (b *batch) awaitStartChanges(items []*item) ([]*item, error) {
	arms := map[*item]*store.Arm{}
	for _, it := range items {
		if it.State.Start != "" {
			arms[it] = store.StartTimerOf(&it.Work, nil).Arm()
		}
	}
	if len(arms) == 0 {
		return items, nil
	}
	unmatched, err := b.lastChanges(b.watchedBy(slices.Collect(maps.Values(arms))))
	return slices.DeleteFunc(items, func(it *item) bool { return arms[it] != nil && unmatched[arms[it].Object][arms[it].Watched] != 0 }), err
}

// recheckStart tests the timer of a start step, or a run that stands for one, against its date.
func (b *batch) recheckStart(it *item) (worklog.Decision, *flow.Time) {
	if b.startChecker == nil {
		b.startChecker = match.NewStartChecker(b.deployed)
	}
	return b.startChecker.Recheck(&it.Work, b.startArms(it), b.cache, b.tx.Now)
}

// startArms returns the arm by which an item follows the date of its start step. A paused run's arms are its wait's.
func (b *batch) startArms(it *item) []*store.Arm {
	if b.lane.Kind != catalog.Delayed {
		return nil
	}
	return it.Arms
}

// startTimerOf returns State.Start for an item that is about to lose its arm, or "" if no start step left it.
func (b *batch) startTimerOf(it *item) string {
	if b.lane.Kind != catalog.Delayed {
		return it.State.Start
	}
	return store.StartTimerOf(&it.Work, it.Arms).String()
}

// recheckRun tests a paused run that stands for a timer against the rules of its path or start step. Before
// an attempt, the rules can stop the run. After a wait, they only decide whether it is still the timer.
func (b *batch) recheckRun(it *item) (worklog.Decision, error) {
	wake, err := worklog.WakeOf(&it.State)
	if err != nil {
		return worklog.Decision{}, err
	}
	it.isTimer = true
	beforeAttempt := it.Attempt > 1 || wake == nil
	if !beforeAttempt && wake.Reply != nil {
		return worklog.Decision{}, nil
	}
	var (
		decision worklog.Decision
		newTime  *flow.Time
	)
	if it.State.Start != "" {
		decision, newTime = b.recheckStart(it)
	} else {
		decision, err = match.RecheckRun(b.deployed, &it.Work, b.cache, b.tx.Now)
	}
	if beforeAttempt {
		it.newTime = newTime
		return decision, err
	}
	it.isTimer = !decision.Ends(b.tx.Now)
	return worklog.Decision{}, nil
}
