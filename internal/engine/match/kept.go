package match

import (
	"maps"
	"slices"

	"github.com/morrow-engine/morrow/internal/data/catalog"
	"github.com/morrow-engine/morrow/internal/lang/value"
	"github.com/morrow-engine/morrow/internal/store"
)

// A lane that needs a column which is gone would take every record for emptied. So it stops
// reading, while the other lanes go on: it gets a copy of each page of changes as that is begun,
// and a bookmark among the events. When it fits again, the usual code matches both for it alone.

func fits(lane *catalog.Lane) bool { return lane.Mismatch == "" }

// keeps reports whether changes to an object could matter to a lane.
func keeps(deployed *catalog.Deployed, lane *catalog.Lane, o *value.Object) bool {
	hasArms := lane.Kind == catalog.Paused || lane.Kind == catalog.Delayed
	return hasArms || slices.Contains(deployed.RelatedGroup(o), lane.Def.Object)
}

// keepChanges copies an object's changes to the log of each lane that cannot judge them yet.
func keepChanges(tx *store.Tx, deployed *catalog.Deployed, o *value.Object, changes []store.Change) {
	for _, lane := range deployed.MismatchedLanes {
		if keeps(deployed, lane, o) {
			tx.KeptLog(lane.ID).Add(o, changes)
		}
	}
}

// keepEvents bookmarks a page of events for each lane that cannot judge them yet.
func keepEvents(tx *store.Tx, deployed *catalog.Deployed, events []*store.Event) {
	for _, lane := range deployed.MismatchedLanes {
		if lane.Def.Event != nil || lane.Access.MayAwait() {
			tx.KeepEvents(lane.ID, events[0].Place)
		}
	}
}

// Suspend starts the log of a lane that has just ceased to fit its tables.
func Suspend(tx *store.Tx, deployed *catalog.Deployed, lane *catalog.Lane) error {
	for _, circle := range circles(deployed) {
		for _, o := range circle {
			if !deployed.Related(o) || !keeps(deployed, lane, o) {
				continue
			}
			if err := tx.KeptLog(lane.ID).Fork(o); err != nil {
				return err
			}
		}
	}
	return nil
}

// Replay matches all that was kept for some lanes, which did not fit their tables before and do now.
func Replay(tx *store.Tx, before, deployed *catalog.Deployed, lanes []*catalog.Lane) error {
	if len(lanes) == 0 {
		return nil
	}
	for _, circle := range circles(deployed) {
		// The lanes have their own copy of a page that is half spread, and must not get the rest of it twice.
		others := newSpread(tx, deployed, circle)
		others.concerns = func(lane *catalog.Lane) bool { return fits(lane) && !slices.Contains(lanes, lane) }
		if err := others.finishPage(); err != nil {
			return err
		}
		for _, lane := range lanes {
			if err := replayChanges(tx, deployed, circle, lane); err != nil {
				return err
			}
		}
	}
	for _, lane := range lanes {
		if err := replayEvents(tx, deployed, before.Lanes[lane.ID], lane); err != nil {
			return err
		}
	}
	return nil
}

// circles returns each group of related objects once. An object that is related to none is a group of its own.
func circles(deployed *catalog.Deployed) (all [][]*value.Object) {
	for _, name := range slices.Sorted(maps.Keys(deployed.Objects)) {
		o := deployed.Objects[name]
		if circle := deployed.RelatedGroup(o); circle[0] == o {
			all = append(all, circle)
		}
	}
	return all
}

func replayChanges(tx *store.Tx, deployed *catalog.Deployed, circle []*value.Object, lane *catalog.Lane) error {
	s := newSpread(tx, deployed, circle)
	s.log = tx.KeptLog(lane.ID)
	s.concerns = func(other *catalog.Lane) bool { return other == lane }
	for {
		n, err := s.next()
		if err != nil || n < Page {
			return err
		}
	}
}

// replayEvents offers the kept events to a lane's arms, and to its trigger unless a new version has changed its event.
func replayEvents(tx *store.Tx, deployed *catalog.Deployed, was, lane *catalog.Lane) error {
	if lane.Kind == catalog.Paused {
		tx.RefreshArms(lane.ID)
	}
	after, err := tx.TakeKeptEvents(lane.ID)
	if err != nil || after.At.IsZero() || was.Def.Event == nil {
		return err
	}
	name := was.Def.Event.Event.Name
	if !slices.Contains(deployed.Triggered[name], lane) {
		return nil
	}
	s := starter{tx: tx, deployed: deployed, lane: lane}
	for {
		events, err := tx.EventsAfter(after, []string{name}, Page)
		if err != nil || len(events) == 0 {
			return err
		}
		if err := s.start(events); err != nil {
			return err
		}
		after = events[len(events)-1].Place
	}
}
