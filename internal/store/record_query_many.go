package store

import (
	"slices"

	"github.com/morrow-engine/morrow/internal/lang/formula"
	"github.com/morrow-engine/morrow/internal/lang/value"
)

// Found is the answer to one of several queries.
type Found struct {
	Rows []*value.Row
	// Unfiltered is set if some of the rows may not meet the filter, or be within the limit.
	Unfiltered bool
}

// A Bound is where reading stops: at so many rows, or with the row that takes them past so many bytes.
type Bound struct{ Rows, Bytes int }

// KeyTest returns the test in a filter that holds a field equal to a value, if it has one.
func KeyTest(filter []formula.Cond, key *value.Field) (formula.Cond, bool) {
	for _, c := range filter {
		if c.Op == formula.Equal && c.Other == nil && len(c.Field) == 1 && c.Field[0] == key {
			return c, true
		}
	}
	return formula.Cond{}, false
}

// SelectMany answers queries that differ only in their values, with one
// statement. key is a field by which they may be told apart, or nil. It also
// returns every row that it read, and stops short at most.
func (tx *Tx) SelectMany(queries []Query, key *value.Field, most Bound) ([]Found, []*value.Row, error) {
	keys := make([]value.Value, len(queries))
	differ := false
	for i, q := range queries {
		test, _ := KeyTest(q.Filter, key)
		keys[i] = test.Value
		if test.Value.IsNull() {
			return tx.selectEach(queries, most)
		}
		differ = differ || !value.Equal(keys[i], keys[0])
	}
	if !differ {
		return tx.selectEach(queries, most)
	}
	return tx.selectByKey(queries, key, keys, most)
}

// selectByKey asks for all the keys at once, with the tests that the queries have in common.
func (tx *Tx) selectByKey(queries []Query, key *value.Field, keys []value.Value, most Bound) ([]Found, []*value.Row, error) {
	merged := queries[0]
	merged.Filter = slices.Clone(merged.Filter)
	for _, q := range queries {
		merged.Filter = slices.DeleteFunc(merged.Filter, func(c formula.Cond) bool { return !hasCond(q.Filter, c) })
	}
	found := make([]Found, len(queries))
	for i, q := range queries {
		own, _ := KeyTest(q.Filter, key)
		found[i].Unfiltered = slices.ContainsFunc(q.Filter, func(c formula.Cond) bool { return !sameCond(c, own) && !hasCond(merged.Filter, c) })
		if found[i].Unfiltered || q.Limit != merged.Limit {
			merged.Limit = 0
		}
	}
	merged.Filter = append(merged.Filter, formula.Cond{Op: formula.In, Field: formula.Path{key}, Value: value.NewList(keys)})
	oneRowEach := key.Unique || key == merged.Object.ID()
	if merged.Limit == 0 || merged.Limit > most.Rows || oneRowEach {
		merged.Limit = most.Rows
		merged.LimitEach = nil
	} else {
		merged.LimitEach = key
	}
	rows, _, err := tx.selectWithin(room(most.Bytes), merged)
	byKey := make(map[value.Key][]*value.Row, len(queries))
	for _, row := range rows {
		k := row.Get(key).Key()
		byKey[k] = append(byKey[k], row)
	}
	for i := range found {
		found[i].Rows = byKey[keys[i].Key()]
	}
	return found, rows, err
}

// selectEach makes each distinct query a term of a union.
func (tx *Tx) selectEach(queries []Query, most Bound) ([]Found, []*value.Row, error) {
	var distinct []Query
	terms := make([]int, len(queries))
	for i, q := range queries {
		terms[i] = slices.IndexFunc(distinct, func(other Query) bool {
			return q.Limit == other.Limit && slices.EqualFunc(q.Filter, other.Filter, sameCond)
		})
		if terms[i] < 0 {
			terms[i] = len(distinct)
			distinct = append(distinct, q)
		}
	}
	results, err := tx.union(distinct, most)
	if err != nil {
		return nil, nil, err
	}
	found := make([]Found, len(queries))
	for i := range found {
		found[i].Rows = results[terms[i]]
	}
	return found, slices.Concat(results...), nil
}

func hasCond(filter []formula.Cond, c formula.Cond) bool {
	return slices.ContainsFunc(filter, func(other formula.Cond) bool { return sameCond(c, other) })
}

func sameCond(a, b formula.Cond) bool {
	return a.Op == b.Op && value.Equal(a.Value, b.Value) &&
		slices.Equal(a.Field, b.Field) && slices.Equal(a.Other, b.Other) && slices.EqualFunc(a.Args, b.Args, sameCond)
}

// union returns the rows of each query, up to most in all. Each row is selected behind the index of its query.
func (tx *Tx) union(queries []Query, most Bound) ([][]*value.Row, error) {
	const mostTerms, mostArgs = 200, 20000 // within what SQLite takes in one statement
	o := queries[0].Object
	results := make([][]*value.Row, len(queries))
	left := room(most.Bytes)
	defer tx.planFor(queries[0])()
	var (
		terms []sql
		args  int
	)
	for i, q := range queries {
		term := compose(`SELECT %s, q.* FROM (%s) AS q`, number(i), tx.selectSQL(q))
		terms = append(terms, term)
		args += len(term.args)
		if i < len(queries)-1 && len(terms) < mostTerms && args < mostArgs {
			continue
		}
		types := append([]value.Type{value.TypeOf(value.Integer)}, typesOf(o)...)
		union := compose(`%s LIMIT %s`, join(" UNION ALL ", terms), number(most.Rows))
		err := tx.conn.query(tx.ctx, union, types, func(values []value.Value) error {
			asker := values[0].Integer()
			most.Rows--
			results[asker] = append(results[asker], tx.rowOf(o, values[1:]))
			return left.take(values[1:])
		})
		if err != nil || left < 0 {
			return results, err
		}
		terms, args = nil, 0
	}
	return results, nil
}
