package store

import (
	"slices"
	"strconv"
	"strings"

	"github.com/morrow-engine/morrow/internal/lang/value"
)

// Infinities and NaN read as null.
func (postgresDialect) read(column sql, c *value.Column, kind value.Kind) sql {
	format := map[value.Form]string{
		value.IntegerForm: `%s`,
		value.BooleanForm: `%s::boolean`,
		value.NumericForm: `CASE WHEN abs(%s) < 1e100 THEN %s::numeric END`,
		value.FloatForm:   `CASE WHEN abs(%s) < 1e100 THEN %s::text::numeric END`,
		value.DateForm:    `CASE WHEN %s BETWEEN '0001-01-01' AND '9999-12-31' THEN %s::date END`,
		value.InstantForm: `CASE WHEN %s BETWEEN '0001-01-01 00:00Z' AND '9999-12-31 23:59:59.999999Z' THEN %s::timestamptz END`,
		value.WallForm:    `CASE WHEN %s BETWEEN '0001-01-01' AND '9999-12-31 23:59:59.999999' THEN %s AT TIME ZONE 'UTC' END`,
		// It stays text, since jsonb cannot hold all that json can.
		value.JSONForm:  `nullif(%s::text, 'null')`,
		value.ArrayForm: `to_jsonb(%s::text[])`,
	}[c.Form]
	if format == "" || kind == value.Ref {
		format = `%s::text COLLATE "C"`
	}
	return fill("("+format+")", column)
}

// fill puts one part in place of every %s.
func fill(format string, part sql) sql {
	return compose(format, slices.Repeat([]sql{part}, strings.Count(format, "%s"))...)
}

// The trigger holds this, so it names nothing that a search path could replace.
func (postgresDialect) keyPart(column sql, c *value.Column) sql {
	const instant = `'YYYY-MM-DD"T"HH24:MI:SS.US"Z"'`
	switch c.Form {
	case value.DateForm:
		return compose(`pg_catalog.to_char(%s::timestamp, 'YYYY-MM-DD')`, column)
	case value.InstantForm:
		return compose(`pg_catalog.to_char(%s AT TIME ZONE 'UTC', `+instant+`)`, column)
	case value.WallForm:
		return compose(`pg_catalog.to_char(%s, `+instant+`)`, column)
	default:
		return compose(`%s::pg_catalog.text COLLATE pg_catalog."C"`, column)
	}
}

func (postgresDialect) bytewise(text sql) sql { return text }

// A domain over an enum has no operators until it is cast, which costs no index.
func (postgresDialect) searchable(column sql, c *value.Column) sql {
	if c.Form == value.EnumForm {
		return compose(`%s::%s`, column, raw(c.Native))
	}
	return column
}

// comparedAs is the type of what a column is compared with. Any integer will do for an index on another.
func comparedAs(c *value.Column) string {
	if c.Form == value.IntegerForm {
		return "bigint"
	}
	return c.Native
}

func (d postgresDialect) nativeParam(v value.Value, c *value.Column) sql {
	if c.Form == value.EnumForm {
		return d.probe(d.param(v, value.Text), c)
	}
	return sql{placeholder + "::" + comparedAs(c), []value.Value{v}}
}

func (d postgresDialect) nativeIn(column sql, c *value.Column, values []value.Value) sql {
	array := d.array(listed(values), len(values))
	// A label may have been added since the table was inspected.
	if c.Form == value.EnumForm && slices.ContainsFunc(values, func(v value.Value) bool { return !slices.Contains(c.Labels, v.Text()) }) {
		return compose(`%s = ANY (ARRAY(SELECT e FROM unnest(enum_range(NULL::%s)) AS e WHERE e::text = ANY (%s)))`, column, raw(c.Native), array)
	}
	return compose(`%s = ANY (%s)`, column, sql{placeholder + "::" + comparedAs(c) + "[]", array.args})
}

func listed(values []value.Value) column {
	return column{kind: value.Text, at: func(row int) value.Value { return values[row] }}
}

func (postgresDialect) probe(text sql, c *value.Column) sql {
	switch c.Form {
	case value.TextForm, value.LooseForm:
		// The comparison must take the column's collation, which its index has.
		return compose(`(SELECT p FROM unnest(ARRAY[%s::%s COLLATE "default"]) AS p)`, text, raw(c.Native))
	case value.IntegerForm:
		return fill(`CASE WHEN %s !~ '^-?[0-9]{1,19}$' THEN NULL WHEN abs(%s::numeric) <= 9223372036854775807 THEN %s::bigint END`, text)
	case value.UUIDForm:
		return fill(`CASE WHEN %s ~ '`+uuidPattern+`' THEN %s::uuid END`, text)
	case value.EnumForm:
		return compose(`(SELECT e FROM unnest(enum_range(NULL::%s)) AS e WHERE e::text = %s)`, raw(c.Native), text)
	default:
		return sql{}
	}
}

func (d postgresDialect) keysIn(columns []sql, key []*value.Column, keys [][]value.Value) sql {
	lists, exprs := make([]column, len(key)), make([]sql, len(key))
	for i, c := range key {
		lists[i] = columnOf(keys, "", value.Text, func(parts []value.Value) value.Value { return parts[i] })
		text := raw("v.column" + strconv.Itoa(i+1))
		exprs[i] = compose(`%s::%s`, text, raw(comparedAs(c)))
		if c.Form == value.EnumForm {
			exprs[i] = d.probe(text, c)
		}
	}
	return compose(`(%s) IN (SELECT %s FROM %s)`, join(", ", columns), join(", ", exprs), d.rows(lists, len(keys)))
}

func (d postgresDialect) written(v value.Value, c *value.Column, kind value.Kind) value.Value {
	switch {
	case v.IsNull():
		return v
	case c.Form == value.ArrayForm:
		return d.array(listed(v.List()), len(v.List())).args[0]
	default:
		return value.NewText(encode(v, kind).String())
	}
}

// A cast to the column's own type would cut a value that is too long. This one
// leaves it to the assignment, which refuses.
func (postgresDialect) assigned(bound sql, c *value.Column) sql {
	return compose(`%s::%s`, bound, raw(c.Native))
}
