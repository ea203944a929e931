package store

import (
	"fmt"
	"strings"

	"github.com/morrow-engine/morrow/internal/lang/value"
)

// Other programs run these triggers and checks with their own SQLite, so they
// call no Go function and nothing recent.

const (
	// sqliteInstantFormat is sqliteInstant for strftime.
	sqliteInstantFormat = `'%Y-%m-%dT%H:%M:%f000Z'`
	// sqliteIDColumn begins each table of records.
	sqliteIDColumn = `id text PRIMARY KEY DEFAULT (lower(hex(randomblob(16)))) CHECK (id <> '')`
	sqliteNow      = `strftime(` + sqliteInstantFormat + `, 'now')`
)

func (sqliteDialect) migrationWords() migrationWords {
	return migrationWords{SQLite: true, Text: "text", Instant: "text", JSON: "text", Serial: "integer", Clustered: "WITHOUT ROWID"}
}

func (sqliteDialect) isSetUp() sql {
	return raw(`SELECT EXISTS (SELECT 1 FROM sqlite_schema WHERE name = 'morrow_migrations')`)
}

func (sqliteDialect) setUp(*Tx) error { return nil }

func (sqliteDialect) setUpApplication() []sql { return nil }

func (sqliteDialect) refersAhead() bool { return true }

func (d sqliteDialect) createTable(env, object string, more sql) []sql {
	return []sql{compose(`CREATE TABLE %s (
		`+sqliteIDColumn+`,
		created_at text NOT NULL DEFAULT (%s),
		updated_at text NOT NULL DEFAULT (%s)%s
	) WITHOUT ROWID`, d.table(env, object), raw(sqliteNow), raw(sqliteNow), more)}
}

func (sqliteDialect) columnType(name sql, kind value.Kind) sql {
	declaration, ok := map[value.Kind]string{
		value.Integer:  `integer CHECK (typeof($) IN ('integer', 'null'))`,
		value.Boolean:  `integer CHECK ($ IN (0, 1))`,
		value.Decimal:  `text CHECK ($ = CAST($ AS numeric) AND abs(CAST($ AS real)) < 1e101)`,
		value.Date:     `text CHECK ($ IS date($, '+0 days') AND $ > '0001-')`,
		value.Datetime: `text CHECK ($ IS NULL OR substr($, 1, 10) IS date(substr($, 1, 10), '+0 days') AND $ > '0001-' AND julianday($) IS NOT NULL)`,
	}[kind]
	if !ok {
		return raw("text")
	}
	return raw(strings.ReplaceAll(declaration, "$", name.text))
}

func (sqliteDialect) references(table sql) sql {
	return compose(`REFERENCES %s (id) ON DELETE SET NULL ON UPDATE CASCADE`, table)
}

func (sqliteDialect) literal(v value.Value) sql {
	switch stored := sqliteValue(v).(type) {
	case nil:
		return raw("NULL")
	case string:
		return raw("'" + strings.ReplaceAll(stored, "'", "''") + "'")
	default:
		return raw(fmt.Sprint(stored))
	}
}

func (sqliteDialect) canonical(name sql, kind value.Kind) sql {
	if kind == value.Decimal {
		return compose(`CASE WHEN instr(%s, '.') THEN rtrim(rtrim(%s, '0'), '.') ELSE %s END`, name, name, name)
	}
	return name
}

func (sqliteDialect) dropIndex(_ string, name sql) sql { return compose(`DROP INDEX %s`, name) }

func (sqliteDialect) setDefault(_, _, _ sql) sql { return sql{} }

func (sqliteDialect) lockWriters(sql) sql { return sql{} }
