package batch

import (
	"slices"

	"github.com/morrow-engine/morrow/internal/data/catalog"
	"github.com/morrow-engine/morrow/internal/engine/match"
	"github.com/morrow-engine/morrow/internal/engine/worklog"
)

// upgrade carries the retries of paused runs over to the deployed versions. It
// returns the tasks that are still in this lane.
func (b *batch) upgrade(tasks []*task) ([]*task, error) {
	if b.lane.Kind != catalog.Paused {
		return tasks, nil
	}
	for _, t := range tasks {
		if t.Attempt == 1 {
			continue
		}
		if _, err := b.writer.Upgrade(t.Entry, false); err != nil {
			return nil, err
		}
	}
	return slices.DeleteFunc(tasks, func(t *task) bool { return t.Lane != b.lane.ID }), nil
}

// awaitTimerChanges leaves out the retries that stand for a timer while a change that
// could move or cancel it is yet to be matched, as happens to any timer.
func (b *batch) awaitTimerChanges(tasks []*task) ([]*task, error) {
	var records []string
	for _, t := range tasks {
		if t.RetriesTimer() {
			records = append(records, t.Record)
		}
	}
	if len(records) == 0 {
		return tasks, nil
	}
	unmatched, err := match.Unmatched(b.tx, b.cache, b.lane.Def.Object, b.lane.Timers.Follows, records)
	return slices.DeleteFunc(tasks, func(t *task) bool { return t.RetriesTimer() && unmatched[t.Record] != 0 }), err
}

// recheckRun holds a paused run that stands for a timer to the rules of its path. They
// can stop it before an attempt. After a wait they only decide whether it is still the timer.
func (b *batch) recheckRun(t *task) (worklog.Decision, error) {
	wake, err := worklog.WakeOf(&t.State)
	if err != nil {
		return worklog.Decision{}, err
	}
	t.onPath = true
	beforeAttempt := t.Attempt > 1 || wake == nil
	if !beforeAttempt && wake.Reply != nil {
		return worklog.Decision{}, nil
	}
	decision, err := match.RecheckRun(b.deployed, &t.Work, b.cache, b.tx.Now)
	if beforeAttempt {
		return decision, err
	}
	t.onPath = err == nil && !decision.Ends(b.tx.Now)
	return worklog.Decision{}, nil
}
