package access

import (
	"context"
	"errors"

	lru "github.com/hashicorp/golang-lru/v2"

	"github.com/morrow-engine/morrow/internal/store"
)

// maxCached bounds the cache of principals.
const maxCached = 4096

// A Gate authenticates the callers of one store, and manages its users, roles and tokens.
type Gate struct {
	store *store.Store
	// cache holds only valid credentials, so that made-up tokens cannot evict real ones.
	cache *lru.Cache[credential, *Principal]
	// hashing is a semaphore that bounds how many passwords are hashed at once.
	hashing chan struct{}
	// overBound has the sources whose refusals are not being audited, and tells when that is over.
	overBound *lru.Cache[string, func() bool]
}

// NewGate returns the gate of a store.
func NewGate(s *store.Store) *Gate {
	cache, _ := lru.New[credential, *Principal](maxCached) // It refuses only a size below 1.
	overBound, _ := lru.New[string, func() bool](maxCached)
	return &Gate{store: s, cache: cache, hashing: make(chan struct{}, maxHashing), overBound: overBound}
}

// A credential identifies a caller. Its text is the hash of a token or, if kind is empty, the name of
// a user whom the process trusts.
type credential struct {
	kind store.TokenKind
	text string
}

// Authenticate returns the session for an API token or a login, or ErrUnauthenticated.
func (g *Gate) Authenticate(ctx context.Context, kind store.TokenKind, secret string) (*Session, error) {
	return g.newSession(ctx, credential{kind, hash(secret)})
}

// Trust returns a session for a caller who has direct access to the database, and so needs no
// credential to act as user. If user is "" or was never added, the caller is an admin.
func (g *Gate) Trust(ctx context.Context, user string) (*Session, error) {
	return g.newSession(ctx, credential{text: user})
}

// newSession uses the cached principal if there is one, and otherwise reads it from the database.
func (g *Gate) newSession(ctx context.Context, c credential) (*Session, error) {
	p := &Session{gate: g, credential: c, need: LoggedIn}
	if cached, ok := g.cache.Get(c); ok {
		p.principal.Store(cached)
		return p, nil
	}
	return p, p.Confirm(ctx)
}

// current returns the principal of a credential as tx sees it. It reuses last unless access has
// changed since last was read.
func (g *Gate) current(tx *store.Tx, c credential, last *Principal) (p *Principal, err error) {
	p = last
	if p == nil || p.generation != tx.Access {
		p, err = c.read(tx)
		if err == nil {
			p.generation = tx.Access
			g.cache.Add(c, p)
		}
	}
	if err == nil && p.token.Expired(tx.Now) {
		err = unauthenticated("the %s has expired", tokenNouns[c.kind])
	}
	if errors.Is(err, ErrUnauthenticated) {
		g.cache.Remove(c)
	}
	return p, err
}

// tokenNouns names each kind of token in messages.
var tokenNouns = map[store.TokenKind]string{store.APIToken: "token", store.LoginToken: "login"}

// read loads the credential's principal from the database.
func (c credential) read(tx *store.Tx) (*Principal, error) {
	if c.kind == "" {
		p, err := activePrincipal(tx, c.text)
		if errors.Is(err, store.ErrNotFound) {
			return trusted(c.text), nil
		}
		return p, err
	}
	token, err := tx.Token(c.kind, c.text)
	var p *Principal
	if err == nil {
		p, err = activePrincipal(tx, token.User)
	}
	if errors.Is(err, store.ErrNotFound) {
		return nil, unauthenticated("the %s is not valid", tokenNouns[c.kind])
	}
	if err != nil {
		return nil, err
	}
	p.token = token
	return p, nil
}

// activePrincipal is Lookup, but refuses a deactivated user. The user "" is an admin.
func activePrincipal(tx *store.Tx, user string) (*Principal, error) {
	if user == "" {
		return trusted(""), nil
	}
	p, err := Lookup(tx, user)
	if err == nil && !p.Active() {
		err = unauthenticated("%s is deactivated", p.User)
	}
	return p, err
}
