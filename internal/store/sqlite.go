package store

import (
	"fmt"
	"strings"
	"time"

	"modernc.org/sqlite"

	"github.com/morrow-engine/morrow/internal/lang/value"
	"github.com/morrow-engine/morrow/internal/platform/clock"
)

// SQLite has no exact decimals, so they are kept as text and compared by this
// collation. Only queries name it: other programs can still use the tables.
const decimalCollation = "morrow_decimal"

func init() {
	decimal := value.TypeOf(value.Decimal)
	sqlite.MustRegisterCollationUtf8(decimalCollation, func(a, b string) int {
		return value.Compare(value.ReadStored(a, decimal), value.ReadStored(b, decimal))
	})
}

type sqliteDialect struct{}

func (sqliteDialect) prefix() string { return "morrow_" }

func (sqliteDialect) table(env, object string) sql { return quote(sqliteTable(env, object)) }

func sqliteTable(env, object string) string {
	if env == Production {
		return object
	}
	return env + "__" + object
}

func (sqliteDialect) param(v value.Value, _ value.Kind) sql {
	return sql{placeholder, []value.Value{v}}
}

func (sqliteDialect) rows(columns []column, n int) sql {
	args := make([]value.Value, 0, n*len(columns))
	for row := range n {
		for _, c := range columns {
			args = append(args, c.at(row))
		}
	}
	return sql{"(VALUES " + repeat("("+repeat(placeholder, len(columns))+")", n) + ") AS v", args}
}

func repeat(item string, n int) string { return strings.TrimSuffix(strings.Repeat(item+",", n), ",") }

// A statement binds at most 32,766 values.
func (sqliteDialect) maxRows(width int) int { return min(sqliteList, 30000/width) }

// sqliteList is the longest list that is bound item by item, which is the
// faster way. A longer one goes as JSON.
const sqliteList = 250

func (d sqliteDialect) in(left sql, kind value.Kind, values []value.Value) sql {
	if len(values) <= sqliteList {
		return compose(`%s IN (%s)`, left, sql{repeat(placeholder, len(values)), values})
	}
	items := make([]value.Value, len(values))
	for i, v := range values {
		if text, ok := sqliteValue(v).(string); ok {
			v = value.NewText(text)
		}
		items[i] = v
	}
	return compose(`%s IN (SELECT value FROM json_each(%s))`, left, d.param(encode(value.NewList(items), value.List), kind))
}

func (sqliteDialect) narrow(sql, column, int) sql { return raw("true") }

func (sqliteDialect) output(column sql, _ value.Kind) sql { return column }

func (sqliteDialect) ordered(operand sql, kind value.Kind) sql {
	if kind == value.Decimal {
		return compose(`%s COLLATE `+decimalCollation, operand)
	}
	return operand
}

func (sqliteDialect) contains(text, part sql) sql { return compose(`instr(%s, %s) > 0`, text, part) }

func (sqliteDialect) items(list sql) sql { return compose(`json_each(%s)`, list) }

func (sqliteDialect) has(list, item sql) sql {
	return compose(`EXISTS (SELECT 1 FROM json_each(%s) AS item WHERE item.value = %s)`, list, item)
}

// SQLite's clock is the machine's, but reads only to the millisecond.
func (d sqliteDialect) now() sql {
	return d.param(value.NewDatetime(clock.System{}.Now()), value.Datetime)
}

func (sqliteDialect) forUpdate(Locking) sql         { return sql{} }
func (sqliteDialect) lock(string, bool) sql         { return sql{} }
func (sqliteDialect) tryLock(string) sql            { return raw(`SELECT true`) }
func (sqliteDialect) lockTimeout(time.Duration) sql { return sql{} }
func (sqliteDialect) usePlanner(planner) sql        { return sql{} }
func (sqliteDialect) deferRefs() sql                { return raw(`PRAGMA defer_foreign_keys = ON`) }

func (sqliteDialect) originSQL(origin string, at time.Time) sql {
	return sql{
		`REPLACE INTO morrow_origin (id, origin, at, write_id) VALUES (1, ` + repeat(placeholder, 2) + `, ` + sqliteWriteID + `)`,
		[]value.Value{value.NewText(origin), value.NewDatetime(at)},
	}
}

func (d sqliteDialect) takeSeqs(n int) sql {
	count := d.param(value.NewInteger(int64(n)), value.Integer)
	return compose(`UPDATE morrow_seq SET last = last + %s RETURNING last, %s`, count, count)
}

func (sqliteDialect) takeSerial(now sql) sql {
	return compose(`UPDATE sqlite_sequence SET seq = seq + 1 WHERE name = 'morrow_changes' RETURNING seq, %s`, now)
}

func (sqliteDialect) logsDeletionFirst() bool { return false }

func (d sqliteDialect) earliestDue(name, queue, column string) sql {
	return raw(fmt.Sprintf(`%[1]s_steps (%[3]s) AS (
			SELECT min(%[3]s) FROM %[2]s WHERE due IS NOT NULL
			UNION ALL SELECT (SELECT min(%[3]s) FROM %[2]s WHERE %[3]s > s.%[3]s AND due IS NOT NULL) FROM %[1]s_steps AS s WHERE s.%[3]s IS NOT NULL),
		%[1]s AS (
			SELECT %[3]s, (SELECT due FROM %[2]s WHERE %[3]s = s.%[3]s AND due IS NOT NULL ORDER BY due LIMIT 1) AS due FROM %[1]s_steps AS s)`,
		name, d.prefix()+queue, column))
}

func (sqliteDialect) prefersEqualityIndex() bool { return true }

func (sqliteDialect) driverArgs(q sql) (string, []any) {
	args := make([]any, len(q.args))
	for i, v := range q.args {
		args[i] = sqliteValue(v)
	}
	return strings.ReplaceAll(q.text, placeholder, "?"), args
}

// This takes the write lock. A transaction that reads before it writes is refused at once if another has written since.
func (sqliteDialect) joinExternal() sql { return raw(`DELETE FROM morrow_origin WHERE false`) }
