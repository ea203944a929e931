package match

import (
	"errors"
	"maps"
	"slices"
	"time"

	"github.com/morrow-engine/morrow/internal/data/catalog"
	"github.com/morrow-engine/morrow/internal/lang/spec"
	"github.com/morrow-engine/morrow/internal/lang/value"
	"github.com/morrow-engine/morrow/internal/store"
)

// History has the time that a run was for, and not the date behind it. Another version of the
// path may give the same date another time, so a run is compared with the version that it ran under.

// alreadyRan returns the ids of the rows for whose present date the path has already run.
func (ev *Evaluator) alreadyRan(tx *store.Tx, deployed *catalog.Deployed, rows []*value.Row) (map[string]bool, error) {
	if len(rows) == 0 {
		return nil, nil
	}
	ids := make([]string, len(rows))
	byID := make(map[string]*value.Row, len(rows))
	for i, row := range rows {
		ids[i] = row.ID()
		byID[row.ID()] = row
	}
	history, err := tx.RunsFor(ev.lane.Lane, ids)
	if err != nil {
		return nil, err
	}

	done := map[string]bool{}
	evaluators := map[int]*Evaluator{ev.lane.Version: ev}
	for _, run := range history {
		if !run.UsedItsTime() {
			continue
		}
		row := byID[run.Record]
		if ev.ranFirstTime(run, row, tx.Now) {
			done[run.Record] = true
			continue
		}
		if run.Status == store.Skipped {
			continue // It did nothing that a run at the new time would repeat.
		}
		if ev.timing(row, tx.Now, tx.Now).err != nil {
			done[run.Record] = true // Its time is unknown, and a fix to the record must not run it twice.
			continue
		}
		earlier, known := evaluators[run.Version]
		if !known {
			earlier, err = ev.underVersion(tx, deployed, run.Version)
			if err != nil {
				return nil, err
			}
			evaluators[run.Version] = earlier
		}
		if earlier != nil && earlier.ranFirstTime(run, row, tx.Now) {
			done[run.Record] = true
		}
	}
	return done, nil
}

// ranFirstTime reports whether a run stands for the first time that the path gives a record.
func (ev *Evaluator) ranFirstTime(run *store.Run, row *value.Row, now time.Time) bool {
	t := ev.timing(row, now, now)
	return t.set && standsFor(ev.lane, run, t.first)
}

// standsFor reports whether a run was for a time. One that history no longer has
// stands for the earlier times too, since nothing is known of the runs before it.
// So does one on a path with pause_while, whose pauses ended with its timer.
func standsFor(lane *catalog.Lane, run *store.Run, due time.Time) bool {
	mayBeLater := run.Unlisted || lane.PathDef.PauseWhile != nil
	return run.Due.Equal(due) || mayBeLater && run.Due.After(due)
}

// DatedPaths returns the paths whose last runs must outlast history, in the order of their lanes.
func DatedPaths(deployed *catalog.Deployed) (paths []store.DatedPath) {
	for _, id := range slices.Sorted(maps.Keys(deployed.Lanes)) {
		switch lane := deployed.Lanes[id]; {
		case lane.Kind != catalog.Path:
		case lane.PathDef == nil || !fitsTables(lane):
			paths = append(paths, store.DatedPath{Lane: id})
		case hasDate(lane):
			paths = append(paths, store.DatedPath{Lane: id, Object: lane.Def.Object})
		}
	}
	return paths
}

// underVersion returns an evaluator for the same path in another version of its flow. It returns
// nil if that version is gone, no longer fits the objects, or has no such path on a date.
func (ev *Evaluator) underVersion(tx *store.Tx, deployed *catalog.Deployed, number int) (*Evaluator, error) {
	stored, err := tx.Version(spec.KindFlow, ev.lane.Flow, number)
	if errors.Is(err, store.ErrNotFound) {
		return nil, nil
	}
	if err != nil {
		return nil, err
	}
	document, err := catalog.Parse(stored)
	if err != nil {
		return nil, err
	}
	flow, problem := deployed.CheckFlow(document)
	if problem == nil && flow.Object == ev.lane.Def.Object {
		for _, path := range flow.Paths {
			if path.Name == ev.lane.Path && path.Moment.Date != nil {
				lane := &catalog.Lane{Lane: ev.lane.Lane, Kind: catalog.Path, Version: number, Def: flow, PathDef: path}
				return NewEvaluator(deployed, lane, ev.env.Rows), nil
			}
		}
	}
	return nil, nil
}
