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
	attached := d.Attached()
	for name := range d.Flows {
		v := d.versions[versionKey{name, 0}]
		if v == nil || v.Flow == nil {
			continue
		}
		for _, o := range attached {
			if v.Flow.Object != o && !v.Flow.UsesObject(o) {
				continue
			}
			use := v.useOf(o)
			use.Watches = v.Flow.Object == o && d.Watch(o).Deletes
			grants, err := tx.MissingGrants(use)
			if err != nil {
				return nil, err
			}
			for _, grant := range grants {
				if !slices.Contains(missing[name], grant) {
					missing[name] = append(missing[name], grant)
				}
			}
		}
	}
	return missing, nil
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
