package query

import (
	"errors"
	"slices"

	"github.com/morrow-engine/morrow/internal/lang/spec"
	"github.com/morrow-engine/morrow/internal/lang/value"
	"github.com/morrow-engine/morrow/internal/store"
)

// A Table is some fields of some records, or the totals of some groups.
type Table struct {
	Fields []string
	Types  []value.Type
	Rows   [][]value.Value
}

func headingOf(columns []spec.Column) (t Table) {
	for _, c := range columns {
		t.Fields = append(t.Fields, c.Name)
		t.Types = append(t.Types, c.Value.Type())
	}
	return t
}

// list calls each at least once. If either limit, which is 0 for none, may leave records out, it returns the cursor for those.
func (r *reader) list(columns []spec.Column, limit, bytes int, each func(Table) error) (next string, err error) {
	var (
		listed, size int
		last         []value.Value
	)
	defer r.tx.Omit(r.unneeded(columns))()
	err = r.scan(limit, func(rows []*value.Row) error {
		more := limit > 0 && listed+len(rows) > limit
		if more {
			rows = rows[:limit-listed]
		}
		if len(rows) > 0 {
			table, place, err := r.table(columns, rows)
			if err != nil {
				return err
			}
			if err := each(table); err != nil {
				return err
			}
			last = place
		}
		listed += len(rows)
		if bytes > 0 {
			size += store.MemoryOf(rows)
		}
		if more || size > bytes {
			next = encodeCursor(last)
			return errEnough
		}
		return nil
	})
	switch {
	case errors.Is(err, errEnough):
		return next, nil
	case err == nil && listed == 0:
		return "", each(headingOf(columns))
	default:
		return "", err
	}
}

// unneeded returns the fields of an attached object that a list neither shows, tests nor sorts by.
func (r *reader) unneeded(columns []spec.Column) store.FieldSet {
	o := r.query.Object
	if o.Table == nil {
		return nil
	}
	needed := r.where.Fields()
	for _, c := range columns {
		needed = append(needed, c.Value.Fields()...)
	}
	for _, key := range r.query.Order {
		needed = append(needed, key.Field...)
	}
	unneeded := store.FieldSet{}
	for _, f := range o.Fields[1:] {
		unneeded[f] = !slices.Contains(needed, f)
	}
	return unneeded
}

// table returns the rows' fields, and the last row's place in the order.
func (r *reader) table(columns []spec.Column, rows []*value.Row) (table Table, last []value.Value, err error) {
	table = headingOf(columns)
	table.Rows = grid(len(rows), len(columns))
	err = r.evaluate(rows, func(i int) error {
		for j, column := range columns {
			// A formula field that fails for one record must not keep it from being read, or fixed.
			table.Rows[i][j], _ = column.Value.Eval(&r.env)
		}
		if i == len(rows)-1 {
			last = placeOf(rows[i], r.query.Order, r.env.Rows)
		}
		return nil
	})
	return table, last, err
}

// grid makes rows of nulls that share one allocation.
func grid(height, width int) [][]value.Value {
	rows := make([][]value.Value, height)
	cells := make([]value.Value, height*width)
	for i := range rows {
		rows[i] = cells[i*width : (i+1)*width : (i+1)*width]
	}
	return rows
}
