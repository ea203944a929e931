package store

import (
	"errors"

	"github.com/morrow-engine/morrow/internal/lang/spec"
	"github.com/morrow-engine/morrow/internal/lang/value"
)

// Up to format 12, a run that paused in a batch with a rollback could be stored with
// a last row, as if its record had been deleted. It then read that row for ever, and
// dropped its writes to the record. The repair takes the row off where the record lives.

const repairPage = 2000

func (tx *Tx) repairLastRows() error { return tx.InEachEnvironment(tx.repairEnvironment) }

func (tx *Tx) repairEnvironment() error {
	lanes, err := tx.Lanes()
	if err != nil {
		return err
	}
	var project *spec.Project
	for _, lane := range lanes {
		if lane.Object == "" || lane.Starter != "" || !lane.HasWork && !lane.HasFailed {
			continue
		}
		if project == nil {
			if project, err = tx.deployedProject(); err != nil {
				return err
			}
		}
		r, err := tx.newRepair(project, lane)
		if err == nil && r != nil {
			err = r.run()
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// deployedProject returns as much of what is deployed as loads.
func (tx *Tx) deployedProject() (*spec.Project, error) {
	deployments, err := tx.Deployments()
	if err != nil {
		return nil, err
	}
	tables, err := tx.Tables()
	if err != nil {
		return nil, err
	}
	var documents []*spec.Document
	for _, d := range deployments {
		documents = append(documents, parseSource(d.Version)...)
	}
	project, _ := spec.CheckAttached(documents, tables) // An undeployed flow may well have problems.
	return project, nil
}

func parseSource(v Version) []*spec.Document {
	documents, _ := spec.ParseStored(spec.File{Name: v.Kind + " " + v.Name, Text: v.Source}) // It was parsed before it was stored.
	return documents
}

// A repair takes the wrong last rows off one lane of paused runs.
type repair struct {
	tx     *Tx
	lane   int64
	object *value.Object
}

// newRepair returns nil if the lane's last rows must be left alone.
func (tx *Tx) newRepair(project *spec.Project, lane Lane) (*repair, error) {
	o := project.Objects[lane.Object]
	if o == nil {
		return nil, nil
	}
	r := &repair{tx: tx, lane: lane.ID, object: o}
	if o.Table == nil {
		return r, nil
	}
	table, err := tx.Reinspect(o.Table)
	if err != nil || table.Lost != "" {
		return nil, err
	}
	// An attached row does not show whether it is a new one with an old key, and each run of a deleted trigger saw a real deletion.
	v, err := tx.Version(spec.KindFlow, lane.Flow, lane.Pinned)
	if errors.Is(err, ErrNotFound) {
		return r, nil
	} else if err != nil {
		return nil, err
	}
	if f, _ := project.CheckFlow(parseSource(v)[0]); f != nil && f.Trigger != nil && f.Trigger.Deleted {
		return nil, nil
	}
	return r, nil
}

func (r *repair) run() error {
	if err := r.repairPaused(); err != nil {
		return err
	}
	return r.repairFailed()
}

func (r *repair) hasLastRow() sql {
	return compose(`lane = %s AND state LIKE %s`, r.tx.integer(r.lane), r.tx.text(`%"last":%`))
}

func (r *repair) repairPaused() error {
	tx := r.tx
	for after := (Cursor{}); ; {
		work, err := tx.selectWork(NoLock, compose(`%s AND due IS NOT NULL AND (due, record, seq) > (%s, %s, %s) ORDER BY due, record, seq LIMIT %s`,
			r.hasLastRow(), tx.param(value.NewDatetime(after.Due), value.Datetime), tx.text(after.Record), tx.integer(after.Seq), number(repairPage)))
		if err != nil || len(work) == 0 {
			return err
		}
		states := make([]*State, len(work))
		for i, w := range work {
			states[i] = &w.State
		}
		if err := r.clearLastRows(states); err != nil {
			return err
		}
		tx.SaveWork(work)
		after = work[len(work)-1].Cursor()
	}
}

func (r *repair) repairFailed() error {
	tx := r.tx
	for after := ""; ; {
		runs, err := tx.selectRuns(compose(`%s AND status <> 'completed' AND status = 'failed' AND id > %s ORDER BY id LIMIT %s`,
			r.hasLastRow(), tx.text(after), number(repairPage)))
		if err != nil || len(runs) == 0 {
			return err
		}
		states := make([]*State, len(runs))
		for i, run := range runs {
			states[i] = &run.State
		}
		if err := r.clearLastRows(states); err != nil {
			return err
		}
		runStates.update(tx, runs)
		after = runs[len(runs)-1].ID
	}
}

// clearLastRows takes the last row out of each state whose record was never deleted.
func (r *repair) clearLastRows(states []*State) error {
	images := map[*State]*value.Row{}
	var ids []string
	for _, state := range states {
		if image := r.object.ReadImage(state.Last); image != nil {
			images[state] = image
			ids = append(ids, image.ID())
		}
	}
	lives, err := r.living(ids)
	for state, image := range images {
		if lives(image) {
			state.Last = ""
		}
	}
	return err
}

// living returns a test of whether an image with one of the ids is that of a record which still exists.
func (r *repair) living(ids []string) (func(*value.Row) bool, error) {
	if r.object.Table != nil {
		exists, err := r.tx.existing(r.object, ids)
		return func(image *value.Row) bool { return exists[image.ID()] }, err
	}
	rows, _, err := r.tx.Load(r.object, ids, NoLock)
	// A record that was created again under the same id is another record.
	created := r.object.Field(value.CreatedAtField)
	return func(image *value.Row) bool {
		row := rows[image.ID()]
		return row != nil && value.Equal(row.Get(created), image.Get(created))
	}, err
}
