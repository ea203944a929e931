package engine

import (
	"context"
	"errors"
	"maps"
	"slices"
	"time"

	"github.com/morrow-engine/morrow/internal/engine/drift"
	"github.com/morrow-engine/morrow/internal/platform/clock"
	"github.com/morrow-engine/morrow/internal/store"
)

// inspectEvery is the longest that a change to an attached table's schema goes unnoticed.
const inspectEvery = 10 * time.Second

// An inspection is what a dispatcher knows of the attached tables.
type inspection struct {
	// since measures the time since the last inspection began. It is nil if one is due at once.
	since func() time.Duration
	// suspended has, by environment and flow, the suspensions that have been logged.
	// Only the running inspection may use it.
	suspended map[string]map[string]string
	// sending is what was last logged of each environment's. Only the running inspection may use it.
	sending map[string]store.Sending
	// done is nil unless an inspection is running, and is closed when that ends.
	done chan struct{}
}

// beginInspection inspects the attached tables, if it is time to. That can wait for
// locks, so it goes on beside the other work.
func (d *dispatcher) beginInspection(ctx context.Context) {
	if d.options.Sealed || !d.catalog.Store.Attaches() || d.inspection.done != nil {
		return
	}
	if d.inspection.since != nil && d.inspection.since() < inspectEvery {
		return
	}
	done := make(chan struct{})
	d.inspection.done = done
	d.inspection.since = clock.Stopwatch()
	go func() {
		defer close(done)
		d.logHeldSending(ctx)
		d.inspect(ctx)
	}()
}

// awaitInspection returns once no inspection is running.
func (d *dispatcher) awaitInspection() {
	if d.inspection.done != nil {
		<-d.inspection.done
		d.inspection.done = nil
	}
}

// inspect catches up with the attached tables.
func (d *dispatcher) inspect(ctx context.Context) {
	var envs []string
	err := d.catalog.Store.Transact(ctx, store.Read, "", func(tx *store.Tx) (err error) {
		envs, err = tx.AttachedEnvironments()
		return err
	})
	for _, env := range envs {
		err = errors.Join(err, d.repairDrift(ctx, env))
	}
	if err != nil && ctx.Err() == nil {
		d.options.Log.Warn("the attached tables could not be inspected, and will be again", "error", err)
	}
}

// repairDrift repairs an environment's drift, and logs each suspension when it begins and ends.
func (d *dispatcher) repairDrift(ctx context.Context, env string) error {
	deployed, repaired, err := drift.Repair(ctx, d.catalog, env)
	if err != nil && !errors.Is(err, drift.ErrUnwatched) {
		return err
	}
	for _, s := range repaired {
		d.options.Log.Info("an attached table has changed, and Morrow has caught up with it", "env", env, "table", s.Table.TableName().String())
	}
	was, now := d.inspection.suspended[env], deployed.Suspensions()
	for _, flow := range slices.Sorted(maps.Keys(now)) {
		if was[flow] != now[flow] {
			d.options.Log.Error("a flow is suspended", "env", env, "flow", flow, "reason", now[flow])
		}
	}
	for flow := range was {
		if now[flow] == "" {
			d.options.Log.Info("a flow is no longer suspended", "env", env, "flow", flow)
		}
	}
	d.inspection.suspended[env] = now
	return err
}
