package engine_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/morrow-engine/morrow/internal/store"
	"github.com/morrow-engine/morrow/internal/testing/pgtest"
	"github.com/morrow-engine/morrow/internal/testing/rig"
)

const contracts = `
kind: settings
default_user: ops@example.com
---
kind: object
name: contract
fields:
  status: {type: text, default: draft, one_of: [draft, active, ended]}
  end_date: date
  signed_at: datetime
  amount: decimal
  seats: integer
  signed: boolean
  tags: list
  extra: json
---
kind: object
name: note
fields: {body: text}
---
kind: flow
name: renewal
object: contract
trigger: {change: [created, updated], becomes: record.status == "active"}
paths:
  - name: remind
    at: 7 days before end_date
    steps: [{create: note, fields: {body: "${record.id} for ${run.user}"}}]
`

func TestPlainSQLArmsMovesAndCancelsTimers(t *testing.T) {
	pgtest.OnBoth(t, func(t *testing.T, url string) {
		r := rig.New(t, url, contracts)
		r.Exec(`INSERT INTO contract (id, status, end_date) VALUES
			('a', 'active', '2100-03-08'), ('b', 'active', '2100-03-08'), ('c', 'active', '2100-03-08'), ('d', 'active', '2100-03-08')`,
			`INSERT INTO contract (end_date) VALUES ('2100-03-08')`,
			`UPDATE contract SET end_date = '2100-04-08' WHERE id = 'a'`,
			`UPDATE contract SET status = 'ended' WHERE id = 'b'`,
			`DELETE FROM contract WHERE id = 'c'`,
			`UPDATE contract SET id = 'e' WHERE id = 'd'`)
		r.Drain()
		r.Expect("morrow.pending", "record due", "a 2100-04-01T00:00:00Z", "e 2100-03-01T00:00:00Z")
		r.Expect("morrow.runs", "record reason", "b no_longer_matches", "c record_deleted", "d record_deleted")
		r.Elapse(365 * 24 * time.Hour)
		r.Expect("note", "body", "a for ops@example.com", "e for ops@example.com")
	})
}

func TestPlainSQLIsReadAsItWasWritten(t *testing.T) {
	pgtest.OnBoth(t, func(t *testing.T, url string) {
		r := rig.New(t, url, contracts+`---
kind: flow
name: audit
object: contract
trigger: {change: [created, updated]}
steps:
  - create: note
    fields:
      body: ${prior.seats} ${record.seats} ${record.amount} ${record.signed} ${record.signed_at} ${record.tags} ${record.extra} ${record.updated_at > prior.updated_at}
`)
		r.Exec(`INSERT INTO contract (id, seats, amount, signed, signed_at, tags, extra, updated_at)
			VALUES ('a', 9007199254740993, '12345678901234567890.10', true, '2027-01-02 10:00:00+02:00', '["x", "y"]', '{"k": "v"}', '2020-01-01 00:00:00Z')`,
			`UPDATE contract SET seats = 2`,
			`UPDATE contract SET seats = 2`)
		r.Drain()
		const rest = ` 12345678901234567890.10 true 2027-01-02T08:00:00Z x, y {"k":"v"} `
		r.Expect("note", "body", " 9007199254740993"+rest+"false", "9007199254740993 2"+rest+"true")
		if got := r.Rows("contract", `row.signed_at == datetime("2027-01-02T08:00:00Z") and row.updated_at > date("2021-01-01")`, "id"); len(got) != 1 {
			t.Errorf("a filter finds %q", got)
		}
	})
}

func TestATableRefusesWhatMorrowCouldNotRead(t *testing.T) {
	pgtest.OnBoth(t, func(t *testing.T, url string) {
		r := rig.New(t, url, contracts)
		for _, bad := range [][2]string{
			{"status", "'other'"}, {"end_date", "'soon'"}, {"end_date", "'2027-02-30'"}, {"end_date", "'infinity'"}, {"signed_at", "'17'"},
			{"signed_at", "'2027-02-30 10:00'"}, {"end_date", "'0000-01-01'"}, {"amount", "'1e999'"},
			{"amount", "'NaN'"}, {"amount", "'1,5'"}, {"seats", "'many'"}, {"signed", "'maybe'"}, {"tags", "'{}'"}, {"extra", "'{'"}, {"id", "''"},
		} {
			if _, err := r.SQL.ExecContext(t.Context(), fmt.Sprintf(`INSERT INTO contract (%s) VALUES (%s)`, bad[0], bad[1])); err == nil {
				t.Errorf("%s took %s", bad[0], bad[1])
			}
		}
	})
}

func TestOnlyWatchedChangesAreLogged(t *testing.T) {
	pgtest.OnBoth(t, func(t *testing.T, url string) {
		r := rig.New(t, url, contracts)
		r.Save("contract", `{"id": "a"}`)
		r.Drain()
		r.Exec(`UPDATE contract SET seats = 5, status = status`, `INSERT INTO note (body) VALUES ('x')`)
		r.Save("contract", `{"id": "a", "seats": 6}`)
		due, err := r.Catalog.Store.DueTasks(t.Context())
		if err != nil || len(due.Tasks) != 2 || due.Tasks[0].Kind != store.BeginSweep || due.Tasks[1].Kind != store.RaiseAlerts {
			t.Errorf("the due tasks are %v, %v", due.Tasks, err)
		}
	})
}

func TestAStaleTimerNeverRuns(t *testing.T) {
	r := rig.New(t, pgtest.URL(t), contracts)
	for id := range strings.FieldsSeq("moved ended cleared gone kept") {
		r.Save("contract", fmt.Sprintf(`{"id": %q, "status": "active", "end_date": "2100-01-20"}`, id))
	}
	r.Drain()
	r.Exec(`BEGIN; SET LOCAL morrow.skip = on;
		UPDATE contract SET end_date = '2101-01-20' WHERE id = 'moved';
		UPDATE contract SET status = 'ended' WHERE id = 'ended';
		UPDATE contract SET end_date = NULL WHERE id = 'cleared';
		DELETE FROM contract WHERE id = 'gone';
		COMMIT`)
	r.Drain()
	r.Expect("morrow.runs", "record")
	r.Elapse(30 * 24 * time.Hour)
	r.Expect("morrow.runs", "record status reason",
		"ended cancelled no_longer_matches", "cleared cancelled date_cleared", "gone cancelled record_deleted", "kept completed -")
	r.Expect("morrow.pending", "record due", "moved 2101-01-13T00:00:00Z")
}

func TestWhatAnApplicationsTriggerWritesIsAChangeToo(t *testing.T) {
	r := rig.New(t, "", contracts+"---\n{kind: flow, name: noted, object: note, trigger: {change: created}, steps: [{stop: true}]}")
	r.Exec(`CREATE TRIGGER theirs AFTER UPDATE ON contract BEGIN INSERT INTO note (body) VALUES (NEW.seats); END`, `INSERT INTO contract (id) VALUES ('a')`)
	r.Expect("note", "id")
	r.Exec(`UPDATE contract SET seats = 1`)
	r.Drain()
	r.Expect("morrow.runs", "record", r.Rows("note", "", "id")...)
}
