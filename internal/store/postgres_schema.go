package store

import (
	"fmt"
	"strings"

	"github.com/morrow-engine/morrow/internal/lang/value"
)

func (postgresDialect) migrationWords() migrationWords {
	return migrationWords{
		Text: `text COLLATE "C"`, Instant: "timestamptz", JSON: "jsonb", Serial: "bigint GENERATED ALWAYS AS IDENTITY",
		// Truncating takes a lock that would block the application's writes.
		Queue: "WITH (autovacuum_vacuum_scale_factor = 0.02, vacuum_truncate = false)",
	}
}

func (d postgresDialect) setUpApplication() []sql {
	return []sql{d.ensureSchema(quote(d.schema + applicationSuffix))}
}

// ensureSchema does not use IF NOT EXISTS, which needs the right to create
// schemas even where an administrator has made this one already.
func (d postgresDialect) ensureSchema(name sql) sql {
	return compose(`DO $$ BEGIN IF to_regnamespace(%s) IS NULL THEN CREATE SCHEMA %s; END IF; END $$`,
		d.literal(value.NewText(name.text)), name)
}

func (postgresDialect) refersAhead() bool { return false }

// The triggers are made once, since making or dropping one blocks the table.
// Deploys replace only the function that they call.
func (d postgresDialect) createTable(env, object string, more sql) []sql {
	table, function := d.table(env, object), d.captureFunction(env, object)
	touch := d.touchFunction(env)
	statements := []sql{
		d.ensureSchema(d.recordSchema(env)),
		compose(`CREATE TABLE %s (
			id text COLLATE "C" CONSTRAINT %s PRIMARY KEY DEFAULT gen_random_uuid()::text CHECK (id <> ''),
			created_at timestamptz NOT NULL DEFAULT statement_timestamp(),
			updated_at timestamptz NOT NULL DEFAULT statement_timestamp()%s
		) WITH (fillfactor = 85)`, table, quote(object+" key"), more),
		compose(`CREATE OR REPLACE FUNCTION %s() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
			IF NEW IS DISTINCT FROM OLD THEN NEW.updated_at := statement_timestamp(); END IF;
			RETURN NEW;
		END $$`, touch),
		compose(`CREATE TRIGGER "morrow touch" BEFORE UPDATE ON %s FOR EACH ROW
			WHEN (NEW.updated_at = OLD.updated_at AND coalesce(current_setting('morrow.origin', true), '') = '')
			EXECUTE FUNCTION %s()`, table, touch),
		d.replaceCapture(env, object, ""),
	}
	for _, t := range [][2]string{{"insert", "NEW TABLE AS news"}, {"update", "OLD TABLE AS olds NEW TABLE AS news"}, {"delete", "OLD TABLE AS olds"}} {
		statements = append(statements, compose(`CREATE TRIGGER %s AFTER `+t[0]+` ON %s REFERENCING `+t[1]+` FOR EACH STATEMENT EXECUTE FUNCTION %s()`,
			quote("morrow "+t[0]), table, function))
	}
	return statements
}

func (postgresDialect) columnType(name sql, kind value.Kind) sql {
	rest := map[value.Kind]string{
		value.Text:     `COLLATE "C"`,
		value.Ref:      `COLLATE "C"`,
		value.Decimal:  `CHECK (abs($) < 1e100)`,
		value.Date:     `CHECK ($ BETWEEN '0001-01-01' AND '9999-12-31')`,
		value.Datetime: `CHECK ($ BETWEEN '0001-01-01 00:00Z' AND '9999-12-31 23:59:59.999999Z')`,
		value.List:     `CHECK (jsonb_typeof($) = 'array')`,
	}[kind]
	return raw(postgresType(kind) + " " + strings.ReplaceAll(rest, "$", name.text))
}

func (postgresDialect) references(table sql) sql {
	return compose(`REFERENCES %s (id) ON DELETE SET NULL ON UPDATE CASCADE DEFERRABLE`, table)
}

func (postgresDialect) literal(v value.Value) sql {
	if v.IsNull() {
		return raw("NULL")
	}
	return raw("E'" + strings.NewReplacer(`'`, `''`, `\`, `\\`).Replace(v.String()) + "'")
}

func (postgresDialect) canonical(name sql, _ value.Kind) sql { return name }

func (d postgresDialect) dropIndex(env string, name sql) sql {
	return compose(`DROP INDEX %s.%s`, d.recordSchema(env), name)
}

func (postgresDialect) setDefault(table, name, literal sql) sql {
	return compose(`ALTER TABLE %s ALTER COLUMN %s SET DEFAULT %s`, table, name, literal)
}

func (postgresDialect) lockWriters(table sql) sql {
	return compose(`LOCK TABLE %s IN SHARE MODE`, table)
}

func (postgresDialect) dropCapture(string, string) []sql { return nil }

func (d postgresDialect) touchFunction(env string) sql {
	return compose(`%s."morrow touch"`, d.recordSchema(env))
}

func (d postgresDialect) captureFunction(env, object string) sql {
	return compose(`%s.%s`, d.recordSchema(env), quote("morrow log "+object))
}

// The function runs as its owner, so a writer needs no right to the log.
func (d postgresDialect) replaceCapture(env, object, body string) sql {
	return compose(`CREATE OR REPLACE FUNCTION %s() RETURNS trigger LANGUAGE plpgsql SECURITY DEFINER
		SET search_path = pg_catalog, pg_temp SET TimeZone = 'UTC' AS $$ BEGIN
		IF current_setting('morrow.origin', true) = '`+unlogged+`' OR current_setting('morrow.skip', true) IN ('on', 'true') THEN
			RETURN NULL;
		END IF;
		%s
		RETURN NULL;
	END $$`, d.captureFunction(env, object), raw(body))
}

func (d postgresDialect) capture(env string, o *value.Object, w Watch) []sql {
	var body strings.Builder
	log := func(op, record, oldRow, newRow, from string) {
		fmt.Fprintf(&body, `IF TG_OP = '%s' THEN
			INSERT INTO %schanges (source, record, old_row, new_row, origin, at)
			SELECT %s, %s, %s, %s, nullif(current_setting('morrow.origin', true), ''),
				coalesce(nullif(current_setting('morrow.at', true), '')::timestamptz, statement_timestamp())
			FROM %s;
		END IF;
		`, op, d.prefix(), d.literal(value.NewText(source(env, o.Name))).text, record, oldRow, newRow, from)
	}
	if o.Protect {
		fmt.Fprintf(&body, `IF TG_OP = 'DELETE' THEN
			IF EXISTS (SELECT 1 FROM olds AS o WHERE %s) THEN RAISE EXCEPTION USING MESSAGE = %s, ERRCODE = 'restrict_violation'; END IF;
		END IF;
		`, waitedOn(d, env, o, "o.id"), d.literal(protection(o)).text)
	}
	const before, after = `row_to_json("old row")::text`, `row_to_json("new row")::text`
	if w.Creates {
		log("INSERT", "id", "NULL", after, `news AS "new row"`)
	}
	if w.Deletes {
		log("DELETE", "id", before, "NULL", `olds AS "old row"`)
	}
	if fields := w.columns(o); w.Creates || w.Deletes || len(fields) > 0 {
		// A full join makes a changed key a delete and a create. It also cannot be
		// planned as a nested loop, whatever sizes the plan was cached for.
		differs := forFields(append(fields, o.ID()), " OR ", func(f *value.Field) string {
			return fmt.Sprintf(`"old row".%[1]s IS DISTINCT FROM "new row".%[1]s`, quote(f.Name).text)
		})
		log("UPDATE", `coalesce("new row".id, "old row".id)`, before, after,
			`olds AS "old row" FULL JOIN news AS "new row" ON "old row".id = "new row".id WHERE `+differs)
	}
	return []sql{d.replaceCapture(env, o.Name, body.String())}
}
