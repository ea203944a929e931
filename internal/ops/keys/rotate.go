package keys

import (
	"cmp"
	"context"
	"slices"

	"github.com/morrow-engine/morrow/internal/data/catalog"
	"github.com/morrow-engine/morrow/internal/platform/clock"
	"github.com/morrow-engine/morrow/internal/platform/vault"
	"github.com/morrow-engine/morrow/internal/store"
)

// Options say how to rotate.
type Options struct {
	User string
	// Wait gives running nodes the time to say that they lack a key. It is usually AwaitAnswers.
	Wait func(ctx context.Context) error
}

// Source names where a process's keys come from.
func Source(c *catalog.Catalog) string { return cmp.Or(c.Vault.File(), "MORROW_KEY") }

// Rotate seals everything with the newest key. If that is so already, it first adds a key to the key file.
// It can be stopped at any point, and called again.
func Rotate(ctx context.Context, c *catalog.Catalog, o Options) error {
	key, err := chooseKey(ctx, c)
	if err != nil {
		return err
	}
	if err := askNodes(ctx, c, key, o.Wait); err != nil {
		return err
	}
	envs, err := switchKey(ctx, c, key, o.User)
	if err != nil {
		return err
	}
	for _, env := range envs {
		if err := resealCalls(ctx, c, env, key); err != nil {
			return err
		}
	}
	return nil
}

// chooseKey returns the id of the key to rotate to.
func chooseKey(ctx context.Context, c *catalog.Catalog) (string, error) {
	keys, err := Inspect(ctx, c)
	if err != nil {
		return "", err
	}
	for _, k := range keys {
		if k.Role == Missing && k.Secrets > 0 {
			return "", store.Conflictf("secrets are sealed with the key %s, which is not in %s; put it there before the others, or set those secrets again", k.ID, Source(c))
		}
	}
	keys = slices.DeleteFunc(keys, func(k Key) bool { return k.Role == Missing })
	unfinished := slices.ContainsFunc(keys, func(k Key) bool { return k.Role == New || k.Role == Old && k.InUse() })
	switch {
	case len(keys) == 0:
		return "", store.NotFoundf("there is no key to rotate: MORROW_KEY is not set, and there is no file %s", Source(c))
	case unfinished, len(keys) > 1 && c.Vault.File() == "":
		return keys[len(keys)-1].ID, nil
	case c.Vault.File() == "":
		return "", store.Rejectedf("MORROW_KEY has only one key; make another with: openssl rand -base64 32; then set MORROW_KEY to OLD,NEW for every node and for this command")
	}
	if err := c.Vault.AddKey(); err != nil {
		return "", err
	}
	ids, err := c.Vault.Keys()
	if err != nil {
		return "", err
	}
	return ids[len(ids)-1], nil
}

// switchKey makes a key the one that seals, and reseals the secrets. It waits for every environment's
// writers, so nothing that commits later is newly sealed with another. It returns the environments.
func switchKey(ctx context.Context, c *catalog.Catalog, key, user string) (envs []string, err error) {
	ids, err := c.Vault.Keys()
	if err != nil {
		return nil, err
	}
	err = c.Store.Transact(ctx, store.Deploy, "", func(tx *store.Tx) error {
		state, err := tx.KeyState()
		if err != nil {
			return err
		}
		changes := !slices.Contains(withRoles(ids, state.Sealing), Key{ID: key, Role: Current})
		err = tx.InEachEnvironment(func() error {
			envs = append(envs, tx.Env)
			deployed, err := c.Load(tx)
			if err == nil && changes {
				err = deployed.KeepSigning(tx, key)
			}
			if err != nil {
				return err
			}
			return deployed.ResealSecrets(tx, key)
		})
		tx.SetSealingKey(key)
		if changes {
			tx.Audit(store.AuditEntry{User: user, Action: "rotated key", Subject: key})
		}
		return err
	})
	return envs, err
}

// A page holds off the environment's writers, so it is short.
const (
	pageCalls = 500
	pageBytes = 8 << 20
)

// resealCalls looks again until it finds nothing to do, since a run takes its call along when it fails or
// is retried. It leaves the calls that cannot be opened.
func resealCalls(ctx context.Context, c *catalog.Catalog, env, key string) error {
	unreadable := map[store.SealedCall]bool{}
	for {
		var stale []store.SealedCall
		err := c.Store.Transact(ctx, store.Read, env, func(tx *store.Tx) error {
			return tx.EachSealedCall(func(call store.SealedCall) {
				if call.Key != key && !unreadable[call] {
					stale = append(stale, call)
				}
			})
		})
		if err != nil || stale == nil {
			return err
		}
		for len(stale) > 0 {
			page := firstPage(stale)
			stale = stale[len(page):]
			elapsed := clock.Stopwatch()
			if err := resealPage(ctx, c, env, key, page, unreadable); err != nil {
				return err
			}
			// SQLite has no queue of writers, so without a rest the others would never get a turn.
			if err := pause(ctx, elapsed()); err != nil {
				return err
			}
		}
	}
}

func firstPage(calls []store.SealedCall) []store.SealedCall {
	bytes := 0
	for i, call := range calls {
		if i == pageCalls || bytes > pageBytes {
			return calls[:i]
		}
		bytes += call.Size
	}
	return calls
}

// resealPage adds the calls that it cannot open to unreadable.
func resealPage(ctx context.Context, c *catalog.Catalog, env, key string, page []store.SealedCall, unreadable map[store.SealedCall]bool) error {
	return c.Transact(ctx, store.Deploy, env, func(tx *store.Tx, deployed *catalog.Deployed) error {
		state, err := tx.KeyState()
		if err != nil {
			return err
		}
		if state.Sealing != key {
			return store.Conflictf("another rotation has taken over, to the key %s", state.Sealing)
		}
		return tx.ResealCalls(page, func(call store.SealedCall, payload string) string {
			resealed, err := deployed.Vault.Reseal(deployed.CallContext(), payload)
			if err != nil || vault.KeyOf(resealed) != key {
				unreadable[call] = true
				return payload
			}
			return resealed
		})
	})
}
