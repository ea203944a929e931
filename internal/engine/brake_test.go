package engine_test

import (
	"fmt"
	"iter"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/morrow-engine/morrow/internal/data/catalog"
	"github.com/morrow-engine/morrow/internal/engine"
	"github.com/morrow-engine/morrow/internal/engine/batch"
	"github.com/morrow-engine/morrow/internal/engine/match"
	"github.com/morrow-engine/morrow/internal/lang/value"
	"github.com/morrow-engine/morrow/internal/ops/records"
	"github.com/morrow-engine/morrow/internal/store"
	"github.com/morrow-engine/morrow/internal/testing/pgtest"
	"github.com/morrow-engine/morrow/internal/testing/rig"
)

// withInvoices has n invoices in an attached table, which are due long after the rig's start, and a flow with a brake.
func withInvoices(t *testing.T, url string, n, brake int, at string) *rig.Rig {
	t.Helper()
	r := rig.Application(t, url, fmt.Sprintf(`CREATE TABLE terms (id integer PRIMARY KEY, due date);
		CREATE TABLE invoices (id integer PRIMARY KEY, due date, term_id integer REFERENCES terms);
		INSERT INTO terms VALUES (1, '2101-01-01');
		WITH RECURSIVE n (i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < %d) INSERT INTO invoices SELECT i, '2101-01-01', 1 FROM n`, n),
		fmt.Sprintf(`
{kind: object, name: term, table: APP.terms, fields: {due: date}}
---
{kind: object, name: invoice, table: APP.invoices, writable: true, fields: {due: date, term_id: ref(term)}}
---
{kind: flow, name: dun, object: invoice, brake: %d, trigger: {change: created}, paths: [{name: late, at: %s, steps: [{email: {to: a@example.com, subject: late}}]}]}`, brake, at))
	r.Drain()
	return r
}

func expectBrake(t *testing.T, r *rig.Rig, trips, runs int) {
	t.Helper()
	gotTrips := len(r.Rows("morrow.deploys", `row.action == "braked"`, "name"))
	gotRuns := len(r.Rows("morrow.runs", `row.flow == "dun"`, "id"))
	if gotTrips != trips || gotRuns != runs {
		t.Fatalf("the brake tripped %d times, and there are %d runs; want %d and %d", gotTrips, gotRuns, trips, runs)
	}
}

// Between any two pages, another worker may look for due timers.
func TestNoTimerRunsBetweenThePagesOfAWriteThatTripsTheBrake(t *testing.T) {
	for name, c := range map[string]struct{ at, table string }{"own": {"due", "invoices"}, "related": {"term_id.due", "terms"}} {
		t.Run(name, func(t *testing.T) {
			pgtest.OnBoth(t, func(t *testing.T, url string) {
				r := withInvoices(t, url, match.Page+2, match.Page+1, c.at)
				r.Exec(`UPDATE ` + c.table + ` SET due = '2001-01-01'`)
				for more := true; more; {
					r.Must(r.Catalog.Transact(t.Context(), store.Background, store.Production, func(tx *store.Tx, deployed *catalog.Deployed) error {
						n, err := match.Next(tx, deployed, "invoice")
						more = n == match.Page
						return err
					}))
					r.Must(r.Catalog.Transact(t.Context(), store.Background, store.Production, func(tx *store.Tx, deployed *catalog.Deployed) error {
						_, err := batch.Run(tx, deployed, deployed.LanesOf[deployed.Objects["invoice"]][0], &batch.Scan{})
						return err
					}))
					expectBrake(t, r, 0, 0)
				}
				var nodes errgroup.Group
				for range 2 {
					node := engine.New(r.Node(), engine.Options{})
					nodes.Go(func() error { return node.Drain(t.Context()) })
				}
				r.Must(nodes.Wait())
				expectBrake(t, r, 1, 0)
			})
		})
	}
}

func TestPlainSQLCountsForEachTransaction(t *testing.T) {
	pgtest.OnBoth(t, func(t *testing.T, url string) {
		r := withInvoices(t, url, 44, 2, "due")
		for id := 1; id <= 40; id += 2 {
			r.Exec(fmt.Sprintf(`UPDATE invoices SET due = '2001-01-01' WHERE id IN (%d, %d)`, id, id+1))
		}
		r.Drain()
		expectBrake(t, r, 0, 40)

		// SQLite's triggers can tell only statements apart.
		r.Exec(either(url, `UPDATE invoices SET due = '2001-01-01' WHERE id > 40`,
			`BEGIN; UPDATE invoices SET due = '2001-01-01' WHERE id IN (41, 42); UPDATE invoices SET due = '2001-01-01' WHERE id > 42; COMMIT`))
		r.Drain()
		expectBrake(t, r, 1, 40)

		r.Elapse(time.Minute)
		if n := number(t, r, `SELECT count(*) FROM `+either(url, "morrow_pulls", "pulls")); n != 0 {
			t.Errorf("%d counts are left over", n)
		}
	})
}

func TestAnImportTripsTheBrakeUnlessItRunsThePast(t *testing.T) {
	pgtest.OnBoth(t, func(t *testing.T, url string) {
		r := withInvoices(t, url, match.Page+5, match.Page+1, "due")
		pull := func(first, last int, runPast bool) {
			_, err := r.Records("invoice", "").Import(t.Context(), func(*value.Object) iter.Seq2[records.Input, error] {
				return func(yield func(records.Input, error) bool) {
					for id := first; id <= last; id++ {
						if !yield(r.Inputs(fmt.Sprintf(`{"id": "%d", "due": "2001-01-01"}`, id))[0], nil) {
							return
						}
					}
				}
			}, runPast)
			r.Must(err)
			r.Drain()
		}
		pull(1, 3, false)
		expectBrake(t, r, 0, 3)
		pull(4, match.Page+5, false)
		expectBrake(t, r, 1, 3)

		r = withInvoices(t, url, 3, 1, "due")
		pull(1, 3, true)
		expectBrake(t, r, 0, 3)
	})
}
