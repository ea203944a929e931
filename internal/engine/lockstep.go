package engine

import (
	"context"
	"slices"

	"github.com/morrow-engine/morrow/internal/catalog"
	"github.com/morrow-engine/morrow/internal/store"
)

// A Step is one run's part in a batch, one call, or else a whole turn at a chore.
type Step struct {
	Chore              store.Chore
	Flow, Path, Record string
	// Failed is set if the turn was rolled back.
	Failed bool
}

// drainInLockstep is a drain that takes one turn at a time, and looks for more
// only when its jobs are done. Nothing in it depends on the machine's clock.
func (d *dispatcher) drainInLockstep(ctx context.Context) error {
	for ctx.Err() == nil {
		if len(d.jobs) == 0 {
			if !d.progress && len(d.troubles) == 0 {
				return nil
			}
			d.progress = false
			if _, err := d.look(ctx, d.catalog.Store.Agenda); err != nil {
				return err
			}
			continue
		}
		j := d.jobs[0]
		d.jobs = append(slices.Delete(d.jobs, 0, 1), j)
		count, _ := d.slots(j)
		*count++
		j.running++
		j.pass.ListsRecords = true
		t := d.observe(ctx, j)
		d.tellSteps(t)
		if err := d.finish(t); err != nil {
			return err
		}
	}
	return nil
}

func (d *dispatcher) tellSteps(t turn) {
	if t.err != nil || len(t.records) == 0 {
		d.options.Lockstep(Step{Chore: t.job.Chore, Failed: t.err != nil})
		return
	}
	for _, record := range t.records {
		d.options.Lockstep(Step{Chore: t.job.Chore, Flow: t.lane.Flow, Path: t.lane.Path, Record: record})
	}
}

func (e *Engine) tellCall(lane *catalog.Lane, record string) {
	e.options.Lockstep(Step{Chore: store.CallHost, Flow: lane.Flow, Path: lane.Path, Record: record})
}
