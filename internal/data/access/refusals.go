package access

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/morrow-engine/morrow/internal/store"
)

// Refusals are audited within these bounds for each attemptWindow, so that nobody can fill the disk.
// Strangers have a bound between them, which leaves each user's own untouched.
const (
	maxAuditedPerCaller    = 20
	maxAuditedForStrangers = 100
	maxAuditedBytes        = 500
)

// strangers is the source that all refusals of unknown callers share.
const strangers = "strangers"

// AuditFailedLogin records that a password, a token or an identity was not accepted. The address that
// was tried is kept only if it is a user's, since people sometimes type their password in its place.
func (g *Gate) AuditFailedLogin(ctx context.Context, email, from string, reason error) error {
	entry := store.AuditEntry{Action: "failed login", Subject: email, Detail: fmt.Sprintf("from %s: %v", from, reason)}
	return g.auditRefusal(ctx, entry, bound{from, maxAuditedPerCaller}, bound{strangers, maxAuditedForStrangers})
}

// AuditRefusal records that the session's request was refused for want of a permission.
func (s *Session) AuditRefusal(ctx context.Context, reason error) error {
	entry := store.AuditEntry{User: s.User(), Action: "refused", Subject: s.request, Detail: reason.Error()}
	return s.gate.auditRefusal(ctx, entry, bound{s.User(), maxAuditedPerCaller})
}

// A bound is how many refusals of one source are audited in a window.
type bound struct {
	source string
	limit  int64
}

func (g *Gate) auditRefusal(ctx context.Context, entry store.AuditEntry, bounds ...bound) error {
	for _, b := range bounds {
		if over, ok := g.overBound.Get(b.source); ok && !over() {
			return nil // A flood then costs the database nothing.
		}
	}
	// The row must not depend on the caller, who was refused and may have hung up.
	ctx = store.WithGuard(context.WithoutCancel(ctx), nil)
	return g.store.Transact(ctx, store.Write, "", func(tx *store.Tx) error {
		for _, b := range bounds {
			if within, err := g.countRefusal(tx, b); err != nil || !within {
				return err
			}
		}
		if entry.User == "" {
			u, err := tx.User(entry.Subject)
			if err != nil && !errors.Is(err, store.ErrNotFound) {
				return err
			}
			entry.Subject = u.Email
		}
		entry.Subject = shortened(entry.Subject)
		entry.Detail = shortened(entry.Detail)
		tx.Audit(entry)
		return nil
	})
}

// countRefusal reports whether a refusal is within a bound. The first that is not leaves a row that says so.
func (g *Gate) countRefusal(tx *store.Tx, b bound) (within bool, err error) {
	count, until, err := tx.CountAttempt(hash("refusals "+b.source), 1, attemptWindow)
	if err != nil || count <= b.limit {
		return true, err
	}
	if count == b.limit+1 {
		detail := "no more are recorded until " + until.UTC().Format(time.RFC3339)
		tx.Audit(store.AuditEntry{Action: "too many refusals", Subject: b.source, Detail: detail})
	}
	g.overBound.Add(b.source, tx.Timer(until))
	return false, nil
}

func shortened(text string) string {
	if len(text) <= maxAuditedBytes {
		return text
	}
	return strings.ToValidUTF8(text[:maxAuditedBytes], "") + "…"
}
