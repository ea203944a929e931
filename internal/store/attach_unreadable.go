package store

import (
	"fmt"
	"slices"

	"github.com/morrow-engine/morrow/internal/lang/value"
)

// Unreadable is about the rows of an attached table whose column holds what its field cannot.
type Unreadable struct {
	Field *value.Field
	Rows  int64
	// ID is that of one of the rows, and Text the beginning of what its column holds.
	ID, Text string
	// Endless is set if each of the rows holds infinity, which applications write for "never".
	Endless bool
}

// Problem says what is wrong with the value in the row that is the example.
func (u Unreadable) Problem() string {
	held := fmt.Sprintf("%q", u.Text)
	if u.Field.Personal {
		held = "a value"
	}
	if u.Field.Encoding.Labels != nil {
		return fmt.Sprintf("%s holds %s, which has no label under values", u.Field.Name, held)
	}
	return fmt.Sprintf("%s holds %s, which is no %s, and so reads as null", u.Field.Name, held, u.Field.Type)
}

// Remedy says what to do about it.
func (u Unreadable) Remedy() string {
	isNumber := !value.ReadStored(u.Text, value.TypeOf(value.Decimal)).IsNull()
	switch {
	case u.Field.Encoding.Labels != nil:
		return "add the label, or correct the rows"
	case u.Field.Type.Kind == value.Datetime && isNumber:
		return "give the field the right unit, seconds or milliseconds, or correct the rows"
	default:
		return "correct the rows, or give the field another type"
	}
}

// Unreadable finds the fields of an attached object that cannot read some of their values, in
// the records that have the ids, or with nil in the whole table. It reads each row once.
func (tx *Tx) Unreadable(o *value.Object, ids []string) ([]Unreadable, error) {
	if o.Table == nil || o.Table.Lost != "" {
		return nil, nil
	}
	defer tx.planAttached(o)()
	var (
		found   []Unreadable
		outputs []sql
		id      = tx.bytewise(fieldExpr(tx.dialect, "t", o.ID()))
		where   = raw("1 = 1")
	)
	for _, f := range o.Fields[1:] {
		if test := tx.unreadable(f); test.text != "" {
			found = append(found, Unreadable{Field: f})
			outputs = append(outputs, compose(`count(CASE WHEN %s THEN 1 END), min(CASE WHEN %s THEN %s END), count(CASE WHEN %s THEN nullif(ltrim(%s, '-'), 'infinity') END) = 0`,
				test, test, id, test, tx.heldText(f)))
		}
	}
	if found == nil {
		return nil, nil
	}
	if ids != nil {
		where = tx.hasID(o, ids)
	}
	var destinations []destination
	for i := range found {
		destinations = append(destinations, into(&found[i].Rows), into(&found[i].ID), into(&found[i].Endless))
	}
	if err := tx.scanOne(compose(`SELECT %s FROM %s WHERE %s`, join(", ", outputs), tx.from(o), where), destinations...); err != nil {
		return nil, markRejected(err)
	}
	found = slices.DeleteFunc(found, func(u Unreadable) bool { return u.Rows == 0 })
	for i, u := range found {
		q := compose(`SELECT substr(%s, 1, 40) FROM %s WHERE %s`, tx.heldText(u.Field), tx.from(o), tx.hasID(o, []string{u.ID}))
		if err := tx.scanOptional(q, into(&found[i].Text)); err != nil {
			return nil, err
		}
	}
	return found, nil
}

// UnreadableAmongFirst is Unreadable for the first rows in the order of their keys.
func (tx *Tx) UnreadableAmongFirst(o *value.Object, rows int) ([]Unreadable, error) {
	ids, err := tx.SelectIDs(Query{Object: o, Limit: rows})
	if err != nil || len(ids) == 0 {
		return nil, markRejected(err)
	}
	return tx.Unreadable(o, ids)
}

// heldText is what a field's column holds in the row t, as text.
func (tx *Tx) heldText(f *value.Field) sql {
	return tx.read(columnIn("t", f.Column.Name), f.Column, value.Ref)
}

// unreadable tests whether a field cannot hold its value in the row t. It is empty if the field can hold any.
func (tx *Tx) unreadable(f *value.Field) sql {
	if f.Lost() != "" {
		return sql{}
	}
	column, read := columnIn("t", f.Column.Name), fieldExpr(tx.dialect, "t", f)
	switch kind := f.Type.Kind; {
	case f.Encoding.Labels != nil:
		labels := make([]sql, len(f.Encoding.Labels))
		for i, label := range f.Encoding.Labels {
			labels[i] = tx.literal(value.NewText(label.Name))
		}
		return compose(`%s NOT IN (%s)`, read, join(", ", labels))
	case kind == value.Decimal || kind == value.Date || kind == value.Datetime:
		return compose(`%s IS NOT NULL AND %s IS NULL`, column, read)
	case f.Column.Flexible && kind != value.Text && kind != value.Ref:
		return compose(`%s <> 'null' AND %s IS NULL`, tx.heldText(f), read)
	default:
		return sql{}
	}
}

// CheckZone returns an error if the database does not know the zone of a field.
func (tx *Tx) CheckZone(f *value.Field) error {
	if f.Encoding.Zone == nil {
		return nil
	}
	var isNull bool
	err := tx.scanOne(compose(`SELECT %s IS NULL`, tx.readLocal(raw(`CAST('2000-01-01' AS timestamp)`), f.Encoding.Zone)), into(&isNull))
	if err != nil {
		return fmt.Errorf("the zone of %s: %w", f.Name, err)
	}
	return nil
}
