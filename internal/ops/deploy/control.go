package deploy

import (
	"context"
	"maps"
	"slices"

	"github.com/morrow-engine/morrow/internal/data/access"
	"github.com/morrow-engine/morrow/internal/data/catalog"
	"github.com/morrow-engine/morrow/internal/lang/spec"
	"github.com/morrow-engine/morrow/internal/lang/value"
	"github.com/morrow-engine/morrow/internal/store"
)

// Undeploy takes a flow or a schedule out of the environments. A flow's timers
// stay, and each is cancelled if it is still undeployed when that is due.
func Undeploy(ctx context.Context, c *catalog.Catalog, name string, o Options) ([]*Plan, error) {
	return control(ctx, c, name, o, takeOut)
}

// takeOut undeploys a definition. That ends its pause, unless the pause came after it was undeployed.
func takeOut(d *catalog.Definition) {
	d.Paused = d.Paused && !d.Live
	d.Live = false
}

// Pause holds all of a flow's work, or has a schedule not fire, until it is resumed.
// A flow that is undeployed may still have runs to hold.
func Pause(ctx context.Context, c *catalog.Catalog, name string, o Options) ([]*Plan, error) {
	return control(ctx, c, name, o, func(d *catalog.Definition) { d.Paused = d.Live || d.Kind == spec.KindFlow })
}

// Resume undoes Pause.
func Resume(ctx context.Context, c *catalog.Catalog, name string, o Options) ([]*Plan, error) {
	return control(ctx, c, name, o, func(d *catalog.Definition) { d.Paused = false })
}

// control deploys a change to the state of one deployed flow or schedule.
func control(ctx context.Context, c *catalog.Catalog, name string, o Options, change func(*catalog.Definition)) ([]*Plan, error) {
	return run(ctx, c, o, func(tx *store.Tx, deployed *catalog.Deployed) ([]catalog.Definition, error) {
		d, ok := deployed.Scheduled(name)
		if !ok {
			names := slices.Concat(slices.Sorted(maps.Keys(deployed.Flows)), slices.Sorted(maps.Keys(deployed.Schedules)))
			return nil, store.NotFoundf("no flow or schedule %q is deployed in %s%s", name, tx.Env, value.Suggest(name, names))
		}
		change(&d)
		return []catalog.Definition{d}, nil
	})
}

// Deactivate undeploys a flow or a schedule everywhere, cancels its waiting
// firings, and refuses to deploy it until it is activated. Its history stays.
func Deactivate(ctx context.Context, c *catalog.Catalog, name string, o Options) ([]*Plan, error) {
	o.retire = Deactivated
	return retire(ctx, c, "", name, o, func(tx *store.Tx, v store.Version) { tx.SetInactive(v.Kind, name, true) })
}

// Activate allows deploying again, and deploys nothing.
func Activate(ctx context.Context, c *catalog.Catalog, name string) error {
	return c.Store.Transact(ctx, store.Write, "", func(tx *store.Tx) error {
		v, err := Find(tx, "", name, 0)
		if err != nil {
			return err
		}
		if err := authorizeActivation(ctx, tx, c, v); err != nil {
			return err
		}
		tx.SetInactive(v.Kind, name, false)
		audit(tx, "", access.Caller(ctx).User, "activated", v)
		return nil
	})
}

// Delete removes every version of a definition from everywhere, for good. What
// a deployed definition or a paused run needs cannot be deleted.
func Delete(ctx context.Context, c *catalog.Catalog, kind, name string, o Options) ([]*Plan, error) {
	o.retire = Deleted
	return retire(ctx, c, kind, name, o, func(tx *store.Tx, v store.Version) { tx.RemoveVersions(v.Kind, name) })
}

// retire undeploys a definition in every environment, and then calls finish.
func retire(ctx context.Context, c *catalog.Catalog, kind, name string, o Options, finish func(*store.Tx, store.Version)) ([]*Plan, error) {
	var v store.Version
	err := c.Store.Transact(ctx, store.Read, "", func(tx *store.Tx) (err error) {
		if o.Envs, err = tx.Environments(); err != nil {
			return err
		}
		v, err = Find(tx, kind, name, 0)
		return err
	})
	if err != nil {
		return nil, err
	}
	if !isScheduled(v.Kind) && (o.retire == Deactivated || v.Kind == spec.KindObject || v.Kind == spec.KindSettings) {
		return nil, store.Rejectedf("the %s %s cannot be %s", v.Kind, name, logWords[o.retire])
	}
	o.finish = func(tx *store.Tx, plans []*Plan) error {
		if !slices.ContainsFunc(plans, func(p *Plan) bool { return len(p.wanted) > 0 }) {
			// No environment has it, so none has been asked for a permission.
			if err := access.Check(ctx, permissionToControl(v.Kind)); err != nil {
				return err
			}
		}
		if !o.DryRun {
			finish(tx, v)
			audit(tx, "", access.Caller(ctx).User, logWords[o.retire], v)
		}
		return nil
	}
	return run(ctx, c, o, func(_ *store.Tx, deployed *catalog.Deployed) ([]catalog.Definition, error) {
		d, ok := deployed.Definition(v.Kind, name)
		if !ok {
			return nil, nil
		}
		takeOut(&d)
		return []catalog.Definition{d}, nil
	})
}
