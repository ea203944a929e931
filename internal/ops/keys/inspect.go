package keys

import (
	"context"
	"slices"

	"github.com/morrow-engine/morrow/internal/data/catalog"
	"github.com/morrow-engine/morrow/internal/platform/vault"
	"github.com/morrow-engine/morrow/internal/store"
)

// A Role says where a key stands.
type Role uint8

// Old and New keys are listed before and after the Current one, which seals. A Missing key
// has sealed something, but this process was not given it.
const (
	Old Role = iota
	Current
	New
	Missing
)

// A Key is what one key seals, in all environments.
type Key struct {
	ID             string
	Role           Role
	Secrets, Calls int
}

// InUse reports whether anything needs the key to be opened.
func (k Key) InUse() bool { return k.Secrets+k.Calls > 0 }

// Inspect returns the keys that this process has, oldest first, and then those that are missing.
func Inspect(ctx context.Context, c *catalog.Catalog) (keys []Key, err error) {
	ids, err := c.Vault.Keys()
	if err != nil {
		return nil, err
	}
	err = c.Store.Transact(ctx, store.Read, "", func(tx *store.Tx) error {
		state, err := tx.KeyState()
		if err != nil {
			return err
		}
		keys = withRoles(ids, state.Sealing)
		withID := func(id string) *Key {
			i := slices.IndexFunc(keys, func(k Key) bool { return k.ID == id })
			if i < 0 {
				i = len(keys)
				keys = append(keys, Key{ID: id, Role: Missing})
			}
			return &keys[i]
		}
		return tx.InEachEnvironment(func() error {
			secrets, err := tx.Secrets()
			if err != nil {
				return err
			}
			for _, s := range secrets {
				withID(vault.KeyOf(s.Sealed)).Secrets++
			}
			return tx.EachSealedCall(func(call store.SealedCall) { withID(call.Key).Calls++ })
		})
	})
	return keys, err
}

// withRoles takes the oldest key for the current one if the database names none of them, as a vault does.
func withRoles(ids []string, sealing string) []Key {
	current := max(0, slices.Index(ids, sealing))
	keys := make([]Key, len(ids))
	for i, id := range ids {
		keys[i] = Key{ID: id, Role: Old}
		if i == current {
			keys[i].Role = Current
		} else if i > current {
			keys[i].Role = New
		}
	}
	return keys
}
