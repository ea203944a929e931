package store

import (
	"errors"
	"fmt"
	"slices"
	"strconv"

	"github.com/morrow-engine/morrow/internal/value"
)

// writeAttached writes rows of an attached table, and then has each show what the
// table made of it: its defaults, its rounding and the work of its triggers.
func (tx *Tx) writeAttached(origin Origin, rows []*value.Row, write func(o *value.Object) error) error {
	o := rows[0].Object
	// The savepoint must be in place before the table can refuse a statement as it is prepared.
	if err := tx.exec(); err != nil {
		return err
	}
	// The application's triggers run here, and were not written for Morrow's settings.
	defer tx.planAttached(o)()
	tx.announceOrigin(origin.encode())
	tx.mayHaveDeferred = true
	if err := write(o); err != nil {
		return refusal(err)
	}
	found, _, err := tx.Load(o, idsOf(rows), NoLock)
	for _, row := range rows {
		if fresh := found[row.ID()]; fresh != nil {
			row.Values = fresh.Values
		}
	}
	return err
}

// planAttached leaves statements about an attached table to the planner's
// judgement, and returns the function that ends this.
func (tx *Tx) planAttached(o *value.Object) (restore func()) {
	if o.Table == nil {
		return func() {}
	}
	return tx.planByCost()
}

func (tx *Tx) planByCost() (restore func()) {
	was := tx.planner
	tx.plan(byCost)
	return func() { tx.plan(was) }
}

func idsOf(rows []*value.Row) []string {
	ids := make([]string, len(rows))
	for i, row := range rows {
		ids[i] = row.ID()
	}
	return ids
}

func refuseField(f *value.Field, why string) error {
	return Mark(&value.FieldError{Field: f.Name, Err: errors.New(why)}, ErrRejected)
}

// A creation is the columns that a new row is given. The others take their defaults.
type creation struct {
	row     *value.Row
	columns []*value.Column
	values  []value.Value
}

func (tx *Tx) creationOf(row *value.Row) (creation, error) {
	c, key := creation{row: row}, row.Object.ID().Key
	for _, f := range row.Object.Fields[1:] {
		if f.Lost() != "" && !row.Get(f).IsNull() {
			return c, refuseField(f, f.Lost())
		}
		if f.Lost() == "" && (!row.Get(f).IsNull() || slices.Contains(row.Given, f)) {
			c.columns, c.values = append(c.columns, f.Column), append(c.values, tx.written(row.Get(f), f.Column, f.Type.Kind))
		}
	}
	// An id that Morrow made up serves only a text key that nothing else fills.
	madeUpServes := len(key) == 1 && !key[0].Defaulted && (key[0].Form == value.TextForm || key[0].Form == value.LooseForm)
	if !slices.Contains(row.Given, row.Object.ID()) && !madeUpServes {
		return c, nil
	}
	parts := fitKey(row.ID(), key)
	if parts == nil {
		return c, refuseField(row.Object.ID(), fmt.Sprintf("%q is not a key of the table %s", row.ID(), row.Object.Table.TableName()))
	}
	for i, column := range key {
		if !slices.Contains(c.columns, column) {
			c.columns, c.values = append(c.columns, column), append(c.values, tx.written(parts[i], column, parts[i].Kind()))
		}
	}
	return c, nil
}

// insertAttached lets neighbours that give the same columns share a statement.
func (tx *Tx) insertAttached(o *value.Object, rows []*value.Row) error {
	var run []creation
	for _, row := range rows {
		c, err := tx.creationOf(row)
		if err != nil {
			return err
		}
		if len(run) > 0 && (len(run) == tx.mostReturned() || len(c.columns) == 0 || !slices.Equal(c.columns, run[0].columns)) {
			if err := tx.insertAlike(o, run); err != nil {
				return err
			}
			run = nil
		}
		run = append(run, c)
	}
	return tx.insertAlike(o, run)
}

func (tx *Tx) insertAlike(o *value.Object, run []creation) error {
	source := raw("DEFAULT VALUES")
	if n := len(run[0].columns); n > 0 {
		names, cells, columns := make([]sql, n), make([]sql, n), make([]column, n)
		for i, c := range run[0].columns {
			names[i], cells[i] = quote(c.Name), tx.assigned(raw("v.column"+strconv.Itoa(i+1)), c)
			columns[i] = columnOf(run, "", value.Text, func(c creation) value.Value { return c.values[i] })
		}
		source = compose(`(%s) SELECT %s FROM %s`, join(", ", names), join(", ", cells), tx.rows(columns, len(run)))
	}
	ids, err := tx.texts(compose(`INSERT INTO %s %s RETURNING %s`, tx.tableOf(o), source, cell(tx.dialect, quote(o.Table.Name).text, o.ID())))
	if err != nil {
		return err
	}
	if len(ids) != len(run) || slices.Contains(ids, "") {
		return Mark(errors.New("the table kept no row with a key; give the record its id"), ErrRejected)
	}
	for i, c := range run {
		c.row.Values[0] = value.NewText(ids[i])
	}
	return nil
}

func (tx *Tx) updateAttached(o *value.Object, rows []*value.Row, fields []*value.Field) error {
	key := o.ID().Key
	for _, f := range fields {
		if f.Key != nil || slices.Contains(key, f.Column) {
			return refuseField(f, "is part of the key, which cannot be changed")
		} else if f.Lost() != "" {
			return refuseField(f, f.Lost())
		}
	}
	for chunk := range slices.Chunk(rows, tx.maxRows(len(fields)+len(key)+2)) {
		var (
			columns            []column
			assignments, tests []sql
		)
		add := func(c *value.Column, get func(*value.Row) value.Value) sql {
			columns = append(columns, columnOf(chunk, "", value.Text, get))
			return tx.assigned(raw("v.column"+strconv.Itoa(len(columns))), c)
		}
		for i, c := range key {
			part := add(c, func(row *value.Row) value.Value { return value.NewText(value.SplitKey(row.ID(), len(key))[i]) })
			tests = append(tests, compose(`%s = %s`, tx.keyColumns("t", key)[i], part))
		}
		for _, f := range fields {
			v := add(f.Column, func(row *value.Row) value.Value { return tx.written(row.Get(f), f.Column, f.Type.Kind) })
			assignments = append(assignments, compose(`%s = %s`, quote(f.Column.Name), v))
		}
		tx.later(compose(`UPDATE %s AS t SET %s FROM %s WHERE %s AND %s`, tx.tableOf(o), join(", ", assignments),
			tx.rows(columns, len(chunk)), tx.hasID(o, idsOf(chunk)), join(" AND ", tests)))
	}
	return tx.exec()
}

// CheckDeferred returns ErrRejected if what was written to attached tables breaks a
// constraint that waits for the commit, when no one could be told from the rest.
func (tx *Tx) CheckDeferred() error {
	if !tx.mayHaveDeferred {
		return nil
	}
	tx.mayHaveDeferred = false
	return tx.conn.checkDeferred(tx.ctx)
}
