// Package runs is what people can do about runs that have failed: try them
// again, or give them up.
package runs

import (
	"context"
	"slices"

	"github.com/morrow-engine/morrow/internal/catalog"
	"github.com/morrow-engine/morrow/internal/engine/match"
	"github.com/morrow-engine/morrow/internal/records"
	"github.com/morrow-engine/morrow/internal/store"
	"github.com/morrow-engine/morrow/internal/view"
)

// Retry makes the failed or retrying runs that meet a condition on morrow.runs
// due now, and returns how many there were.
func Retry(ctx context.Context, c *catalog.Catalog, env, where string) (int, error) {
	return change(ctx, c, env, where, (*match.Sheet).Retry)
}

// Cancel ends the failed or retrying runs that meet a condition on morrow.runs,
// and returns how many there were.
func Cancel(ctx context.Context, c *catalog.Catalog, env, where string) (int, error) {
	return change(ctx, c, env, where, (*match.Sheet).Abandon)
}

// change goes a page to a transaction, so that a large one holds nothing up.
func change(ctx context.Context, c *catalog.Catalog, env, where string, act match.Act) (changed int, err error) {
	set := records.Set{Catalog: c, Env: env, Object: view.Runs.Name}
	q := records.Query{Where: where, Fields: []string{"id", "status"}, Limit: match.Page}
	for {
		var ids []string
		q.After, err = set.List(ctx, q, func(t records.Table) error {
			for _, row := range t.Rows {
				if slices.Contains([]store.Status{store.Failed, store.Retrying}, store.Status(row[1].Text())) {
					ids = append(ids, row[0].Text())
				}
			}
			return nil
		})
		if err == nil && len(ids) > 0 {
			n := 0
			err = c.Transact(ctx, store.Write, env, func(tx *store.Tx, live *catalog.Live) (err error) {
				n, err = match.Intervene(tx, live, ids, act)
				return err
			})
			changed += n
		}
		if err != nil || q.After == "" {
			return changed, err
		}
	}
}
