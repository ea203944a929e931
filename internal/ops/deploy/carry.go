package deploy

import (
	"maps"
	"reflect"
	"slices"

	"github.com/morrow-engine/morrow/internal/data/catalog"
	"github.com/morrow-engine/morrow/internal/engine/drift"
	"github.com/morrow-engine/morrow/internal/engine/firing"
	"github.com/morrow-engine/morrow/internal/engine/match"
	"github.com/morrow-engine/morrow/internal/lang/spec"
	"github.com/morrow-engine/morrow/internal/lang/value"
	"github.com/morrow-engine/morrow/internal/store"
)

func (p *Plan) carryOut(tx *store.Tx, c *catalog.Catalog, o Options) error {
	for _, d := range p.wanted {
		if d.PublishedAt.IsZero() {
			d.Author = o.User
			tx.AddVersion(d.Version)
			audit(tx, "", o.User, "published", d.Version)
		}
	}
	if o.PublishOnly {
		return nil
	}
	tx.GiveWay()
	if err := p.matchBacklog(tx, p.affectedObjects()); err != nil {
		return err
	}
	schedules := p.alteredSchedules()
	if err := firing.CatchUp(tx, p.before, schedules); err != nil {
		return err
	}
	altered, err := p.saveTables(tx)
	if err != nil {
		return err
	}
	for _, d := range p.wanted {
		switch action := p.change(d.Kind, d.Name).Action; {
		case action == Deleted || action == Detached:
			tx.RemoveDeployment(d.Version, logged[action], o.User)
		case logged[action] != "":
			tx.SetDeployment(d.Deployment, logged[action], o.User)
		default:
			continue
		}
		audit(tx, tx.Env, o.User, logged[p.change(d.Kind, d.Name).Action], d.Version)
		altered = true
	}
	if altered {
		tx.NextGeneration()
		tx.WakeLanes()
		tx.LookForAlertsAt(tx.Now)
	}
	if p.alters(spec.KindSettings, spec.KindSettings) {
		tx.PruneAt(tx.Now)
	}
	deployed, err := c.Load(tx)
	if err != nil {
		return err
	}
	tx.SweepBy(match.NextSweep(deployed, tx.Now))
	if missing := deployed.MissingLanes(); len(missing) > 0 {
		for _, lane := range missing {
			tx.AddLane(lane)
		}
		if deployed, err = c.Load(tx); err != nil {
			return err
		}
	}
	if err := p.checkUnfinished(deployed); err != nil {
		return err
	}
	drift.HoldSuspended(tx, deployed)
	if err := p.restartSchedules(tx, deployed, schedules); err != nil {
		return err
	}
	if err := p.matchBacklog(tx, p.newlyRelated(deployed)); err != nil {
		return err
	}
	if err := p.shapeTables(tx, deployed); err != nil {
		return err
	}
	if err := drift.Refit(tx, p.before, deployed); err != nil {
		return err
	}
	return p.orderSurveys(tx, deployed, o.RunPast)
}

// affectedObjects names the objects that the deploy alters, or alters a flow of.
func (p *Plan) affectedObjects() map[string]bool {
	affected := map[string]bool{}
	for _, c := range p.Changes {
		switch {
		case c.Kind == spec.KindObject && p.retabled(c.Name):
			affected[c.Name] = true
		case !p.alters(c.Kind, c.Name):
		case c.Kind == spec.KindObject:
			affected[c.Name] = true
		case c.Kind == spec.KindFlow:
			for _, f := range [...]*spec.Flow{p.before.Flows[c.Name], p.after.Flows[c.Name]} {
				if f != nil && f.Object != nil {
					affected[f.Object.Name] = true
				}
			}
		}
	}
	return affected
}

// newlyRelated names the objects whose changes the deploy may carry to other
// records, or no longer. That is known only once the new definitions are compiled.
func (p *Plan) newlyRelated(deployed *catalog.Deployed) map[string]bool {
	related, affected := map[string]bool{}, p.affectedObjects()
	for name, o := range deployed.Objects {
		was := p.before.Objects[name]
		if was == nil || !deployed.Related(o) && !p.before.Related(was) {
			continue
		}
		if affected[name] || !reflect.DeepEqual(p.before.Watch(was), deployed.Watch(o)) {
			for _, member := range deployed.RelatedGroup(o) {
				related[member.Name] = true
			}
		}
	}
	return related
}

// matchBacklog has every change that was made under the old definitions matched
// under them, for some objects and those related to them.
func (p *Plan) matchBacklog(tx *store.Tx, names map[string]bool) error {
	held := map[string]*value.Object{}
	for name := range names {
		if o := p.before.Objects[name]; o != nil {
			for _, member := range p.before.RelatedGroup(o) {
				held[member.Name] = member
			}
		}
	}
	inOrder := slices.Sorted(maps.Keys(held))
	for _, name := range inOrder {
		if err := tx.LockWriters(held[name]); err != nil {
			return err
		}
	}
	for _, name := range inOrder {
		if err := match.All(tx, p.before, held[name]); err != nil {
			return err
		}
	}
	return nil
}

func (p *Plan) shapeTables(tx *store.Tx, deployed *catalog.Deployed) error {
	names := slices.Sorted(maps.Keys(deployed.Objects))
	for _, name := range names {
		if p.before.Objects[name] == nil && deployed.Tables[name] == nil {
			if err := tx.CreateTable(deployed.Objects[name]); err != nil {
				return err
			}
		}
	}
	for _, name := range names {
		before, o := p.before.Objects[name], deployed.Objects[name]
		altered := p.alters(spec.KindObject, name) || p.retabled(name)
		if altered && o.Table == nil {
			if err := tx.Shape(before, o, deployed.Settings.Zone); err != nil {
				return err
			}
		} else if !altered && reflect.DeepEqual(p.before.Watch(before), deployed.Watch(o)) {
			continue
		}
		if err := drift.Capture(tx, deployed, o); err != nil {
			return err
		}
	}
	return nil
}
