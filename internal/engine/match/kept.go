package match

import (
	"maps"
	"slices"

	"github.com/morrow-engine/morrow/internal/catalog"
	"github.com/morrow-engine/morrow/internal/store"
	"github.com/morrow-engine/morrow/internal/value"
)

// A lane that needs a column which is gone would take every record for emptied.
// It gets a log of its own meanwhile, so that the object's other lanes can go on.

func fits(lane *catalog.Lane) bool { return lane.Unfit == "" }

// keep puts changes aside for each such lane that they could concern.
func keep(tx *store.Tx, live *catalog.Live, o *value.Object, changes []store.Change) {
	for _, lane := range live.UnfitLanes {
		if lane.Object == o.Name || lane.Kind == catalog.Paused || lane.Kind == catalog.Later {
			tx.KeepChanges(o, lane.ID, changes)
		}
	}
}

// Kept matches all that was put aside for a lane, which fits its tables again.
func Kept(tx *store.Tx, live *catalog.Live, lane *catalog.Lane) error {
	for _, name := range slices.Sorted(maps.Keys(live.Objects)) {
		for o, n := live.Objects[name], Page; n == Page; {
			changes, err := tx.TakeKept(o, lane.ID, Page)
			if err != nil {
				return err
			}
			n = len(changes)
			if err := replay(tx, live, lane, o, slices.DeleteFunc(changes, changesNothing)); err != nil {
				return err
			}
		}
	}
	return nil
}

func replay(tx *store.Tx, live *catalog.Live, lane *catalog.Lane, o *value.Object, changes []store.Change) error {
	if slices.Contains(live.LanesOf[o], lane) {
		_, err := decide(tx, live, []*catalog.Lane{lane}, changes, nil, func(r *rules) {
			for _, c := range changes {
				r.apply(c)
			}
		})
		if err != nil {
			return err
		}
	}
	return followChanges(tx, live, o, changes, func(other *catalog.Lane) bool { return other == lane })
}
