package batch

import (
	"cmp"
	"errors"
	"slices"
	"strconv"
	"time"

	"github.com/morrow-engine/morrow/internal/engine/match"
	"github.com/morrow-engine/morrow/internal/engine/worklog"
	"github.com/morrow-engine/morrow/internal/lang/flow"
	"github.com/morrow-engine/morrow/internal/store"
)

// finish writes down what came of the tasks.
func (b *batch) finish(tasks []*task) (settled int, err error) {
	tasks = slices.DeleteFunc(tasks, func(t *task) bool { return t.outcome == undecided || t.outcome == held })
	c, err := b.newCommit(tasks)
	if err != nil {
		return 0, err
	}
	var ran, spent []*task
	for _, t := range tasks {
		b.writer.Apply(t.Entry, t.decision, b.tx.Now)
		over, unfinished := t.decision.Status == store.Skipped, t.Entry
		if t.outcome == passedOver {
			b.writer.Progress(t.Firing).Add(worklog.PassedOver)
			t.Drop()
		} else if t.outcome != judged {
			ran, t.started = append(ran, t), b.starts(t)
			if t.key != "" {
				t.Key = t.key
			}
			if !t.onPath {
				t.State.Timer = ""
			}
			if t.outcome == failed {
				over = b.writer.Fail(t.Entry, t.id, b.failure(t), b.tx.Now)
			} else if unfinished, err = c.add(t); err != nil {
				return 0, err
			}
			b.supersede(t, unfinished)
		}
		if over || t.outcome == completed {
			spent = append(spent, t)
		}
	}
	if err := cmp.Or(c.finish(), b.repeat(spent)); err != nil {
		return 0, err
	}
	b.account(ran)
	b.keepTraces(ran)
	if b.listsRecords {
		b.listRecords(tasks)
	}
	return len(tasks), nil
}

func (b *batch) listRecords(tasks []*task) {
	slices.SortStableFunc(tasks, func(a, b *task) int { return a.wave - b.wave })
	for _, t := range tasks {
		b.records = append(b.records, t.Record)
	}
}

func (b *batch) keepTraces(ran []*task) {
	var segments []store.Segment
	for _, t := range ran {
		if t.run != nil && (t.outcome == failed || b.lane.Def.Traced) {
			segments = append(segments, worklog.Trace(t.id, t.run, t.failure))
		}
	}
	b.tx.AddSegments(segments)
}

// final reports whether a failure is one that trying again cannot mend.
func final(failure error) bool {
	_, called := errors.AsType[*flow.CallError](failure)
	return called || errors.Is(failure, flow.ErrPermanent) || errors.Is(failure, flow.ErrLoop) || errors.Is(failure, errFilter) || errors.Is(failure, errUserInactive)
}

func (b *batch) failure(t *task) worklog.Failure {
	f := worklog.Failure{Err: t.failure, Retry: b.lane.Def.Retry}
	if final(t.failure) {
		f.Retry = nil
	}
	if _, called := errors.AsType[*flow.CallError](t.failure); called {
		// Whoever retries the run wants the call made again.
		t.State.Wake = ""
	}
	for _, reason := range [...]error{flow.ErrLoop, flow.ErrLimit, errUserInactive} {
		if errors.Is(t.failure, reason) {
			f.Reason = reason.Error()
		}
	}
	return f
}

// repeat arms the next time of each spent timer, going by the record as its run left it.
func (b *batch) repeat(spent []*task) error {
	if path := b.lane.PathDef; path == nil || path.Repeat.N == 0 {
		return nil
	}
	// Related records are only looked at here, so none that is held is in the way.
	related := b.tx.NewCache(nil)
	evaluator, next := match.NewEvaluator(b.deployed, b.lane, related), make([]time.Time, len(spent))
	if err := b.loadRecords(spent); err != nil {
		return err
	}
	err := related.Settle(func() {
		for i, t := range spent {
			next[i] = evaluator.NextRepeat(&t.Work, b.record(t), b.tx.Now)
		}
	})
	if err != nil {
		return err
	}
	var rearmed []*task
	for i, t := range spent {
		if !next[i].IsZero() {
			b.writer.Rearm(t.Entry, next[i], b.tx.Now)
			rearmed = append(rearmed, t)
		}
	}
	return b.markChangesSeen(rearmed)
}

// markChangesSeen keeps the batch's own writes, which are yet to be matched, from moving
// or cancelling the timers that were armed after them.
func (b *batch) markChangesSeen(rearmed []*task) error {
	o := b.lane.Def.Object
	if len(rearmed) == 0 || !b.lane.Access.Writes[o] && b.lane.Follows == nil {
		return nil
	}
	records := make([]string, len(rearmed))
	for i, t := range rearmed {
		records[i] = t.Record
	}
	last, err := match.Unmatched(b.tx, b.tx.NewCache(nil), o, b.lane.Follows, records)
	for _, t := range rearmed {
		t.State.AfterChange = ""
		if id := last[t.Record]; id != 0 {
			t.State.AfterChange = strconv.FormatInt(id, 10)
		}
	}
	return err
}
