package store_test

import (
	"slices"
	"testing"
	"time"

	"github.com/morrow-engine/morrow/internal/data/catalog"
	"github.com/morrow-engine/morrow/internal/lang/value"
	"github.com/morrow-engine/morrow/internal/ops/events"
	"github.com/morrow-engine/morrow/internal/store"
	"github.com/morrow-engine/morrow/internal/testing/pgtest"
	"github.com/morrow-engine/morrow/internal/testing/rig"
)

func TestALookoutSeesEveryCommit(t *testing.T) {
	pgtest.OnBoth(t, func(t *testing.T, url string) {
		r := rig.New(t, url, `
{kind: object, name: item, fields: {n: integer}}
---
{kind: event, name: ping}
---
{kind: flow, name: f, object: item, trigger: {change: [created]}, steps: [{stop: true}]}`)
		ctx, poller := t.Context(), r.Node().Store.Poller()
		expect := func(kind store.TaskKind, want bool) {
			t.Helper()
			// The later looks find the change token unchanged.
			for range 3 {
				r.Clock.Set(r.Clock.Now().Add(time.Second))
				due, err := poller.DueTasks(ctx)
				r.Must(err)
				if got := slices.ContainsFunc(due.Tasks, func(e store.DueTask) bool { return e.Kind == kind }); got != want || !due.Now.Equal(r.Clock.Now()) {
					t.Fatalf("at %v, kind %d is there: %t", due.Now, kind, got)
				}
			}
		}
		// Each writes, is looked for in vain, and only then commits.
		r.Drain()
		application, err := r.SQL.BeginTx(ctx, nil)
		r.Must(err)
		_, err = application.ExecContext(ctx, `INSERT INTO item (id) VALUES ('a')`)
		r.Must(err)
		expect(store.MatchChanges, false)
		r.Must(application.Commit())
		expect(store.MatchChanges, true)
		r.Drain()
		expect(store.MatchChanges, false)

		r.Must(r.Catalog.Transact(ctx, store.Write, store.Production, func(tx *store.Tx, _ *catalog.Deployed) error {
			_, err := tx.AddEvents([]*store.Event{{Name: "ping", Data: value.NewMap(nil)}})
			expect(store.MatchEvents, false)
			return err
		}))
		expect(store.MatchEvents, true)
		r.Drain()
		expect(store.MatchEvents, false)

		external, err := r.SQL.BeginTx(ctx, nil)
		r.Must(err)
		r.Must(events.PublishIn(ctx, r.Catalog, store.ExternalSQL(external), store.Production, []events.Event{{Name: "ping"}}))
		expect(store.MatchEvents, false)
		r.Must(external.Commit())
		expect(store.MatchEvents, true)
	})
}
