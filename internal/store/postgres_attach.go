package store

import (
	"context"
	"fmt"
	"strings"
	"text/template"

	"github.com/morrow-engine/morrow/internal/lang/value"
)

// The trigger's own function only turns away the updates that no flow watches, which
// are most. It has no settings, since each would cost more than all that it does. So
// it must look nothing up on the writer's search path: no operator, type or bare name.
const attachedGate = `
BEGIN
	BEGIN
		IF pg_catalog.record_image_eq(ROW(%s), ROW(%s)) THEN RETURN NULL; END IF;
	EXCEPTION WHEN OTHERS THEN
	END;
	RETURN %s(OLD, NEW, TG_OP);
END
`

// The body of a plpgsql function depends on no column, so the application can
// drop, rename and retype any. The block that names them then fails, and each is
// tried alone, by a statement that is planned afresh. Those blocks write nothing,
// so they take no subtransaction id.
var attachedBody = template.Must(template.New("").Parse(`
#variable_conflict use_variable
DECLARE
	old_id text; new_id text; old_image text; new_image text;
BEGIN
	BEGIN
		IF operation <> 'INSERT' THEN
			old_id := {{index .Old 0}};
			old_image := json_object({{.Names}}, ARRAY[{{range $i, $expr := .Old}}{{if $i}},{{end}}
				{{$expr}}{{end}}]);
		END IF;
		IF operation <> 'DELETE' THEN
			new_id := {{index .New 0}};
			new_image := json_object({{.Names}}, ARRAY[{{range $i, $expr := .New}}{{if $i}},{{end}}
				{{$expr}}{{end}}]);
		END IF;
	EXCEPTION WHEN OTHERS THEN
		DECLARE
			names text[] := {{.Names}};
			queries text[] := ARRAY[{{range $i, $query := .Queries}}{{if $i}},{{end}}
				{{$query}}{{end}}];
			kept text[] := '{}'; olds text[] := '{}'; news text[] := '{}'; old_cell text; new_cell text;
		BEGIN
			old_id := NULL; new_id := NULL;
			FOR i IN 1 .. cardinality(names) LOOP
				BEGIN
					IF operation <> 'INSERT' THEN EXECUTE queries[i] INTO old_cell USING OLD; END IF;
					IF operation <> 'DELETE' THEN EXECUTE queries[i] INTO new_cell USING NEW; END IF;
					kept := kept || names[i]; olds := olds || old_cell; news := news || new_cell;
					IF i = 1 THEN old_id := old_cell; new_id := new_cell; END IF;
				EXCEPTION WHEN OTHERS THEN
				END;
			END LOOP;
			old_image := json_object(kept, olds); new_image := json_object(kept, news);
		END;
	END;
{{- if .WaitedOn}}
	IF operation = 'DELETE' THEN
		IF {{.WaitedOn}} THEN
			DECLARE
				moved boolean := false;
			BEGIN
				BEGIN
					moved := EXISTS (SELECT 1 FROM {{.Table}} AS t WHERE {{.SameKey}});
				EXCEPTION WHEN OTHERS THEN
				END;
				IF NOT moved THEN RAISE EXCEPTION USING MESSAGE = {{.Protection}}, ERRCODE = 'restrict_violation'; END IF;
			END;
		END IF;
	END IF;
{{- end}}
	IF current_setting('morrow.origin', true) = 'unlogged' OR current_setting('morrow.skip', true) IN ('on', 'true') THEN
		RETURN NULL;
	END IF;
	IF old_id = new_id THEN
		{{printf .Log "new_id" "old_image" "new_image"}}
	ELSE
		{{printf .Log "old_id" "old_image" "NULL"}}
		{{printf .Log "new_id" "NULL" "new_image"}}
	END IF;
	RETURN NULL;
END
`))

const attachedTriggerName = "!morrow"

// attachedParts are what attachedBody is filled in with.
type attachedParts struct {
	Names, Log                           string
	Old, New, Queries                    []string
	WaitedOn, Table, SameKey, Protection string
}

func (d postgresDialect) attachedFunction(env, object string) sql {
	return raw(d.prefix() + quote(shortName("log", source(env, object))).text)
}

// attachedLogger has no rights of its own, so only the trigger's function can log with it.
func (d postgresDialect) attachedLogger(env, object string) sql {
	return raw(d.prefix() + quote(shortName("images", source(env, object))).text)
}

// dollarQuoted is a function's body as a literal.
func dollarQuoted(body string) sql {
	tag := "$body$"
	for strings.Contains(body, tag) {
		tag = "$x" + tag[1:]
	}
	return raw(tag + body + tag)
}

// The trigger is made once, since that blocks the table, and deploys replace only
// its functions. Triggers fire in the order of their names, and this one must log
// a change before another makes the next.
func (d postgresDialect) attach(env string, o *value.Object, w Watch, state TriggerState) (statements []sql) {
	function := d.attachedFunction(env, o.Name)
	logger := d.attachedLogger(env, o.Name)
	gate := " BEGIN RETURN NULL; END "
	// Inserts are logged wherever deletes are, since a move between partitions is one of each.
	if w.Creates || w.Deletes || o.Protect {
		var before, after []sql
		for _, c := range watchedColumns(o, Watch{Creates: true, Fields: w.Fields}) {
			before = append(before, columnIn("OLD", c.Name))
			after = append(after, columnIn("NEW", c.Name))
		}
		gate = compose(attachedGate, join(", ", before), join(", ", after), logger).text
		statements = append(statements, compose(`CREATE OR REPLACE FUNCTION %s("old" anyelement, "new" anyelement, operation text) RETURNS anyelement LANGUAGE plpgsql`+"\n"+
			"SET search_path = pg_catalog, pg_temp SET DateStyle = 'ISO' SET TimeZone = 'UTC' SET extra_float_digits = 1 AS %s", logger, dollarQuoted(d.attachedBody(env, o))))
	}
	statements = append(statements, compose(`CREATE OR REPLACE FUNCTION %s() RETURNS trigger LANGUAGE plpgsql SECURITY DEFINER AS %s`, function, dollarQuoted(gate)))
	if state != TriggersMissing {
		return statements
	}
	return append(statements, compose(`CREATE TRIGGER %s AFTER INSERT OR UPDATE OR DELETE ON %s FOR EACH ROW EXECUTE FUNCTION %s()`,
		quote(shortName(attachedTriggerName, d.schema+" "+source(env, o.Name))), nativeName(o.Table), function))
}

func (d postgresDialect) attachedBody(env string, o *value.Object) string {
	literal := func(s string) string { return d.literal(value.NewText(s)).text }
	var (
		p              attachedParts
		names, sameKey []string
	)
	for _, f := range imageFields(o) {
		text := func(row string) string { return fieldExpr(d, row, f).text + "::text" }
		names = append(names, f.Name)
		p.Old = append(p.Old, text("OLD"))
		p.New = append(p.New, text("NEW"))
		p.Queries = append(p.Queries, literal("SELECT "+text("($1)")))
	}
	p.Names = "'{" + strings.Join(names, ",") + "}'::text[]"
	// A key that the log's index could not hold must not fail the write.
	p.Log = `IF octet_length(%[1]s) BETWEEN 1 AND 2000 THEN
			INSERT INTO ` + d.prefix() + `changes (source, record, old_row, new_row, origin, at, txid)
			VALUES (` + literal(source(env, o.Name)) + `, %[1]s, %[2]s, %[3]s, nullif(current_setting('morrow.origin', true), ''),
				coalesce(nullif(current_setting('morrow.at', true), '')::timestamptz, statement_timestamp()), txid_current());
		END IF;`
	if o.Protect {
		for _, c := range o.ID().Key {
			sameKey = append(sameKey, fmt.Sprintf("%s = %s", d.searchable(columnIn("t", c.Name), c).text, d.searchable(columnIn("OLD", c.Name), c).text))
		}
		p.WaitedOn = waitedOn(d, env, o, "old_id")
		p.Protection = d.literal(protection(o)).text
		p.Table = nativeName(o.Table).text
		p.SameKey = strings.Join(sameKey, " AND ")
	}
	var body strings.Builder
	_ = attachedBody.Execute(&body, p) // It has every part, and a Builder takes any write.
	return body.String()
}

// The triggers go with their function. Only the table's owner could drop them by name.
func (d postgresDialect) detach(env, object string) []sql {
	return []sql{compose(`DROP FUNCTION IF EXISTS %s(), %s CASCADE`, d.attachedFunction(env, object), d.attachedLogger(env, object))}
}

// A partition or an heir may have triggers of its own, and before PostgreSQL 15 those that
// a partition inherits count as internal. So do those of foreign keys, which write only where a column that is referred to can be updated.
func (postgresDialect) tableLogic(tx *Tx, t *value.Table) sql {
	return compose(`SELECT c.relhassubclass OR c.relispartition OR c.relhasrules OR EXISTS (
			SELECT 1 FROM pg_trigger AS g WHERE tgrelid = c.oid AND NOT starts_with(tgname, '`+attachedTriggerName+` ') AND (NOT tgisinternal OR EXISTS (
				SELECT 1 FROM pg_constraint AS f WHERE f.oid = g.tgconstraint AND f.confrelid = c.oid AND f.confupdtype IN ('c', 'n', 'd')
					AND NOT (SELECT indisprimary FROM pg_index WHERE indexrelid = f.conindid)))),
		EXISTS (SELECT 1 FROM pg_trigger WHERE tgrelid = c.oid AND tgdeferrable)
		FROM pg_class AS c WHERE c.oid = %s::regclass`, tx.text(nativeName(t).text))
}

// Undoing the check leaves the constraints deferred for the writes that follow.
// If it fails, the caller undoes the writes, and the savepoint with them.
func (c *postgresConn) checkDeferred(ctx context.Context) error {
	for _, statement := range [...]string{`SAVEPOINT deferred`, `SET CONSTRAINTS ALL IMMEDIATE`, `ROLLBACK TO deferred`, `RELEASE deferred`} {
		c.later(ctx, raw(statement))
	}
	return markRejected(c.flush(ctx))
}
