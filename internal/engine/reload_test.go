package engine_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/morrow-engine/morrow/internal/data/catalog"
	"github.com/morrow-engine/morrow/internal/ops/runs"
	"github.com/morrow-engine/morrow/internal/store"
	"github.com/morrow-engine/morrow/internal/testing/pgtest"
	"github.com/morrow-engine/morrow/internal/testing/rig"
)

// billEdits notes each update and deletion, and has a path that counts from a bill's creation.
const billEdits = `
---
{kind: flow, name: edits, object: bill, trigger: {change: updated}, steps: [{create: seen, fields: {what: "edit ${record.id} ${prior.status}"}}]}
---
{kind: flow, name: mourn, object: bill, trigger: {change: deleted}, steps: [{create: seen, fields: {what: "gone ${record.id}"}}]}
---
{kind: flow, name: follow, object: bill, trigger: {change: created}, paths: [{name: later, after: 1 day, steps: [{stop: true}]}]}
`

// billFollowers has the log of bills matched together with another.
const billFollowers = `
---
{kind: object, name: memo, fields: {bill: ref(bill)}}
---
{kind: flow, name: tidy, object: memo, trigger: {change: [created, updated]}, paths: [{name: end, at: bill.due, steps: [{stop: true}]}]}
`

// commit runs statements in one transaction, whose changes are dated by the rig's clock.
func commit(t *testing.T, r *rig.Rig, statements ...string) {
	t.Helper()
	now := `SET LOCAL morrow.at = '` + r.Clock.Now().Format(time.RFC3339) + `'`
	r.Must(hold(t, r, append([]string{now}, statements...)...).Commit())
}

func forgetSeen(r *rig.Rig) {
	r.Drain()
	r.Exec(`DELETE FROM seen`)
}

func TestAReloadIsAnImport(t *testing.T) {
	const load = `INSERT INTO bills SELECT * FROM backup`
	const partitions = ` PARTITION BY HASH (id); CREATE TABLE even PARTITION OF bills FOR VALUES WITH (MODULUS 2, REMAINDER 0);
		CREATE TABLE odd PARTITION OF bills FOR VALUES WITH (MODULUS 2, REMAINDER 1)`
	for name, c := range map[string]struct {
		table, project string
		transactions   [][]string
	}{
		"one transaction": {transactions: [][]string{{`TRUNCATE bills`, load}}},
		"two":             {transactions: [][]string{{`TRUNCATE bills`}, {load}}},
		"twice":           {transactions: [][]string{{`TRUNCATE bills`, load}, {`TRUNCATE bills`}, {load}}},
		"in parts":        {transactions: [][]string{{`TRUNCATE bills`}, {load + ` WHERE id < 'n'`}, {load + ` WHERE id >= 'n'`}}},
		"related":         {project: billFollowers, transactions: [][]string{{`TRUNCATE bills`}, {load}}},
		"partitions":      {table: partitions, transactions: [][]string{{`TRUNCATE even`}, {`TRUNCATE bills`, load}}},
	} {
		t.Run(name, func(t *testing.T) {
			r := rig.Application(t, pgtest.URL(t), `CREATE TABLE bills `+billColumns+c.table+`;`+addBill("bills", "ancient", -10), bills+greeting+billEdits+c.project)
			r.Save("bill", billJSON("ran", 5), billJSON("pending", 500), billJSON("cancelled", 500), billJSON("paid", 500), billJSON("dropped", 500))
			r.Elapse(10 * time.Minute)
			r.Must(runs.CancelTimer(t.Context(), r.Catalog, store.Production, dunningTimer(r, "cancelled")))
			forgetSeen(r)

			r.Exec(`CREATE TABLE backup (LIKE bills INCLUDING DEFAULTS)`, `INSERT INTO backup SELECT * FROM bills WHERE id <> 'dropped'`,
				`UPDATE backup SET status = 'paid' WHERE id = 'paid'`, addBill("backup", "past", 7), addBill("backup", "future", 500))
			for _, statements := range c.transactions {
				commit(t, r, statements...)
			}
			r.Elapse(3 * time.Hour)
			expectOpenAlerts(t, r)
			r.Expect("seen", "what", "edit paid open", "new past", "new future")
			if got := strings.Join(r.Rows("morrow.pending", `row.flow == "dun"`, "record"), " "); got != "future pending" {
				t.Errorf("the timers are for %s", got)
			}

			forgetSeen(r)
			commit(t, r, addBill("bills", "overdue", -10), addBill("bills", "dropped too", -10))
			r.Drain()
			r.Expect("seen", "what", "new overdue", "overdue", "new dropped too", "dropped too")
		})
	}
}

func TestTimersOutlastTheTimeBetweenATruncateAndItsReload(t *testing.T) {
	for name, project := range map[string]string{"alone": "", "related": billFollowers} {
		t.Run(name, func(t *testing.T) {
			r := rig.Application(t, pgtest.URL(t), `CREATE TABLE bills `+billColumns, bills+billEdits+project)
			r.Save("bill", billJSON("ran", 5), billJSON("between", 30), billJSON("ahead", 500))
			r.Elapse(10 * time.Minute)
			forgetSeen(r)
			commit(t, r, `CREATE TABLE backup AS SELECT * FROM bills`, `TRUNCATE bills`)
			r.Elapse(3 * time.Hour)
			r.Expect("morrow.pending", "record")

			commit(t, r, `INSERT INTO bills SELECT * FROM backup`, addBill("bills", "new", 40))
			r.Drain()
			r.Expect("seen", "what", "between", "new")
			r.Expect("morrow.pending", "record path due", "ahead late 2100-01-04T17:20:00Z", "new later 2100-01-05T12:10:00Z",
				"ran later 2100-01-05T09:00:00Z", "between later 2100-01-05T09:00:00Z", "ahead later 2100-01-05T09:00:00Z")
			r.Elapse(day)
			r.Expect("seen", "what", "between", "new", "ahead")
		})
	}
}

func TestANewRecordWithATruncatedKeyIsCreated(t *testing.T) {
	r := rig.Application(t, pgtest.URL(t), `CREATE TABLE bills `+billColumns+`;`+addBill("bills", "1", -10)+`;`+addBill("bills", "2", -10), bills+greeting)
	commit(t, r, `TRUNCATE bills`)
	commit(t, r, addBill("bills", "1", -5))
	r.Drain()
	r.Expect("seen", "what", "new 1", "1")

	pass(r, 8*day)
	r.Drain()
	if n := number(t, r, `SELECT (SELECT count(*) FROM truncated) + (SELECT count(*) FROM truncations)`); n != 0 {
		t.Errorf("%d rows are kept of a TRUNCATE of over a week ago", n)
	}
}

func TestATruncateSurvivesALostColumnAndARetiredTableKeepsNothing(t *testing.T) {
	r := rig.Application(t, pgtest.URL(t), `CREATE TABLE bills `+billColumns+`;`+addBill("bills", "ancient", -10), bills+greeting)
	commit(t, r, `ALTER TABLE bills RENAME COLUMN due TO owed`, `TRUNCATE bills`, `ALTER TABLE bills RENAME COLUMN owed TO due`, addBill("bills", "ancient", -10))
	r.Drain()
	r.Expect("seen", "what")
	commit(t, r, `ALTER TABLE bills RENAME TO retired`, `TRUNCATE retired`)
	if n := number(t, r, `SELECT count(*) FROM truncated`); n != 0 {
		t.Errorf("%d rows of a retired table are kept", n)
	}
}

func TestASweepBetweenATruncateAndItsReloadCancelsNothing(t *testing.T) {
	r := rig.Application(t, pgtest.URL(t), `CREATE TABLE bills `+billColumns, bills+billEdits+billFollowers+billWaits)
	r.Save("bill", billJSON("a", 500))
	r.Save("memo", `{"id": "m", "bill": "a"}`)
	r.Drain()
	commit(t, r, `CREATE TABLE backup AS SELECT * FROM bills`, `TRUNCATE bills`)
	if done := sweep(t, r); done != (store.Tally{}) {
		t.Errorf("the sweep did %+v", done)
	}
	commit(t, r, `INSERT INTO bills SELECT * FROM backup`)
	r.Elapse(10 * time.Hour)
	r.Expect("morrow.runs", "flow status", "dun completed", "tidy completed", "await completed")
	expectOpenAlerts(t, r)
}

func TestADeployBetweenATruncateAndItsReloadChangesNoRow(t *testing.T) {
	const objects = "{kind: object, name: bill, table: APP.bills}\n---\n{kind: object, name: seen, fields: {what: text}}"
	for name, c := range map[string]struct{ before, after string }{
		"more is logged":  {objects + billEdits, bills + billEdits},
		"more is watched": {bills, bills + billEdits},
	} {
		t.Run(name, func(t *testing.T) {
			r := rig.Application(t, pgtest.URL(t), `CREATE TABLE bills `+billColumns+`; ALTER TABLE bills ADD note text;`+
				addBill("bills", "a", -10)+`;`+addBill("bills", "b", -10), c.before)
			commit(t, r, `CREATE TABLE backup AS SELECT * FROM bills`, `TRUNCATE bills`)
			r.Apply(c.after)
			commit(t, r, `INSERT INTO bills SELECT * FROM backup WHERE id = 'a'`)
			commit(t, r, `INSERT INTO bills SELECT * FROM backup WHERE id = 'b'`)
			r.Drain()
			r.Expect("seen", "what")
		})
	}
}

func TestTimersThatFollowARefOutlastTheirParentsReload(t *testing.T) {
	const project = `
{kind: object, name: bill, table: APP.bills, writable: true}
---
{kind: object, name: memo, fields: {bill: ref(bill)}}
---
{kind: object, name: line, table: APP.lines, fields: {memo: {type: ref(memo)}}}
---
{kind: object, name: seen, fields: {what: text}}
---
{kind: settings, sweep: off}
---
kind: flow
name: tidy
object: memo
trigger: {change: created}
paths: [{name: end, at: bill.due, steps: [{create: seen, fields: {what: "memo ${record.id}"}}]}]
---
kind: flow
name: chase
object: line
trigger: {change: created}
paths: [{name: end, after: 20 minutes, while: record.memo.bill.status == "open", steps: [{create: seen, fields: {what: "line ${record.id}"}}]}]
`
	r := rig.Application(t, pgtest.URL(t), `CREATE TABLE bills `+billColumns+`; CREATE TABLE lines (id text PRIMARY KEY, memo text)`, project)
	for id, minutes := range map[string]int{"ran": 5, "between": 30, "ahead": 500, "dropped": 30} {
		r.Save("bill", billJSON(id, minutes))
		r.Save("memo", `{"id": "`+id+`", "bill": "`+id+`"}`)
	}
	commit(t, r, `INSERT INTO lines VALUES ('kept', 'ran'), ('lost', 'dropped')`)
	r.Elapse(10 * time.Minute)
	commit(t, r, `CREATE TABLE backup AS SELECT * FROM bills WHERE id <> 'dropped'`, `TRUNCATE bills`)
	r.Elapse(2 * time.Hour)
	sweep(t, r)
	r.Expect("morrow.pending", "record")
	forgetSeen(r)

	commit(t, r, `INSERT INTO bills SELECT * FROM backup`)
	r.Drain()
	r.Expect("seen", "what", "memo between", "line kept")
	r.Expect("morrow.pending", "record due", "ahead 2100-01-04T17:20:00Z")
}

func TestAPathThatIsDeployedBetweenATruncateAndItsReloadHasItsTimers(t *testing.T) {
	const base = `
{kind: object, name: bill, table: APP.bills}
---
{kind: object, name: seen, fields: {what: text}}
---
{kind: settings, sweep: off}` + billEdits
	const path = `
---
kind: flow
name: dun
object: bill
trigger: {change: [created, updated]}
paths: [{name: late, at: due, steps: [{create: seen, fields: {what: "${record.id}"}}]}]
`
	for name, before := range map[string]string{"new": base, "moved": base + strings.Replace(path, "at: due", "at: 1 day after due", 1)} {
		t.Run(name, func(t *testing.T) {
			r := rig.Application(t, pgtest.URL(t), `CREATE TABLE bills `+billColumns+`;`+addBill("bills", "ancient", -5000)+`;`+
				addBill("bills", "between", 10)+`;`+addBill("bills", "ahead", 500), before)
			commit(t, r, `CREATE TABLE backup AS SELECT * FROM bills`, `TRUNCATE bills`)
			r.Elapse(time.Minute)
			r.Apply(base + path)
			r.Elapse(20 * time.Minute)
			commit(t, r, `INSERT INTO bills SELECT * FROM backup`)
			r.Drain()
			r.Expect("seen", "what", "between")
			r.Expect("morrow.pending", "record due", "ahead 2100-01-04T17:20:00Z")
			expectOpenAlerts(t, r)
		})
	}
}

func TestNewRecordsAfterRestartIdentityAreCreated(t *testing.T) {
	r := rig.Application(t, pgtest.URL(t), `CREATE TABLE orders (id serial PRIMARY KEY, who text, status text DEFAULT 'new');
		INSERT INTO orders (who) VALUES ('a'), ('b')`, `
{kind: object, name: order, table: APP.orders}
---
{kind: object, name: seen, fields: {what: text}}
---
{kind: flow, name: greet, object: order, trigger: {change: created}, steps: [{create: seen, fields: {what: "${record.id} ${record.status}"}}]}`)
	commit(t, r, `TRUNCATE orders RESTART IDENTITY`)
	for range 3 {
		commit(t, r, `INSERT INTO orders (who) VALUES ('c')`)
	}
	r.Drain()
	r.Expect("seen", "what", "1 new", "2 new", "3 new")
}

func TestLargeTruncatedRowsAreReadAPageAtATime(t *testing.T) {
	const load = `INSERT INTO pages SELECT n, repeat('x', %d) FROM generate_series(1, 40) AS n`
	r := rig.Application(t, pgtest.URL(t), `CREATE TABLE pages (id int PRIMARY KEY, body text);`+fmt.Sprintf(load, 1<<20), `
{kind: object, name: page, table: APP.pages}
---
{kind: flow, name: f, object: page, trigger: {change: [created, updated], if: record.body == "never"}, steps: [{stop: true}]}`)
	commit(t, r, `TRUNCATE pages`, fmt.Sprintf(load, 1))
	var pages []int
	r.Must(r.Catalog.Transact(t.Context(), store.Write, store.Production, func(tx *store.Tx, deployed *catalog.Deployed) (err error) {
		for more := true; more && err == nil; {
			var changes []store.Change
			changes, more, err = tx.TakeChanges(deployed.Objects["page"], 1000)
			pages = append(pages, len(changes))
		}
		return err
	}))
	if got := fmt.Sprint(pages); got != "[16 16 8 0]" {
		t.Errorf("the pages had %s changes", got)
	}
}
