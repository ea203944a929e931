package api

import (
	"context"
	"errors"
	"net/http"
	"strings"
	"time"

	lru "github.com/hashicorp/golang-lru/v2"

	"github.com/morrow-engine/morrow/internal/access"
	"github.com/morrow-engine/morrow/internal/clock"
	"github.com/morrow-engine/morrow/internal/store"
)

// A caller is who made a request.
type caller struct {
	// user is "" for the project's default user.
	user    string
	trusted bool
}

type callerKey struct{}

func withCaller(ctx context.Context, c caller) context.Context {
	return context.WithValue(ctx, callerKey{}, c)
}

func callerOf(ctx context.Context) caller {
	c, _ := ctx.Value(callerKey{}).(caller)
	return c
}

const (
	// tokenLife is how long a token is believed without asking the database again.
	tokenLife  = 5 * time.Second
	mostTokens = 4096
)

// A tokenCache spares most requests a round trip. It keeps only valid tokens, so
// a new one works at once, and made-up ones cannot crowd the others out.
type tokenCache struct {
	store *store.Store
	known *lru.Cache[string, knownToken]
}

type knownToken struct {
	user string
	age  func() time.Duration
}

func newTokenCache(s *store.Store) *tokenCache {
	known, _ := lru.New[string, knownToken](mostTokens) // It refuses only a size below 1.
	return &tokenCache{s, known}
}

// user returns whose token an Authorization header holds.
func (c *tokenCache) user(ctx context.Context, authorization string) (string, error) {
	scheme, token, _ := strings.Cut(authorization, " ")
	if token = strings.TrimSpace(token); token == "" || !strings.EqualFold(scheme, "Bearer") {
		return "", refusal(http.StatusUnauthorized, `this needs a token: make one with "morrow token create", and send it as "Authorization: Bearer TOKEN"`)
	}
	if known, ok := c.known.Get(token); ok && known.age() < tokenLife {
		return known.user, nil
	}
	age := clock.Stopwatch()
	user, err := access.User(ctx, c.store, token)
	if errors.Is(err, access.ErrUnknownToken) {
		return "", refusal(http.StatusUnauthorized, "%v", err)
	}
	if err == nil {
		c.known.Add(token, knownToken{user, age})
	}
	return user, err
}
