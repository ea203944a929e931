package engine

import (
	"context"
	"slices"
)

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
		if err := d.finish(d.observe(ctx, j)); err != nil {
			return err
		}
	}
	return nil
}
