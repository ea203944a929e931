package engine_test

import (
	"log/slog"
	"slices"
	"strings"
	"testing"

	"github.com/morrow-engine/morrow/internal/data/catalog"
	"github.com/morrow-engine/morrow/internal/engine"
	"github.com/morrow-engine/morrow/internal/lang/spec"
	"github.com/morrow-engine/morrow/internal/ops/deploy"
	"github.com/morrow-engine/morrow/internal/ops/records"
	"github.com/morrow-engine/morrow/internal/platform/vault"
	"github.com/morrow-engine/morrow/internal/report/doctor"
	"github.com/morrow-engine/morrow/internal/store"
	"github.com/morrow-engine/morrow/internal/testing/pgtest"
)

func TestACopyOfTheDatabaseHoldsItsSending(t *testing.T) {
	database := pgtest.NewDatabase(t)
	must := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	// withNode closes its connections, so that the database can be copied.
	withNode := func(use func(*catalog.Catalog)) {
		s, err := store.Open(t.Context(), database.URL, store.Options{})
		must(err)
		defer s.Close()
		use(catalog.New(s, vault.Ephemeral()))
	}
	withNode(func(c *catalog.Catalog) {
		documents, err := spec.Parse([]spec.File{{Name: "project.yaml", Text: `
{kind: object, name: item}
---
{kind: flow, name: f, object: item, trigger: {change: created}, steps: [{http: {url: "https://example.com"}}]}`}})
		must(err)
		_, err = deploy.Apply(t.Context(), c, documents, deploy.Options{Envs: []string{store.Production}})
		must(err)
	})
	calls := func(c *catalog.Catalog, log *strings.Builder) int64 {
		must(engine.New(c, engine.Options{Log: slog.New(slog.NewTextHandler(log, nil))}).Drain(t.Context()))
		n, err := records.Set{Catalog: c, Env: store.Production, Object: "morrow.requests"}.Count(t.Context(), "")
		must(err)
		return n
	}

	server, name := pgtest.URL(t), database.Name
	// Each copy takes the place and the name of its original.
	restore := func() {
		dump := database.Dump(t)
		pgtest.Exec(t, server, "DROP DATABASE "+name+" WITH (FORCE)", "CREATE DATABASE "+name)
		database.Restore(t, dump)
	}
	clone := func() {
		pgtest.Exec(t, server, "CREATE DATABASE "+name+"_copy TEMPLATE "+name, "DROP DATABASE "+name, "ALTER DATABASE "+name+"_copy RENAME TO "+name)
	}
	for i, c := range []struct {
		name   string
		do     func()
		isCopy bool
	}{
		{"rewritten", func() { pgtest.Exec(t, database.URL, "VACUUM (FULL, FREEZE) morrow.sending") }, false},
		{"restored", restore, true},
		{"cloned", clone, true},
	} {
		pgtest.Exec(t, database.URL, "INSERT INTO morrow_production.item DEFAULT VALUES")
		c.do()
		withNode(func(node *catalog.Catalog) {
			var log strings.Builder
			isHeld := calls(node, &log) == int64(i)
			isLogged := strings.Contains(log.String(), "is a copy")
			findings, err := doctor.Examine(t.Context(), node, store.Production)
			must(err)
			isFound := slices.ContainsFunc(findings, func(f doctor.Finding) bool { return f.Check == "sending" && f.Status == doctor.Problem })
			if isHeld != c.isCopy || isLogged != c.isCopy || isFound != c.isCopy {
				t.Errorf("%s: held %t, logged %t, found by the doctor %t", c.name, isHeld, isLogged, isFound)
			}
			must(node.Store.Transact(t.Context(), store.Deploy, store.Production, func(tx *store.Tx) error {
				tx.StartSending()
				return nil
			}))
			if n := calls(node, &log); n != int64(i+1) {
				t.Errorf("%s: there are %d calls once sending is on, want %d", c.name, n, i+1)
			}
		})
	}
}
