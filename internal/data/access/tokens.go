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
	// prefix lets secret scanners recognise a token.
	prefix = "morrow_"
	// idLength is how many characters of a token's hash form its id.
	idLength = 12
	// Never is the lifetime of a token that does not expire.
	Never = "never"
)

// A Token is the public view of an API token.
type Token struct {
	ID         string    `json:"id"`
	User       string    `json:"user" doc:"Empty for a token that was made on the database for no user, which is an admin's."`
	Name       string    `json:"name"`
	CreatedAt  time.Time `json:"created_at"`
	ExpiresAt  time.Time `json:"expires_at,omitzero"`
	Secret     string    `json:"token,omitempty" doc:"Given only when it is made."`
	AddedAdmin bool      `json:"added_admin,omitempty" doc:"Set if making it added its user, which only a caller who has the database can do."`
}

func publicToken(t store.Token) Token {
	return Token{ID: t.Hash[:idLength], User: t.User, Name: t.Name, CreatedAt: t.CreatedAt, ExpiresAt: t.ExpiresAt}
}

// A TokenRequest asks for an API token.
type TokenRequest struct {
	User    string `json:"user,omitempty" doc:"By default the caller. Only an admin can name another."`
	Name    string `json:"name,omitempty" maxLength:"100" example:"billing sync" doc:"What it is for."`
	Expires string `json:"expires,omitempty" example:"30 days" doc:"A span, or never. By default 90 days. It is cut to that of the token that asks."`
}

// NewToken makes an API token that does not expire, for a caller with direct access to the database.
func NewToken(ctx context.Context, s *store.Store, user string) (string, error) {
	g := NewGate(s)
	session, err := g.Trust(ctx, user)
	if err != nil {
		return "", err
	}
	t, err := g.CreateToken(session.Into(ctx), TokenRequest{Expires: Never})
	return t.Secret, err
}

// CreateToken makes an API token. A trusted caller who is not a user yet is added as an admin, since a
// token needs a user who can be deactivated.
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
		// The new token cannot outlive the token that asks for it, or a token could renew itself for ever.
		asking := caller.token
		askingExpires := asking.Kind == store.APIToken && !asking.ExpiresAt.IsZero()
		if askingExpires && !t.Expired(asking.ExpiresAt) {
			t.ExpiresAt = asking.ExpiresAt
		}
		secret := issue(tx, &t)
		made = publicToken(t)
		made.Secret = secret
		made.AddedAdmin = added
		audit(ctx, tx, "created token", made.ID, t.User)
		return nil
	})
	return made, err
}

// checkOwner checks that the caller may make a token for owner. It reports whether it had to add the
// caller as a user.
func checkOwner(ctx context.Context, tx *store.Tx, owner string) (added bool, err error) {
	caller := Caller(ctx)
	own := strings.EqualFold(owner, caller.User)
	notAdmin := caller.Check("", AdminEverywhere)
	if notAdmin != nil && !own {
		return false, notAdmin
	}
	if owner == "" {
		return false, notAdmin
	}
	_, err = findActive(tx, owner)
	added = own && errors.Is(err, store.ErrNotFound)
	if added {
		_, err = addUser(ctx, tx, owner, []store.Grant{{Role: AdminRole}})
	}
	return added, err
}

// expiry returns when a token with the given lifetime expires, or the zero time for Never.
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
			list = append(list, publicToken(t))
		}
		return err
	})
	return list, err
}

// RevokeToken removes an API token that the caller can list.
func (g *Gate) RevokeToken(ctx context.Context, id string) error {
	return g.store.ChangeAccess(ctx, func(tx *store.Tx) error {
		tokens, err := visibleTokens(ctx, tx)
		i := slices.IndexFunc(tokens, func(t store.Token) bool { return t.Hash[:idLength] == id })
		if err != nil || i < 0 {
			// The id is not quoted, because the caller may have passed the secret by mistake.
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
	t.Hash = hash(secret)
	t.CreatedAt = tx.Now
	tx.AddToken(*t)
	return secret
}

// hash is SHA-256. A token is 130 random bits, so a fast hash is as safe as a slow one.
func hash(token string) string {
	sum := sha256.Sum256([]byte(token))
	return hex.EncodeToString(sum[:])
}
