package store

import (
	"fmt"
	"maps"
	"slices"

	"github.com/cockroachdb/apd/v3"

	"github.com/morrow-engine/morrow/internal/lang/formula"
	"github.com/morrow-engine/morrow/internal/lang/value"
)

// A database says that a statement broke a constraint, but not for which of its
// rows, and SQLite not even which ref. Validation finds out, in the same words on both.

// An EditError says which edit the database would refuse, and why.
type EditError struct {
	Index int
	Err   error
}

func (e *EditError) Error() string { return e.Err.Error() }

func (e *EditError) Unwrap() error { return e.Err }

// Validate returns an EditError for the first edit that gives a record an id or a
// unique value that is taken, or a ref to no record. It skips the fields in unchecked.
func (tx *Tx) Validate(o *value.Object, edits []value.Edit, unchecked map[*value.Field]bool) error {
	var first *EditError
	for _, f := range o.Fields {
		if unchecked[f] {
			continue
		}
		var checks []func(*value.Object, *value.Field, []value.Edit, []int) (*EditError, error)
		if f.Unique || f == o.ID() {
			checks = append(checks, tx.validateUnique)
		}
		if f.Type.Kind == value.Ref {
			checks = append(checks, tx.validateRef)
		}
		for _, check := range checks {
			setting := editsThatSet(f, edits)
			if len(setting) == 0 {
				break
			}
			found, err := check(o, f, edits, setting)
			if err != nil {
				return err
			}
			if found != nil && (first == nil || found.Index < first.Index) {
				found.Err = &value.FieldError{Field: f.Name, Err: found.Err}
				first = found
			}
		}
	}
	if first == nil {
		return nil
	}
	return first
}

func editsThatSet(f *value.Field, edits []value.Edit) (indexes []int) {
	for i, e := range edits {
		if e.New != nil && !e.New.Get(f).IsNull() && (e.Old == nil || !value.Equal(e.Old.Get(f), e.New.Get(f))) {
			indexes = append(indexes, i)
		}
	}
	return indexes
}

func (tx *Tx) validateUnique(o *value.Object, f *value.Field, edits []value.Edit, setting []int) (*EditError, error) {
	values := make([]value.Value, len(setting))
	for i, index := range setting {
		values[i] = edits[index].New.Get(f)
	}
	holders := map[value.Key]string{}
	column := fieldExpr(tx.dialect, "t", f)
	taken := tx.inCanonical(column, f.Type.Kind, values)
	if o.Table != nil {
		defer tx.planAttached(o)()
		taken = tx.test(formula.Cond{Op: formula.In, Field: formula.Path{f}, Value: value.NewList(values)})
	}
	q := compose(`SELECT %s, %s FROM %s WHERE %s`, tx.output(column, f.Type.Kind), fieldExpr(tx.dialect, "t", o.ID()), tx.from(o), taken)
	var (
		held   value.Value
		holder string
	)
	intoHeld := destination{f.Type, func(v value.Value) { held = v }}
	err := tx.scanEach(q, func() { holders[held.Key()] = holder }, intoHeld, into(&holder))
	for i, v := range values {
		if holder, taken := holders[v.Key()]; taken {
			cause := fmt.Errorf("%s is already taken by %s %s", value.Describe(v), o.Name, holder)
			return &EditError{setting[i], Mark(cause, ErrConflict)}, err
		}
		holders[v.Key()] = edits[setting[i]].New.ID()
	}
	return nil, err
}

// inCanonical is a test that a unique index can answer, whatever the kind.
func (tx *Tx) inCanonical(column sql, kind value.Kind, values []value.Value) sql {
	if kind == value.Decimal {
		reduced := make([]value.Value, len(values))
		for i, v := range values {
			d, _ := new(apd.Decimal).Reduce(v.Decimal())
			reduced[i] = value.NewDecimal(d)
		}
		values = reduced
	}
	return tx.in(tx.canonical(column, kind), kind, values)
}

func (tx *Tx) validateRef(o *value.Object, f *value.Field, edits []value.Edit, setting []int) (*EditError, error) {
	ids := make([]string, len(setting))
	for i, index := range setting {
		ids[i] = edits[index].New.Get(f).Text()
	}
	exists, err := tx.existing(f.Type.Object, ids)
	if err != nil {
		return nil, err
	}
	for _, e := range edits {
		if f.Type.Object == o && e.New != nil {
			exists[e.New.ID()] = true
		}
	}
	for i, id := range ids {
		if !exists[id] {
			return &EditError{setting[i], Dangling(f, id)}, nil
		}
	}
	return nil, nil // No edit is at fault, and nothing went wrong.
}

// Dangling is the error for a ref to a record that does not exist.
func Dangling(f *value.Field, id string) error {
	return Rejectedf("there is no %s with the id %q", f.Type.Object.Name, id)
}

// ValidateDelete returns an EditError for a record that a required ref still points to,
// or that is protected.
func (tx *Tx) ValidateDelete(rows []*value.Row, objects map[string]*value.Object) error {
	if len(rows) == 0 {
		return nil
	}
	ids, indexes := make([]value.Value, len(rows)), map[string]int{}
	for i, row := range rows {
		ids[i] = row.Values[0]
		indexes[row.ID()] = i
	}
	if id, err := tx.firstProtected(rows[0].Object, ids); err != nil {
		return err
	} else if id != "" {
		cause := fmt.Errorf("%s %s is protected: a paused run waits on it", rows[0].Object.Name, id)
		return &EditError{indexes[id], Mark(cause, ErrConflict)}
	}
	for _, name := range slices.Sorted(maps.Keys(objects)) {
		for _, f := range objects[name].Fields {
			// An attached table's foreign keys say for themselves what a delete does.
			if !f.Required || f.Type.Object != rows[0].Object || f.Column != nil {
				continue
			}
			q := Query{Object: objects[name], Limit: 1, Filter: []formula.Cond{{Op: formula.In, Field: formula.Path{f}, Value: value.NewList(ids)}}}
			if q.Object == f.Type.Object {
				going := formula.Cond{Op: formula.In, Field: formula.Path{q.Object.ID()}, Value: value.NewList(ids)}
				q.Filter = append(q.Filter, formula.Cond{Op: formula.Not, Args: []formula.Cond{going}})
			}
			found, err := tx.Select(q)
			if err != nil {
				return err
			}
			if len(found) > 0 {
				id := found[0].Get(f).Text()
				cause := fmt.Errorf("%s %s is the required %s of %s %s", f.Type.Object.Name, id, f.Name, name, found[0].ID())
				return &EditError{indexes[id], Mark(cause, ErrConflict)}
			}
		}
	}
	return nil
}
