package flow

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/morrow-engine/morrow/internal/lang/formula"
	"github.com/morrow-engine/morrow/internal/lang/spec"
	"github.com/morrow-engine/morrow/internal/lang/value"
)

func (c *compiler) create(a *spec.Create, emit emitter) {
	fields, values := spec.SplitAssignments(a.Fields)
	c.Access.creates(a.Object, fields)
	emit(create{object: a.Object, fields: fields, values: values, as: a.As, fromClock: setFromClock(a.Fields)})
}

func (c *compiler) update(a *spec.Update, emit emitter) {
	fields, _ := spec.SplitAssignments(a.Fields)
	c.Access.updates(a.Target, fields)
	emit(newUpdate(c.targets(a.Target, emit), a.Fields))
}

// targets compiles how a step finds the records that it changes. A where takes a get of its own.
func (c *compiler) targets(t spec.Target, emit emitter) targets {
	if t.Records != nil {
		return targets{object: t.Object, records: t.Records}
	}
	found := c.newSlot("")
	emit(c.Access.gets(&spec.Get{Object: t.Object, Where: t.Where, As: found}))
	return targets{object: t.Object, found: found}
}

// evaluateFields evaluates what is to be written to fields, and checks it against their rules.
func (r *Run) evaluateFields(fields []*value.Field, exprs []*formula.Expr) ([]value.Value, error) {
	values, err := r.evaluate(exprs...)
	for i := 0; err == nil && i < len(fields); i++ {
		values[i], err = fields[i].Accept(values[i], r.env.Zone)
	}
	return values, err
}

type create struct {
	object *value.Object
	fields []*value.Field
	values []*formula.Expr
	as     formula.Slot
	// fromClock is as in Write.
	fromClock []string
}

// setFromClock names the fields that the assignments compute from the clock.
func setFromClock(assignments []spec.Assignment) (names []string) {
	for _, a := range assignments {
		if a.FromClock {
			names = append(names, a.Field.Name)
		}
	}
	return names
}

func (op create) perform(r *Run) (Request, error) {
	var row *value.Row
	values, err := r.evaluateFields(op.fields, op.values)
	if err == nil {
		row, err = op.object.Create(op.fields, values, r.env.Now)
	}
	if err = r.unlessStalled(err); err != nil {
		return nil, fmt.Errorf("create %s: %w", op.object.Name, err)
	}
	if op.as != spec.NoSlot {
		r.afterWrite = func() { r.assign(op.as, value.NewRecord(row)) }
	}
	return &Write{Object: op.object, Edits: []value.Edit{{New: row}}, Unnamed: op.as == spec.NoSlot, FromClock: op.fromClock}, nil
}

// targets are the records that a step changes: those that records gives, or
// else those that an earlier instruction put in found.
type targets struct {
	object  *value.Object
	records *formula.Expr
	found   formula.Slot
}

// rows returns each target that exists, once.
func (t targets) rows(r *Run) (rows []*value.Row, err error) {
	targets := r.env.Vars[t.found]
	if t.records != nil {
		if targets, err = t.records.Eval(&r.env); err != nil {
			return nil, err
		}
	}
	refs := targets.List()
	var seen map[*value.Row]bool
	if targets.Kind() == value.List {
		seen = make(map[*value.Row]bool, len(refs))
	} else {
		refs = []value.Value{targets}
	}
	for _, ref := range refs {
		if ref.IsNull() {
			continue
		}
		if row := r.find(t.object, ref); row != nil && !seen[row] {
			rows = append(rows, row)
			if seen != nil {
				seen[row] = true
			}
		}
	}
	return rows, nil
}

type update struct {
	targets
	fields []*value.Field
	values []*formula.Expr
	// fromClock and fromItself are as in Write.
	fromClock, fromItself []string
}

func newUpdate(t targets, assignments []spec.Assignment) update {
	op := update{targets: t, fromClock: setFromClock(assignments)}
	op.fields, op.values = spec.SplitAssignments(assignments)
	for _, a := range assignments {
		if a.FromItself {
			op.fromItself = append(op.fromItself, a.Field.Name)
		}
	}
	return op
}

func (op update) perform(r *Run) (Request, error) {
	rows, failure := op.rows(r)
	write := &Write{Object: op.object, Fields: op.fields, FromClock: op.fromClock, FromItself: op.fromItself}
	r.afterWrite = nil
	for _, row := range rows {
		r.env.Vars[formula.Row] = value.NewRecord(row)
		values, err := r.evaluateFields(op.fields, op.values)
		if err != nil {
			failure = cmp.Or(failure, err)
			continue
		}
		next := row.Updated(op.fields, values, r.env.Now)
		if next != nil {
			write.Edits = append(write.Edits, value.Edit{Old: row, New: next})
		}
		op.updateOwnCopy(r, row, values, next != nil)
	}
	if err := r.unlessStalled(failure); err != nil {
		return nil, fmt.Errorf("update %s: %w", op.object.Name, err)
	}
	return write, nil
}

// updateOwnCopy has the run's record show an update of row, once it is written. An immediate
// run's record is a copy, with its change's values laid over the live ones, so it would not otherwise.
func (op update) updateOwnCopy(r *Run, row *value.Row, values []value.Value, rowChanges bool) {
	own := r.start.Record
	isCopyOfRow := own != nil && own != row && own.Object == row.Object && own.ID() == row.ID()
	if !isCopyOfRow {
		return
	}
	if rowChanges && row.Object.Table != nil {
		// The triggers of an attached table may change other fields too.
		before := row.Values
		r.afterWrite = func() { own.Values = overlay(own, before, row, op.fields) }
	} else if next := own.Updated(op.fields, values, r.env.Now); next != nil {
		r.afterWrite = func() { own.Values = next.Values }
	}
}

// overlay returns a copy's values, with those that a write named or that the
// table's own triggers changed taken from the row as it is after.
func overlay(own *value.Row, before []value.Value, after *value.Row, named []*value.Field) []value.Value {
	values := slices.Clone(own.Values)
	for i, f := range own.Object.Fields {
		if slices.Contains(named, f) || f == own.Object.Touch || !value.Equal(before[i], after.Values[i]) {
			values[i] = after.Values[i]
		}
	}
	return values
}

// remove is the operation of a delete step.
type remove struct{ targets }

func (op remove) perform(r *Run) (Request, error) {
	rows, err := op.rows(r)
	own, ownExists := r.liveRow(value.NewRecord(r.start.Record))
	if err = r.unlessStalled(err); err != nil {
		return nil, fmt.Errorf("delete %s: %w", op.object.Name, err)
	}
	write := &Write{Object: op.object}
	for _, row := range rows {
		write.Edits = append(write.Edits, value.Edit{Old: row})
	}
	// The copy that is an immediate run's record loses its refs to the deleted records too. A last row stays as it was.
	switch {
	case !ownExists:
	case slices.Contains(rows, own):
		r.afterWrite = func() { r.lastRow = own }
	default:
		r.afterWrite = func() { r.start.Record.Values = write.WithoutRefs(r.start.Record, r.env.Now).Values }
	}
	return write, nil
}
