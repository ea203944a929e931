package firing

import (
	"maps"
	"slices"

	"github.com/morrow-engine/morrow/internal/data/catalog"
	"github.com/morrow-engine/morrow/internal/store"
)

// The firings of a suspended flow wait, whatever their schedule's overlap, and begin in order when it fits again.

// suspended reports whether a firing's flow needs something that an attached table has lost.
func (ftx *Tx) suspended(f *store.Firing) bool {
	lane := ftx.deployed.StartLane(f.Plan.Flow, "")
	return lane != nil && lane.Mismatch != ""
}

// kept reports whether a firing is still waiting after its flow was suspended.
func kept(f *store.Firing) bool { return waiting(f) && f.Plan.Kept }

// Resume begins the firings that have waited for some lanes, which fit their tables again.
func Resume(tx *store.Tx, deployed *catalog.Deployed, lanes []*catalog.Lane) error {
	var schedules []string
	for _, name := range slices.Sorted(maps.Keys(deployed.Schedules)) {
		flow := deployed.Schedules[name].Flow
		if slices.ContainsFunc(lanes, func(lane *catalog.Lane) bool { return lane.Flow == flow }) {
			schedules = append(schedules, name)
		}
	}
	if len(schedules) == 0 {
		return nil
	}
	ftx := Open(tx, deployed)
	if err := ftx.readOpen(schedules...); err != nil {
		return err
	}
	for _, name := range schedules {
		ftx.promote(name)
	}
	return ftx.Close()
}

// refilter gives a kept firing its schedule's present where, since its own may read the column that was lost.
func (ftx *Tx) refilter(f *store.Firing) {
	s := ftx.deployed.Schedules[f.Schedule]
	if s == nil || s.Flow != f.Plan.Flow {
		return
	}
	definition, _ := ftx.deployed.Scheduled(s.Name)
	f.Version = definition.Number
	f.Plan.Where = s.Where
}
