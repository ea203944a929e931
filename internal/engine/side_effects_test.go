package engine_test

import (
	"fmt"
	"iter"
	"strings"
	"testing"

	"github.com/morrow-engine/morrow/internal/engine/match"
	"github.com/morrow-engine/morrow/internal/lang/value"
	"github.com/morrow-engine/morrow/internal/ops/deploy"
	"github.com/morrow-engine/morrow/internal/ops/records"
	"github.com/morrow-engine/morrow/internal/testing/pgtest"
	"github.com/morrow-engine/morrow/internal/testing/rig"
)

// These tests are of writes that a database makes by itself, because of another.

func TestDeletingARelatedRecordFiresATriggerOnce(t *testing.T) {
	project := courses
	for name, condition := range map[string]string{
		"closed": `record.course.open != true`, "changed": `changed(record.course.open)`, "cleared": `record.course == null`,
		"both": `record.course == null and record.course.open == null`,
	} {
		project += fmt.Sprintf("---\n{kind: flow, name: %s, object: seat, trigger: {change: [updated], if: '%s'}, steps: [stop: true]}\n", name, condition)
	}
	pgtest.OnBoth(t, func(t *testing.T, url string) {
		r := rig.New(t, url, project)
		r.Exec(`INSERT INTO course (id, open) VALUES ('c', true), ('blank', NULL)`, `INSERT INTO seat (id, course) VALUES ('lone', 'blank')`,
			`INSERT INTO seat (id, course) `+series(match.Page+1)+` SELECT 's' || n, 'c' FROM series`)
		r.Drain()
		r.Exec(either(url, "PRAGMA foreign_keys = ON; ", "") + `DELETE FROM course`)
		r.Drain()
		for flow, want := range map[string]int{"closed": match.Page + 2, "changed": match.Page + 1, "cleared": match.Page + 2, "both": match.Page + 2} {
			wantRows(t, r, "morrow.runs", `row.flow == "`+flow+`"`, want)
		}
	})
}

func TestWhatAnApplicationsTriggerWritesDuringAnImportIsMatched(t *testing.T) {
	const reaction = `UPDATE accounts SET status = 'warned' WHERE id = NEW.account_id;
		UPDATE notices SET kind = 'old' WHERE id < NEW.id; UPDATE notices SET kind = 'new' WHERE id = NEW.id;`
	pgtest.OnBoth(t, func(t *testing.T, url string) {
		r := rig.Application(t, url, trialTables(url)+`; INSERT INTO accounts (id) VALUES (1); INSERT INTO notices (id) VALUES (1)`, trials+audit+
			"---\n{kind: flow, name: noticed, object: notice, trigger: {change: [created, updated]}, steps: [{create: seen, fields: {what: '${record.id} ${record.kind}'}}]}")
		r.Exec(either(url, `CREATE TRIGGER warn AFTER INSERT ON notices BEGIN `+reaction+` END`,
			`CREATE FUNCTION warn() RETURNS trigger LANGUAGE plpgsql SET search_path FROM CURRENT AS $$ BEGIN `+reaction+` RETURN NULL; END $$;
			CREATE TRIGGER warn AFTER INSERT ON notices FOR EACH ROW EXECUTE FUNCTION warn()`))
		_, err := r.Records("notice", "").Import(t.Context(), func(*value.Object) iter.Seq2[records.Input, error] {
			return func(yield func(records.Input, error) bool) { yield(r.Inputs(`{"id": "2", "account_id": "1"}`)[0], nil) }
		}, false)
		r.Must(err)
		r.Drain()
		r.Expect("seen", "what", "1 old", "1:trial>warned", "2 new")
	})
}

func TestARunSeesTheWorkOfATriggerThatAPartitionInherits(t *testing.T) {
	r := rig.Application(t, pgtest.URL(t), partitioned+`;
		CREATE FUNCTION shout() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN NEW.note := upper(NEW.note); RETURN NEW; END $$;
		CREATE TRIGGER shout BEFORE UPDATE ON accounts FOR EACH ROW EXECUTE FUNCTION shout()`, `{kind: object, name: account, table: APP.early}
---
{kind: object, name: seen, fields: {what: text}}
---
{kind: flow, name: f, object: account, trigger: {change: [created]}, steps: [{update: "${record}", fields: {note: hi}}, {create: seen, fields: {what: "${record.note}"}}]}`)
	r.Exec(`INSERT INTO accounts VALUES (1, 'a', '2100-01-10')`)
	r.Drain()
	r.Expect("seen", "what", "HI")
}

func TestAGeneratedColumnIsCapturedOrElseUnseen(t *testing.T) {
	r := rig.Application(t, pgtest.URL(t), `CREATE TABLE accounts (id integer PRIMARY KEY, n integer, kept integer GENERATED ALWAYS AS (n * 2) STORED)`, "kind: settings")
	// Only PostgreSQL 18 and later have virtual ones.
	if number(t, r, `SELECT current_setting('server_version_num')::integer`) >= 180000 {
		r.Exec(`ALTER TABLE accounts ADD COLUMN computed integer GENERATED ALWAYS AS (n * 2) VIRTUAL`)
	}
	const project = "{kind: object, name: account, table: APP.accounts}\n---\n" +
		"{kind: flow, name: f, object: account, trigger: {change: [created, updated], becomes: record.%s > 5}, steps: [stop: true]}"
	if _, err := r.TryApply(fmt.Sprintf(project, "computed"), deploy.Options{}); err == nil || !strings.Contains(err.Error(), "computed") {
		t.Fatalf("a flow on the virtual column got %v", err)
	}
	r.Apply(fmt.Sprintf(project, "kept"))
	r.Exec(`INSERT INTO accounts (id, n) VALUES (1, 1)`, `UPDATE accounts SET n = 3`)
	r.Drain()
	r.Expect("morrow.runs", "record", "1")
}

func TestPartitionsWithColumnsInAnotherOrderOutliveAChangeOfColumns(t *testing.T) {
	r := rig.Application(t, pgtest.URL(t), partitioned+`; CREATE TABLE late (note text, gone text, ends date NOT NULL, status text, id integer NOT NULL);
		ALTER TABLE late DROP COLUMN gone; ALTER TABLE accounts ATTACH PARTITION late DEFAULT`, `{kind: object, name: account, table: APP.accounts}`+audit)
	// One session has the plans for both partitions cached when the columns change under it.
	r.SQL.SetMaxOpenConns(1)
	r.Exec(`INSERT INTO accounts VALUES (1, 'a', '2100-01-10'), (2, 'a', '2102-01-10')`, `UPDATE accounts SET status = 'b'`,
		`ALTER TABLE accounts DROP COLUMN note`, `UPDATE accounts SET status = 'c'`,
		`ALTER TABLE accounts ALTER status TYPE varchar(9)`, `UPDATE accounts SET status = 'd'`)
	r.Drain()
	var want []string
	for _, change := range []string{">a", "a>b", "b>c", "c>d"} {
		want = append(want, "1,2100-01-10:"+change, "2,2102-01-10:"+change)
	}
	r.Expect("seen", "what", want...)
}
