package engine_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/morrow-engine/morrow/internal/data/catalog"
	"github.com/morrow-engine/morrow/internal/engine/match"
	"github.com/morrow-engine/morrow/internal/ops/deploy"
	"github.com/morrow-engine/morrow/internal/store"
	"github.com/morrow-engine/morrow/internal/testing/pgtest"
	"github.com/morrow-engine/morrow/internal/testing/rig"
)

// These tests are of what the triggers on an attached table log, and of what they leave out.

const wholeAccounts = `{kind: object, name: account, table: APP.accounts}`

func changesTable(url string) string { return either(url, "morrow_changes", "changes") }

func triggersOn(t *testing.T, r *rig.Rig, url, table string) int {
	t.Helper()
	return number(t, r, fmt.Sprintf(either(url, `SELECT count(*) FROM sqlite_schema WHERE type = 'trigger' AND tbl_name = '%s'`,
		`SELECT count(*) FROM pg_trigger WHERE tgrelid = '%s'::regclass AND NOT tgisinternal`), table))
}

func expectWarning(t *testing.T, plan *deploy.Plan, want string) {
	t.Helper()
	if !slices.ContainsFunc(plan.Warnings, func(warning string) bool { return strings.Contains(warning, want) }) {
		t.Fatalf("no warning has %q: %q", want, plan.Warnings)
	}
}

// besidesDumps returns a plan's warnings, less the one that comes with every first attachment on SQLite.
func besidesDumps(plan *deploy.Plan) []string {
	return slices.DeleteFunc(plan.Warnings, func(warning string) bool { return strings.Contains(warning, ".schema") })
}

func TestARetiredTableDrivesNoFlowFromTheMomentOfItsRename(t *testing.T) {
	pgtest.OnBoth(t, func(t *testing.T, url string) {
		const columns = ` (id integer PRIMARY KEY, status text)`
		r := rig.Application(t, url, `CREATE TABLE accounts`+columns, wholeAccounts+audit)
		// One session has the trigger's plans cached when the names change under it.
		r.SQL.SetMaxOpenConns(1)
		r.Exec(`INSERT INTO accounts VALUES (1, 'a'), (2, 'a'), (3, 'a')`, `UPDATE accounts SET status = 'b' WHERE id = 1`, `DELETE FROM accounts WHERE id = 3`,
			`CREATE TABLE fresh`+columns, `INSERT INTO fresh SELECT * FROM accounts`,
			`ALTER TABLE accounts RENAME TO retired`, `UPDATE retired SET status = 'nameless'`, `ALTER TABLE fresh RENAME TO accounts`,
			`UPDATE retired SET status = 'retired'`, `INSERT INTO retired VALUES (4, 'retired')`, `DELETE FROM retired`)
		r.Drain()
		r.Exec(`DELETE FROM accounts WHERE id = 2`)
		r.Drain()
		r.Expect("seen", "what", "1:>a", "2:>a", "3:>a", "1:a>b", "3:deleted", "2:deleted")
		if n := triggersOn(t, r, url, "retired"); n != 0 {
			t.Fatalf("the retired table has %d triggers", n)
		}
	})
}

func TestThePartitionsOfARetiredTableDriveNoFlow(t *testing.T) {
	r := rig.Application(t, pgtest.URL(t), partitioned, wholeAccounts+audit)
	r.SQL.SetMaxOpenConns(1)
	r.Exec(`INSERT INTO early VALUES (1, 'a', '2100-01-10')`, `ALTER TABLE accounts RENAME TO retired`,
		strings.ReplaceAll(partitioned, "early", "fresh"), `INSERT INTO early VALUES (2, 'a', '2100-01-10')`, `DELETE FROM retired`)
	r.Drain()
	r.Expect("seen", "what", "1,2100-01-10:>a")
}

func TestAColumnThatNoFlowUsesIsWatchedButNeitherLoggedNorLoaded(t *testing.T) {
	pgtest.OnBoth(t, func(t *testing.T, url string) {
		r := rig.Application(t, url, trialTables(url), wholeAccounts+audit)
		large := `'hush` + strings.Repeat("0123456789", 40000) + `'`
		r.Exec(`INSERT INTO accounts (secret, note) VALUES ('hush', `+large+`)`, `UPDATE accounts SET secret = 'hush hush'`,
			`UPDATE accounts SET note = note || '!'`, `UPDATE accounts SET note = note || '', secret = secret`)
		if n := number(t, r, `SELECT count(*) FROM `+changesTable(url)+` WHERE old_row LIKE '%hush%' OR new_row LIKE '%hush%'`); n != 0 {
			t.Fatalf("%d changes have an unused column", n)
		}
		r.Drain()
		r.Expect("seen", "what", "1:>trial", "1:trial>trial", "1:trial>trial")
		r.Must(r.Catalog.Transact(t.Context(), store.Background, store.Production, func(tx *store.Tx, deployed *catalog.Deployed) error {
			o := deployed.Objects["account"]
			rows, _, err := tx.Load(o, []string{"1"}, store.NoLock)
			if err == nil && rows["1"].Image() != `{"id":"1","status":"trial"}` {
				t.Errorf("the engine loads %.100s", rows["1"].Image())
			}
			return err
		}))
		r.Expect("account", "secret", "hush hush")
	})
}

func TestADeleteAndAnInsertAreAnUpdateOfAColumnThatIsNotLogged(t *testing.T) {
	r := rig.Application(t, pgtest.URL(t), trialTables("postgres")+`; INSERT INTO accounts (id, note) VALUES (1, 'a'), (2, 'a')`, wholeAccounts+audit)
	r.Must(hold(t, r, `DELETE FROM accounts`, `INSERT INTO accounts (id, note) VALUES (1, 'a'), (2, 'b')`).Commit())
	r.Drain()
	r.Expect("seen", "what", "2:trial>trial")
}

func TestFormulasSubflowsRelatedRecordsAndSchedulesHaveTheirFields(t *testing.T) {
	pgtest.OnBoth(t, func(t *testing.T, url string) {
		r := rig.Application(t, url, trialTables(url)+`; INSERT INTO accounts VALUES (1, 'trial', '2100-02-01', 'noted', 'a"\b`+"\n"+`c')`, `
{kind: object, name: account, table: APP.accounts, fields: {shout: {formula: upper(record.note)}}}
---
{kind: object, name: notice, table: APP.notices}
---
{kind: object, name: seen, fields: {what: text}}
---
{kind: flow, name: tell, object: account, steps: [{wait: 1 day}, {create: seen, fields: {what: "${record.secret}"}}]}
---
{kind: flow, name: mourn, object: account, trigger: {change: deleted}, steps: [{create: seen, fields: {what: "${record.shout}"}}, {call: tell, record: "${record}"}]}
---
{kind: flow, name: follow, object: notice, trigger: {change: updated, if: changed(record.account_id.status)},
  steps: [{create: seen, fields: {what: "${prior.account_id.status}>${record.account_id.status}"}}]}
---
{kind: flow, name: nightly, object: notice, schedule: {every: 1 day, at: "00:00", where: upper(row.kind) == "EXPIRY"}, steps: [{delete: "${record}"}]}`)
		r.Exec(`INSERT INTO notices (account_id) VALUES (1)`, `UPDATE accounts SET status = 'paid'`)
		r.Elapse(day)
		r.Exec(`DELETE FROM accounts`)
		r.Elapse(2 * day)
		r.Expect("seen", "what", "trial>paid", "NOTED", "a\"\\b\nc")
	})
}

func TestAFieldThatWasNotLoggedFailsTheRunThatReadsIt(t *testing.T) {
	const project = wholeAccounts + `
---
{kind: object, name: seen, fields: {what: text}}
---
{kind: flow, name: mourn, object: account, retry: [], trigger: {change: deleted},
  paths: [{name: later, after: 3 days, steps: [{create: seen, fields: {what: "${record.status}"}}]}]}`
	pgtest.OnBoth(t, func(t *testing.T, url string) {
		r := rig.Application(t, url, trialTables(url)+`; INSERT INTO accounts (note) VALUES ('one'), ('two')`, project)
		r.Exec(`DELETE FROM accounts WHERE id = 1`)
		expectWarning(t, r.Apply(strings.Replace(project, "record.status", "record.note", 1)), "logged without account.note")
		r.Exec(`DELETE FROM accounts WHERE id = 2`)
		r.Elapse(4 * day)
		r.Expect("seen", "what", "two")
		if failed := r.Rows("morrow.runs", `row.status == "failed"`, "record error"); len(failed) != 1 || !strings.Contains(failed[0], "account.note was not logged") {
			t.Fatalf("the failed runs are %q", failed)
		}
	})
}

func TestAPausedRunOfAnOlderVersionKeepsItsFields(t *testing.T) {
	const project = wholeAccounts + `
---
{kind: object, name: seen, fields: {what: text}}
---
{kind: flow, name: greet, object: account, trigger: {change: created}, steps: [{wait: 2 days}, {create: seen, fields: {what: "${record.note}"}}]}`
	pgtest.OnBoth(t, func(t *testing.T, url string) {
		r := rig.Application(t, url, trialTables(url), project)
		r.Exec(`INSERT INTO accounts (note) VALUES ('kept'), ('deleted')`)
		r.Drain()
		r.Apply(strings.Replace(project, "record.note", "record.status", 1))
		r.Exec(`DELETE FROM accounts WHERE id = 2`)
		r.Elapse(3 * day)
		r.Expect("seen", "what", "kept", "deleted")
	})
}

// filler is SQL for a text of about some megabytes.
func filler(url string, megabytes int) string {
	return fmt.Sprintf(either(url, `hex(zeroblob(%d << 19))`, `repeat('0', %d << 20)`), megabytes)
}

func TestAValueTooLargeToLogFailsNoWrite(t *testing.T) {
	pgtest.OnBoth(t, func(t *testing.T, url string) {
		r := rig.Application(t, url, trialTables(url), wholeAccounts+`
---
{kind: object, name: seen, fields: {what: text}}
---
{kind: flow, name: measure, object: account, retry: [], trigger: {change: [created, updated]},
  steps: [{create: seen, fields: {what: "${record.note != null} ${prior.note != null}"}}]}`)
		r.Exec(`INSERT INTO accounts (note) VALUES (`+filler(url, 17)+`)`, `UPDATE accounts SET status = 'paid'`)
		if size := number(t, r, `SELECT max(length(new_row)) FROM `+changesTable(url)); size > 100 {
			t.Fatalf("an image has %d bytes", size)
		}
		r.Drain()
		r.Expect("seen", "what", "true false")
		r.Expect("morrow.runs", "status", "completed", "failed")
	})
}

func TestLargeRowsMakeShortPages(t *testing.T) {
	const (
		rows    = 12
		project = wholeAccounts + `
---
{kind: flow, name: expire, object: account, trigger: {change: [created, updated]},
  paths: [{name: end, at: ends, while: record.note != null, steps: [{update: "${record}", fields: {status: expired}}]}]}`
	)
	pgtest.OnBoth(t, func(t *testing.T, url string) {
		r := rig.Application(t, url, trialTables(url), wholeAccounts)
		insert := `INSERT INTO accounts (ends, note) VALUES ('2100-01-10', ` + filler(url, 2) + `)`
		r.Exec(slices.Repeat([]string{insert}, rows)...)
		if armed := r.Apply(project).Paths[0].Armed; armed != rows {
			t.Fatalf("%d were armed", armed)
		}
		r.Exec(`UPDATE accounts SET ends = '2100-01-11' WHERE id <= 6`)
		r.Must(r.Catalog.Transact(t.Context(), store.Background, store.Production, func(tx *store.Tx, deployed *catalog.Deployed) error {
			_, err := match.Next(tx, deployed, "account")
			return err
		}))
		if left := number(t, r, `SELECT count(*) FROM `+changesTable(url)); left != 2 {
			t.Fatalf("a page left %d of 6 changes, each of 4 MB", left)
		}
		r.Exec(`UPDATE accounts SET ends = '2100-01-10' WHERE id <= 6`)
		r.Elapse(10 * day)
		if n := number(t, r, `SELECT count(*) FROM accounts WHERE status = 'expired'`); n != rows {
			t.Fatalf("%d expired", n)
		}
		if batches := r.Rows("morrow.batches", "", "id"); len(batches) < 2 {
			t.Fatalf("one batch held all %d records", rows)
		}
	})
}

func TestATableThatNoFlowWatchesHasNoTrigger(t *testing.T) {
	pgtest.OnBoth(t, func(t *testing.T, url string) {
		r := rig.Application(t, url, trialTables(url), trials)
		if accounts, notices := triggersOn(t, r, url, "accounts"), triggersOn(t, r, url, "notices"); accounts == 0 || notices != 0 {
			t.Fatalf("accounts has %d triggers, and notices %d", accounts, notices)
		}
		r.Apply(`{kind: flow, name: expire, steps: [{get: account, as: accounts}]}`)
		if n := triggersOn(t, r, url, "accounts"); n != 0 {
			t.Fatalf("accounts still has %d triggers", n)
		}
	})
}

func TestBothWaysOfLoggingReadEveryTypeAlike(t *testing.T) {
	const fields = "mood tags ratio amount raw day at wall code addr state epoch local"
	r := rig.Application(t, pgtest.URL(t), `CREATE TYPE mood AS ENUM ('sad', 'glad');
		CREATE TABLE odd (k text, n date, mood mood, tags date[], ratio float8, amount numeric, raw json, day date, at timestamptz, wall timestamp,
			code char(4), addr inet, state integer, epoch bigint, local timestamp, PRIMARY KEY (k, n))`, `
{kind: object, name: odd, table: APP.odd, fields: {
  state: {values: {open: 0}}, epoch: {type: datetime, unit: milliseconds}, local: {zone: Europe/Berlin}}}
---
{kind: object, name: seen, fields: {what: text}}
---
kind: flow
name: mourn
object: odd
trigger: {change: deleted}
steps: [{create: seen, fields: {what: "${record.id}|${record.`+strings.ReplaceAll(fields, " ", "}|${record.")+`}"}}]`)
	want := []string{
		`a\,\\,2100-01-01|glad|2100-01-02|0.30000000000000004|1.50|{"a":1}|2100-01-03|0001-01-01T00:00:00Z|2100-01-01T09:00:00.5Z|ab|10.0.0.0/8|open|` +
			`1970-01-01T00:00:01.5Z|2027-10-31T00:30:00Z`,
		`b,2100-01-01|||||||||||7||`,
	}
	for _, settings := range []string{`SET LOCAL TimeZone = 'UTC'`, `SET LOCAL TimeZone = 'America/New_York'; SET LOCAL DateStyle = 'German'; SET LOCAL extra_float_digits = 0`} {
		r.Exec(`INSERT INTO odd VALUES
			('a,\', '2100-01-01', 'glad', '{2100-01-02}', 0.1::float8 + 0.2::float8, 1.50, '{"a": 1}', '2100-01-03', '0001-01-01 00:00Z', '2100-01-01 09:00:00.5',
				'ab', '10.0.0.0/8', 0, 1500, '2027-10-31 02:30'),
			('b', '2100-01-01', NULL, NULL, 1e200, 'NaN', 'null', '0001-01-01 BC', 'infinity', '10000-01-01', NULL, NULL, 7, 9e18, '-infinity')`)
		r.Must(hold(t, r, settings, `DELETE FROM odd`).Commit())
	}
	if raw := number(t, r, `SELECT count(*) FROM changes WHERE old_row NOT LIKE '{%'`); raw != 2 {
		t.Fatalf("%d of 4 deletes took the quick way", raw)
	}
	r.Drain()
	r.Expect("seen", "what", slices.Concat(want, want)...)
}

func TestADroppedColumnIsNotTakenForAWritersFunction(t *testing.T) {
	r := rig.Application(t, pgtest.URL(t), trialTables("postgres")+`; CREATE TABLE calls (n integer);
		CREATE FUNCTION ends(accounts) RETURNS date LANGUAGE sql AS 'INSERT INTO calls VALUES (1); SELECT current_date'`, trials)
	r.Exec(`ALTER TABLE accounts DROP COLUMN ends`, `INSERT INTO accounts (note) VALUES ('')`)
	if calls, changes := number(t, r, `SELECT count(*) FROM calls`), number(t, r, `SELECT count(*) FROM changes`); calls != 0 || changes != 1 {
		t.Fatalf("the function was called %d times, and %d changes were logged", calls, changes)
	}
}

func TestATableWithHeirsIsRefusedOrSuspended(t *testing.T) {
	r := rig.Application(t, pgtest.URL(t), trialTables("postgres"), trials)
	r.Exec(`CREATE TABLE archived () INHERITS (accounts)`)
	r.Drain()
	expectSuspended(t, r, "expire")
	expectProblem(t, r, "archived inherits from")
	if _, err := r.TryApply(trials, deploy.Options{}); err == nil || !strings.Contains(err.Error(), "archived inherits from") {
		t.Fatalf("applying: %v", err)
	}
	r.Exec(`ALTER TABLE archived NO INHERIT accounts`)
	r.Drain()
	expectSuspended(t, r)
}

// Releases such as 3.40 refuse a JSON function in the schema when trusted_schema is off. The driver's does not.
func TestNothingThatSQLiteRunsForTheApplicationCallsAJSONFunction(t *testing.T) {
	r := rig.Application(t, "", `CREATE TABLE accounts (id integer PRIMARY KEY, doc json)`, "")
	plan := r.Apply(wholeAccounts + `
---
{kind: object, name: seen, fields: {what: json, tags: list}}
---
{kind: flow, name: copy, object: account, trigger: {change: created}, steps: [{create: seen, fields: {what: "${record.doc}"}}]}`)
	expectWarning(t, plan, ".schema --nosys")
	if n := number(t, r, `SELECT count(*) FROM sqlite_schema WHERE sql LIKE '%json\_%' ESCAPE '\' AND NOT (type = 'trigger' AND tbl_name = 'seen')`); n != 0 {
		t.Fatalf("%d parts of the schema call one", n)
	}
	r.Must(hold(t, r, `PRAGMA trusted_schema = OFF`, `INSERT INTO accounts (doc) VALUES ('{"a":`+"\n"+`1}'), ('{')`).Commit())
	r.Drain()
	r.Expect("seen", "what", `{"a":1}`, "-")
	for _, bad := range []string{`INSERT INTO seen (what) VALUES ('{')`, `UPDATE seen SET tags = '{}'`} {
		if _, err := r.SQL.ExecContext(t.Context(), bad); err == nil || !strings.Contains(err.Error(), "CHECK constraint failed") {
			t.Errorf("%s: %v", bad, err)
		}
	}
}
