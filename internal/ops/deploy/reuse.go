package deploy

import (
	"context"

	"github.com/morrow-engine/morrow/internal/data/catalog"
	"github.com/morrow-engine/morrow/internal/store"
)

// Rollback deploys, in each environment, the version that was live there before the present one.
func Rollback(ctx context.Context, c *catalog.Catalog, kind, name string, o Options) ([]*Plan, error) {
	return run(ctx, c, o, func(tx *store.Tx, deployed *catalog.Deployed) ([]catalog.Definition, error) {
		v, err := Find(tx, kind, name, 0)
		if err != nil {
			return nil, err
		}
		current, _ := deployed.Definition(v.Kind, name)
		if !current.Live {
			return nil, store.Conflictf("%s is not deployed in %s, so there is nothing to roll back", name, tx.Env)
		}
		number, err := tx.Predecessor(current.Version)
		if err != nil {
			return nil, err
		} else if number == 0 {
			return nil, store.Conflictf("%s has had no version of %s but %d", tx.Env, name, current.Number)
		}
		if v, err = tx.Version(v.Kind, name, number); err != nil {
			return nil, err
		}
		document, err := catalog.Parse(v)
		return []catalog.Definition{definitionOf(deployed, v, document)}, err
	})
}

// Copy publishes a version, or with 0 the latest, under a name that is not in use. It deploys nothing.
func Copy(ctx context.Context, c *catalog.Catalog, kind, name string, number int, newName string, o Options) ([]*Plan, error) {
	o.PublishOnly = true
	return run(ctx, c, o, func(tx *store.Tx, deployed *catalog.Deployed) ([]catalog.Definition, error) {
		v, err := Find(tx, kind, name, number)
		if err != nil {
			return nil, err
		}
		document, err := catalog.Parse(v)
		if err != nil {
			return nil, err
		}
		if document, err = document.Renamed(newName); err != nil {
			return nil, store.Mark(err, store.ErrRejected)
		}
		published, err := readPublished(tx)
		for _, other := range published {
			if other.Name == newName && (other.Kind == v.Kind || isScheduled(other.Kind) && isScheduled(v.Kind)) {
				return nil, store.Conflictf("there is a %s %q already", other.Kind, newName)
			}
		}
		return []catalog.Definition{definitionOf(deployed, published.versionFor(document, deployed), document)}, err
	})
}
