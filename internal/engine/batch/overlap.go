package batch

import (
	"slices"

	"github.com/morrow-engine/morrow/internal/data/catalog"
	"github.com/morrow-engine/morrow/internal/engine/match"
	"github.com/morrow-engine/morrow/internal/engine/worklog"
	"github.com/morrow-engine/morrow/internal/lang/spec"
	"github.com/morrow-engine/morrow/internal/store"
)

// findRivals gives each task that is about to begin its key, and locks the runs
// that have that key already.
func (b *batch) findRivals(tasks []*task) error {
	if b.lane.Def.Overlap == spec.OverlapAllow || b.lane.Kind == catalog.Paused {
		return nil
	}
	related := b.tx.NewCache(nil)
	evaluator := match.NewEvaluator(b.deployed, b.lane, related)
	err := related.Settle(func() {
		for _, t := range tasks {
			if t.key = t.Key; t.Key == "" || t.queued() {
				record, _ := b.startingRecord(t)
				t.key, t.refusal = evaluator.Key(&t.Work, record, b.tx.Now)
			}
		}
	})
	if err != nil {
		return err
	}
	var keys []string
	for _, t := range tasks {
		if t.key != "" {
			keys = append(keys, t.key)
		}
	}
	holders, err := b.tx.WorkWithKeys(keys)
	if err != nil {
		return err
	}
	b.rivals = map[string][]*task{}
	for _, t := range b.others(holders) {
		b.rivals[t.Key] = append(b.rivals[t.Key], t)
	}
	for _, t := range tasks {
		if t.key != "" && t.key != t.Key {
			b.rivals[t.key] = append(b.rivals[t.key], t)
		}
	}
	b.firstQueued, err = b.tx.FirstQueued(keys)
	return err
}

func (t *task) queued() bool { return t.Key != "" && t.Key == store.QueuedKey(t.Key) }

// unfinished reports whether a task's run has begun, and is not over.
func (b *batch) unfinished(t *task) bool {
	switch t.outcome {
	case completed:
		return t.run.Pause != nil
	case failed:
		return !final(t.failure) && t.Attempt <= len(b.lane.Def.Retry)
	case judged, passedOver:
		return false
	default:
		return t.Key != "" && !t.queued()
	}
}

// overlap says whether a task must give way to another run with its key.
func (b *batch) overlap(t *task) worklog.Decision {
	policy := b.lane.Def.Overlap
	if t.key == "" || t.key == t.Key || policy == spec.OverlapStopPrevious {
		return worklog.Decision{}
	}
	head, queued := b.firstQueued[store.QueuedKey(t.key)]
	queued = queued && (!t.queued() || head < t.Seq)
	running := false
	for _, rival := range b.rivals[t.key] {
		switch {
		case rival == t:
		case b.unfinished(rival):
			running = true
		case rival.decision.Behind != "":
			queued, head = true, -1
		case rival.queued() && rival.Seq == head && rival.outcome != undecided && rival.outcome != held:
			// It has left the queue. Any that were behind it are still there.
			queued = policy == spec.OverlapQueueAll
		}
	}
	switch {
	case !running && !queued:
		return worklog.Decision{}
	case policy == spec.OverlapSkip || policy == spec.OverlapQueue && queued && !t.queued():
		return worklog.Decision{Status: store.Skipped, Reason: worklog.Overlap}
	default:
		return worklog.Decision{Behind: t.key}
	}
}

// supersede cancels the runs that a task's run, which goes on as next, stops by beginning.
func (b *batch) supersede(t *task, next *worklog.Entry) {
	if t.key == "" || b.lane.Def.Overlap != spec.OverlapStopPrevious {
		return
	}
	rivals := b.rivals[t.key]
	i := slices.Index(rivals, t)
	for _, earlier := range rivals[:max(i, 0)] {
		if !earlier.Gone() && earlier.Key != "" && !earlier.queued() {
			b.writer.Apply(earlier.Entry, worklog.Cancel(worklog.Overlap), b.tx.Now)
		}
	}
	if i >= 0 {
		rivals[i] = &task{Entry: next}
		b.rivals[t.key] = rivals[i:]
	}
}
