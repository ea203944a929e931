package store

import (
	"slices"
	"strconv"
)

// A rowSet is some rows, ready to be the source of one statement.
type rowSet struct {
	n       int
	columns []column
	// exprs has the expression for each column. A column that is the same in
	// every row is bound once; the others, and always the first, are in varying.
	exprs   []sql
	varying []column
}

// chunks returns the statement that build makes for each chunk of n rows.
func (tx *Tx) chunks(columns []column, n int, build func(rowSet) sql) (statements []sql) {
	for from, most := 0, tx.maxRows(len(columns)); from < n; from += most {
		statements = append(statements, build(tx.rowSet(columns, from, min(most, n-from))))
	}
	return statements
}

// rowSet takes n rows of the columns, from one on.
func (tx *Tx) rowSet(columns []column, from, n int) rowSet {
	set := rowSet{n: n}
	for i, c := range columns {
		if c.expression.text != "" {
			set.columns = append(set.columns, c)
			set.exprs = append(set.exprs, c.expression)
			continue
		}
		if from > 0 {
			c = c.after(from)
		}
		set.columns = append(set.columns, c)
		if i > 0 && c.uniform(n) {
			set.exprs = append(set.exprs, tx.param(c.at(0), c.kind))
			continue
		}
		set.varying = append(set.varying, c)
		set.exprs = append(set.exprs, raw("v.column"+strconv.Itoa(len(set.varying))))
	}
	return set
}

// insert queues the insertion of n rows.
func (tx *Tx) insert(table sql, n int, columns ...column) { tx.later(tx.inserts(table, n, columns)...) }

func (tx *Tx) inserts(table sql, n int, columns []column) []sql {
	names := make([]sql, len(columns))
	for i, c := range columns {
		names[i] = quote(c.name)
	}
	return tx.chunks(columns, n, func(set rowSet) sql {
		return compose(`INSERT INTO %s (%s) SELECT %s FROM %s`,
			table, join(", ", names), join(", ", set.exprs), tx.rows(set.varying, set.n))
	})
}

// update queues the setting of columns in the n rows that have the keys.
func (tx *Tx) update(table sql, n int, keys []column, columns ...column) {
	tx.later(tx.chunks(slices.Concat(keys, columns), n, func(set rowSet) sql {
		assignments := make([]sql, len(columns))
		for i, c := range columns {
			assignments[i] = compose(`%s = %s`, quote(c.name), set.exprs[len(keys)+i])
		}
		if len(set.varying) == 1 {
			return compose(`UPDATE %s AS t SET %s WHERE %s`, table, join(", ", assignments), tx.listed(set, len(keys)))
		}
		return compose(`UPDATE %s AS t SET %s FROM %s WHERE %s AND %s`, table, join(", ", assignments),
			tx.rows(set.varying, set.n), tx.narrowed(set, len(keys)), join(" AND ", set.equalities(len(keys))))
	})...)
}

// remove queues the deletion of the n rows that have the keys.
func (tx *Tx) remove(table sql, n int, keys ...column) {
	tx.later(tx.chunks(keys, n, func(set rowSet) sql { return compose(`DELETE FROM %s AS t WHERE %s`, table, tx.among(set)) })...)
}

// among tests whether the row t is one of a set of keys.
func (tx *Tx) among(set rowSet) sql {
	if len(set.varying) == 1 {
		return tx.listed(set, len(set.columns))
	}
	names := make([]sql, len(set.columns))
	for i, key := range set.columns {
		names[i] = keyName(key)
	}
	return compose(`%s AND (%s) IN (SELECT %s FROM %s)`,
		tx.narrowed(set, len(names)), join(", ", names), join(", ", set.exprs), tx.rows(set.varying, set.n))
}

// narrowed lets a join with a set of rows use the index on its keys. Many rows
// can share the first key, as all the work of a flow without an object does, so
// the later ones must then narrow it too.
func (tx *Tx) narrowed(set rowSet, keys int) sql {
	var tests []sql
	for _, key := range set.columns[:keys] {
		if key.uniform(set.n) {
			tests = append(tests, compose(`%s = %s`, keyName(key), tx.param(key.at(0), key.kind)))
			continue
		}
		return join(" AND ", append(tests, tx.narrow(keyName(key), key, set.n)))
	}
	return join(" AND ", tests)
}

// listed finds the rows of a set in which only the first key varies, which takes no join.
func (tx *Tx) listed(set rowSet, keys int) sql {
	first, tests := set.columns[0], set.equalities(keys)
	tests[0] = tx.in(keyName(first), first.kind, first.values(set.n))
	return join(" AND ", tests)
}

func (set rowSet) equalities(keys int) []sql {
	tests := make([]sql, keys)
	for i := range tests {
		tests[i] = compose(`%s = %s`, keyName(set.columns[i]), set.exprs[i])
	}
	return tests
}

func keyName(c column) sql { return compose(`t.%s`, quote(c.name)) }
