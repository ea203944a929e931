package catalog

import (
	"maps"
	"slices"

	"github.com/morrow-engine/morrow/internal/lang/value"
	"github.com/morrow-engine/morrow/internal/store"
)

// MissingGrants returns, for each deployed flow for which Morrow's user lacks
// a privilege on an attached table, the statements that would grant them.
func (d *Deployed) MissingGrants(tx *store.Tx) (map[string][]string, error) {
	missing := map[string][]string{}
	for _, o := range d.Attached() {
		privileges, err := tx.Privileges(o.Table)
		if err != nil {
			return nil, err
		}
		watchers := d.flowsWatching(o)
		for name := range d.Flows {
			v := d.versions[versionKey{name, 0}]
			if v == nil || v.Flow == nil || v.Flow.Object != o && !v.Flow.UsesObject(o) {
				continue
			}
			use := v.useOf(o)
			use.Watches = watchers[name]
			for _, grant := range privileges.MissingGrants(use) {
				if !slices.Contains(missing[name], grant) {
					missing[name] = append(missing[name], grant)
				}
			}
		}
	}
	return missing, nil
}

// flowsWatching returns the flows that run on an object's records, follow them or wait on them.
func (d *Deployed) flowsWatching(o *value.Object) map[string]bool {
	flows := map[string]bool{}
	for _, lane := range d.Lanes {
		if lane.Program != nil && (lane.Def.Object == o || endsIn(lane.firingReads(), o) || lane.FollowsObject(o) || lane.WaitsOn(o)) {
			flows[lane.Flow] = true
		}
	}
	return flows
}

// useOf returns what a version's steps and paths do to an attached object's table.
func (v *Version) useOf(o *value.Object) store.TableUse {
	// A batch locks the records of its runs, unless a deletion started them.
	onLastRow := v.Flow.Trigger != nil && v.Flow.Trigger.Deleted
	use := store.TableUse{Object: o, Locks: v.Flow.Object == o && !onLastRow}
	for _, path := range slices.Sorted(maps.Keys(v.programs)) {
		access := &v.programs[path].Access
		created, creates := access.Creates[o]
		_, deletes := access.Dependents[o]
		use.Locks = use.Locks || access.Locks[o]
		use.Creates = use.Creates || creates
		use.Deletes = use.Deletes || deletes
		use.Created = append(use.Created, created...)
		use.Updated = append(use.Updated, access.Updates[o]...)
	}
	for _, f := range o.Fields {
		if v.Flow.UsesField(f) {
			use.Named = append(use.Named, f)
		}
	}
	return use
}
