package deploy

import (
	"context"

	"github.com/morrow-engine/morrow/internal/data/catalog"
	"github.com/morrow-engine/morrow/internal/store"
)

// Progress is how far the survey of one path has come.
type Progress struct {
	PathWork
	Checked int `json:"checked" doc:"Timers and records that have been looked at."`
}

// Underway returns the progress of an environment's unfinished surveys.
func Underway(ctx context.Context, c *catalog.Catalog, env string) (all []Progress, err error) {
	err = c.Transact(ctx, store.Read, env, func(tx *store.Tx, deployed *catalog.Deployed) error {
		surveys, err := tx.OpenBackfills()
		all = []Progress{}
		for _, s := range surveys {
			if lane := deployed.Lanes[s.Lane]; lane != nil {
				all = append(all, Progress{PathWork{lane.Flow, lane.Path, s.Tally}, s.Checked})
			}
		}
		return err
	})
	return all, err
}
