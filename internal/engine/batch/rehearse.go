package batch

import (
	"context"

	"github.com/morrow-engine/morrow/internal/data/catalog"
	"github.com/morrow-engine/morrow/internal/engine/worklog"
	"github.com/morrow-engine/morrow/internal/lang/flow"
	"github.com/morrow-engine/morrow/internal/lang/value"
	"github.com/morrow-engine/morrow/internal/store"
)

// A Rehearsal is one run in a transaction that its caller will roll back. It takes its
// steps as any batch's run does, but nothing is made of its emails, events and pauses.
type Rehearsal struct {
	// Used is what it has asked of the database, without a part that failed.
	Used store.Usage

	batch *batch
	task  *task
}

// Rehearse readies a run of a lane's program. Whether it is due, or wanted, is not asked.
func Rehearse(ctx context.Context, tx *store.Tx, deployed *catalog.Deployed, lane *catalog.Lane, w store.Work) *Rehearsal {
	tx.GiveWay()
	tx.AllowInterrupt()
	own := *lane
	own.Kind, own.PathDef, own.Deployed = catalog.Steps, nil, true
	b := &batch{tx: tx, deployed: deployed, lane: &own, writer: worklog.NewWriter(deployed), cutOff: ctx}
	return &Rehearsal{batch: b, task: &task{Entry: b.writer.Queue(&own, w), id: value.NewID()}}
}

// Advance runs it to its end, a failure or a pause. It returns what it did, and the pause if there is one.
func (r *Rehearsal) Advance() (flow.TraceSegment, *flow.Pause, error) {
	b, t := r.batch, r.task
	b.used, b.cost, t.start.FailingCalls = store.Usage{}, 0, nil
	b.cache = b.tx.NewCache(b.lane.Access.Locks)
	if o := b.lane.Def.Object; o != nil && t.State.Last == "" {
		rows, busy, err := b.tx.Load(o, []string{t.Record}, store.LockOrSkip)
		if err != nil {
			return flow.TraceSegment{}, nil, err
		} else if busy[t.Record] {
			return flow.TraceSegment{}, nil, errHeld
		}
		b.cache.Put(o, t.Record, rows[t.Record])
	}
	if err := b.runInWaves([]*task{t}); err != nil {
		return flow.TraceSegment{}, nil, err
	}
	r.Used = r.Used.Plus(b.used)
	switch {
	case t.outcome == completed:
		return t.run.Trace(nil), t.run.Pause, nil
	case t.outcome == failed && t.run != nil:
		return t.run.Trace(t.failure), nil, nil
	case t.outcome == failed:
		return flow.TraceSegment{}, nil, t.failure
	default:
		return flow.TraceSegment{}, nil, errHeld
	}
}

var errHeld = store.Conflictf("another transaction holds or has deleted a record that the run needs; try again")

// Wake has the next Advance go on from the pause.
func (r *Rehearsal) Wake(wake flow.Wake) {
	b, t := r.batch, r.task
	b.lane.Kind = catalog.Paused
	t.State = store.State{Run: t.run.Pause.State, Last: t.lastRow}
	t.Wake(wake)
}
