package access

import (
	"cmp"
	"context"
	"sync/atomic"

	"github.com/morrow-engine/morrow/internal/store"
)

// A Pass is one request's right to be served. It is the guard of that request's transactions.
type Pass struct {
	gate       *Gate
	credential credential
	principal  atomic.Pointer[Principal]
	// confirmed is set once the database has agreed with what was remembered.
	confirmed atomic.Bool

	env  string
	need Permission
	// deed has no action if there is nothing to record.
	deed store.Deed
}

// Into returns a context that carries the pass.
func (p *Pass) Into(ctx context.Context) context.Context { return store.WithGuard(ctx, p) }

// PassOf returns the pass that a context carries, or nil.
func PassOf(ctx context.Context) *Pass {
	p, _ := store.GuardOf(ctx).(*Pass)
	return p
}

// Caller returns whom a context acts for, as of its latest transaction. One with
// no pass is Morrow's own, and may do everything.
func Caller(ctx context.Context) *Principal {
	if p := PassOf(ctx); p != nil {
		return p.principal.Load()
	}
	return trusted("")
}

// Check refuses a caller who lacks a permission in the environment that the request was made in.
func Check(ctx context.Context, needs ...Permission) error {
	if p := PassOf(ctx); p != nil {
		return p.principal.Load().Check(p.env, needs...)
	}
	return nil
}

// Require refuses a caller who lacks a permission, both now and in each transaction to come.
func (p *Pass) Require(ctx context.Context, env string, need Permission) error {
	p.env, p.need = env, need
	if p.principal.Load().May(env, need) {
		return nil
	}
	// They may have been granted it since they were last read.
	p.confirmed.Store(false)
	return p.Confirm(ctx)
}

// Confirm asks the database whether the pass holds, unless a transaction already has.
func (p *Pass) Confirm(ctx context.Context) error {
	if p.confirmed.Load() {
		return nil
	}
	return p.gate.store.Transact(p.Into(ctx), store.Read, "", func(*store.Tx) error { return nil })
}

// Admit implements store.Guard.
func (p *Pass) Admit(tx *store.Tx) error {
	principal, err := p.gate.current(tx, p.credential, p.principal.Load())
	if err != nil {
		return err
	}
	p.principal.Store(principal)
	if err := principal.Check(p.env, p.need); err != nil {
		return err
	}
	p.confirmed.Store(true)
	if p.deed.Action != "" && tx.Writes() {
		p.deed.ID = cmp.Or(p.deed.ID, tx.NewID())
		tx.Audit(p.deed)
	}
	return nil
}

// User implements store.Guard.
func (p *Pass) User() string { return p.principal.Load().User }

// Intend has the first of the request's writes to commit also record what it is for.
func (p *Pass) Intend(action, subject string) {
	p.deed = store.Deed{Env: p.env, User: p.principal.Load().User, Action: action, Subject: subject}
	if p.need == AdminEverywhere {
		p.deed.Env = ""
	}
}

// Describe adds to what is going to be recorded.
func (p *Pass) Describe(detail string) { p.deed.Detail = detail }

// Record records the intent now, for a request that is going to write nothing.
func (p *Pass) Record(ctx context.Context) error {
	return p.gate.store.Transact(p.Into(ctx), store.Write, p.env, func(*store.Tx) error { return nil })
}

// audit records a change to access.
func audit(ctx context.Context, tx *store.Tx, action, subject, detail string) {
	tx.Audit(store.Deed{User: Caller(ctx).User, Action: action, Subject: subject, Detail: detail})
}
