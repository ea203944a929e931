package engine_test

import (
	"fmt"
	"iter"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/morrow-engine/morrow/internal/lang/value"
	"github.com/morrow-engine/morrow/internal/ops/deploy"
	"github.com/morrow-engine/morrow/internal/ops/records"
	"github.com/morrow-engine/morrow/internal/ops/runs"
	"github.com/morrow-engine/morrow/internal/store"
	"github.com/morrow-engine/morrow/internal/testing/pgtest"
	"github.com/morrow-engine/morrow/internal/testing/rig"
)

const billColumns = `(id text PRIMARY KEY, status text NOT NULL DEFAULT 'open', due timestamp)`

// bills notes in seen each bill that comes due.
const bills = `
{kind: object, name: bill, table: APP.bills, writable: true}
---
{kind: object, name: seen, fields: {what: text}}
---
kind: flow
name: dun
object: bill
trigger: {change: [created, updated], becomes: record.status == "open"}
paths: [{name: late, at: due, steps: [{create: seen, fields: {what: "${record.id}"}}]}]
`

const greeting = `
---
{kind: flow, name: greet, object: bill, trigger: {change: created}, steps: [{create: seen, fields: {what: "new ${record.id}"}}]}
`

// minute spells the time that is some minutes after a rig's start.
func minute(n int) string { return rig.Start.Add(time.Duration(n) * time.Minute).Format(time.DateTime) }

// addBill inserts a bill that is due at a minute.
func addBill(table, id string, due int) string {
	return fmt.Sprintf(`INSERT INTO %s (id, due) VALUES ('%s', '%s')`, table, id, minute(due))
}

func billJSON(id string, due int) string {
	return fmt.Sprintf(`{"id": %q, "due": %q}`, id, minute(due))
}

// asReplica runs statements that fire no trigger, and leave no sign of that.
func asReplica(r *rig.Rig, url, statements string) {
	if url == "" {
		unlogged(r, url, statements)
	} else {
		r.Exec(`BEGIN; SET LOCAL session_replication_role = replica;` + statements + `; COMMIT`)
	}
}

func dunningTimer(r *rig.Rig, bill string) runs.Timer {
	return runs.Timer{ID: r.Rows("morrow.pending", `row.flow == "dun" and row.record == "`+bill+`"`, "id")[0]}
}

// pass moves the clock while no node runs.
func pass(r *rig.Rig, d time.Duration) { r.Clock.Set(r.Clock.Now().Add(d)) }

func expectOpenAlerts(t *testing.T, r *rig.Rig, want ...string) {
	t.Helper()
	if got := r.Rows("morrow.alerts", "row.resolved_at == null", "kind subject"); !slices.Equal(got, want) {
		t.Fatalf("the open alerts are %q, want %q", got, want)
	}
}

func TestWhatCameDueWhileCaptureWasOffRunsOnceAndIsAlerted(t *testing.T) {
	const swap = `CREATE TABLE copy ` + billColumns + `; INSERT INTO copy SELECT * FROM bills; ALTER TABLE bills RENAME TO retired; ALTER TABLE copy RENAME TO bills`
	for name, c := range map[string]struct {
		off, on      string
		onlyPostgres bool
		// noticed has a node look at the table while capture is off.
		noticed bool
	}{
		"swap":                {off: swap, on: `DROP TABLE retired`},
		"disabled":            {off: `ALTER TABLE bills DISABLE TRIGGER USER`, on: `ALTER TABLE bills ENABLE TRIGGER USER`, onlyPostgres: true, noticed: true},
		"disabled, unnoticed": {off: `ALTER TABLE bills DISABLE TRIGGER USER`, on: `ALTER TABLE bills ENABLE TRIGGER USER`, onlyPostgres: true},
	} {
		t.Run(name, func(t *testing.T) {
			test := func(t *testing.T, url string) {
				// Only a gap that is known arms a path whose trigger lists only created, and whose date may be empty.
				project := strings.Replace(bills, "[created, updated]", "created", 1) + greeting
				r := rig.Application(t, url, `CREATE TABLE bills `+billColumns+`;`+addBill("bills", "ancient", -10)+`;`+addBill("bills", "ran", 12), project)
				r.Elapse(10 * time.Minute)
				r.Exec(c.off, addBill("bills", "missed", 15), addBill("bills", "ahead", 500), addBill("bills", "backdated", -5))
				if c.noticed {
					r.Elapse(2 * time.Hour)
					expectOpenAlerts(t, r, "trigger_missing bill")
				} else {
					pass(r, 2*time.Hour)
				}
				r.Exec(c.on)
				r.Drain()
				r.Expect("seen", "what", "ran", "missed")
				r.Expect("morrow.pending", "record", "ahead")
				expectOpenAlerts(t, r, "capture_gap bill")
				message := r.Rows("morrow.alerts", `row.kind == "capture_gap"`, "message")[0]
				if !strings.Contains(message, "between 2100-01-04T09:10:00Z and 2100-01-04T11:10:00Z") || !strings.HasSuffix(message, "unseen: greet.") {
					t.Errorf("the alert says: %s", message)
				}
				if done := sweep(t, r); done != (store.Tally{}) {
					t.Errorf("the sweep did %+v", done)
				}
				r.Elapse(2 * day)
				r.Expect("seen", "what", "ran", "missed", "ahead")
				expectOpenAlerts(t, r)
			}
			if c.onlyPostgres {
				test(t, pgtest.URL(t))
			} else {
				pgtest.OnBoth(t, test)
			}
		})
	}
}

func TestRowsWrittenWhileTheKeyHadAnotherNameRun(t *testing.T) {
	for name, end := range map[string]func(*rig.Rig){
		"renamed back": func(r *rig.Rig) { r.Exec(`ALTER TABLE bills RENAME COLUMN code TO id`) },
		"applied":      func(r *rig.Rig) { r.Apply(bills) },
	} {
		t.Run(name, func(t *testing.T) {
			r := rig.Application(t, pgtest.URL(t), `CREATE TABLE bills `+billColumns, bills)
			r.Exec(`ALTER TABLE bills RENAME COLUMN id TO code`, `INSERT INTO bills VALUES ('missed', 'open', '`+minute(5)+`')`)
			r.Elapse(2 * time.Hour)
			expectOpenAlerts(t, r, "flow_suspended dun")
			end(r)
			r.Drain()
			r.Expect("seen", "what", "missed")
			expectOpenAlerts(t, r, "capture_gap bill")
		})
	}
}

func TestOnlyAPartitionThatBringsRowsIsAGap(t *testing.T) {
	r := rig.Application(t, pgtest.URL(t), `CREATE TABLE bills `+billColumns+` PARTITION BY LIST (id)`, bills)
	r.Exec(`CREATE TABLE made PARTITION OF bills FOR VALUES IN ('a')`, addBill("bills", "a", 5),
		`CREATE TABLE empty (LIKE bills INCLUDING ALL)`, `ALTER TABLE bills ATTACH PARTITION empty FOR VALUES IN ('b')`)
	r.Elapse(time.Minute)
	r.Exec(`DROP TABLE empty`)
	r.Elapse(time.Minute)
	expectOpenAlerts(t, r)
	r.Exec(`CREATE TABLE filled (LIKE bills INCLUDING ALL)`, addBill("filled", "c", 5), `ALTER TABLE bills ATTACH PARTITION filled FOR VALUES IN ('c')`)
	pass(r, 10*time.Minute)
	r.Drain()
	r.Expect("seen", "what", "a", "c")
	expectOpenAlerts(t, r, "capture_gap bill")
}

func TestADeployRightAfterAGapLosesNothing(t *testing.T) {
	pgtest.OnBoth(t, func(t *testing.T, url string) {
		r := rig.Application(t, url, `CREATE TABLE bills `+billColumns, bills)
		r.Exec(`DROP TABLE bills`, `CREATE TABLE bills `+billColumns, addBill("bills", "missed", 5))
		pass(r, 10*time.Minute)
		r.Apply(strings.Replace(bills, `== "open"`, `!= "paid"`, 1))
		r.Drain()
		r.Expect("seen", "what", "missed")
	})
}

func TestTheSweepArmsWhatCameDueSinceTheLast(t *testing.T) {
	const daily = `
---
kind: flow
name: nag
object: bill
trigger: {change: [created, updated]}
paths: [{name: daily, at: due, repeat: 1 day, steps: [{create: seen, fields: {what: "nag ${record.id}"}}]}]
`
	pgtest.OnBoth(t, func(t *testing.T, url string) {
		r := rig.Application(t, url, `CREATE TABLE bills `+billColumns, bills+daily+greeting)
		r.Elapse(61 * time.Minute)
		asReplica(r, url, addBill("bills", "missed", 70)+`;`+addBill("bills", "backdated", 50))
		r.Elapse(58 * time.Minute)
		r.Expect("seen", "what")
		r.Elapse(3 * time.Minute)
		r.Expect("seen", "what", "missed", "nag missed")
		r.Expect("morrow.pending", "record due", "backdated 2100-01-05T09:50:00Z", "missed 2100-01-05T10:10:00Z")
		expectOpenAlerts(t, r, "capture_gap bill")
		if done := sweep(t, r); done != (store.Tally{}) {
			t.Errorf("another sweep did %+v", done)
		}
	})
}

func TestTheSweepArmsNothingThatWasDealtWith(t *testing.T) {
	const settings = "---\n{kind: settings, sweep: off, keep_history: 1 hour}\n"
	for _, history := range []string{"all", "failures"} {
		t.Run(history, func(t *testing.T) {
			pgtest.OnBoth(t, func(t *testing.T, url string) {
				project := bills + "history: " + history + "\n" + settings
				project = strings.Replace(project, "at: due,", "at: due, skip_if_late: 5 hours,", 1)
				r := rig.Application(t, url, `CREATE TABLE bills `+billColumns+`;`+addBill("bills", "deployed", -1)+`;`+addBill("bills", "backdated", -1), project)
				r.Save("bill", billJSON("ran", 5), billJSON("cancelled", 5), billJSON("early", 5), billJSON("skipped", 20))
				r.Drain()
				r.Must(runs.CancelTimer(t.Context(), r.Catalog, store.Production, dunningTimer(r, "cancelled")))
				r.Must(runs.RunTimer(t.Context(), r.Catalog, store.Production, dunningTimer(r, "early")))
				r.Elapse(10 * time.Minute)
				r.Save("bill", billJSON("backdated", 7))
				imported := r.Inputs(billJSON("imported", 7))[0]
				_, err := r.Records("bill", "").Import(t.Context(), func(*value.Object) iter.Seq2[records.Input, error] {
					return func(yield func(records.Input, error) bool) { yield(imported, nil) }
				}, false)
				r.Must(err)
				pass(r, 6*time.Hour)
				r.Drain()
				asReplica(r, url, addBill("bills", "missed", 400))
				r.Elapse(3 * time.Hour)
				r.Expect("morrow.runs", "record")

				if done := sweep(t, r); done != (store.Tally{Armed: 1}) {
					t.Errorf("the sweep did %+v", done)
				}
				r.Drain()
				r.Expect("seen", "what", "ran", "early", "missed")
				if n := number(t, r, `SELECT count(*) FROM `+either(url, "morrow_", "")+`settled`); n != 0 {
					t.Errorf("%d settled times are left", n)
				}
			})
		})
	}
}

func TestTheSweepArmsNothingThatPassedUnderOtherRules(t *testing.T) {
	pgtest.OnBoth(t, func(t *testing.T, url string) {
		r := rig.Application(t, url, `CREATE TABLE bills `+billColumns, bills)
		r.Exec(addBill("bills", "draft", 5), `UPDATE bills SET status = 'draft'`)
		r.Elapse(10 * time.Minute)
		r.Apply(strings.Replace(bills, `== "open"`, `!= "paid"`, 1))
		sweep(t, r)
		_, err := deploy.Undeploy(t.Context(), r.Catalog, "dun", deploy.Options{Envs: []string{store.Production}})
		r.Must(err)
		r.Exec(addBill("bills", "undeployed", 15))
		r.Elapse(10 * time.Minute)
		r.Apply(bills)
		r.Elapse(2 * time.Hour)
		r.Expect("seen", "what")
		expectOpenAlerts(t, r)
	})
}

func TestAGapReachesWhatFollowsTheTableOrWaitsOnIt(t *testing.T) {
	const project = `
{kind: object, name: bill, table: APP.bills}
---
{kind: object, name: memo, table: APP.memos, fields: {bill: {type: ref(bill)}}}
---
{kind: object, name: seen, fields: {what: text}}
---
{kind: settings, sweep: off}
---
kind: flow
name: tidy
object: memo
trigger: {change: [created, updated]}
paths: [{name: end, at: bill.due, steps: [{create: seen, fields: {what: "tidy ${record.id}"}}]}]
---
{kind: flow, name: thank, object: memo, trigger: {change: updated, becomes: record.bill.status == "paid"}, steps: [{stop: true}]}
---
kind: flow
name: linger
object: memo
trigger: {change: created}
steps: [{wait: [{name: due, at: bill.due}]}, {create: seen, fields: {what: "linger ${record.id}"}}]
`
	pgtest.OnBoth(t, func(t *testing.T, url string) {
		r := rig.Application(t, url, `CREATE TABLE bills `+billColumns+`; CREATE TABLE memos (id text PRIMARY KEY, bill text)`, project)
		r.Exec(addBill("bills", "a", 500), `INSERT INTO bills (id) VALUES ('b')`, `INSERT INTO memos VALUES ('moved', 'a'), ('dated', 'b')`)
		r.Elapse(time.Minute)
		r.Exec(`CREATE TABLE copy `+billColumns, addBill("copy", "a", 5), addBill("copy", "b", 5), `DROP TABLE bills`, `ALTER TABLE copy RENAME TO bills`)
		pass(r, 10*time.Minute)
		r.Drain()
		r.Expect("seen", "what", "tidy moved", "tidy dated", "linger moved", "linger dated")
		expectOpenAlerts(t, r, "capture_gap bill")
		message := r.Rows("morrow.alerts", "", "message")[0]
		if !strings.HasSuffix(message, "unseen: thank. Runs of these may have missed a change that they wait for: linger.") {
			t.Errorf("the alert says: %s", message)
		}
	})
}

// billWaits notes what ended each bill's wait.
const billWaits = `
---
kind: flow
name: await
object: bill
trigger: {change: created}
steps:
  - wait:
      - {name: paid, becomes: record.status == "paid", then: [{create: seen, fields: {what: "paid ${record.id}"}}]}
      - {name: late, at: due, then: [{create: seen, fields: {what: "late ${record.id}"}}]}
`

func TestWaitsCatchUpWithWhatTheRowsShowAfterAGap(t *testing.T) {
	for name, c := range map[string]struct{ off, status, on string }{
		"no triggers": {
			`CREATE TABLE copy ` + billColumns + `; INSERT INTO copy SELECT * FROM bills; DROP TABLE bills; ALTER TABLE copy RENAME TO bills`, "status", `SELECT 1`,
		},
		"renamed column": {`ALTER TABLE bills RENAME COLUMN status TO state`, "state", `ALTER TABLE bills RENAME COLUMN state TO status`},
	} {
		t.Run(name, func(t *testing.T) {
			pgtest.OnBoth(t, func(t *testing.T, url string) {
				objects, _, _ := strings.Cut(bills, "---\nkind: flow")
				r := rig.Application(t, url, `CREATE TABLE bills `+billColumns, objects+"---\n{kind: settings, sweep: off}"+billWaits)
				r.Save("bill", billJSON("a", 500), billJSON("b", 500), billJSON("gone", 500), billJSON("same", 500))
				r.Drain()
				r.Exec(c.off, `UPDATE bills SET `+c.status+` = 'paid' WHERE id = 'a'`,
					`UPDATE bills SET due = '`+minute(0)+`' WHERE id = 'b'`, `DELETE FROM bills WHERE id = 'gone'`)
				r.Drain()
				r.Exec(c.on)
				r.Drain()
				r.Expect("seen", "what", "paid a", "late b")
				r.Expect("morrow.runs", "record status", "a completed", "b completed", "gone cancelled", "same waiting")
			})
		})
	}
}
