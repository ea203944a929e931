package deploy

import (
	"context"
	"fmt"

	"github.com/morrow-engine/morrow/internal/data/catalog"
	"github.com/morrow-engine/morrow/internal/engine/match"
	"github.com/morrow-engine/morrow/internal/store"
)

// finishRefits makes up for gaps in capture under the definitions that were in force during them.
func finishRefits(ctx context.Context, c *catalog.Catalog, envs []string) error {
	for _, env := range envs {
		p := &Plan{Env: env}
		err := c.Store.Transact(ctx, store.Read, env, func(tx *store.Tx) error {
			open, err := tx.OpenBackfills()
			for _, b := range open {
				if b.Refit {
					p.backfills = append(p.backfills, b.Lane)
				}
			}
			return err
		})
		if err != nil {
			return err
		}
		if err := p.finishBackfills(ctx, c); err != nil {
			return err
		}
	}
	return nil
}

// markSeen keeps sweeps from arming, by a path's new rules, the times that passed under its old ones.
func (p *Plan) markSeen(tx *store.Tx, deployed *catalog.Deployed, lane *catalog.Lane) {
	was := p.before.Lanes[lane.ID]
	caughtUp := was != nil && match.CatchesUp(was)
	switch {
	case match.CatchesUp(lane) && (!caughtUp || armingRules(p.before, was) != armingRules(deployed, lane) || p.rereads(deployed, lane)):
		tx.SeeUntil(lane.ID, tx.Now)
	case caughtUp && !match.CatchesUp(lane):
		tx.StopSeeing(lane.ID)
	}
}

// armingRules returns a fingerprint of which records a path on an attached table is for, and when.
func armingRules(deployed *catalog.Deployed, lane *catalog.Lane) string {
	return fmt.Sprint(lane.Def.Object.Table.TableName(), lane.PathDef.Timing, matching(deployed, lane))
}
