package batch

import (
	"cmp"
	"slices"

	"github.com/morrow-engine/morrow/internal/data/catalog"
	"github.com/morrow-engine/morrow/internal/engine/match"
	"github.com/morrow-engine/morrow/internal/lang/value"
	"github.com/morrow-engine/morrow/internal/store"
)

// admit locks the tasks' records, and returns the tasks that can go now. The
// others stay due, at no cost to them.
func (b *batch) admit(tasks []*task) (_ []*task, err error) {
	b.cache = b.tx.NewCache(b.lane.Access.Locks)
	if b.lane.Def.Object != nil {
		if tasks, err = b.lockRecords(tasks); err != nil {
			return nil, err
		}
	}
	switch {
	case len(tasks) == 0:
	case b.lane.Kind == catalog.Steps && b.lane.Def.Object != nil:
		tasks, err = b.inOrder(tasks)
	case b.lane.Kind == catalog.Steps:
		slices.SortFunc(tasks, bySeq)
	case b.lane.Kind == catalog.Fired:
		err = b.findOccupied(tasks)
	case b.lane.Kind != catalog.Path:
		if tasks, err = b.awaitTimerChanges(tasks); err == nil {
			tasks, err = b.settleArms(tasks)
		}
	}
	if err != nil {
		return nil, err
	}
	if tasks, err = b.ration(tasks); err != nil {
		return nil, err
	}
	if err := b.checkUsers(tasks); err != nil {
		return nil, err
	}
	return tasks, b.findRivals(tasks)
}

func (b *batch) lockRecords(tasks []*task) ([]*task, error) {
	o := b.lane.Def.Object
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
	// A change that is yet to be matched may move or cancel a path's timer. To other
	// work it matters only if it is the one that has the record's last row.
	if b.lane.Kind != catalog.Path {
		ids = slices.DeleteFunc(ids, func(id string) bool { return rows[id] != nil })
	}
	unmatched, err := match.Unmatched(b.tx, b.cache, o, b.lane.Follows, ids)
	return slices.DeleteFunc(tasks, func(t *task) bool { return t.State.Last == "" && (busy[t.Record] || unmatched[t.Record] != 0) }), err
}

func bySeq(a, b *task) int { return cmp.Compare(a.Seq, b.Seq) }

// inOrder sorts immediate runs, and leaves out any whose record has an earlier
// one that is not in this batch.
func (b *batch) inOrder(tasks []*task) ([]*task, error) {
	slices.SortFunc(tasks, bySeq)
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
		if t.State.Last == "" && b.lane.Def.Object != nil {
			b.cache.Row(b.lane.Def.Object, t.Record)
		}
	}
	b.cache.Stalled()
	_, err := b.cache.Fill()
	return err
}

// record returns a task's record: its last row if it was deleted, else the live one or nil.
func (b *batch) record(t *task) *value.Row {
	if t.State.Last != "" && b.lane.Def.Object != nil {
		return b.lane.Def.Object.ReadImage(t.State.Last)
	}
	return b.cache.Peek(b.lane.Def.Object, t.Record)
}

// startingRecord returns a task's record, with the fields that an immediate run's
// change set showing what it set them to, and the record before that change.
func (b *batch) startingRecord(t *task) (record, prior *value.Row) {
	o, row := b.lane.Def.Object, b.record(t)
	prior, saved := match.Prior(o, &t.State), o.ReadImage(t.State.Saved)
	switch {
	case saved == nil || row != nil && t.Attempt > 1:
		return row, prior
	case row == nil:
		return saved, prior
	}
	record = row.Clone()
	for i, v := range saved.Values {
		if prior == nil && !v.IsNull() || prior != nil && !value.Equal(v, prior.Values[i]) {
			record.Values[i] = v
		}
	}
	return record, prior
}

// restIfClosed keeps a lane out of the due tasks until its flow's calendar opens, and
// reports whether it did. The work stays as it is, so a deploy can lift this at once.
func restIfClosed(tx *store.Tx, lane *catalog.Lane) bool {
	if lane.Def == nil || lane.Def.Within == nil || !lane.Deployed {
		return false
	}
	opens, _ := lane.Def.Within.NextOpen(tx.Now, lane.Def.Zone) // It fails only if that is never.
	if opens.Equal(tx.Now) {
		return false
	}
	tx.RestLane(lane.ID, cmp.Or(opens, store.Never))
	return true
}
