package engine_test

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/morrow-engine/morrow/internal/data/query"
	"github.com/morrow-engine/morrow/internal/ops/deploy"
	"github.com/morrow-engine/morrow/internal/ops/records"
	"github.com/morrow-engine/morrow/internal/store"
	"github.com/morrow-engine/morrow/internal/testing/pgtest"
	"github.com/morrow-engine/morrow/internal/testing/rig"
)

// either spells SQL for the database that a test is on.
func either(url, sqlite, postgres string) string {
	if url == "" {
		return sqlite
	}
	return postgres
}

func trialTables(url string) string {
	return strings.ReplaceAll(`
		CREATE TABLE accounts (id SERIAL PRIMARY KEY, status text NOT NULL DEFAULT 'trial', ends date, note text, secret text);
		CREATE TABLE notices (id SERIAL PRIMARY KEY, account_id integer REFERENCES accounts DEFERRABLE INITIALLY DEFERRED, kind text DEFAULT 'expiry')`,
		"SERIAL", either(url, "integer", "serial"))
}

const trials = `
{kind: object, name: account, table: APP.accounts, columns: [status, ends, note]}
---
{kind: object, name: notice, table: APP.notices, writable: true}
---
kind: flow
name: expire
object: account
trigger: {change: [created, updated], becomes: record.status == "trial"}
paths:
  - name: end
    at: ends
    steps:
      - {create: notice, fields: {account_id: "${record}"}, as: notice}
      - {update: "${record}", fields: {status: expired, note: "${notice.kind} ${notice.id}"}}
`

// audit records each change that it is told of.
const audit = `
---
{kind: object, name: seen, fields: {what: text}}
---
kind: flow
name: audit
object: account
trigger: {change: [created, updated]}
steps: [{create: seen, fields: {what: "${record.id}:${prior.status}>${record.status}"}}]
---
kind: flow
name: mourn
object: account
trigger: {change: deleted}
steps: [{create: seen, fields: {what: "${record.id}:deleted"}}]
`

const day = 24 * time.Hour

func TestTimersFollowAnApplicationsRows(t *testing.T) {
	pgtest.OnBoth(t, func(t *testing.T, url string) {
		r := rig.Application(t, url, trialTables(url)+`; INSERT INTO accounts (ends) VALUES ('2100-01-10')`, trials)
		r.Exec(`INSERT INTO accounts (ends) VALUES ('2100-01-11'), ('2100-01-12'), ('2100-01-13'), (NULL)`,
			`UPDATE accounts SET ends = '2100-02-01' WHERE id = 2`, `UPDATE accounts SET status = 'paid' WHERE id = 3`, `DELETE FROM accounts WHERE id = 4`)
		r.Drain()
		r.Expect("morrow.pending", "record due", "1 2100-01-10T00:00:00Z", "2 2100-02-01T00:00:00Z")
		r.Elapse(30 * day)
		r.Expect("account", "id status note", "1 expired expiry 1", "2 expired expiry 2", "3 paid -", "5 trial -")
		r.Expect("notice", "id account_id.status", "1 expired", "2 expired")
		for where, want := range map[string]int{
			`row.id == "1"`: 1, `row.id in ["01", "x", "2", "99999999999999999999"]`: 1, `row.account_id.status == "expired"`: 2,
			`row.account_id == "nobody"`: 0, `row.id < "10"`: 1, `row.kind startsWith "ex"`: 2,
		} {
			if got := r.Rows("notice", where, "id"); len(got) != want {
				t.Errorf("%s found %q", where, got)
			}
		}
	})
}

func TestANumberedKeyGoesInAColumnThatIsNoForeignKey(t *testing.T) {
	pgtest.OnBoth(t, func(t *testing.T, url string) {
		r := rig.Application(t, url, trialTables(url)+`; CREATE TABLE notes (id integer PRIMARY KEY, account bigint, words text)`, `
{kind: object, name: account, table: APP.accounts}
---
{kind: object, name: note, table: APP.notes}
---
kind: flow
name: remark
object: account
trigger: {change: created, if: record.id != 2}
steps:
  - {create: note, fields: {id: "${record.id}0", account: "${record.id}"}}
  - {get: note, where: row.account == record.id, first: true, as: note}
  - {get: account, where: note.account == row.id, first: true, as: same}
  - {update: "${note}", fields: {words: "${same.note}"}}`)
		r.Exec(`INSERT INTO accounts (note) VALUES ('one'), ('two'), ('three')`)
		r.Drain()
		r.Expect("note", "id account words", "10 1 one", "30 3 three")
	})
}

func TestARunSeesWhatAColumnMadeOfItsValue(t *testing.T) {
	pgtest.OnBoth(t, func(t *testing.T, url string) {
		r := rig.Application(t, url, `
			CREATE TABLE prices (id integer PRIMARY KEY, code `+either(url, "string", "varchar(1)")+`);
			CREATE TABLE stocks (id integer PRIMARY KEY, boxes integer, items integer GENERATED ALWAYS AS (boxes * 12) STORED)`, `
{kind: object, name: price, table: APP.prices}
---
{kind: object, name: stock, table: APP.stocks}
---
{kind: object, name: seen, fields: {what: text}}
---
{kind: flow, name: code, object: price, trigger: {change: created}, steps: [
  {update: "${record}", fields: {code: "7  "}}, {create: seen, fields: {what: "<${record.code}>"}}]}
---
{kind: flow, name: count, object: stock, trigger: {change: created}, steps: [
  {update: "${record}", fields: {boxes: 2}}, {create: seen, fields: {what: "${record.items}"}}]}`)
		r.Exec(`INSERT INTO prices (id) VALUES (1)`, `INSERT INTO stocks (id) VALUES (1)`)
		r.Drain()
		r.Expect("seen", "what", "<7>", "24")
	})
}

func TestOnlyAWritableTableTakesRecordsFromPeople(t *testing.T) {
	pgtest.OnBoth(t, func(t *testing.T, url string) {
		r := rig.Application(t, url, trialTables(url), trials)
		if _, err := r.Records("account", "").Save(t.Context(), records.Create, r.Inputs(`{}`)); !errors.Is(err, store.ErrRejected) {
			t.Fatalf("saving an account: %v", err)
		}
		r.Save("notice", `{}`, `{"kind": null}`, `{"id": 70, "kind": "given"}`)
		r.Save("notice", `{"id": "70", "kind": "changed"}`)
		r.Must(r.Records("notice", "").Delete(t.Context(), []string{"1"}))
		r.Expect("notice", "id kind", "2 -", "70 changed")
		for _, bad := range []string{`{"id": "x"}`, `{"account_id": "9"}`} {
			if _, err := r.Records("notice", "").Save(t.Context(), records.Create, r.Inputs(bad)); !errors.Is(err, store.ErrRejected) {
				t.Errorf("saving %s: %v", bad, err)
			}
		}
	})
}

func TestKeysOfEveryShapeAreFoundAndWalkedInOrder(t *testing.T) {
	const project = `
{kind: object, name: thing, table: 'APP.things', writable: true}
---
{kind: flow, name: mark, object: thing, trigger: {change: created}, steps: [{update: "${record}", fields: {n: 1}}]}`
	const uuid = "0000000%d-aaaa-4aaa-8aaa-aaaaaaaaaaaa"
	for name, c := range map[string]struct {
		columns, rows string
		ids           []string
	}{
		"integer":   {`k bigint PRIMARY KEY`, `(10, 0), (9, 0), (-1, 0)`, []string{"-1", "9", "10"}},
		"text":      {`id varchar(9) PRIMARY KEY`, `('b', 0), ('a,\', 0)`, []string{`a,\`, "b"}},
		"uuid":      {`id uuid PRIMARY KEY`, fmt.Sprintf(`('`+uuid+`', 0), ('`+uuid+`', 0)`, 2, 1), []string{fmt.Sprintf(uuid, 1), fmt.Sprintf(uuid, 2)}},
		"composite": {`id integer, "W@%s'""y" text`, `(10, 'a', 0), (9, 'b,\', 0), (9, 'a', 0)`, []string{"9,a", `9,b\,\\`, "10,a"}},
	} {
		t.Run(name, func(t *testing.T) {
			pgtest.OnBoth(t, func(t *testing.T, url string) {
				key := map[bool]string{true: `, PRIMARY KEY (id, "W@%s'""y")`}[name == "composite"]
				r := rig.Application(t, url, `CREATE TABLE things (`+c.columns+`, n integer`+key+`)`, project)
				r.Exec(`INSERT INTO things VALUES ` + c.rows)
				r.Drain()
				var ids []string
				for q := (query.Request{Limit: 1, Where: "row.n == 1"}); ; {
					next, err := r.Records("thing", "").List(t.Context(), q, func(page query.Table) error {
						for _, row := range page.Rows {
							ids = append(ids, row[0].Text())
						}
						return nil
					})
					if r.Must(err); next == "" {
						break
					}
					q.After = next
				}
				if !slices.Equal(ids, c.ids) {
					t.Fatalf("walked %q, want %q", ids, c.ids)
				}
				r.Must(r.Records("thing", "").Delete(t.Context(), c.ids))
				r.Save("thing", fmt.Sprintf(`{"id": %q}`, c.ids[1]))
				r.Expect("thing", "id", c.ids[1])
			})
		})
	}
}

func TestEveryPostgresTypeIsReadWrittenAndCaptured(t *testing.T) {
	const fields = "mood tags ratio amount raw doc at wall code addr twice"
	r := rig.Application(t, pgtest.URL(t), `
		CREATE TYPE mood AS ENUM ('sad', 'glad'); CREATE DOMAIN feeling AS mood; CREATE DOMAIN short AS varchar(3);
		CREATE TABLE "Odd ""One""" (id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY, "Mood" feeling, tags int[], ratio real, amount numeric(6, 2),
			raw json, doc jsonb, at timestamptz, wall timestamp, code short, addr inet, twice numeric GENERATED ALWAYS AS (amount * 2) STORED)`, `
{kind: object, name: odd, table: 'APP."Odd ""One"""', writable: true}
---
{kind: object, name: seen, fields: {what: text}}
---
kind: flow
name: mourn
object: odd
trigger: {change: deleted}
steps: [{create: seen, fields: {what: "${record.`+strings.ReplaceAll(fields, " ", "} ${record.")+`}"}}]`)
	r.Save("odd", `{"mood": "glad", "tags": ["1", "2"], "ratio": 0.1, "amount": 1.005, "raw": {"a": 1}, "doc": "text",
		"at": "2100-01-01T10:00:00+01:00", "wall": "2100-01-01T09:00:00.5Z", "code": "abc", "addr": "10.0.0.0/8"}`)
	r.Exec(`INSERT INTO "Odd ""One""" (ratio, amount, raw, at, wall) VALUES ('Infinity', 'NaN', '"\u0000"', 'infinity', '-infinity')`)
	const want = `glad 1, 2 0.1 1.01 {"a":1} text 2100-01-01T09:00:00Z 2100-01-01T09:00:00.5Z abc 10.0.0.0/8 2.02`
	r.Expect("odd", fields, want, "- - - - - - - - - - -")
	for _, where := range []string{
		`row.mood == "glad"`, `row.mood in ["glad", string(now())]`, `row.mood < "h"`, `"2" in row.tags`, `row.ratio == 0.1`, `row.amount > 1`,
		`row.at > datetime("2000-01-01T00:00:00Z")`, `row.wall == datetime("2100-01-01T09:00:00.5Z")`, `row.code in ["abc", "abcd"]`, `row.doc != null`,
	} {
		if got := r.Rows("odd", where, "id"); !slices.Equal(got, []string{"1"}) {
			t.Errorf("%s found %q", where, got)
		}
	}
	for _, bad := range []string{`{"id": 1, "code": "abcd"}`, `{"code": "abcd"}`, `{"mood": "odd"}`, `{"id": 7}`} {
		if _, err := r.Records("odd", "").Save(t.Context(), records.Upsert, r.Inputs(bad)); !errors.Is(err, store.ErrRejected) {
			t.Errorf("saving %s: %v", bad, err)
		}
	}
	r.Exec(`DELETE FROM "Odd ""One"""`)
	r.Drain()
	r.Expect("seen", "what", want, strings.Repeat(" ", 10))
}

func TestSQLiteColumnsAreReadByWhatTheyHold(t *testing.T) {
	r := rig.Application(t, "", `CREATE TABLE odd (id integer PRIMARY KEY, at datetime, unix integer, flag boolean, price decimal(6, 2), tags text, n integer, name text COLLATE NOCASE);
		INSERT INTO odd VALUES (1, '2100-01-01 10:00:00+01:00', 60, 't', 1.5, '["a"]', 2, 'Ann'), (2, 'soon', NULL, 7, 'cheap', '{}', 'many', 'ann')`,
		`{kind: object, name: odd, table: odd, writable: true, fields: {unix: datetime, tags: list}}`)
	r.Expect("odd", "at unix flag price tags n", "2100-01-01T09:00:00Z 1970-01-01T00:01:00Z true 1.5 a 2", "- - - - - -")
	for _, where := range []string{`row.n > 1`, `row.name == "Ann"`, `row.name < "a"`, `row.price > 1`, `row.flag`, `"a" in row.tags`, `row.at > datetime("2000-01-01T00:00:00Z")`} {
		if got := r.Rows("odd", where, "id"); !slices.Equal(got, []string{"1"}) {
			t.Errorf("%s found %q", where, got)
		}
	}
	r.Save("odd", `{"id": 2, "at": "2100-01-02T03:04:05Z", "unix": "1970-01-01T00:02:00Z"}`)
	var stored string
	if r.Must(r.SQL.QueryRowContext(t.Context(), `SELECT at || ' ' || unix || ' ' || n FROM odd WHERE id = 2`).Scan(&stored)); stored != "2100-01-02 03:04:05 120 many" {
		t.Fatalf("stored %q", stored)
	}
}

func TestADeferredConstraintFailsOnlyTheRunThatBrokeIt(t *testing.T) {
	pgtest.OnBoth(t, func(t *testing.T, url string) {
		r := rig.Application(t, url, trialTables(url), trials+`
---
{kind: flow, name: tell, object: account, retry: [], trigger: {change: created}, steps: [{create: notice, fields: {account_id: "${record.note}"}}]}`)
		r.Exec(`INSERT INTO accounts (note) VALUES ('1'), ('404'), ('3')`)
		r.Drain()
		r.Expect("morrow.runs", "record status", "1 completed", "2 failed", "3 completed")
	})
}

func TestAProtectedRowCannotBeDeletedWhileARunWaits(t *testing.T) {
	pgtest.OnBoth(t, func(t *testing.T, url string) {
		r := rig.Application(t, url, trialTables(url), `
{kind: object, name: account, table: APP.accounts, protect: true}
---
{kind: flow, name: linger, object: account, trigger: {change: created}, steps: [{wait: 1 day}]}`)
		r.Exec(`INSERT INTO accounts (note) VALUES ('')`)
		r.Drain()
		if _, err := r.SQL.ExecContext(t.Context(), `DELETE FROM accounts`); err == nil || !strings.Contains(err.Error(), "protected") {
			t.Fatalf("deleting: %v", err)
		}
		r.Elapse(day)
		r.Exec(`DELETE FROM accounts`)
	})
}

func TestDetachingLeavesTheTableAsItWas(t *testing.T) {
	pgtest.OnBoth(t, func(t *testing.T, url string) {
		r := rig.Application(t, url, trialTables(url), trials)
		production := deploy.Options{Envs: []string{store.Production}}
		r.Exec(`INSERT INTO accounts (ends) VALUES ('2100-01-10')`)
		if _, err := deploy.Detach(t.Context(), r.Catalog, "accounts", production); !errors.Is(err, store.ErrConflict) {
			t.Fatalf("detaching from under a flow: %v", err)
		}
		_, err := deploy.Undeploy(t.Context(), r.Catalog, "expire", production)
		r.Must(err)
		_, err = deploy.Detach(t.Context(), r.Catalog, r.App+"Accounts", production)
		r.Must(err)
		r.Elapse(30 * day)
		triggers := either(url, `SELECT count(*) FROM sqlite_schema WHERE type = 'trigger' AND tbl_name = 'accounts'`,
			`SELECT count(*) FROM pg_trigger WHERE tgrelid = 'accounts'::regclass AND NOT tgisinternal`)
		if n, rows := number(t, r, triggers), number(t, r, `SELECT count(*) FROM accounts WHERE status = 'trial'`); n != 0 || rows != 1 {
			t.Fatalf("%d triggers and %d rows are left", n, rows)
		}
		r.Apply(trials)
	})
}

func number(t *testing.T, r *rig.Rig, statement string) (n int) {
	t.Helper()
	r.Must(r.SQL.QueryRowContext(t.Context(), statement).Scan(&n))
	return n
}

func TestADeployRefusesWhatDoesNotFitTheTable(t *testing.T) {
	r := rig.Application(t, pgtest.URL(t), trialTables("postgres")+`; CREATE TABLE heap (n integer)`, `{kind: object, name: own, fields: {n: integer}}`)
	for keys, want := range map[string]string{
		`name: a, table: APP.nowhere`:                                           "there is no table",
		`name: a, table: APP.heap`:                                              "no primary key",
		`name: a, table: APP.accounts, columns: [statsu]`:                       `did you mean "status"`,
		`name: a, table: APP.accounts, fields: {ends: integer}`:                 "reads as date",
		`name: a, table: APP.accounts, columns: [ends], fields: {secret: text}`: "not listed under columns",
		`name: own, table: APP.accounts`:                                        "records of its own",
		`name: a, writable: true`:                                               "only for an object that has a table",
	} {
		if _, err := r.TryApply("{kind: object, "+keys+"}", deploy.Options{}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: %v", keys, err)
		}
	}
}

func TestAnotherEnvironmentHasATableOfItsOwn(t *testing.T) {
	r := rig.Application(t, "", trialTables("")+`; INSERT INTO accounts (note) VALUES ('live')`, "")
	_, err := r.TryApply(`{kind: object, name: account, table: accounts, fields: {id: text, created_at: datetime, note: text}}`, deploy.Options{Envs: []string{"sandbox"}})
	r.Must(err)
	if n, err := (records.Set{Catalog: r.Catalog, Env: "sandbox", Object: "account"}).Count(t.Context(), ""); n != 0 || err != nil {
		t.Fatalf("the sandbox has %d accounts: %v", n, err)
	}
}

func TestRefsCrossBetweenAttachedTablesAndMorrowsOwn(t *testing.T) {
	const id = "00000000-aaaa-4aaa-8aaa-aaaaaaaaaaaa"
	pgtest.OnBoth(t, func(t *testing.T, url string) {
		r := rig.Application(t, url, `CREATE TABLE plans (code text PRIMARY KEY, ends date);
			CREATE TABLE teams (id uuid PRIMARY KEY, plan text REFERENCES plans);
			INSERT INTO plans VALUES ('pro', '2100-01-10'); INSERT INTO teams VALUES ('`+id+`', 'pro')`, `
{kind: object, name: plan, table: APP.plans}
---
{kind: object, name: team, table: APP.teams}
---
{kind: object, name: memo, fields: {team: ref(team)}}
---
{kind: flow, name: tidy, object: memo, trigger: {change: [created, updated]}, paths: [{name: end, at: team.plan.ends, steps: [{stop: true}]}]}`)
		r.Save("memo", `{"id": "m", "team": "`+id+`"}`)
		r.Drain()
		r.Must(hold(t, r, `UPDATE plans SET ends = '2100-01-11'`, `UPDATE plans SET ends = '2100-01-12'`).Commit())
		r.Drain()
		r.Expect("morrow.pending", "record due", "m 2100-01-12T00:00:00Z")
		if got := r.Rows("memo", `row.team.plan.ends == date("2100-01-12")`, "id"); len(got) != 1 {
			t.Fatalf("found %q", got)
		}
		r.Exec(`DELETE FROM teams`)
		r.Drain()
		r.Expect("morrow.pending", "record")
	})
}
