package match

import (
	"errors"
	"time"

	"github.com/morrow-engine/morrow/internal/data/catalog"
	"github.com/morrow-engine/morrow/internal/lang/spec"
	"github.com/morrow-engine/morrow/internal/lang/value"
	"github.com/morrow-engine/morrow/internal/store"
)

// History has the time that a run was for, and not the date behind it. Another version of the
// path may give the same date another time, so a run is judged by the version that it ran under.

// alreadyRan returns the ids of those rows for whose present date the path has run.
func (j *Evaluator) alreadyRan(tx *store.Tx, deployed *catalog.Deployed, rows []*value.Row) (map[string]bool, error) {
	if len(rows) == 0 {
		return nil, nil
	}
	ids := make([]string, len(rows))
	byID := make(map[string]*value.Row, len(rows))
	for i, row := range rows {
		ids[i] = row.ID()
		byID[row.ID()] = row
	}
	history, err := tx.RunsFor(j.lane.Lane, ids)
	if err != nil {
		return nil, err
	}

	done := map[string]bool{}
	judges := map[int]*Evaluator{j.lane.Version: j}
	for _, run := range history {
		if !ran(run) {
			continue
		}
		row := byID[run.Record]
		if j.isFirstTime(row, run.Due, tx.Now) {
			done[run.Record] = true
			continue
		}
		if run.Status == store.Skipped {
			continue // It did nothing that a run at the new time would repeat.
		}
		earlier, known := judges[run.Version]
		if !known {
			earlier, err = j.underVersion(tx, deployed, run.Version)
			if err != nil {
				return nil, err
			}
			judges[run.Version] = earlier
		}
		if earlier != nil && earlier.isFirstTime(row, run.Due, tx.Now) {
			done[run.Record] = true
		}
	}
	return done, nil
}

// isFirstTime reports whether due is the first time that the path gives a record.
func (j *Evaluator) isFirstTime(row *value.Row, due, now time.Time) bool {
	t := j.timing(row, now, now)
	return t.set && t.first.Equal(due)
}

// underVersion returns a judge of the same path in another version of its flow. It returns
// nil if that version is gone, no longer fits the objects, or has no such path on a date.
func (j *Evaluator) underVersion(tx *store.Tx, deployed *catalog.Deployed, number int) (*Evaluator, error) {
	stored, err := tx.Version(spec.KindFlow, j.lane.Flow, number)
	if errors.Is(err, store.ErrNotFound) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	document, err := catalog.Parse(stored)
	if err != nil {
		return nil, err
	}
	flow, problem := deployed.CheckFlow(document)
	if problem == nil && flow.Object == j.lane.Def.Object {
		for _, path := range flow.Paths {
			if path.Name == j.lane.Path && path.Moment.Date != nil {
				lane := &catalog.Lane{Lane: j.lane.Lane, Kind: catalog.Path, Version: number, Def: flow, PathDef: path}
				return NewEvaluator(deployed, lane, j.env.Rows), nil
			}
		}
	}
	return nil, nil
}
