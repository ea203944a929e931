package access

import (
	"cmp"
	"context"
	"sync/atomic"

	"github.com/morrow-engine/morrow/internal/store"
)

// A Session is the authenticated caller of one request. It is the store.Guard of the request's
// transactions: each one checks the caller's permission again, and the first write records the audit
// entry.
type Session struct {
	gate       *Gate
	credential credential
	principal  atomic.Pointer[Principal]
	// confirmed is set once a transaction has checked the cached principal against the database.
	confirmed atomic.Bool

	// request is the method and the path, for the audit entry of a refusal.
	request string
	// need is the permission that the request requires in env.
	env  string
	need Permission
	// auditEntry has an empty Action if the request is not audited.
	auditEntry store.AuditEntry
}

// Into returns a copy of ctx that carries the session.
func (s *Session) Into(ctx context.Context) context.Context { return store.WithGuard(ctx, s) }

// SetRequest says what the session is asking for.
func (s *Session) SetRequest(request string) { s.request = request }

// SessionOf returns the session that ctx carries, or nil.
func SessionOf(ctx context.Context) *Session {
	s, _ := store.GuardOf(ctx).(*Session)
	return s
}

// Caller returns the principal that ctx acts for, as of its latest transaction. A context without a
// session is Morrow's own, and may do everything.
func Caller(ctx context.Context) *Principal {
	if s := SessionOf(ctx); s != nil {
		return s.principal.Load()
	}
	return trusted("")
}

// Check refuses a caller who lacks a permission in the environment that the request was made in.
func Check(ctx context.Context, needs ...Permission) error {
	if s := SessionOf(ctx); s != nil {
		return s.principal.Load().Check(s.env, needs...)
	}
	return nil
}

// Require refuses a caller who lacks a permission, both now and in each transaction to come.
func (s *Session) Require(ctx context.Context, env string, need Permission) error {
	s.env = env
	s.need = need
	if s.principal.Load().May(env, need) {
		return nil
	}
	// The permission may have been granted since the principal was cached.
	s.confirmed.Store(false)
	return s.Confirm(ctx)
}

// Confirm checks the session against the database, unless a transaction has already done so.
func (s *Session) Confirm(ctx context.Context) error {
	if s.confirmed.Load() {
		return nil
	}
	return s.gate.store.Transact(s.Into(ctx), store.Read, "", func(*store.Tx) error { return nil })
}

// Admit implements store.Guard. It refreshes the principal, checks the required permission, and adds
// the audit entry to a transaction that writes.
func (s *Session) Admit(tx *store.Tx) error {
	principal, err := s.gate.current(tx, s.credential, s.principal.Load())
	if err != nil {
		return err
	}
	s.principal.Store(principal)
	if err := principal.Check(s.env, s.need); err != nil {
		return err
	}
	s.confirmed.Store(true)
	if s.auditEntry.Action != "" && tx.Writes() {
		s.auditEntry.ID = cmp.Or(s.auditEntry.ID, tx.NewID())
		tx.Audit(s.auditEntry)
	}
	return nil
}

// User implements store.Guard.
func (s *Session) User() string { return s.principal.Load().User }

// AuditAs sets the request's audit entry. The first of its writes to commit records the entry.
func (s *Session) AuditAs(action, subject string) {
	s.auditEntry = store.AuditEntry{Env: s.env, User: s.principal.Load().User, Action: action, Subject: subject}
	if s.need == AdminEverywhere {
		s.auditEntry.Env = ""
	}
}

// SetAuditDetail sets the detail of the request's audit entry.
func (s *Session) SetAuditDetail(detail string) { s.auditEntry.Detail = detail }

// AuditNow writes the audit entry at once, for a request that will write nothing else.
func (s *Session) AuditNow(ctx context.Context) error {
	return s.gate.store.Transact(s.Into(ctx), store.Write, s.env, func(*store.Tx) error { return nil })
}

// audit records a change to access.
func audit(ctx context.Context, tx *store.Tx, action, subject, detail string) {
	tx.Audit(store.AuditEntry{User: Caller(ctx).User, Action: action, Subject: subject, Detail: detail})
}
