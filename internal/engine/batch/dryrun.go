package batch

import (
	"context"

	"github.com/morrow-engine/morrow/internal/data/catalog"
	"github.com/morrow-engine/morrow/internal/engine/worklog"
	"github.com/morrow-engine/morrow/internal/lang/flow"
	"github.com/morrow-engine/morrow/internal/lang/value"
	"github.com/morrow-engine/morrow/internal/store"
)

// A DryRun is one run in a transaction that its caller will roll back. It takes its
// steps as any batch's run does, but nothing is made of its emails, events and pauses.
type DryRun struct {
	// Used is what it has asked of the database, without a part that failed.
	Used store.Usage

	batch *batch
	item  *item
}

// NewDryRun prepares a run of a lane's program, without checking that it is due or wanted.
func NewDryRun(ctx context.Context, tx *store.Tx, deployed *catalog.Deployed, lane *catalog.Lane, w store.Work) *DryRun {
	tx.GiveWay()
	tx.AllowInterrupt()
	own := *lane
	own.Kind = catalog.Steps
	own.PathDef = nil
	own.Deployed = true
	b := &batch{tx: tx, deployed: deployed, lane: &own, writer: worklog.NewWriter(deployed), actionContext: ctx}
	return &DryRun{batch: b, item: &item{Entry: b.writer.Queue(&own, w), id: value.NewID()}}
}

// Advance runs it to its end, a failure or a pause. It returns what it did, and the pause if there is one.
func (r *DryRun) Advance() (flow.TraceSegment, *flow.Pause, error) {
	b := r.batch
	it := r.item
	b.used = store.Usage{}
	b.cost = 0
	it.start.FailingCalls = nil
	b.cache = b.tx.NewCache(b.lane.Access.Locks)
	if o := b.lane.Def.Object; o != nil && it.State.Last == "" {
		rows, busy, err := b.tx.Load(o, []string{it.Record}, store.LockOrSkip)
		if err != nil {
			return flow.TraceSegment{}, nil, err
		}
		if busy[it.Record] {
			return flow.TraceSegment{}, nil, errHeld
		}
		b.cache.Put(o, it.Record, rows[it.Record])
	}
	if err := b.runInWaves([]*item{it}); err != nil {
		return flow.TraceSegment{}, nil, err
	}
	r.Used = r.Used.Plus(b.used)
	switch {
	case it.outcome == completed:
		return it.run.Trace(nil), it.run.Pause, nil
	case it.outcome == failed && it.run != nil:
		return it.run.Trace(it.failure), nil, nil
	case it.outcome == failed:
		return flow.TraceSegment{}, nil, it.failure
	default:
		return flow.TraceSegment{}, nil, errHeld
	}
}

var errHeld = store.Conflictf("another transaction holds or has deleted a record that the run needs; try again")

// Wake has the next Advance go on from the pause.
func (r *DryRun) Wake(wake flow.Wake) {
	it := r.item
	r.batch.lane.Kind = catalog.Paused
	it.State = store.State{Run: it.run.Pause.State, Last: it.lastRow}
	it.Wake(wake)
}
