package store_test

import (
	"cmp"
	"errors"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/morrow-engine/morrow/internal/lang/formula"
	"github.com/morrow-engine/morrow/internal/lang/formula/formulatest"
	"github.com/morrow-engine/morrow/internal/lang/spec"
	"github.com/morrow-engine/morrow/internal/lang/value"
	"github.com/morrow-engine/morrow/internal/store"
	"github.com/morrow-engine/morrow/internal/testing/pgtest"
)

func TestMain(m *testing.M) { pgtest.Main(m) }

var errRollBack = errors.New("roll back")

// inWorlds calls test with random records in real tables.
func inWorlds(t *testing.T, test func(t *rapid.T, tx *store.Tx, w *formulatest.World)) {
	t.Helper()
	pgtest.OnBoth(t, func(t *testing.T, url string) {
		t.Parallel()
		s, err := store.Open(t.Context(), url, store.Options{Scratch: true})
		if err != nil {
			t.Fatal(err)
		}
		defer s.Close()
		err = s.Transact(t.Context(), store.Deploy, store.Production, func(tx *store.Tx) error {
			return errors.Join(tx.CreateTable(formulatest.Owner), tx.CreateTable(formulatest.Item),
				tx.Shape(nil, formulatest.Owner, nil), tx.Shape(nil, formulatest.Item, nil))
		})
		if err != nil {
			t.Fatal(err)
		}
		rapid.Check(t, func(t *rapid.T) {
			w := formulatest.DrawWorld(t)
			err := s.Transact(t.Context(), store.Write, store.Production, func(tx *store.Tx) error {
				if err := errors.Join(tx.Insert(store.Origin{}, w.Owners), tx.Insert(store.Origin{}, w.Items)); err != nil {
					return err
				}
				test(t, tx, w)
				return errRollBack
			})
			if !errors.Is(err, errRollBack) {
				t.Fatal(err)
			}
		})
	})
}

func TestAFilterMeansTheSameInSQLAsInMemory(t *testing.T) {
	inWorlds(t, func(t *rapid.T, tx *store.Tx, w *formulatest.World) {
		for range 30 {
			source := formulatest.DrawCondition(t)
			e, err := formula.CompileCondition(source, formulatest.Scope())
			if err != nil {
				t.Fatal(err)
			}
			filter, err := e.Filter(w.Env(nil))
			if err != nil {
				continue // It fails whatever the row is.
			}
			found, err := tx.Select(store.Query{Object: formulatest.Item, Filter: filter.All})
			if err != nil {
				t.Fatalf("%s: %v", source, err)
			}
			for _, row := range w.Items {
				holds, err := e.Holds(w.Env(row))
				passed := slices.ContainsFunc(found, func(r *value.Row) bool { return r.ID() == row.ID() })
				if err == nil && holds != passed && (holds || !filter.Partial) {
					t.Fatalf("%s is %t in memory and %t in SQL, for %s", source, holds, passed, row.AppendJSON(nil))
				}
			}
		}
	})
}

func TestRowsComeBackUnchangedAndSortAsInMemory(t *testing.T) {
	ordered := slices.DeleteFunc(slices.Clone(formulatest.Item.Fields), func(f *value.Field) bool { return !f.Type.Kind.Ordered() })
	inWorlds(t, func(t *rapid.T, tx *store.Tx, w *formulatest.World) {
		f, descending := rapid.SampledFrom(ordered).Draw(t, "field"), rapid.Bool().Draw(t, "descending")
		got, err := tx.Select(store.Query{Object: formulatest.Item, Order: []spec.Order{{Field: formula.Path{f}, Descending: descending}}})
		if err != nil {
			t.Fatal(err)
		}
		want := slices.SortedFunc(slices.Values(w.Items), func(a, b *value.Row) int {
			order := value.Compare(a.Get(f), b.Get(f))
			if descending && !a.Get(f).IsNull() && !b.Get(f).IsNull() {
				order = -order
			}
			return cmp.Or(order, cmp.Compare(a.ID(), b.ID()))
		})
		if !slices.EqualFunc(got, want, func(a, b *value.Row) bool { return string(a.AppendJSON(nil)) == string(b.AppendJSON(nil)) }) {
			for i := range min(len(got), len(want)) {
				t.Logf("\n got %s\nwant %s", got[i].AppendJSON(nil), want[i].AppendJSON(nil))
			}
			t.Fatalf("by %s, got %d rows of %d", f.Name, len(got), len(want))
		}
	})
}
