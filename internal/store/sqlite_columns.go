package store

import (
	"strconv"

	"github.com/morrow-engine/morrow/internal/lang/value"
)

// Any column can hold any value, so each is checked as it is read. Triggers hold
// these expressions too, so none may fail, or call anything recent.
func (sqliteDialect) read(column sql, _ *value.Column, kind value.Kind) sql {
	format, ok := map[value.Kind]string{
		value.Integer:  `CASE WHEN typeof(%s) <> 'blob' AND CAST(%s AS integer) = %s THEN CAST(%s AS integer) END`,
		value.Decimal:  `CASE WHEN CAST(%s AS numeric) = %s AND abs(CAST(%s AS real)) < 1e100 THEN CAST(%s AS text) END`,
		value.Boolean:  `CASE WHEN lower(%s) IN ('1', 't', 'true') THEN 1 WHEN lower(%s) IN ('0', 'f', 'false') THEN 0 END`,
		value.Date:     `CASE typeof(%s) WHEN 'integer' THEN date(%s, 'unixepoch') ELSE date(%s) END`,
		value.Datetime: `CASE typeof(%s) WHEN 'integer' THEN strftime(` + sqliteInstantFormat + `, %s, 'unixepoch') ELSE strftime(` + sqliteInstantFormat + `, %s) END`,
		value.JSON:     `CASE WHEN json_valid(CAST(%s AS text)) THEN nullif(CAST(%s AS text), 'null') END`,
		value.List:     `CASE WHEN json_valid(CAST(%s AS text)) AND ltrim(%s) LIKE '[%' THEN CAST(%s AS text) END`,
	}[kind]
	if !ok {
		format = `CASE typeof(%s) WHEN 'blob' THEN lower(hex(%s)) ELSE CAST(%s AS text) END`
	}
	return fill("("+format+")", column)
}

func (sqliteDialect) keyPart(column sql, _ *value.Column) sql {
	return compose(`CAST(%s AS text)`, column)
}

func (sqliteDialect) bytewise(text sql) sql { return compose(`(%s COLLATE BINARY)`, text) }

func (sqliteDialect) searchable(column sql, _ *value.Column) sql { return column }

func (d sqliteDialect) nativeParam(v value.Value, _ *value.Column) sql { return d.param(v, v.Kind()) }

func (d sqliteDialect) nativeIn(column sql, c *value.Column, values []value.Value) sql {
	return d.in(column, c.Form.Kind(), values)
}

// The column's affinity converts what it is compared with.
func (sqliteDialect) probe(text sql, _ *value.Column) sql { return text }

func (d sqliteDialect) keysIn(columns []sql, key []*value.Column, keys [][]value.Value) sql {
	lists, exprs := make([]value.Value, len(keys)), make([]sql, len(key))
	for i, parts := range keys {
		lists[i] = value.NewList(parts)
	}
	for i := range exprs {
		exprs[i] = raw("value ->> " + strconv.Itoa(i))
	}
	return compose(`(%s) IN (SELECT %s FROM json_each(%s))`,
		join(", ", columns), join(", ", exprs), d.param(encode(value.NewList(lists), value.List), value.List))
}

// An instant is written as SQLite itself and most libraries write one, so that it sorts among theirs.
func (sqliteDialect) written(v value.Value, c *value.Column, kind value.Kind) value.Value {
	switch seconds := c.Form == value.IntegerForm; {
	case v.Kind() == value.Datetime && seconds:
		return value.NewInteger(v.Datetime().Unix())
	case v.Kind() == value.Date && seconds:
		return value.NewInteger(v.Date().UTC().Unix())
	case v.Kind() == value.Datetime:
		return value.NewText(v.Datetime().Format("2006-01-02 15:04:05.999999"))
	default:
		return encode(v, kind)
	}
}

func (sqliteDialect) assigned(bound sql, _ *value.Column) sql { return bound }
