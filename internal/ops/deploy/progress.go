package deploy

import (
	"context"

	"github.com/morrow-engine/morrow/internal/data/catalog"
	"github.com/morrow-engine/morrow/internal/store"
)

// Progress is how far the backfill of one path has come.
type Progress struct {
	PathWork
	Checked int `json:"checked" doc:"Timers and records that have been looked at."`
}

// Underway returns the progress of an environment's unfinished backfills.
func Underway(ctx context.Context, c *catalog.Catalog, env string) (all []Progress, err error) {
	err = c.Transact(ctx, store.Read, env, func(tx *store.Tx, deployed *catalog.Deployed) error {
		backfills, err := tx.OpenBackfills()
		all = []Progress{}
		for _, s := range backfills {
			if lane := deployed.Lanes[s.Lane]; lane != nil {
				work := PathWork{Flow: lane.Flow, Path: lane.Path, Tally: s.Tally}
				all = append(all, Progress{PathWork: work, Checked: s.Checked})
			}
		}
		return err
	})
	return all, err
}
