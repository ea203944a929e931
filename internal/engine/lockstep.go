package engine

import (
	"context"

	"github.com/morrow-engine/morrow/internal/data/catalog"
	"github.com/morrow-engine/morrow/internal/store"
)

// A Step is one run's part in a batch, one call, or else a whole turn at a task.
type Step struct {
	Kind               store.TaskKind
	Flow, Path, Record string
	// Failed is set if the turn was rolled back.
	Failed bool
}

// drainInLockstep is a drain that takes one turn at a time, and polls only when
// its tasks are done. Nothing in it depends on the machine's clock.
func (d *dispatcher) drainInLockstep(ctx context.Context) error {
	for ctx.Err() == nil {
		if len(d.tasks) == 0 {
			if !d.progress && len(d.backoffs) == 0 {
				return nil
			}
			d.progress = false
			if _, err := d.poll(ctx, d.catalog.Store.DueTasks); err != nil {
				return err
			}
			continue
		}
		t := d.start(0)
		t.scan.ListsRecords = true
		result := d.takeTurn(ctx, t)
		d.reportSteps(result)
		if err := d.finish(result); err != nil {
			return err
		}
	}
	return nil
}

func (d *dispatcher) reportSteps(result turn) {
	kind := result.task.Kind
	if result.err != nil || len(result.records) == 0 {
		d.options.Lockstep(Step{Kind: kind, Failed: result.err != nil})
		return
	}
	for _, record := range result.records {
		d.options.Lockstep(Step{Kind: kind, Flow: result.lane.Flow, Path: result.lane.Path, Record: record})
	}
}

func (e *Engine) reportCall(lane *catalog.Lane, record string) {
	e.options.Lockstep(Step{Kind: store.CallHost, Flow: lane.Flow, Path: lane.Path, Record: record})
}
