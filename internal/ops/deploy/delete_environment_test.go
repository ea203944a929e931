package deploy_test

import (
	"errors"
	"reflect"
	"testing"
	"time"

	"github.com/morrow-engine/morrow/internal/data/catalog"
	"github.com/morrow-engine/morrow/internal/ops/deploy"
	"github.com/morrow-engine/morrow/internal/store"
	"github.com/morrow-engine/morrow/internal/testing/pgtest"
	"github.com/morrow-engine/morrow/internal/testing/rig"
)

const twoEnvironments = `
{kind: object, name: bill, table: {production: APP.bills, sandbox: APP.bills}}
---
{kind: object, name: book, fields: {name: text}}
---
{kind: object, name: page, fields: {book: {type: ref(book), required: true}}}
---
kind: flow
name: dun
object: bill
trigger: {change: created}
steps:
  - {create: book, fields: {id: "${record.id}"}}
  - {create: page, fields: {book: "${record.id}"}}
  - wait: 1 day
`

func TestADeletedEnvironmentLeavesNothingAndHarmsNoOther(t *testing.T) {
	pgtest.OnBoth(t, func(t *testing.T, url string) {
		r := rig.Application(t, url, `CREATE TABLE bills (id text PRIMARY KEY)`, twoEnvironments)
		_, err := r.TryApply(twoEnvironments, deploy.Options{Envs: []string{"sandbox"}})
		r.Must(err)
		r.Exec(`INSERT INTO bills VALUES ('a'), ('b')`)
		r.Drain()
		other := r.Node()
		load := func() error {
			return other.Transact(t.Context(), store.Read, "sandbox", func(*store.Tx, *catalog.Deployed) error { return nil })
		}
		r.Must(load())

		want := deploy.Deletion{
			Env:                 "sandbox",
			Dropped:             []deploy.DroppedTable{{Object: "book", Records: 2}, {Object: "page", Records: 2}},
			Detached:            []string{r.App + "bills"},
			EnvironmentContents: store.EnvironmentContents{Work: 2, Runs: 2},
		}
		for _, dryRun := range []bool{true, false} {
			got, err := deploy.DeleteEnvironment(t.Context(), r.Catalog, "sandbox", dryRun)
			if err != nil || !reflect.DeepEqual(got, want) {
				t.Fatalf("with a dry run %v: %+v, %v", dryRun, got, err)
			}
		}
		if err := load(); !errors.Is(err, store.ErrNotFound) {
			t.Errorf("the deleted environment gives %v", err)
		}
		r.Exec(`INSERT INTO bills VALUES ('c')`)
		r.Drain()
		r.Elapse(25 * time.Hour)
		r.Expect("morrow.runs", "record status", "a completed", "b completed", "c completed")
		if moved := r.Rows("morrow.audit", `row.action == "deployed in sandbox"`, "subject"); len(moved) != 4 {
			t.Errorf("production's audit log has %v", moved)
		}

		// The name can be used again, and a node that knew the old one sees only the new.
		r.Must(r.Catalog.Store.Transact(t.Context(), store.Write, store.Production, func(tx *store.Tx) error { return tx.AddEnvironment("sandbox") }))
		_, err = r.TryApply(`{kind: object, name: book, fields: {name: text}}`, deploy.Options{Envs: []string{"sandbox"}})
		r.Must(err)
		r.Must(other.Transact(t.Context(), store.Read, "sandbox", func(_ *store.Tx, deployed *catalog.Deployed) error {
			if len(deployed.Flows) != 0 {
				t.Error("a node still has the old definitions")
			}
			return nil
		}))
		got, err := deploy.DeleteEnvironment(t.Context(), r.Catalog, "sandbox", false)
		want = deploy.Deletion{Env: "sandbox", Dropped: []deploy.DroppedTable{{Object: "book"}}, Detached: []string{}}
		if err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("the new one had %+v, %v", got, err)
		}

		if _, err := deploy.DeleteEnvironment(t.Context(), r.Catalog, store.Production, false); !errors.Is(err, store.ErrRejected) {
			t.Errorf("deleting production gives %v", err)
		}
	})
}
