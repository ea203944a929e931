// Package access says who is calling. Only the hash of a token is ever stored,
// so a copy of the database lets no one in.
package access

import (
	"context"
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"errors"

	"github.com/morrow-engine/morrow/internal/store"
)

// ErrUnknownToken reports a token that was never made here.
var ErrUnknownToken = errors.New("the token is not valid")

// prefix lets a scanner for secrets know a token when it sees one.
const prefix = "morrow_"

// NewToken makes an API token for a user.
func NewToken(ctx context.Context, s *store.Store, user string) (string, error) {
	token := prefix + rand.Text()
	return token, s.Transact(ctx, store.Write, "", func(tx *store.Tx) error {
		tx.AddToken(hash(token), user)
		return nil
	})
}

// User returns whose token it is.
func User(ctx context.Context, s *store.Store, token string) (user string, err error) {
	err = s.Transact(ctx, store.Read, "", func(tx *store.Tx) (err error) {
		user, err = tx.TokenUser(hash(token))
		return err
	})
	if errors.Is(err, store.ErrNotFound) {
		return "", ErrUnknownToken
	}
	return user, err
}

// A token is 130 random bits, so a fast hash is as safe as a slow one.
func hash(token string) string {
	sum := sha256.Sum256([]byte(token))
	return hex.EncodeToString(sum[:])
}
