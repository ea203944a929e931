package engine_test

import (
	"context"
	"database/sql"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/morrow-engine/morrow/internal/engine"
	"github.com/morrow-engine/morrow/internal/testing/pgtest"
	"github.com/morrow-engine/morrow/internal/testing/rig"
)

const orders = `
kind: object
name: customer
fields: {orders: integer, trail: text}
---
kind: object
name: purchase
fields: {customer: ref(customer), code: text, done: integer}
---
kind: object
name: receipt
fields: {purchase: text, code: {type: text, unique: true}}
---
kind: flow
name: settle
object: purchase
trigger: {change: created}
paths:
  - name: later
    after: 1 hour
    batch: 50
    steps:
      - {create: receipt, fields: {purchase: "${record.id}", code: "${record.code}"}}
      - {update: "${record.customer}", fields: {orders: "${row.orders + 1}"}}
      - {update: "${record}", fields: {done: "${(record.done ?? 0) + 1}"}}
`

func times(n int, format string) []string {
	objects := make([]string, n)
	for i := range objects {
		objects[i] = fmt.Sprintf(format, i, i%7)
	}
	return objects
}

// hold runs statements in a transaction of the application's, and leaves it open.
func hold(t *testing.T, r *rig.Rig, statements ...string) *sql.Tx {
	t.Helper()
	tx, err := r.SQL.BeginTx(t.Context(), nil)
	r.Must(err)
	for _, statement := range statements {
		_, err := tx.ExecContext(t.Context(), statement)
		r.Must(err)
	}
	return tx
}

func TestARunWhoseRecordsAreHeldComesBackAtNoCost(t *testing.T) {
	r := rig.New(t, pgtest.URL(t), orders)
	r.Save("customer", `{"id": "held", "orders": 0}`, `{"id": "free", "orders": 0}`)
	r.Save("purchase", `{"id": "own"}`, `{"id": "parent", "customer": "held"}`, `{"id": "unique", "code": "k"}`, `{"id": "free", "customer": "free"}`)
	r.Drain()
	application := hold(t, r, `UPDATE purchase SET done = 10 WHERE id = 'own'`, `UPDATE customer SET orders = 10 WHERE id = 'held'`,
		`INSERT INTO receipt (id, code) VALUES ('theirs', 'k')`)
	r.Elapse(time.Hour)
	r.Expect("morrow.runs", "record status", "free completed")
	r.Expect("receipt", "purchase", "free")

	_, err := application.ExecContext(t.Context(), `DELETE FROM receipt WHERE id = 'theirs'`)
	r.Must(err)
	r.Must(application.Commit())
	r.Drain()
	r.Expect("morrow.runs", "record status attempts", "free completed 1", "own completed 1", "parent completed 1", "unique completed 1")
	r.Expect("customer", "id orders", "held 11", "free 1")
	r.Expect("purchase", "id done", "own 11", "parent 1", "unique 1", "free 1")
}

func TestSeveralNodesRunEachTimerOnce(t *testing.T) {
	pgtest.OnBoth(t, func(t *testing.T, url string) {
		r := rig.New(t, url, orders)
		r.Save("customer", times(7, `{"id": "c%[2]d", "orders": 0}`)...)
		r.Save("purchase", times(700, `{"id": "p%d", "customer": "c%d"}`)...)
		r.Drain()
		r.Must(r.Jump(rig.Start.Add(time.Hour)))
		var group errgroup.Group
		for range 3 {
			node := engine.New(r.Node(), engine.Options{})
			group.Go(func() error { return node.Drain(t.Context()) })
		}
		// The application adds to the same counters meanwhile.
		for range 50 {
			r.Exec(`UPDATE customer SET orders = orders + 1 WHERE id = 'c0'`)
		}
		r.Must(group.Wait())
		r.Drain()
		r.Expect("customer", "id orders", "c0 150", "c1 100", "c2 100", "c3 100", "c4 100", "c5 100", "c6 100")
		r.Expect("receipt", "purchase", times(700, "p%[1]d")...)
		r.Expect("morrow.runs", "record status attempts", times(700, "p%[1]d completed 1")...)
	})
}

func TestLostConnectionsCostNoAttempt(t *testing.T) {
	r := rig.New(t, pgtest.URL(t), orders)
	r.Save("purchase", times(300, `{"id": "p%[1]d"}`)...)
	r.Drain()
	// The server ends the session in the middle of every other batch.
	r.Exec(`CREATE SEQUENCE tries`,
		`CREATE FUNCTION die() RETURNS trigger LANGUAGE plpgsql SET search_path FROM CURRENT AS $$ BEGIN
			IF nextval('tries') % 2 = 1 THEN PERFORM pg_terminate_backend(pg_backend_pid()); END IF;
			RETURN NULL;
		END $$`,
		`CREATE TRIGGER die AFTER UPDATE ON purchase EXECUTE FUNCTION die()`)
	r.Elapse(time.Hour)
	r.Expect("receipt", "purchase", times(300, "p%[1]d")...)
	r.Expect("morrow.runs", "record status attempts", times(300, "p%[1]d completed 1")...)
}

func TestARecordsChangesRunInOrder(t *testing.T) {
	pgtest.OnBoth(t, func(t *testing.T, url string) {
		r := rig.New(t, url, orders+`---
kind: flow
name: trail
object: customer
batch: 7
trigger: {change: updated, if: changed(record.orders)}
steps: [{update: "${record}", fields: {trail: "${record.trail}${record.orders},"}}]
`)
		r.Save("customer", times(3, `{"id": "c%[1]d", "orders": 0}`)...)
		ctx, stop := context.WithCancel(t.Context())
		var group errgroup.Group
		for range 2 {
			node := engine.New(r.Node(), engine.Options{})
			group.Go(func() error {
				node.Run(ctx)
				return nil
			})
		}
		trail := ""
		for i := range 120 {
			r.Exec(`UPDATE customer SET orders = orders + 1`)
			trail += strconv.Itoa(i+1) + ","
		}
		r.Drain()
		stop()
		r.Must(group.Wait())
		r.Drain()
		r.Expect("customer", "trail", trail, trail, trail)
	})
}

func TestRunsThatMustGoInTurnsStillShareABatch(t *testing.T) {
	pgtest.OnBoth(t, func(t *testing.T, url string) {
		r := rig.Scratch(t, url, strings.Replace(orders, "batch: 50", "batch: 200", 1)+
			"      - {if: 'record.code == \"bad \" + record.id', then: [{fail: bad}]}\n")
		r.Save("customer", `{"id": "c", "orders": 0}`)
		purchases := times(200, `{"id": "p%03[1]d", "customer": "c"}`)
		for i := 5; i < 200; i += 10 {
			purchases[i] = fmt.Sprintf(`{"id": "p%03d", "customer": "c", "code": "bad p%03[1]d"}`, i)
		}
		r.Save("purchase", purchases...)
		r.Elapse(time.Hour)
		r.Expect("customer", "orders", "180")
		r.Expect("morrow.batches", "size rows_written", "200 540")
		r.Expect("morrow.runs", "status", append(slices.Repeat([]string{"completed"}, 180), slices.Repeat([]string{"retrying"}, 20)...)...)
	})
}

func TestOneBacklogDoesNotStarveAnother(t *testing.T) {
	pgtest.OnBoth(t, func(t *testing.T, url string) {
		r := rig.Scratch(t, url, orders+`---
{kind: flow, name: small, object: customer, trigger: {change: created}, paths: [{name: p, after: 2 hours, steps: [{stop: true}]}]}
`)
		r.Save("purchase", times(500, `{"id": "p%[1]d"}`)...)
		r.Save("customer", `{}`)
		r.Drain()
		r.Must(r.Jump(rig.Start.Add(3 * time.Hour)))
		r.Drain()
		if batches := r.Rows("morrow.batches", "", "id flow"); len(batches) != 11 || !strings.HasSuffix(batches[1], "small") {
			t.Errorf("the small flow did not have the second of %q", batches)
		}
	})
}
