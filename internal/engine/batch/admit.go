package batch

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/morrow-engine/morrow/internal/engine/match"
	"github.com/morrow-engine/morrow/internal/store"
	"github.com/morrow-engine/morrow/internal/value"
)

// admit locks the tasks' records, and returns the tasks that can go now. The
// others stay due, at no cost to them.
func (b *batch) admit(tasks []*task) ([]*task, error) {
	o := b.lane.Def.Object
	b.cache = b.tx.NewCache(b.lane.Program.Access.Locks)
	var ids []string
	for _, t := range tasks {
		if t.State.Last == "" {
			ids = append(ids, t.Record)
		}
	}
	rows, busy, err := b.tx.Load(o, ids, store.LockOrSkip)
	if err != nil {
		return nil, err
	}
	for _, id := range ids {
		if !busy[id] {
			b.cache.Put(o, id, rows[id])
		}
	}
	// A change that is yet to be matched may move or cancel a timer. To an
	// immediate run it matters only if it is the one that has its last row.
	if b.lane.PathDef == nil {
		ids = slices.DeleteFunc(ids, func(id string) bool { return rows[id] != nil })
	}
	unmatched, err := b.tx.Unmatched(o, ids)
	if err != nil {
		return nil, err
	}
	tasks = slices.DeleteFunc(tasks, func(t *task) bool { return t.State.Last == "" && (busy[t.Record] || unmatched[t.Record]) })
	if b.lane.PathDef != nil || len(tasks) == 0 {
		return tasks, nil
	}
	return b.inOrder(tasks)
}

// inOrder sorts immediate runs, and leaves out any whose record has an earlier
// one that is not in this batch.
func (b *batch) inOrder(tasks []*task) ([]*task, error) {
	slices.SortFunc(tasks, func(a, b *task) int { return cmp.Compare(a.Seq, b.Seq) })
	records, ours := make([]string, len(tasks)), make(map[int64]bool, len(tasks))
	for i, t := range tasks {
		records[i], ours[t.Seq] = t.Record, true
	}
	blockedFrom := map[string]int64{}
	err := b.tx.Queued(b.lane.ID, records, tasks[len(tasks)-1].Seq, func(record string, seq int64) {
		if !ours[seq] && blockedFrom[record] == 0 {
			blockedFrom[record] = seq
		}
	})
	return slices.DeleteFunc(tasks, func(t *task) bool { return blockedFrom[t.Record] != 0 && t.Seq > blockedFrom[t.Record] }), err
}

// loadRecords has the cache hold the tasks' records again after a rollback.
func (b *batch) loadRecords(tasks []*task) error {
	for _, t := range tasks {
		if t.State.Last == "" {
			b.cache.Row(b.lane.Def.Object, t.Record)
		}
	}
	b.cache.Stalled()
	_, err := b.cache.Fill()
	return err
}

// record returns a task's record: its last row if it was deleted, else the live one or nil.
func (b *batch) record(t *task) *value.Row {
	if t.State.Last != "" {
		return b.lane.Def.Object.ReadImage(t.State.Last)
	}
	return b.cache.Peek(b.lane.Def.Object, t.Record)
}

// asSaved returns a record with the fields that an immediate run's change set
// showing what it set them to, and the record before that change.
func asSaved(o *value.Object, row *value.Row, t *task) (record, prior *value.Row) {
	prior, saved := o.ReadImage(t.State.Prior), o.ReadImage(t.State.Saved)
	switch {
	case saved == nil || row != nil && t.Attempt > 1:
		return row, prior
	case row == nil || prior == nil:
		return saved, prior
	}
	record = row.Clone()
	for i, v := range saved.Values {
		if !value.Equal(v, prior.Values[i]) {
			record.Values[i] = v
		}
	}
	return record, prior
}

// longestChain is how many runs can cause each other with no time passing.
const longestChain = 16

var errLoop = errors.New("loop")

// judge decides which of the tasks must not run after all, and returns the others.
// It goes by the records as they are now, which an earlier wave may have changed.
func (b *batch) judge(tasks []*task) ([]*task, error) {
	if err := b.loadRecords(tasks); err != nil {
		return nil, err
	}
	judge, now := match.NewJudge(b.lane, b.cache), b.tx.Now
	err := b.cache.Settle(func() {
		for _, t := range tasks {
			t.verdict, t.failure, t.outcome = match.Verdict{}, nil, undecided
			if row := b.record(t); b.lane.PathDef != nil {
				t.verdict, t.failure = judge.Recheck(&t.Work, row, now)
			} else if row == nil && t.State.Saved == "" {
				t.verdict = match.Cancel(match.RecordDeleted)
			}
			switch {
			case b.cache.Stalled() == store.Held:
				t.outcome = held
			case t.verdict.Status == store.Cancelled || t.verdict.Due.After(now):
				t.outcome = judged
			case !b.lane.Deployed:
				t.outcome, t.verdict = judged, match.Cancel(match.FlowUndeployed)
			case t.verdict.Status != "":
				t.outcome = judged
			case t.failure != nil:
				t.outcome = failed
			case len(t.Chain) >= longestChain:
				t.outcome, t.failure = failed, fmt.Errorf("%w: %d runs in a row have caused each other: %s > %s",
					errLoop, len(t.Chain)+1, strings.Join(t.Chain, " > "), b.lane.Flow)
			}
		}
	})
	return slices.DeleteFunc(slices.Clone(tasks), func(t *task) bool { return t.outcome != undecided }), err
}
