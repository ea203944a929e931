package access

import (
	"cmp"
	"context"
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"slices"
	"strings"
	"time"

	"github.com/morrow-engine/morrow/internal/lang/calendar"
	"github.com/morrow-engine/morrow/internal/store"
)

const (
	// prefix lets a scanner for secrets know a token when it sees one.
	prefix = "morrow_"
	// idLength is how much of a token's hash names it.
	idLength = 12
	// Never is the lifetime of a token that does not expire.
	Never = "never"
)

// A Token is what can be shown of an API token.
type Token struct {
	ID         string    `json:"id"`
	User       string    `json:"user" doc:"Empty for a token that was made on the database for no user, which is an admin's."`
	Name       string    `json:"name"`
	CreatedAt  time.Time `json:"created_at"`
	ExpiresAt  time.Time `json:"expires_at,omitzero"`
	Secret     string    `json:"token,omitempty" doc:"Given only when it is made."`
	AddedAdmin bool      `json:"added_admin,omitempty" doc:"Set if making it added its user, which only a caller who has the database can do."`
}

func shownToken(t store.Token) Token {
	return Token{ID: t.Hash[:idLength], User: t.User, Name: t.Name, CreatedAt: t.CreatedAt, ExpiresAt: t.ExpiresAt}
}

// A TokenRequest asks for an API token.
type TokenRequest struct {
	User    string `json:"user,omitempty" doc:"By default the caller. Only an admin can name another."`
	Name    string `json:"name,omitempty" maxLength:"100" example:"billing sync" doc:"What it is for."`
	Expires string `json:"expires,omitempty" example:"30 days" doc:"A span, or never. By default 90 days. It is cut to that of the token that asks."`
}

// NewToken makes an API token that does not expire, for a caller who has the database itself.
func NewToken(ctx context.Context, s *store.Store, user string) (string, error) {
	g := NewGate(s)
	pass, err := g.Vouch(ctx, user)
	if err != nil {
		return "", err
	}
	t, err := g.CreateToken(pass.Into(ctx), TokenRequest{Expires: Never})
	return t.Secret, err
}

// CreateToken makes an API token. A caller who is an admin only for never having
// been added is added as one, since a token needs a user who can be deactivated.
func (g *Gate) CreateToken(ctx context.Context, r TokenRequest) (made Token, err error) {
	if store.Storable(r.Name) != r.Name {
		return made, store.Rejectedf("the name of a token must be plain text")
	}
	err = g.store.ChangeAccess(ctx, func(tx *store.Tx) error {
		caller := Caller(ctx)
		t := store.Token{Kind: store.APIToken, User: strings.ToLower(cmp.Or(r.User, caller.User)), Name: r.Name}
		added, err := checkOwner(ctx, tx, t.User)
		if err != nil {
			return err
		}
		if t.ExpiresAt, err = expiry(tx.Now, cmp.Or(r.Expires, "90 days")); err != nil {
			return err
		}
		// Otherwise a token could renew itself for ever.
		if asking := caller.token; asking.Kind == store.APIToken && !asking.ExpiresAt.IsZero() && !t.Expired(asking.ExpiresAt) {
			t.ExpiresAt = asking.ExpiresAt
		}
		secret := issue(tx, &t)
		made = shownToken(t)
		made.Secret, made.AddedAdmin = secret, added
		audit(ctx, tx, "created token", made.ID, t.User)
		return nil
	})
	return made, err
}

func checkOwner(ctx context.Context, tx *store.Tx, owner string) (added bool, err error) {
	caller := Caller(ctx)
	own := strings.EqualFold(owner, caller.User)
	if err := caller.Check("", AdminEverywhere); err != nil && !own || owner == "" {
		return false, err
	}
	_, err = findActive(tx, owner)
	if added = own && errors.Is(err, store.ErrNotFound); added {
		_, err = addUser(ctx, tx, owner, []store.Grant{{Role: AdminRole}})
	}
	return added, err
}

func expiry(now time.Time, lifetime string) (time.Time, error) {
	if lifetime == Never {
		return time.Time{}, nil
	}
	span, err := calendar.ParseSpan(lifetime)
	if err != nil {
		return now, store.Rejectedf("a token expires after a span or %s: %v", Never, err)
	}
	end, err := span.AddTo(now, time.UTC)
	if err != nil || !end.After(now) {
		return now, store.Rejectedf("a token cannot last for %s", lifetime)
	}
	return end, nil
}

// Tokens returns the caller's API tokens, or for an admin everyone's, oldest first.
func (g *Gate) Tokens(ctx context.Context) (list []Token, err error) {
	list = []Token{}
	err = g.store.Transact(ctx, store.Read, "", func(tx *store.Tx) error {
		tokens, err := visibleTokens(ctx, tx)
		for _, t := range tokens {
			list = append(list, shownToken(t))
		}
		return err
	})
	return list, err
}

// RevokeToken removes one of those that Tokens returns.
func (g *Gate) RevokeToken(ctx context.Context, id string) error {
	return g.store.ChangeAccess(ctx, func(tx *store.Tx) error {
		tokens, err := visibleTokens(ctx, tx)
		i := slices.IndexFunc(tokens, func(t store.Token) bool { return t.Hash[:idLength] == id })
		if err != nil || i < 0 {
			// What was given may be the token itself, so it is not quoted.
			return cmp.Or(err, store.NotFoundf("none of the tokens that you can list has that id"))
		}
		tx.RemoveToken(tokens[i].Hash)
		audit(ctx, tx, "revoked token", id, tokens[i].User)
		return nil
	})
}

func visibleTokens(ctx context.Context, tx *store.Tx) ([]store.Token, error) {
	tokens, err := tx.Tokens(store.APIToken)
	caller := Caller(ctx)
	return slices.DeleteFunc(tokens, func(t store.Token) bool { return t.User != caller.User && !caller.May("", AdminEverywhere) }), err
}

// issue completes and stores a token, and returns its secret.
func issue(tx *store.Tx, t *store.Token) string {
	secret := prefix + rand.Text()
	t.Hash, t.CreatedAt = hash(secret), tx.Now
	tx.AddToken(*t)
	return secret
}

// A token is 130 random bits, so a fast hash is as safe as a slow one.
func hash(token string) string {
	sum := sha256.Sum256([]byte(token))
	return hex.EncodeToString(sum[:])
}
