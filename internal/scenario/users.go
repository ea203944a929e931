package scenario

import (
	"context"
	"strings"

	"github.com/morrow-engine/morrow/internal/store"
)

func (s *Stage) setUser(ctx context.Context, u store.User) error {
	u.Email = strings.ToLower(u.Email)
	return s.Catalog.Store.Transact(ctx, store.Write, "", func(tx *store.Tx) error {
		tx.SetUser(u)
		return nil
	})
}
