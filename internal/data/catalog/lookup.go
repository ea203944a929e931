package catalog

import (
	"context"
	"maps"
	"slices"

	"github.com/morrow-engine/morrow/internal/lang/value"
	"github.com/morrow-engine/morrow/internal/store"
)

// DeployedIn returns what an environment has now, for work that needs no transaction.
func (c *Catalog) DeployedIn(ctx context.Context, env string) (now *Deployed, err error) {
	err = c.Transact(ctx, store.Read, env, func(_ *store.Tx, deployed *Deployed) error {
		now = deployed
		return nil
	})
	return now, err
}

// NoSuchFlow returns the error for a name that is no flow's, with any that may have been meant.
func (d *Deployed) NoSuchFlow(name string) error {
	return store.NotFoundf("there is no flow %q in %s%s", name, d.Env, value.Suggest(name, slices.Sorted(maps.Keys(d.Flows))))
}
