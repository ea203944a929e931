package query_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/morrow-engine/morrow/internal/data/catalog"
	"github.com/morrow-engine/morrow/internal/data/query"
	"github.com/morrow-engine/morrow/internal/store"
	"github.com/morrow-engine/morrow/internal/testing/pgtest"
	"github.com/morrow-engine/morrow/internal/testing/rig"
)

func TestPagesByAnIndexedFieldAddUpToTheWholeList(t *testing.T) {
	pgtest.OnBoth(t, func(t *testing.T, url string) {
		r := rig.Scratch(t, url, `
kind: object
name: item
fields:
  n: {type: integer, index: true}
  amount: {type: decimal, index: true}
  done: {type: boolean, index: true, required: true}
  at: {type: datetime, index: true}
  code: {type: text, unique: true}
  parent: ref(item)`)
		random := rand.New(rand.NewPCG(1, 2))
		pick := func(values ...string) string { return values[random.IntN(len(values))] }
		var items []string
		for i := range 30 {
			items = append(items, fmt.Sprintf(`{"id": "%d", "n": %s, "amount": %s, "done": %s, "at": %s, "code": %s, "parent": %s}`, i,
				pick("null", "-1", "2", "10"), pick("null", "1.5", "1.50", "10", "-2"), pick("true", "false"),
				pick("null", `"2027-01-01T00:00:00Z"`, `"2027-01-01T00:00:00.5Z"`), pick("null", fmt.Sprintf(`"c%d"`, i)), pick("null", `"0"`, fmt.Sprintf(`"%d"`, i/2))))
		}
		r.Save("item", items...)
		list := func(q query.Request) (ids []string) {
			for q.Fields = []string{"id"}; ; {
				r.Must(r.Catalog.Transact(t.Context(), store.Read, store.Production, func(tx *store.Tx, deployed *catalog.Deployed) (err error) {
					q.After, err = query.List(tx, deployed, deployed.Objects["item"], q, func(page query.Table) error {
						for _, row := range page.Rows {
							ids = append(ids, row[0].Text())
						}
						return nil
					})
					return err
				}))
				if q.After == "" {
					return ids
				}
			}
		}
		for _, field := range []string{"n", "amount", "done", "at", "code", "parent"} {
			for _, order := range []string{field, field + " desc", field + " desc, created_at, id desc"} {
				for _, where := range []string{"", "row.n > 0", "row.n == null or row.n == 2", "row.done == true"} {
					q := query.Request{Where: where, OrderBy: order}
					want := list(q)
					q.Limit = 2 + random.IntN(8)
					if got := list(q); len(want) == 0 || !slices.Equal(got, want) {
						t.Errorf("%+v:\n got %v\nwant %v", q, got, want)
					}
				}
			}
		}
	})
}
