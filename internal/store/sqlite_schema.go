package store

import (
	"fmt"
	"slices"
	"strings"

	"github.com/morrow-engine/morrow/internal/lang/value"
)

// Other programs run these triggers and checks with their own SQLite, so they
// call no Go function and nothing recent.

const (
	// sqliteInstantFormat is sqliteInstant for strftime.
	sqliteInstantFormat = `'%Y-%m-%dT%H:%M:%f000Z'`
	sqliteNow           = `strftime(` + sqliteInstantFormat + `, 'now')`
)

func (sqliteDialect) migrationWords() migrationWords {
	return migrationWords{SQLite: true, Text: "text", Instant: "text", JSON: "text", Serial: "integer", Clustered: "WITHOUT ROWID"}
}

func (sqliteDialect) isSetUp() sql {
	return raw(`SELECT EXISTS (SELECT 1 FROM sqlite_schema WHERE name = 'morrow_migrations')`)
}

func (sqliteDialect) setUp() []sql { return nil }

func (sqliteDialect) setUpApplication() []sql { return nil }

func (sqliteDialect) refersAhead() bool { return true }

func (d sqliteDialect) createTable(env, object string, more sql) []sql {
	return []sql{compose(`CREATE TABLE %s (
		id text PRIMARY KEY DEFAULT (lower(hex(randomblob(16)))) CHECK (id <> ''),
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
		value.JSON:     `text CHECK ($ IS NULL OR json_valid($))`,
		value.List:     `text CHECK (json_type($) = 'array')`,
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

func sqliteTrigger(env, object, name string) sql {
	return quote("morrow " + name + " " + sqliteTable(env, object))
}

func (sqliteDialect) dropCapture(env, object string) (statements []sql) {
	for _, name := range []string{"tidy insert", "tidy update", "insert", "update", "rekey", "delete", "protect"} {
		statements = append(statements, compose(`DROP TRIGGER IF EXISTS %s`, sqliteTrigger(env, object, name)))
	}
	return statements
}

func (d sqliteDialect) capture(env string, o *value.Object, w Watch) []sql {
	// The row with the id 1 is Morrow's. Any other marks a table that is being tidied.
	const foreign = `NOT EXISTS (SELECT 1 FROM morrow_origin WHERE id = 1)`
	tidying := d.literal(value.NewText("tidying " + source(env, o.Name))).text
	logged := `NOT EXISTS (SELECT 1 FROM morrow_origin WHERE origin IN ('` + unlogged + `', ` + tidying + `))`
	table := d.table(env, o.Name).text
	statements := d.dropCapture(env, o.Name)
	trigger := func(name, event, when, body string) {
		statements = append(statements, raw(fmt.Sprintf("CREATE TRIGGER %s AFTER %s ON %s WHEN %s BEGIN %s END",
			sqliteTrigger(env, o.Name, name).text, event, table, when, body)))
	}

	// What another program writes is tidied: instants get the one spelling that
	// sorts, and updated_at moves. The log sees the tidied values, whichever
	// trigger runs first.
	inserted := sqliteRowColumns("NEW", o)
	var instants []*value.Field
	for i, f := range o.Fields {
		if f.Type.Kind == value.Datetime {
			instants = append(instants, f)
			inserted[i] = fmt.Sprintf(`CASE WHEN %[1]s GLOB '????-??-??T??:??:??.??????Z' THEN %[1]s ELSE %s END`,
				inserted[i], "strftime("+sqliteInstantFormat+", "+inserted[i]+")")
		}
	}
	touchedIf := func(when string) []string {
		exprs := slices.Clone(inserted)
		i := o.Field(value.UpdatedAtField).Index
		exprs[i] = fmt.Sprintf(`CASE WHEN NEW.updated_at = OLD.updated_at AND %s THEN %s ELSE %s END`, when, sqliteNow, exprs[i])
		return exprs
	}
	updated := touchedIf(foreign)
	tidy := func(exprs []string) string {
		return fmt.Sprintf(`INSERT INTO morrow_origin (id, origin) SELECT coalesce(max(id), 1) + 1, %s FROM morrow_origin;
			UPDATE %s SET %s WHERE id = NEW.id;
			DELETE FROM morrow_origin WHERE origin = %[1]s;`,
			tidying, table, forFields(instants, ", ", func(f *value.Field) string { return quote(f.Name).text + " = " + exprs[f.Index] }))
	}
	untidy := func(exprs []string) string {
		// After an AND, SQLite would test the instants first, even for Morrow's own writes.
		return "CASE WHEN " + foreign + " AND " + logged + " THEN " + forFields(instants, " OR ", func(f *value.Field) string {
			return "NEW." + quote(f.Name).text + " IS NOT " + exprs[f.Index]
		}) + " END"
	}
	differs := func(fields []*value.Field) string {
		return "(" + forFields(fields, " OR ", func(f *value.Field) string {
			return fmt.Sprintf("NEW.%[1]s IS NOT OLD.%[1]s", quote(f.Name).text)
		}) + ")"
	}
	trigger("tidy insert", "INSERT", untidy(inserted), tidy(inserted))
	trigger("tidy update", "UPDATE", untidy(updated)+" AND "+differs(o.Fields), tidy(touchedIf("1")))

	if o.Protect {
		trigger("protect", "DELETE", waitedOn(d, env, o, "OLD.id"), "SELECT RAISE(ABORT, "+d.literal(protection(o)).text+");")
	}

	before := sqliteImage(o, sqliteRowColumns("OLD", o))
	log := func(row, oldRow, newRow string) string {
		return fmt.Sprintf(`INSERT INTO morrow_changes (source, record, old_row, new_row, origin, at) VALUES (%s, %s.id, %s, %s,
			(SELECT origin FROM morrow_origin WHERE id = 1), coalesce((SELECT at FROM morrow_origin WHERE id = 1), %s));`,
			d.literal(value.NewText(source(env, o.Name))).text, row, oldRow, newRow, sqliteNow)
	}
	if w.Creates {
		trigger("insert", "INSERT", logged, log("NEW", "NULL", sqliteImage(o, inserted)))
	}
	if w.Deletes {
		trigger("delete", "DELETE", logged, log("OLD", before, "NULL"))
	}
	if w.Creates || w.Deletes {
		trigger("rekey", "UPDATE OF id", "NEW.id <> OLD.id AND "+logged, log("OLD", before, "NULL")+log("NEW", "NULL", sqliteImage(o, updated)))
	}
	if fields := w.columns(o); len(fields) > 0 {
		names := forFields(fields, ", ", func(f *value.Field) string { return quote(f.Name).text })
		trigger("update", "UPDATE OF "+names, "NEW.id = OLD.id AND "+differs(fields)+" AND "+logged, log("NEW", before, sqliteImage(o, updated)))
	}
	return statements
}

func sqliteRowColumns(row string, o *value.Object) []string {
	exprs := make([]string, len(o.Fields))
	for i, f := range o.Fields {
		exprs[i] = row + "." + quote(f.Name).text
	}
	return exprs
}

// sqliteImage joins JSON by hand, because json_object takes too few arguments in older releases.
func sqliteImage(o *value.Object, exprs []string) string {
	return "'{' || " + forFields(o.Fields, " || ',' || ", func(f *value.Field) string {
		if f.Type.Kind == value.JSON || f.Type.Kind == value.List {
			return fmt.Sprintf(`'"%s":' || coalesce(%s, 'null')`, f.Name, exprs[f.Index])
		}
		return fmt.Sprintf(`'"%s":' || json_quote(%s)`, f.Name, exprs[f.Index])
	}) + " || '}'"
}

func forFields(fields []*value.Field, separator string, spell func(*value.Field) string) string {
	parts := make([]string, len(fields))
	for i, f := range fields {
		parts[i] = spell(f)
	}
	return strings.Join(parts, separator)
}
