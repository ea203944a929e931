package deploy

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/morrow-engine/morrow/internal/data/access"
	"github.com/morrow-engine/morrow/internal/data/catalog"
	"github.com/morrow-engine/morrow/internal/engine/drift"
	"github.com/morrow-engine/morrow/internal/engine/match"
	"github.com/morrow-engine/morrow/internal/lang/spec"
	"github.com/morrow-engine/morrow/internal/platform/clock"
	"github.com/morrow-engine/morrow/internal/store"
)

// Options say where and how to deploy.
type Options struct {
	// Envs has at least one environment.
	Envs []string
	User string
	// DryRun only plans and counts. PublishOnly makes the versions, and deploys nothing.
	DryRun, PublishOnly bool
	// RunPast also arms the records whose time has passed.
	RunPast bool
	// AllowDataLoss lets a field be dropped or retyped.
	AllowDataLoss bool
	// BasedOn has the versions from which some of the documents to apply were edited.
	BasedOn []Base

	// retire is Deactivated, Deleted or Detached, if that is why definitions are undeployed.
	retire Action
	// last is done once, after every environment, in the same transaction.
	last func(*store.Tx, []*Plan) error
}

// Parse reads files for Apply. If some cannot be read nothing will be deployed, so the
// error then has the problems of the others too.
func Parse(files []spec.File) ([]*spec.Document, error) {
	documents, err := spec.Parse(files)
	if err != nil {
		_, _, err = spec.Load(files)
	}
	return documents, err
}

// Apply publishes those of the documents that have changed, and deploys them all.
// Other definitions stay as they are. It returns once existing records are armed.
func Apply(ctx context.Context, c *catalog.Catalog, documents []*spec.Document, o Options) ([]*Plan, error) {
	documents = slices.DeleteFunc(slices.Clone(documents), func(d *spec.Document) bool { return d.Kind == spec.KindTest })
	return run(ctx, c, o, func(tx *store.Tx, deployed *catalog.Deployed) ([]catalog.Definition, error) {
		published, err := readPublished(tx)
		wanted := make([]catalog.Definition, len(documents))
		for i, d := range documents {
			wanted[i] = definitionOf(deployed, published.versionFor(d, deployed), d)
		}
		return wanted, cmp.Or(err, published.checkBases(documents, o.BasedOn))
	})
}

// definitionOf returns a version as it is to be live. Deploying does not resume what is paused.
func definitionOf(deployed *catalog.Deployed, v store.Version, d *spec.Document) catalog.Definition {
	current, _ := deployed.Definition(v.Kind, v.Name)
	return catalog.Definition{Deployment: store.Deployment{Version: v, Live: true, Paused: current.Paused}, Document: d}
}

// Redeploy deploys a published version, or with 0 the latest.
func Redeploy(ctx context.Context, c *catalog.Catalog, kind, name string, number int, o Options) ([]*Plan, error) {
	return run(ctx, c, o, func(tx *store.Tx, deployed *catalog.Deployed) ([]catalog.Definition, error) {
		v, err := Find(tx, kind, name, number)
		if err != nil {
			return nil, err
		}
		document, err := catalog.Parse(v)
		return []catalog.Definition{definitionOf(deployed, v, document)}, err
	})
}

// A wish returns what is to become of some of an environment's definitions.
type wish func(*store.Tx, *catalog.Deployed) ([]catalog.Definition, error)

// patience is how long a deploy keeps trying to get its locks. It never queues
// for long, since everyone who writes to a table would queue behind it.
const patience = time.Minute

func run(ctx context.Context, c *catalog.Catalog, o Options, want wish) (plans []*Plan, err error) {
	// Deploys that lock their environments in one order cannot deadlock.
	envs := slices.Compact(slices.Sorted(slices.Values(o.Envs)))
	for elapsed := clock.Stopwatch(); ; {
		if plans, err = attempt(ctx, c, envs, o, want); !errors.Is(err, store.ErrBusy) {
			break
		}
		if elapsed() > patience {
			return nil, fmt.Errorf("nothing was deployed, because another transaction has been writing for over a minute: %w", err)
		}
		select {
		case <-time.After(250 * time.Millisecond):
		case <-ctx.Done():
			return nil, ctx.Err()
		}
	}
	if err != nil {
		return nil, err
	}
	for _, plan := range plans {
		if err := plan.survey(ctx, c); err != nil {
			return plans, fmt.Errorf("it is deployed, and a worker will finish arming the records that exist: %w", err)
		}
	}
	return plans, nil
}

func attempt(ctx context.Context, c *catalog.Catalog, envs []string, o Options, want wish) (plans []*Plan, err error) {
	mode := store.Deploy
	if o.DryRun {
		mode = store.Read
	} else if err := catchUp(ctx, c, envs); err != nil {
		return nil, err
	}
	err = c.Store.Transact(ctx, mode, "", func(tx *store.Tx) error {
		tx.LockVersions()
		for _, env := range envs {
			if err := tx.Enter(env); err != nil {
				return err
			}
			if o.retire == "" {
				// Whoever may deploy nothing here is not told what would be wrong with it.
				if err := access.Caller(ctx).Check(env, access.Deploying); err != nil {
					return err
				}
			}
			deployed, err := c.Load(tx)
			if err != nil {
				return err
			}
			wanted, err := want(tx, deployed)
			if err != nil {
				return err
			}
			plan, err := newPlan(tx, c, deployed, wanted, o)
			if err == nil {
				err = plan.permit(tx, access.Caller(ctx), o)
			}
			if err == nil {
				err = plan.checkDeleted()
			}
			if err == nil && o.DryRun {
				err = plan.foresee(tx, c, o)
			} else if err == nil {
				err = plan.carryOut(tx, c, o)
			}
			if err != nil {
				return err
			}
			plan.hideFrom(access.Caller(ctx))
			plans = append(plans, plan)
		}
		if o.last != nil {
			return o.last(tx, plans)
		}
		return nil
	})
	return plans, err
}

// catchUp matches the bulk of any backlog before the deploy keeps writers out.
func catchUp(ctx context.Context, c *catalog.Catalog, envs []string) error {
	for _, env := range envs {
		if _, _, err := drift.Repair(ctx, c, env); err != nil {
			return err
		}
	}
	due, err := c.Store.DueTasks(ctx)
	for _, entry := range due.Tasks {
		for n := match.Page; err == nil && n == match.Page && entry.Kind == store.MatchChanges && slices.Contains(envs, entry.Env); {
			err = c.Transact(ctx, store.Background, entry.Env, func(tx *store.Tx, deployed *catalog.Deployed) (err error) {
				match.Lock(tx, deployed, entry.Name)
				n, err = match.Next(tx, deployed, entry.Name)
				return err
			})
		}
	}
	return err
}
