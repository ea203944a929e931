package deploy

import (
	"context"
	"maps"
	"slices"

	"github.com/morrow-engine/morrow/internal/data/catalog"
	"github.com/morrow-engine/morrow/internal/lang/value"
	"github.com/morrow-engine/morrow/internal/store"
)

// A Deletion is what goes with an environment.
type Deletion struct {
	Env      string         `json:"env"`
	Dropped  []DroppedTable `json:"dropped" nullable:"false" doc:"Morrow's own tables, with their records."`
	Detached []string       `json:"detached" nullable:"false" doc:"The attached tables, which lose this environment's triggers and keep their rows."`
	store.EnvironmentContents
}

// A DroppedTable is that of one of an environment's own objects.
type DroppedTable struct {
	Object  string `json:"object"`
	Records int64  `json:"records"`
}

// DeleteEnvironment deletes an environment with all that it has, or in a dry run only says what that is.
// Published versions stay, since they belong to no one environment.
func DeleteEnvironment(ctx context.Context, c *catalog.Catalog, env string, dryRun bool) (d Deletion, err error) {
	if env == store.Production {
		return d, store.Rejectedf("production cannot be deleted")
	}
	mode := store.Deploy
	if dryRun {
		mode = store.Read
	}
	err = c.Transact(ctx, mode, env, func(tx *store.Tx, deployed *catalog.Deployed) error {
		if d, err = planDeletion(tx, deployed); err != nil || dryRun {
			return err
		}
		for _, o := range deployed.Attached() {
			if err := tx.Detach(o.Name); err != nil {
				return err
			}
		}
		var own []*value.Object
		for _, table := range d.Dropped {
			own = append(own, deployed.Objects[table.Object])
		}
		return tx.DeleteEnvironment(own)
	})
	return d, err
}

func planDeletion(tx *store.Tx, deployed *catalog.Deployed) (d Deletion, err error) {
	d = Deletion{Env: tx.Env, Dropped: []DroppedTable{}, Detached: []string{}}
	for _, name := range slices.Sorted(maps.Keys(deployed.Objects)) {
		o := deployed.Objects[name]
		if o.Table != nil {
			d.Detached = append(d.Detached, o.Table.TableName().String())
			continue
		}
		records, err := tx.Count(store.Query{Object: o})
		if err != nil {
			return d, err
		}
		d.Dropped = append(d.Dropped, DroppedTable{Object: name, Records: records})
	}
	d.EnvironmentContents, err = tx.EnvironmentContents()
	return d, err
}
