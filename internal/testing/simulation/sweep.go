package simulation

import (
	"context"
	"fmt"

	"github.com/morrow-engine/morrow/internal/data/catalog"
	"github.com/morrow-engine/morrow/internal/ops/deploy"
	"github.com/morrow-engine/morrow/internal/store"
)

// checkSweep is called at the end of a history on attached tables. Every write was logged and nothing
// has been swept, so the sweep judges each time that passed in the whole history, and none of them was missed.
func (p player) checkSweep(ctx context.Context) error {
	before, err := p.timers(ctx)
	if err != nil {
		return err
	}
	if _, err := deploy.Sweep(ctx, p.stage.Catalog, store.Production); err != nil {
		return err
	}
	after, err := p.timers(ctx)
	for name, timer := range after {
		if before[name] == nil && !timer.Nominal.After(p.stage.Clock.Now()) {
			return fmt.Errorf("the sweep arms a time that was not missed: %s, for %s", name, timer.Nominal)
		}
	}
	return err
}

// timers returns the paths' timers, each under its path and its record.
func (p player) timers(ctx context.Context) (map[string]*store.Work, error) {
	timers := map[string]*store.Work{}
	err := p.stage.Catalog.Transact(ctx, store.Read, store.Production, func(tx *store.Tx, deployed *catalog.Deployed) error {
		for _, lane := range deployed.Lanes {
			if lane.Kind != catalog.Path {
				continue
			}
			work, err := tx.NextWork(lane.ID, store.Cursor{}, store.Never, mostSteps, store.NoLock)
			if err != nil {
				return err
			}
			for _, w := range work {
				timers[catalog.PathName(lane.Flow, lane.Path)+" of "+w.Record] = w
			}
		}
		return nil
	})
	return timers, err
}
