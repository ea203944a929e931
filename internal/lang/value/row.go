package value

import (
	"errors"
	"slices"
	"time"
)

// A Row is the stored values of one record.
type Row struct {
	Object *Object
	Values []Value
	// Given are the fields that a new record of an attached object was given. The table fills in the rest.
	Given []*Field

	// totals is nil, or has what the row carries for each of the object's Formulas. See Carry.
	totals []Value
}

// NewRow returns a row of nulls.
func (o *Object) NewRow() *Row { return &Row{Object: o, Values: make([]Value, len(o.Fields))} }

// Create returns the row for a new record, given accepted values for some of
// its fields. The others take their defaults, and a missing id is made up.
func (o *Object) Create(fields []*Field, values []Value, now time.Time) (*Row, error) {
	row := o.NewRow()
	for i, f := range o.Fields {
		row.Values[i] = f.Default
		if o.StartsAsNow(f) {
			row.Values[i] = NewDatetime(now)
		}
	}
	for i, f := range fields {
		row.Values[f.Index] = values[i]
		if o.Table != nil && (f != o.ID() || !values[i].IsNull()) {
			row.Given = append(row.Given, f)
		}
	}
	for i, f := range o.Fields {
		if f.Required && row.Values[i].IsNull() {
			return nil, &FieldError{f.Name, errors.New("is required")}
		}
	}
	if row.Values[0].IsNull() {
		row.Values[0] = NewText(NewID())
	}
	return row, nil
}

// StartsAsNow reports whether a new record that leaves a field out has the time of its creation there.
func (o *Object) StartsAsNow(f *Field) bool { return f.Automatic() || f.DefaultNow || f == o.Touch }

// ID returns the record's id.
func (r *Row) ID() string { return r.Values[0].s }

// Get returns the value of a stored field. For a rollup, it returns the total that the row carries, or Unread.
func (r *Row) Get(f *Field) Value {
	if f.Formula {
		return r.carried(f)
	}
	return r.Values[f.Index]
}

// Clone returns a row that can change without changing r.
func (r *Row) Clone() *Row {
	return &Row{Object: r.Object, Values: slices.Clone(r.Values), Given: r.Given, totals: slices.Clone(r.totals)}
}

// With returns the row as an update would leave it, or nil if the update
// changes nothing.
func (r *Row) With(fields []*Field, values []Value, now time.Time) *Row {
	var next *Row
	for i, f := range fields {
		if Equal(r.Get(f), values[i]) {
			continue
		}
		if next == nil {
			next = r.Clone()
		}
		next.Values[f.Index] = values[i]
	}
	if stamp := r.Object.Field(UpdatedAtField); stamp != nil && stamp.Automatic() {
		r.Touch(next, stamp, now)
	}
	return next
}

// Updated is With for an update that Morrow makes, which also sets the object's Touch.
func (r *Row) Updated(fields []*Field, values []Value, now time.Time) *Row {
	next := r.With(fields, values, now)
	r.Touch(next, r.Object.Touch, now)
	return next
}

// Touch sets a field to now in what an update makes of r, unless the update changes that
// field itself. next and f may be nil.
func (r *Row) Touch(next *Row, f *Field, now time.Time) {
	if next != nil && f != nil && Equal(r.Get(f), next.Get(f)) {
		next.Values[f.Index] = NewDatetime(now)
	}
}

// An Edit is a record before and after a write. Old is nil for a creation, and
// New for a deletion.
type Edit struct{ Old, New *Row }

// Row returns the record as the edit leaves it, or as it last was.
func (e Edit) Row() *Row {
	if e.New != nil {
		return e.New
	}
	return e.Old
}
