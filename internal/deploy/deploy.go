package deploy

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/morrow-engine/morrow/internal/catalog"
	"github.com/morrow-engine/morrow/internal/clock"
	"github.com/morrow-engine/morrow/internal/engine/match"
	"github.com/morrow-engine/morrow/internal/spec"
	"github.com/morrow-engine/morrow/internal/store"
	"github.com/morrow-engine/morrow/internal/value"
)

// Options say where and how to deploy.
type Options struct {
	// Envs has at least one environment.
	Envs []string
	User string
	// DryRun only plans. PublishOnly makes the versions, and deploys nothing.
	DryRun, PublishOnly bool
	// RunPast also arms the records whose time has passed.
	RunPast bool
	// AllowDataLoss lets a field be dropped or retyped.
	AllowDataLoss bool
}

// Apply publishes those of the documents that have changed, and deploys them all.
// Other definitions stay as they are. It returns once existing records are armed.
func Apply(ctx context.Context, c *catalog.Catalog, documents []*spec.Document, o Options) ([]*Plan, error) {
	documents = slices.DeleteFunc(slices.Clone(documents), func(d *spec.Document) bool { return d.Kind == spec.KindTest })
	return run(ctx, c, o, func(tx *store.Tx, live *catalog.Live) ([]catalog.Definition, error) {
		latest, err := tx.Latest()
		wanted := make([]catalog.Definition, len(documents))
		for i, d := range documents {
			wanted[i] = catalog.Definition{Deployment: store.Deployment{Version: versionFor(d, live, latest), Live: true}, Document: d}
		}
		return wanted, err
	})
}

// versionFor returns the version that a document is, or with no PublishedAt the one that it will be.
func versionFor(d *spec.Document, live *catalog.Live, latest []store.Version) store.Version {
	if current, ok := live.Definition(d.Kind, d.Name); ok && current.Digest == d.Digest {
		return current.Version
	}
	v := store.Version{Kind: d.Kind, Name: d.Name, Number: 1, Source: d.Source, Digest: d.Digest}
	if i := slices.IndexFunc(latest, func(l store.Version) bool { return l.Kind == d.Kind && l.Name == d.Name }); i >= 0 {
		if latest[i].Digest == d.Digest {
			return latest[i]
		}
		v.Number = latest[i].Number + 1
	}
	return v
}

// Redeploy deploys a published version, or with 0 the latest.
func Redeploy(ctx context.Context, c *catalog.Catalog, kind, name string, number int, o Options) ([]*Plan, error) {
	return run(ctx, c, o, func(tx *store.Tx, _ *catalog.Live) ([]catalog.Definition, error) {
		v, err := Find(tx, kind, name, number)
		if err != nil {
			return nil, err
		}
		document, err := catalog.Parse(v)
		return []catalog.Definition{{Deployment: store.Deployment{Version: v, Live: true}, Document: document}}, err
	})
}

// Undeploy takes a flow out of the environments. Its timers stay, and each is
// cancelled if the flow is still undeployed when it is due.
func Undeploy(ctx context.Context, c *catalog.Catalog, flow string, o Options) ([]*Plan, error) {
	return run(ctx, c, o, func(tx *store.Tx, live *catalog.Live) ([]catalog.Definition, error) {
		d, ok := live.Definition(spec.KindFlow, flow)
		if !ok {
			suggestion := value.Suggest(flow, slices.Sorted(maps.Keys(live.Flows)))
			return nil, store.Mark(fmt.Errorf("no flow %q is deployed in %s%s", flow, tx.Env, suggestion), store.ErrNotFound)
		}
		d.Live = false
		return []catalog.Definition{d}, nil
	})
}

// A wish returns what is to become of some of an environment's definitions.
type wish func(*store.Tx, *catalog.Live) ([]catalog.Definition, error)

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
		tx.HoldVersions()
		for _, env := range envs {
			if err := tx.Enter(env); err != nil {
				return err
			}
			live, err := c.Load(tx)
			if err != nil {
				return err
			}
			wanted, err := want(tx, live)
			if err != nil {
				return err
			}
			plan, err := newPlan(env, live, wanted, o)
			if err == nil && !o.DryRun {
				err = plan.carryOut(tx, c, o)
			}
			if err != nil {
				return err
			}
			plans = append(plans, plan)
		}
		return nil
	})
	return plans, err
}

// catchUp matches the bulk of any backlog before the deploy keeps writers out.
func catchUp(ctx context.Context, c *catalog.Catalog, envs []string) error {
	agenda, err := c.Store.Agenda(ctx)
	for _, entry := range agenda.Entries {
		for n := match.Page; err == nil && n == match.Page && entry.Chore == store.MatchChanges && slices.Contains(envs, entry.Env); {
			err = c.Transact(ctx, store.Background, entry.Env, func(tx *store.Tx, live *catalog.Live) (err error) {
				match.Hold(tx, entry.Name)
				n, err = match.Next(tx, live, live.Objects[entry.Name])
				return err
			})
		}
	}
	return err
}
