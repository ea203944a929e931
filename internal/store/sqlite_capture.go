package store

import (
	"fmt"
	"slices"
	"strings"

	"github.com/morrow-engine/morrow/internal/lang/value"
)

// An object's table has triggers that log its changes, and others that tidy what another
// program writes: instants get the one spelling that sorts, and updated_at moves. The log
// has the tidied values, whichever trigger runs first.

// foreignWrite holds for another program's writes. In morrow_origin, the row
// with the id 1 is Morrow's, and any other marks a table that is being tidied.
const foreignWrite = `NOT EXISTS (SELECT 1 FROM morrow_origin WHERE id = 1)`

func sqliteTrigger(env, object, name string) sql {
	return quote("morrow " + name + " " + sqliteTable(env, object))
}

func (sqliteDialect) dropCapture(env, object string) (statements []sql) {
	for _, name := range []string{"tidy insert", "tidy update", "insert", "update", "rekey", "delete", "protect", "check insert", "check update"} {
		statements = append(statements, compose(`DROP TRIGGER IF EXISTS %s`, sqliteTrigger(env, object, name)))
	}
	return statements
}

func (d sqliteDialect) capture(env string, o *value.Object, w Watch) []sql {
	t := sqliteTriggers{dialect: d, env: env, object: o}
	statements := append(d.dropCapture(env, o.Name), t.tidying()...)
	statements = append(statements, t.checkingJSON()...)
	if o.Protect {
		refuse := "SELECT RAISE(ABORT, " + d.literal(protection(o)).text + ");"
		statements = append(statements, t.create("protect", "DELETE", waitedOn(d, env, o, "OLD.id"), refuse))
	}
	return append(statements, t.logging(w)...)
}

// sqliteTriggers writes the triggers of one object's table.
type sqliteTriggers struct {
	dialect sqliteDialect
	env     string
	object  *value.Object
}

func (t sqliteTriggers) create(name, event, when, body string) sql {
	return raw(fmt.Sprintf("CREATE TRIGGER %s AFTER %s ON %s WHEN %s BEGIN %s END",
		sqliteTrigger(t.env, t.object.Name, name).text, event, t.table(), when, body))
}

func (t sqliteTriggers) table() string { return t.dialect.table(t.env, t.object.Name).text }

// tidyingOrigin is the origin of the write that tidies a row.
func (t sqliteTriggers) tidyingOrigin() string {
	return t.dialect.literal(value.NewText("tidying " + source(t.env, t.object.Name))).text
}

// isLogged holds unless a write is unlogged, or is itself tidying.
func (t sqliteTriggers) isLogged() string {
	return `NOT EXISTS (SELECT 1 FROM morrow_origin WHERE origin IN ('` + unlogged + `', ` + t.tidyingOrigin() + `))`
}

// tidyRow returns an expression for each field of NEW, with its instants tidied.
func (t sqliteTriggers) tidyRow() []string {
	exprs := sqliteRowColumns("NEW", t.object)
	for i, f := range t.object.Fields {
		if f.Type.Kind == value.Datetime {
			exprs[i] = fmt.Sprintf(`CASE WHEN %[1]s GLOB '????-??-??T??:??:??.??????Z' THEN %[1]s ELSE strftime(%s, %[1]s) END`, exprs[i], sqliteInstantFormat)
		}
	}
	return exprs
}

// touchedRow is tidyRow for an update. If that left updated_at alone and a test holds, updated_at is now.
func (t sqliteTriggers) touchedRow(when string) []string {
	exprs := t.tidyRow()
	i := t.object.Field(value.UpdatedAtField).Index
	exprs[i] = fmt.Sprintf(`CASE WHEN NEW.updated_at = OLD.updated_at AND %s THEN %s ELSE %s END`, when, sqliteNow, exprs[i])
	return exprs
}

// tidying returns the triggers that tidy a row.
func (t sqliteTriggers) tidying() []sql {
	var instants []*value.Field
	for _, f := range t.object.Fields {
		if f.Type.Kind == value.Datetime {
			instants = append(instants, f)
		}
	}
	isUntidy := func(exprs []string) string {
		differs := forFields(instants, " OR ", func(f *value.Field) string { return "NEW." + quote(f.Name).text + " IS NOT " + exprs[f.Index] })
		// After an AND, SQLite would test the instants first, even for Morrow's own writes.
		return "CASE WHEN " + foreignWrite + " AND " + t.isLogged() + " THEN " + differs + " END"
	}
	tidy := func(exprs []string) string {
		assignments := forFields(instants, ", ", func(f *value.Field) string { return quote(f.Name).text + " = " + exprs[f.Index] })
		return fmt.Sprintf(`INSERT INTO morrow_origin (id, origin) SELECT coalesce(max(id), 1) + 1, %s FROM morrow_origin;
			UPDATE %s SET %s WHERE id = NEW.id;
			DELETE FROM morrow_origin WHERE origin = %[1]s;`, t.tidyingOrigin(), t.table(), assignments)
	}
	return []sql{
		t.create("tidy insert", "INSERT", isUntidy(t.tidyRow()), tidy(t.tidyRow())),
		t.create("tidy update", "UPDATE", isUntidy(t.touchedRow(foreignWrite))+" AND "+anyChanged(t.object.Fields), tidy(t.touchedRow("1"))),
	}
}

// checkingJSON returns the triggers that refuse what is no JSON, or no list. With such a CHECK
// in it, some releases of SQLite cannot read the file at all when trusted_schema is off.
func (t sqliteTriggers) checkingJSON() []sql {
	fields := slices.DeleteFunc(slices.Clone(t.object.Fields), func(f *value.Field) bool { return !holdsJSON(f) })
	if len(fields) == 0 {
		return nil
	}
	refusals := forFields(fields, " ", func(f *value.Field) string {
		column := "NEW." + quote(f.Name).text
		valid := "json_valid(" + column + ")"
		if f.Type.Kind == value.List {
			valid = "CASE WHEN " + valid + " THEN json_type(" + column + ") = 'array' ELSE 0 END"
		}
		return fmt.Sprintf("SELECT RAISE(ABORT, 'CHECK constraint failed: %s must be %s') WHERE %s IS NOT NULL AND NOT %s;", f.Name, f.Type.Kind, column, valid)
	})
	names := forFields(fields, ", ", func(f *value.Field) string { return quote(f.Name).text })
	return []sql{
		t.create("check insert", "INSERT", foreignWrite, refusals),
		t.create("check update", "UPDATE OF "+names, foreignWrite, refusals),
	}
}

// logging returns the triggers that log the watched changes. A change of id is a delete and an insert.
func (t sqliteTriggers) logging(w Watch) (statements []sql) {
	o := t.object
	before := sqliteImage(o, sqliteRowColumns("OLD", o))
	inserted := sqliteImage(o, t.tidyRow())
	updated := sqliteImage(o, t.touchedRow(foreignWrite))
	if w.Creates {
		statements = append(statements, t.create("insert", "INSERT", t.isLogged(), t.log("NEW", "NULL", inserted)))
	}
	if w.Deletes {
		statements = append(statements, t.create("delete", "DELETE", t.isLogged(), t.log("OLD", before, "NULL")))
	}
	if w.Creates || w.Deletes {
		body := t.log("OLD", before, "NULL") + t.log("NEW", "NULL", updated)
		statements = append(statements, t.create("rekey", "UPDATE OF id", "NEW.id <> OLD.id AND "+t.isLogged(), body))
	}
	if fields := w.columns(o); len(fields) > 0 {
		names := forFields(fields, ", ", func(f *value.Field) string { return quote(f.Name).text })
		when := "NEW.id = OLD.id AND " + anyChanged(fields) + " AND " + t.isLogged()
		statements = append(statements, t.create("update", "UPDATE OF "+names, when, t.log("NEW", before, updated)))
	}
	return statements
}

// log returns the statement that logs a change to the row OLD or NEW.
func (t sqliteTriggers) log(row, oldImage, newImage string) string {
	return fmt.Sprintf(`INSERT INTO morrow_changes (source, record, old_row, new_row, origin, at, write_id) VALUES (%s, %s.id, %s, %s,
			(SELECT origin FROM morrow_origin WHERE id = 1), coalesce((SELECT at FROM morrow_origin WHERE id = 1), %s), `+sqliteWriteID+`);`,
		t.dialect.literal(value.NewText(source(t.env, t.object.Name))).text, row, oldImage, newImage, sqliteNow)
}

// anyChanged tests whether an update has changed any of the fields.
func anyChanged(fields []*value.Field) string {
	return "(" + forFields(fields, " OR ", func(f *value.Field) string {
		return fmt.Sprintf("NEW.%[1]s IS NOT OLD.%[1]s", quote(f.Name).text)
	}) + ")"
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
