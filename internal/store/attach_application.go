package store

import (
	"slices"
	"time"

	"github.com/google/uuid"

	"github.com/morrow-engine/morrow/internal/lang/value"
)

// ActAsApplication has the transaction's inserts stand in for an application's own, as those of a
// test do. They may give any row its key, and fill the required columns that their object leaves out.
func (tx *Tx) ActAsApplication() { tx.asApplication = true }

// placeholders has what stands in a required column that no field can give.
var placeholders = map[value.Kind]value.Value{
	value.Integer: value.NewInteger(0), value.Decimal: value.NewInteger(0), value.Boolean: value.NewBoolean(false),
	value.JSON: value.NewMap(nil), value.List: value.NewList(nil),
}

// fillHidden gives a new record the required columns that it lacks and its object does not declare, such as a password's hash.
func (tx *Tx) fillHidden(c *newRecord) {
	o := c.row.Object
	for _, column := range o.Table.Columns {
		f := o.FieldOf(column)
		if !column.MustBeGiven() || f != nil && f.Declared || slices.Contains(c.columns, column) || slices.Contains(o.ID().Key, column) {
			continue
		}
		kind := column.Form.Kind()
		v := placeholders[kind]
		switch {
		case len(column.Labels) > 0:
			v = value.NewText(column.Labels[0])
		case column.Form == value.UUIDForm:
			v = value.NewText(uuid.NewString())
		case kind == value.Text:
			v = value.NewText(value.NewID()) // The column may be unique.
		case kind == value.Date || kind == value.Datetime:
			v, _ = value.Convert(value.NewDatetime(tx.Now), value.TypeOf(kind), time.UTC)
		}
		c.add(column, tx.written(v, column, kind))
	}
}

// Rows that were given their keys must not be in the way of those that the sequence numbers later.
func (postgresDialect) passGivenKeys(tx *Tx, t *value.Table) sql {
	key := t.Column(t.Key[0])
	if key.Form != value.IntegerForm {
		return sql{}
	}
	return compose(`SELECT setval(s, top) FROM pg_get_serial_sequence(%s, %s) AS s, (SELECT max(%s) AS top FROM %s) AS m
		WHERE top > coalesce(pg_sequence_last_value(s::regclass), 0)`, tx.text(nativeName(t).text), tx.text(key.Name), quote(key.Name), nativeName(t))
}

func (postgresDialect) overridingIdentity() sql { return raw(" OVERRIDING SYSTEM VALUE") }

func (sqliteDialect) passGivenKeys(*Tx, *value.Table) sql { return sql{} }

func (sqliteDialect) overridingIdentity() sql { return sql{} }

// An applicationDialect writes what inserts need that ActAsApplication.
type applicationDialect interface {
	// overridingIdentity lets an INSERT give a column that the table always numbers.
	overridingIdentity() sql
	// passGivenKeys moves a table's sequence past the keys that its rows have.
	passGivenKeys(tx *Tx, t *value.Table) sql
}
