package store_test

import (
	"fmt"
	"strings"
	"testing"

	"golang.org/x/sync/errgroup"

	"github.com/morrow-engine/morrow/internal/store"
	"github.com/morrow-engine/morrow/internal/testing/pgtest"
	"github.com/morrow-engine/morrow/internal/testing/rig"
)

func TestProcessesCanSetUpOneDatabaseAtOnce(t *testing.T) {
	pgtest.OnBoth(t, func(t *testing.T, url string) {
		fresh := rig.Unused(t, url).URL
		var group errgroup.Group
		for range 6 {
			group.Go(func() error {
				s, err := store.Open(t.Context(), fresh, store.Options{})
				if err != nil {
					return err
				}
				return s.Close()
			})
		}
		if err := group.Wait(); err != nil {
			t.Error(err)
		}
	})
}

func TestANewerFormatIsRefused(t *testing.T) {
	pgtest.OnBoth(t, func(t *testing.T, url string) {
		r := rig.New(t, url, "kind: settings")
		r.Exec("INSERT INTO " + map[bool]string{true: "morrow_migrations", false: "migrations"}[url == ""] + " VALUES (999)")
		if _, err := store.Open(t.Context(), r.URL, store.Options{}); err == nil || !strings.Contains(err.Error(), "upgrade Morrow") {
			t.Errorf("opening it got %v", err)
		}
		err := r.Catalog.Store.Transact(t.Context(), store.Background, store.Production, func(*store.Tx) error { return nil })
		if err == nil || !strings.Contains(err.Error(), "upgrade Morrow") {
			t.Errorf("a node that was running got %v", err)
		}
	})
}

func TestTheWidestObjectWorks(t *testing.T) {
	pgtest.OnBoth(t, func(t *testing.T, url string) {
		var fields, values []string
		for i := range 250 {
			fields = append(fields, fmt.Sprintf("%s_%d: datetime", strings.Repeat("f", 44), i))
			values = append(values, fmt.Sprintf(`"%s_%d": "2100-01-01T00:00:00.%%06[1]dZ"`, strings.Repeat("f", 44), i))
		}
		r := rig.New(t, url, "{kind: object, name: order, fields: {"+strings.Join(fields, ", ")+"}}\n---\n"+
			"{kind: flow, name: f, object: order, trigger: {change: [created, updated]}, steps: [{stop: true}]}")
		var orders []string
		for i := range 130 {
			orders = append(orders, fmt.Sprintf("{"+strings.Join(values, ", ")+"}", i))
		}
		r.Save("order", orders...)
		r.Exec(`INSERT INTO "order" (id) VALUES ('plain')`)
		r.Drain()
		r.Expect("morrow.batches", "size", "131")
	})
}

func TestAClosedStoreRefusesWorkAndClosesAgain(t *testing.T) {
	pgtest.OnBoth(t, func(t *testing.T, url string) {
		s, err := store.Open(t.Context(), url, store.Options{Scratch: true})
		if err != nil {
			t.Fatal(err)
		}
		for range 2 {
			if err := s.Close(); err != nil {
				t.Fatal(err)
			}
		}
		err = s.Transact(t.Context(), store.Write, store.Production, func(*store.Tx) error { return nil })
		if err == nil || !strings.Contains(err.Error(), "closed") {
			t.Errorf("a transaction got %v", err)
		}
	})
}
