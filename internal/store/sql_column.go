package store

import (
	"time"

	"github.com/morrow-engine/morrow/internal/lang/value"
)

// A column is one column of a set of rows on their way into the database.
type column struct {
	name string
	kind value.Kind
	at   func(row int) value.Value
	// alike is nil, or a quicker way to tell that the rows from one up to another are all the same.
	alike func(from, to int) bool
	// expression, if it is not empty, has the database compute the column, and at is then nil.
	expression sql
}

// columnOf reads a column from each of items.
func columnOf[T any](items []T, name string, kind value.Kind, get func(T) value.Value) column {
	if kind == value.JSON || kind == value.List {
		return column{name: name, kind: kind, at: func(row int) value.Value { return encode(get(items[row]), kind) }}
	}
	return column{name: name, kind: kind, at: func(row int) value.Value { return get(items[row]) }}
}

// plainColumn is columnOf for a type that Go can compare. Most columns are the same in every
// row, and this finds that out without making a value for each.
func plainColumn[T any, P comparable](items []T, name string, kind value.Kind, get func(T) P, wrap func(P) value.Value) column {
	at := func(row int) value.Value { return wrap(get(items[row])) }
	alike := func(from, to int) bool {
		first := get(items[from])
		for _, item := range items[from+1 : to] {
			if get(item) != first {
				return false
			}
		}
		return true
	}
	return column{name: name, kind: kind, at: at, alike: alike}
}

// textColumn stores "" as null.
func textColumn[T any](items []T, name string, get func(T) string) column {
	return plainColumn(items, name, value.Text, get, value.NewTextOrNull)
}

func integerColumn[T any, N int | int64](items []T, name string, get func(T) N) column {
	return plainColumn(items, name, value.Integer, get, func(n N) value.Value { return value.NewInteger(int64(n)) })
}

// constant is a column that has the same value in every row.
func constant(name string, v value.Value) column {
	return column{
		name: name, kind: v.Kind(),
		at:    func(int) value.Value { return v },
		alike: func(int, int) bool { return true },
	}
}

// computed is a column that holds the result of an expression. It cannot be the first of a set.
func computed(name string, expression sql) column { return column{name: name, expression: expression} }

func timeConstant(name string, t time.Time) column { return constant(name, value.NewDatetimeOrNull(t)) }

// after leaves out the column's first n rows.
func (c column) after(n int) column {
	rest := column{name: c.name, kind: c.kind, at: func(row int) value.Value { return c.at(n + row) }}
	if c.alike != nil {
		rest.alike = func(from, to int) bool { return c.alike(n+from, n+to) }
	}
	return rest
}

func (c column) values(n int) []value.Value {
	values := make([]value.Value, n)
	for i := range values {
		values[i] = c.at(i)
	}
	return values
}

// uniform reports whether all n rows hold the very same value.
func (c column) uniform(n int) bool {
	if c.alike != nil {
		return c.alike(0, n)
	}
	first := c.at(0)
	for i := 1; i < n; i++ {
		v := c.at(i)
		if !value.Equal(first, v) || c.kind == value.Decimal && first.Decimal().Exponent != v.Decimal().Exponent {
			return false
		}
	}
	return true
}
