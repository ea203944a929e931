package store

import "context"

// A Guard is asked each time that a transaction begins or enters an environment,
// and can refuse. It is not asked about the engine's own transactions.
type Guard interface {
	Admit(tx *Tx) error
	// User is whom the transactions act for.
	User() string
}

type guardKey struct{}

// WithGuard returns a context whose transactions the guard is asked about.
func WithGuard(ctx context.Context, g Guard) context.Context {
	return context.WithValue(ctx, guardKey{}, g)
}

// GuardOf returns a context's guard, or nil.
func GuardOf(ctx context.Context) Guard {
	g, _ := ctx.Value(guardKey{}).(Guard)
	return g
}

func (tx *Tx) askGuard() error {
	if g := GuardOf(tx.ctx); g != nil && tx.mode != Background {
		return g.Admit(tx)
	}
	return nil
}

// Actor returns whom the transaction acts for, or "" if it is Morrow's own.
func (tx *Tx) Actor() string {
	if g := GuardOf(tx.ctx); g != nil {
		return g.User()
	}
	return ""
}

// Writes reports whether the transaction can change anything.
func (tx *Tx) Writes() bool { return tx.mode != Read }

// ChangeAccess calls fn in the one transaction that may change users, roles and
// tokens, and has every node read them again.
func (s *Store) ChangeAccess(ctx context.Context, fn func(*Tx) error) error {
	return s.transact(ctx, Write, func(tx *Tx) error {
		// The lock comes first, so that the guard sees what the last holder did.
		tx.later(tx.lock("access", true))
		if err := tx.Enter(""); err != nil {
			return err
		}
		if err := fn(tx); err != nil {
			return err
		}
		return tx.exec(tx.sql(`UPDATE @access SET generation = generation + 1 WHERE id = 1`))
	})
}
