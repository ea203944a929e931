package access

import (
	"context"
	"errors"

	lru "github.com/hashicorp/golang-lru/v2"

	"github.com/morrow-engine/morrow/internal/store"
)

const mostKnown = 4096

// A Gate lets callers into one store.
type Gate struct {
	store *store.Store
	// known has only those who were let in, so made-up tokens cannot crowd them out.
	known *lru.Cache[credential, *Principal]
	// hashing has an item for each password that is being hashed.
	hashing chan struct{}
}

// NewGate returns the gate of a store.
func NewGate(s *store.Store) *Gate {
	known, _ := lru.New[credential, *Principal](mostKnown) // It refuses only a size below 1.
	return &Gate{s, known, make(chan struct{}, mostHashing)}
}

// A credential is the hash of a token, or with no kind the name of a user whom the process vouches for.
type credential struct {
	kind store.TokenKind
	text string
}

// Admit returns the pass of whoever has an API token or a login, or an ErrUnknown.
func (g *Gate) Admit(ctx context.Context, kind store.TokenKind, secret string) (*Pass, error) {
	return g.pass(ctx, credential{kind, hash(secret)})
}

// Vouch returns the pass of a caller who has the database itself, and says that
// they are a user. With "", or a user who was never added, they are an admin.
func (g *Gate) Vouch(ctx context.Context, user string) (*Pass, error) {
	return g.pass(ctx, credential{text: user})
}

func (g *Gate) pass(ctx context.Context, c credential) (*Pass, error) {
	p := &Pass{gate: g, credential: c, need: LoggedIn}
	if known, ok := g.known.Get(c); ok {
		p.principal.Store(known)
		return p, nil
	}
	return p, p.Confirm(ctx)
}

// current returns whose a credential is, as the transaction sees it.
func (g *Gate) current(tx *store.Tx, c credential, last *Principal) (p *Principal, err error) {
	if p = last; p == nil || p.generation != tx.Access {
		if p, err = c.read(tx); err == nil {
			p.generation = tx.Access
			g.known.Add(c, p)
		}
	}
	if err == nil && p.token.Expired(tx.Now) {
		err = unknown("the %s has expired", nouns[c.kind])
	}
	if errors.Is(err, ErrUnknown) {
		g.known.Remove(c)
	}
	return p, err
}

var nouns = map[store.TokenKind]string{store.APIToken: "token", store.LoginToken: "login"}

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
		return nil, unknown("the %s is not valid", nouns[c.kind])
	} else if err != nil {
		return nil, err
	}
	p.token = token
	return p, nil
}

func activePrincipal(tx *store.Tx, user string) (*Principal, error) {
	if user == "" {
		return trusted(""), nil
	}
	p, err := Lookup(tx, user)
	if err == nil && !p.Active() {
		err = unknown("%s is deactivated", p.User)
	}
	return p, err
}
