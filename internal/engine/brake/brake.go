package brake

import (
	"context"
	"fmt"

	"github.com/morrow-engine/morrow/internal/data/catalog"
	"github.com/morrow-engine/morrow/internal/engine/drift"
	"github.com/morrow-engine/morrow/internal/engine/firing"
	"github.com/morrow-engine/morrow/internal/lang/spec"
	"github.com/morrow-engine/morrow/internal/store"
)

// Apply pauses the flows of an environment whose brake has tripped, and names them.
func Apply(ctx context.Context, c *catalog.Catalog, env string) (paused []string, err error) {
	err = c.Transact(ctx, store.Deploy, env, func(tx *store.Tx, deployed *catalog.Deployed) error {
		tripped, err := tx.TrippedBrakes()
		if err != nil {
			return err
		}
		tx.ClearTrippedBrakes()
		for _, flow := range tripped {
			if d, exists := deployed.Definition(spec.KindFlow, flow); exists && !d.Paused {
				paused = append(paused, flow)
			}
		}
		if len(paused) == 0 {
			return nil
		}
		return pause(tx, c, deployed, paused)
	})
	return paused, err
}

// pause does what a person's pause does, but it leaves the change log alone, and so keeps no application waiting.
func pause(tx *store.Tx, c *catalog.Catalog, before *catalog.Deployed, flows []string) error {
	if err := firing.CatchUp(tx, before, flows); err != nil {
		return err
	}
	for _, flow := range flows {
		d, _ := before.Definition(spec.KindFlow, flow)
		d.Paused = true
		d.Braked = true
		tx.SetDeployment(d.Deployment, "braked", "")
		tx.Audit(store.AuditEntry{Env: tx.Env, Action: "braked", Subject: "flow " + flow, Detail: fmt.Sprintf("version %d", d.Number)})
	}
	tx.NextGeneration()
	tx.LookForAlertsAt(tx.Now)
	deployed, err := c.Load(tx)
	if err != nil {
		return err
	}
	drift.HoldSuspended(tx, deployed)
	return firing.Restart(tx, before, deployed, flows)
}
