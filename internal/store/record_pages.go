package store

import (
	"slices"

	"github.com/morrow-engine/morrow/internal/lang/formula"
	"github.com/morrow-engine/morrow/internal/lang/value"
)

// A field's index has its values in order, but a page also needs nulls last, whichever way the index
// is read, and ties in the order of their ids. So the index is asked only for the value at which the page
// ends. Few rows come before that value, and the rows that tie with it need sorting only by the rest of the order.

// byIndex returns the branches that hold a page of records, or nil if it is not sorted by an indexed field.
func (tx *Tx) byIndex(q Query) ([]branch, error) {
	// Only in a Read transaction do the probe and the page see one snapshot.
	if tx.mode != Read || q.Object.Table != nil || len(q.Order) == 0 {
		return nil, nil
	}
	first := q.Order[0]
	f := first.Field[0]
	if len(first.Field) > 1 || !indexed(f) {
		return nil, nil
	}
	key := tx.operand(first.Field)
	if key.text != fieldExpr(tx.dialect, "t", f).text || tx.sortsMatches(q) {
		return nil, nil // The index does not have this order, or would go unused.
	}
	direction, before := "", "<"
	if first.Descending {
		direction, before = " DESC", ">"
	}
	from := tx.from(q.Object)
	tieOrder := tx.orderBy(Query{Object: q.Object, Order: q.Order[1:]})
	notNull := branch{
		from:  from,
		where: compose(`%s AND %s IS NOT NULL`, tx.where(withoutNulls(q.Filter, f)), key),
		order: compose(`%s`+direction+`, %s`, key, tieOrder),
	}

	var last value.Value
	probe := compose(`SELECT %s FROM %s WHERE %s ORDER BY %s`+direction+` LIMIT 1 OFFSET %s`,
		tx.output(key, f.Type.Kind), from, notNull.where, key, number(q.Limit-1))
	if err := tx.scanOptional(probe, intoValue(&last, f.Type.Kind)); err != nil {
		return nil, err
	}
	if last.IsNull() {
		// The rows with a value do not fill the page.
		nulls := branch{from: from, where: compose(`%s AND %s IS NULL`, tx.where(q.Filter), key), order: tieOrder}
		return []branch{notNull, nulls}, nil
	}
	end := tx.param(last, f.Type.Kind)
	earlier := notNull.and(compose(`%s `+before+` %s`, key, end))
	ties := branch{from: from, where: compose(`%s AND %s = %s`, notNull.where, key, end), order: tieOrder}
	return []branch{earlier, ties}, nil
}

func indexed(f *value.Field) bool { return f.Unique || f.Indexed || f.Type.Kind == value.Ref }

// sortsMatches reports whether the database will find q's rows by an equality, and sort them all.
func (tx *Tx) sortsMatches(q Query) bool {
	return tx.prefersEqualityIndex() && slices.ContainsFunc(q.Object.Fields, func(f *value.Field) bool { return indexed(f) && filterValues(q, f.Name) != nil })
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
