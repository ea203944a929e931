package model

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/morrow-engine/morrow/internal/lang/formula"
	"github.com/morrow-engine/morrow/internal/lang/spec"
	"github.com/morrow-engine/morrow/internal/lang/value"
)

// A record lasts from its creation to its deletion. One that is created later
// with the same id is another record.
type record struct {
	// row is the live row or, once the record is deleted, the last.
	row     *value.Row
	deleted bool
}

func (r *record) object() string { return r.row.Object.Name }

// id returns "" for no record.
func (r *record) id() string {
	if r == nil {
		return ""
	}
	return r.row.ID()
}

// find returns a live record, or nil.
func (m *Morrow) find(object, id string) *record { return m.tables[object][id] }

// mustFind is find where a missing record is an error.
func (m *Morrow) mustFind(object, id string) (*record, error) {
	if rec := m.find(object, id); rec != nil {
		return rec, nil
	}
	return nil, fmt.Errorf("there is no %s with the id %q", object, id)
}

// records returns an object's live records in the order of their ids.
func (m *Morrow) records(object string) []*record {
	return slices.SortedFunc(maps.Values(m.tables[object]), func(a, b *record) int {
		return strings.Compare(a.id(), b.id())
	})
}

// recordsWhere returns the records that meet a condition on row, in the order of their ids.
func (m *Morrow) recordsWhere(object string, where *formula.Expr, env *formula.Env) ([]*record, error) {
	var found []*record
	for _, rec := range m.records(object) {
		holds, err := m.meetsWhere(where, rec.row, env)
		if err != nil {
			return nil, err
		}
		if holds {
			found = append(found, rec)
		}
	}
	return found, nil
}

// put gives a record a row, or with nil takes it out of its table.
func (m *Morrow) put(rec *record, row *value.Row) {
	rec.deleted = row == nil
	if rec.deleted {
		delete(m.tables[rec.object()], rec.id())
		return
	}
	rec.row = row
	m.tables[rec.object()][rec.id()] = rec
}

// generateID returns an id that, like the engine's, sorts after those made before it.
func (m *Morrow) generateID() string {
	id := formatID(m.nextSerial())
	m.generatedIDs[id] = true
	return id
}

// formatID spells a number in the form of the ids that the engine generates.
func formatID(n int) string { return fmt.Sprintf("01%024d", n) }

// liveRows lets an expression follow refs to the records as they now are.
type liveRows struct{ m *Morrow }

func (rows liveRows) Row(object *value.Object, id string) *value.Row {
	if r := object.TotalsOf; r != nil {
		return r.TotalRow(id, rows.m.total(r, id))
	}
	if rec := rows.m.find(object.Name, id); rec != nil {
		return rec.row
	}
	return nil
}

// reshaped returns a row that was kept across a deploy, with the fields that its object now has.
func (m *Morrow) reshaped(row *value.Row) *value.Row {
	if row == nil {
		return nil
	}
	object := m.project.Objects[row.Object.Name]
	if object == row.Object {
		return row
	}
	reshaped := object.NewRow()
	for i, field := range object.Fields {
		old := row.Object.Stored(field.Name)
		if old == nil {
			continue
		}
		reshaped.Values[i] = row.Get(old)
		if carried := row.Get(old).Row(); carried != nil {
			reshaped.Values[i] = value.NewRecord(m.reshaped(carried))
		}
	}
	for _, old := range row.Object.Formulas {
		if field := object.Field(old.Name); field != nil && field.Rollup != nil {
			reshaped.Carry(field, row.Get(old))
		}
	}
	return reshaped
}

// asRefs replaces each record in a value by a ref to it, so that it is read afresh at every use.
// The rows of views cannot be looked up, so they stay.
func asRefs(v value.Value) value.Value {
	switch {
	case v.Row() != nil && !v.Object().View:
		return value.NewRef(v.Object(), v.Text())
	case v.Kind() == value.List:
		items := make([]value.Value, len(v.List()))
		for i, item := range v.List() {
			items[i] = asRefs(item)
		}
		return value.NewList(items)
	case v.Kind() == value.Map:
		entries := fields{}
		for key, entry := range v.Map() {
			entries[key] = asRefs(entry)
		}
		return value.NewMap(entries)
	}
	return v
}

// createRecords is a test's create, which makes all of its records or none.
func (m *Morrow) createRecords(action *spec.CreateRecords, by cause) error {
	values, err := action.Resolve(m.project)
	if err != nil {
		return err
	}
	return m.transact(by, func(tx *transaction) error {
		for n := 1; n <= action.Count; n++ {
			given, err := values.Eval(n, m.now)
			if err != nil {
				return err
			}
			if _, err := tx.create(values.Object, given, m.project.Settings.Zone); err != nil {
				return err
			}
		}
		return nil
	})
}

// updateRecord is a test's update.
func (m *Morrow) updateRecord(action *spec.UpdateRecord, by cause) error {
	values, err := action.Resolve(m.project)
	if err != nil {
		return err
	}
	given, err := values.Eval(1, m.now)
	if err != nil {
		return err
	}
	rec, err := m.mustFind(values.Object.Name, action.ID)
	if err != nil {
		return err
	}
	return m.transact(by, func(tx *transaction) error {
		return tx.update(rec, given, m.project.Settings.Zone)
	})
}

// deleteRecord is a test's delete.
func (m *Morrow) deleteRecord(action *spec.DeleteRecord, by cause) error {
	object, err := action.Resolve(m.project)
	if err != nil {
		return err
	}
	rec, err := m.mustFind(object.Name, action.ID)
	if err != nil {
		return err
	}
	return m.transact(by, func(tx *transaction) error { return tx.delete([]*record{rec}) })
}
