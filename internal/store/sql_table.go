package store

import (
	"slices"
	"strings"

	"github.com/morrow-engine/morrow/internal/lang/value"
)

// A table maps one of Morrow's own tables to the struct T. Its columns are declared once,
// and the select list, the scan, the insert and the update all follow from them.
type table[T any] struct {
	name    string
	columns []tableColumn[T]
}

// newTable declares a table. Its key comes first, in the order of the index.
func newTable[T any](name string, columns ...tableColumn[T]) table[T] {
	return table[T]{name, columns}
}

// only returns the table with just its key and the named columns.
func (t table[T]) only(names ...string) table[T] {
	narrowed := table[T]{name: t.name}
	for _, c := range t.columns {
		if c.isKey {
			narrowed.columns = append(narrowed.columns, c)
		}
	}
	for _, name := range names {
		narrowed.columns = append(narrowed.columns, t.columns[t.indexOf(name)])
	}
	return narrowed
}

// without returns the table less one column.
func (t table[T]) without(name string) table[T] {
	i := t.indexOf(name)
	return table[T]{t.name, slices.Concat(t.columns[:i], t.columns[i+1:])}
}

// indexOf panics on a name that is not declared. Tables are package variables, so any test finds that.
func (t table[T]) indexOf(name string) int {
	i := slices.IndexFunc(t.columns, func(c tableColumn[T]) bool { return c.name == name })
	if i < 0 {
		panic("the table " + t.name + " has no column " + name)
	}
	return i
}

// selectList returns the columns that scanEach reads, for a SELECT or a RETURNING.
func (t table[T]) selectList(tx *Tx) sql {
	list := make([]string, 0, len(t.columns))
	for _, c := range t.columns {
		switch {
		case c.read == nil:
		case c.kind == value.JSON || c.kind == value.List:
			list = append(list, tx.output(raw(c.selected), c.kind).text)
		default:
			list = append(list, c.selected)
		}
	}
	return tx.sql(strings.Join(list, ", "))
}

// scanEach runs q, which selects the table's selectList, and calls each with every row.
// Any columns that q selects after those are stored in the extra destinations.
func (t table[T]) scanEach(tx *Tx, q sql, each func(T), extra ...destination) error {
	_, err := t.scanWithin(tx, anyRoom, q, each, extra...)
	return err
}

// scanWithin is scanEach for as long as there is room, and returns what is left of that.
func (t table[T]) scanWithin(tx *Tx, left room, q sql, each func(T), extra ...destination) (room, error) {
	types := make([]value.Type, 0, len(t.columns)+len(extra))
	for _, c := range t.columns {
		if c.read != nil {
			types = append(types, value.TypeOf(c.kind))
		}
	}
	for _, d := range extra {
		types = append(types, d.columnType)
	}
	var row, empty T
	err := tx.conn.query(tx.ctx, q, types, func(values []value.Value) error {
		row = empty
		next := 0
		for i := range t.columns {
			if read := t.columns[i].read; read != nil {
				if err := read(tx.Env, &row, values[next]); err != nil {
					return err
				}
				next++
			}
		}
		for i, d := range extra {
			d.set(values[next+i])
		}
		each(row)
		return left.take(values)
	})
	return left, err
}

// selectSQL selects the rows, named t, that pass a test. The test may end in ORDER BY, LIMIT and a lock.
func (t table[T]) selectSQL(tx *Tx, where sql) sql {
	return compose(`SELECT %s FROM %s AS t WHERE %s`, t.selectList(tx), t.qualified(tx), where)
}

// selectRows returns the rows of selectSQL.
func (t table[T]) selectRows(tx *Tx, where sql) (rows []*T, err error) {
	err = t.scanEach(tx, t.selectSQL(tx, where), func(row T) { rows = append(rows, &row) })
	return rows, err
}

// selectPage is selectRows for a test that ends in a LIMIT of limit. It returns fewer rows where
// they are large, and reports whether more may follow.
func (t table[T]) selectPage(tx *Tx, where sql, limit int) (rows []*T, more bool, err error) {
	left, err := t.scanWithin(tx, pageBytes, t.selectSQL(tx, where), func(row T) { rows = append(rows, &row) })
	return rows, len(rows) == limit || left < 0, err
}

// selectValues is selectRows for a struct that is passed by value.
func (t table[T]) selectValues(tx *Tx, where sql) (rows []T, err error) {
	err = t.scanEach(tx, t.selectSQL(tx, where), func(row T) { rows = append(rows, row) })
	return rows, err
}

// takeSQL deletes the rows that pass a test, and returns their selectList.
func (t table[T]) takeSQL(tx *Tx, where sql) sql {
	return compose(`DELETE FROM %s WHERE %s RETURNING %s`, t.qualified(tx), where, t.selectList(tx))
}

// insertSQL returns the statements that insert rows into the table, named t.
// The extra columns are those that T has no field for.
func (t table[T]) insertSQL(tx *Tx, rows []*T, extra ...column) []sql {
	if len(rows) == 0 {
		return nil
	}
	columns := t.bind(tx, rows, func(c tableColumn[T]) bool { return c.write != nil })
	return tx.inserts(compose(`%s AS t`, t.qualified(tx)), len(rows), append(columns, extra...))
}

// insert queues the insertion of rows.
func (t table[T]) insert(tx *Tx, rows []*T, extra ...column) {
	tx.later(t.insertSQL(tx, rows, extra...)...)
}

// upsert queues the insertion of rows, with the clause that follows ON CONFLICT.
func (t table[T]) upsert(tx *Tx, rows []*T, action string, extra ...column) {
	tx.later(onConflict(t.insertSQL(tx, rows, extra...), action)...)
}

// update queues the saving of the columns that can change, in the rows with the same keys.
func (t table[T]) update(tx *Tx, rows []*T) {
	if len(rows) == 0 {
		return
	}
	changing := t.bind(tx, rows, func(c tableColumn[T]) bool { return c.write != nil && !c.isKey && !c.isFixed })
	tx.update(t.qualified(tx), len(rows), t.keys(tx, rows), changing...)
}

// remove queues the deletion of the rows with the same keys.
func (t table[T]) remove(tx *Tx, rows []*T) {
	if len(rows) > 0 {
		tx.remove(t.qualified(tx), len(rows), t.keys(tx, rows)...)
	}
}

func (t table[T]) qualified(tx *Tx) sql { return raw(tx.prefix() + t.name) }

func (t table[T]) keys(tx *Tx, rows []*T) []column {
	return t.bind(tx, rows, func(c tableColumn[T]) bool { return c.isKey })
}

// bind returns the values that rows have for the wanted columns.
func (t table[T]) bind(tx *Tx, rows []*T, wanted func(tableColumn[T]) bool) []column {
	columns := make([]column, 0, len(t.columns))
	for _, c := range t.columns {
		if wanted(c) {
			columns = append(columns, c.write(tx.Env, rows))
		}
	}
	return columns
}

// onConflict adds ON CONFLICT and an action to statements from Tx.inserts.
func onConflict(inserts []sql, action string) []sql {
	for i, insert := range inserts {
		// Without a WHERE, SQLite takes the ON for that of a join.
		inserts[i] = compose(`%s WHERE true ON CONFLICT %s`, insert, raw(action))
	}
	return inserts
}

// pointers returns the address of each item.
func pointers[T any](items []T) []*T {
	addresses := make([]*T, len(items))
	for i := range items {
		addresses[i] = &items[i]
	}
	return addresses
}
