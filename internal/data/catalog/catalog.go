// Package catalog compiles what is deployed in an environment into the form
// that the engine runs.
//
// A write transaction holds off deploys and reads the environment's generation,
// so the definitions that it is handed are the deployed ones until it commits,
// on every node, without anyone being notified of anything.
package catalog

import (
	"cmp"
	"context"
	"sync"

	"github.com/morrow-engine/morrow/internal/data/action"
	"github.com/morrow-engine/morrow/internal/platform/vault"
	"github.com/morrow-engine/morrow/internal/store"
)

// A Catalog is a store, with each environment's definitions kept compiled.
type Catalog struct {
	Store *store.Store
	// Vault has the key to the secrets.
	Vault *vault.Vault
	// Code has the actions of this process. It is set before the catalog is used.
	Code action.Set

	mu      sync.Mutex
	live    map[string]*Live
	checked map[string]checkedProject
}

// New returns the catalog of a store.
func New(s *store.Store, v *vault.Vault) *Catalog {
	return &Catalog{Store: s, Vault: v, live: map[string]*Live{}, checked: map[string]checkedProject{}}
}

// Transact calls fn in a transaction in env, with the definitions that hold there.
func (c *Catalog) Transact(ctx context.Context, mode store.Mode, env string, fn func(*store.Tx, *Live) error) error {
	return c.Store.Transact(ctx, mode, env, func(tx *store.Tx) error {
		live, err := c.current(tx)
		if err != nil {
			return err
		}
		return fn(tx, live)
	})
}

func (c *Catalog) current(tx *store.Tx) (*Live, error) {
	if live := c.kept(tx); live != nil {
		return live, nil
	}
	live, err := c.Load(tx)
	if err != nil {
		return nil, err
	}
	return c.keep(live), nil
}

// kept returns the definitions that a transaction sees if they are compiled already, or nil.
func (c *Catalog) kept(tx *store.Tx) *Live {
	c.mu.Lock()
	defer c.mu.Unlock()
	if live := c.live[tx.Env]; live != nil && live.generation == tx.Generation {
		return live
	}
	return nil
}

func (c *Catalog) keep(live *Live) *Live {
	c.mu.Lock()
	defer c.mu.Unlock()
	if kept := c.live[live.Env]; kept == nil || kept.generation < live.generation {
		c.live[live.Env] = live
	}
	return live
}

// Join is Transact inside an application's transaction. That may last, so it does
// not hold off deploys, and the definitions may be out of date when it commits.
func (c *Catalog) Join(ctx context.Context, host store.Host, env string, fn func(*store.Tx, *Live) error) error {
	return c.Store.Join(ctx, host, func(tx *store.Tx) error {
		if err := tx.Enter(env); err != nil {
			return err
		}
		live := c.kept(tx)
		for live == nil {
			loaded, failure := c.Load(tx)
			before := tx.Generation
			// A deploy between two of its statements leaves what was loaded a mixture.
			if err := tx.Enter(env); err != nil || tx.Generation == before && failure != nil {
				return cmp.Or(failure, err)
			} else if tx.Generation == before {
				live = c.keep(loaded)
			}
		}
		return fn(tx, live)
	})
}
