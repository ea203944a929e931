package store

import (
	"slices"

	"github.com/morrow-engine/morrow/internal/lang/formula"
	"github.com/morrow-engine/morrow/internal/lang/value"
)

// A field's index has its values in order, but not the nulls last whichever way it is
// read, nor the ties in the order of their ids. So it is asked only for the value at
// which a page ends. Few rows come before that, and those that tie with it need no sorting by it.

// byIndex returns the branches that hold a page of records, or nil if it is not sorted by an indexed field.
func (tx *Tx) byIndex(q Query) ([]branch, error) {
	// The two statements must see one snapshot.
	if len(q.Order) == 0 || tx.mode != Read || q.Object.Table != nil || len(q.Order[0].Field) > 1 || !indexed(q.Order[0].Field[0]) {
		return nil, nil
	}
	first, from, rest := q.Order[0], tx.from(q.Object), q
	f, key := first.Field[0], tx.operand(first.Field)
	if key.text != cell(tx.dialect, "t", f).text || tx.sortsMatches(q) {
		return nil, nil // The index does not have this order, or would go unused.
	}
	direction, before := "", "<"
	if first.Descending {
		direction, before = " DESC", ">"
	}
	rest.Order = q.Order[1:]
	ties := tx.orderBy(rest)
	valued := branch{from, compose(`%s AND %s IS NOT NULL`, tx.where(withoutNulls(q.Filter, f)), key), compose(`%s`+direction+`, %s`, key, ties)}
	var last value.Value
	probe := compose(`SELECT %s FROM %s WHERE %s ORDER BY %s`+direction+` LIMIT 1 OFFSET %s`, tx.output(key, f.Type.Kind), from, valued.where, key, number(q.Limit-1))
	err := tx.scanOptional(probe, intoValue(&last, f.Type.Kind))
	if last.IsNull() {
		return []branch{valued, {from, compose(`%s AND %s IS NULL`, tx.where(q.Filter), key), ties}}, err
	}
	end := tx.param(last, f.Type.Kind)
	return []branch{valued.and(compose(`%s `+before+` %s`, key, end)), {from, compose(`%s AND %s = %s`, valued.where, key, end), ties}}, err
}

func indexed(f *value.Field) bool { return f.Unique || f.Indexed || f.Type.Kind == value.Ref }

// sortsMatches reports whether SQLite will find q's rows by an equality, and sort them all. It takes any to be selective.
func (tx *Tx) sortsMatches(q Query) bool {
	return tx.prefersEqualityIndex() && slices.ContainsFunc(q.Object.Fields, func(f *value.Field) bool { return indexed(f) && among(q, f.Name) != nil })
}

// withoutNulls takes from a filter the alternatives that f is null, which keep an index from beginning at a cursor.
func withoutNulls(filter []formula.Cond, f *value.Field) []formula.Cond {
	filter = slices.Clone(filter)
	for i, c := range filter {
		if c.Op == formula.Or {
			filter[i].Args = slices.DeleteFunc(slices.Clone(c.Args), func(c formula.Cond) bool {
				return c.Op == formula.Equal && c.Other == nil && c.Value.IsNull() && slices.Equal(c.Field, formula.Path{f})
			})
		}
	}
	return filter
}
