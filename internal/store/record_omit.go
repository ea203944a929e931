package store

import (
	"maps"
	"slices"

	"github.com/morrow-engine/morrow/internal/lang/value"
)

// A FieldSet has some fields of attached objects.
type FieldSet map[*value.Field]bool

// Omit has the records that the transaction reads come with value.Unread for some
// fields, and returns the function that ends this.
func (tx *Tx) Omit(fields FieldSet) (restore func()) {
	was := tx.omitted
	tx.omitted = fields
	return func() { tx.omitted = was }
}

// OmitAllBut is Omit for every field of an object but its id and some others.
func (tx *Tx) OmitAllBut(o *value.Object, needed []*value.Field) (restore func()) {
	omitted := FieldSet{}
	for _, f := range o.Fields[1:] {
		omitted[f] = !slices.Contains(needed, f)
	}
	return tx.Omit(omitted)
}

// Include has some fields read from now on, whatever was omitted.
func (tx *Tx) Include(fields []*value.Field) {
	if !slices.ContainsFunc(fields, func(f *value.Field) bool { return tx.omitted[f] }) {
		return
	}
	tx.omitted = maps.Clone(tx.omitted)
	for _, f := range fields {
		delete(tx.omitted, f)
	}
}

// rowOf makes a row of what selectList selected.
func (tx *Tx) rowOf(o *value.Object, values []value.Value) *value.Row {
	if o.Table != nil && len(tx.omitted) > 0 {
		for i, f := range o.Fields {
			if tx.omitted[f] {
				values[i] = value.Unread
			}
		}
	}
	return &value.Row{Object: o, Values: values}
}
