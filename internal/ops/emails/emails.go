// Package emails is what people can do with the emails in the outbox: cancel those
// that have yet to leave, and send again those that did not arrive.
package emails

import (
	"context"

	"github.com/morrow-engine/morrow/internal/data/catalog"
	"github.com/morrow-engine/morrow/internal/data/query"
	"github.com/morrow-engine/morrow/internal/lang/view"
	"github.com/morrow-engine/morrow/internal/ops/records"
	"github.com/morrow-engine/morrow/internal/store"
)

// page is how many emails one transaction changes.
const page = 2000

// Cancel gives up the unsent emails that meet a condition on morrow.emails, and returns how many they were.
func Cancel(ctx context.Context, c *catalog.Catalog, env, where string) (int, error) {
	return change(ctx, c, env, `row.status == "unsent"`, where, func(tx *store.Tx, ids []string) (int, error) {
		return tx.CancelEmails(ids, "cancelled by a user")
	})
}

// Resend has the emails that meet a condition on morrow.emails tried now, if some recipient
// lacks them, and returns how many they were.
func Resend(ctx context.Context, c *catalog.Catalog, env, where string) (int, error) {
	return change(ctx, c, env, `row.status in ["unsent", "failed", "partial", "cancelled"]`, where, (*store.Tx).ResendEmails)
}

// change applies act to the emails that meet two conditions. It uses one transaction for
// each page, so that a large change blocks nothing for long.
func change(ctx context.Context, c *catalog.Catalog, env, eligible, where string, act func(*store.Tx, []string) (int, error)) (changed int, err error) {
	// The caller's condition must stand by itself, and its errors must point into its own text.
	err = c.Transact(ctx, store.Read, env, func(_ *store.Tx, deployed *catalog.Deployed) error {
		_, err := query.Where(deployed, view.Emails, where)
		return err
	})
	if err != nil {
		return 0, err
	}
	set := records.Set{Catalog: c, Env: env, Object: view.Emails.Name}
	q := query.Request{Where: eligible + " and (" + where + "\n)", Fields: []string{"id"}, Limit: page}
	for {
		var ids []string
		q.After, err = set.List(ctx, q, func(t query.Table) error {
			for _, row := range t.Rows {
				ids = append(ids, row[0].Text())
			}
			return nil
		})
		if err != nil || len(ids) == 0 {
			return changed, err
		}
		var n int
		err = c.Store.Transact(ctx, store.Write, env, func(tx *store.Tx) (err error) {
			n, err = act(tx, ids)
			return err
		})
		if err != nil {
			return changed, err
		}
		changed += n
		if q.After == "" {
			return changed, nil
		}
	}
}
