package access

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/morrow-engine/morrow/internal/store"
)

// How long the links last.
const (
	invitationLife = 7 * 24 * time.Hour
	setUpLife      = 24 * time.Hour
)

// ErrSpentLink reports a link that cannot be used.
var ErrSpentLink = errors.New("this link has been used, or has expired")

// Invite returns a secret with which a user can choose a password, in place of any earlier one.
func (g *Gate) Invite(ctx context.Context, email string) (secret string, expires time.Time, err error) {
	err = g.store.ChangeAccess(ctx, func(tx *store.Tx) error {
		u, err := findActive(tx, email)
		if err != nil {
			return err
		}
		tx.RemoveTokens(u.Email, store.Invitation)
		expires = tx.Now.Add(invitationLife)
		secret = issue(tx, &store.Token{Kind: store.Invitation, User: u.Email, ExpiresAt: expires})
		audit(ctx, tx, "invited user", u.Email, "")
		return nil
	})
	return secret, expires, err
}

// OfferSetUp returns a secret that makes an admin, or "" if one can log in already.
// With an identity provider, that takes no password.
func (g *Gate) OfferSetUp(ctx context.Context, hasProvider bool) (secret string, err error) {
	var offered bool
	look := func(tx *store.Tx) error {
		all, err := admins(tx)
		offered = err == nil && !slices.ContainsFunc(all, func(u store.User) bool { return hasProvider || u.Password != "" })
		return err
	}
	if err := g.store.Transact(ctx, store.Read, "", look); err != nil || !offered {
		return "", err
	}
	err = g.store.ChangeAccess(ctx, func(tx *store.Tx) error {
		if err := look(tx); err != nil || !offered {
			return err
		}
		tx.RemoveExpiredTokens(store.SetUpToken)
		secret = issue(tx, &store.Token{Kind: store.SetUpToken, ExpiresAt: tx.Now.Add(setUpLife)})
		return nil
	})
	return secret, err
}

// Peek returns whose a link is without using it up, as a mail scanner's visit must not.
func (g *Gate) Peek(ctx context.Context, kind store.TokenKind, secret string) (email string, err error) {
	err = g.store.Transact(ctx, store.Read, "", func(tx *store.Tx) error {
		email, err = linkOwner(tx, kind, secret)
		return err
	})
	return email, err
}

func linkOwner(tx *store.Tx, kind store.TokenKind, secret string) (string, error) {
	t, err := tx.Token(kind, hash(secret))
	if errors.Is(err, store.ErrNotFound) || err == nil && t.Expired(tx.Now) {
		return "", ErrSpentLink
	}
	if err != nil || kind != store.SetUpToken {
		return t.User, err
	}
	all, err := admins(tx)
	if slices.ContainsFunc(all, func(u store.User) bool { return u.Password != "" }) {
		return "", ErrSpentLink
	}
	return "", err
}

// Accept uses up an invitation to set its user's password, and returns the secret of a login.
func (g *Gate) Accept(ctx context.Context, secret, password string) (string, error) {
	return g.redeem(ctx, store.Invitation, secret, password, findActive)
}

// SetUp uses up an offer to make an admin, who may be a user already, and returns the secret of a login.
func (g *Gate) SetUp(ctx context.Context, secret, email, password string) (string, error) {
	return g.redeem(ctx, store.SetUpToken, secret, password, func(tx *store.Tx, _ string) (store.User, error) {
		admin := []store.Grant{{Role: AdminRole}}
		u, err := tx.User(email)
		if errors.Is(err, store.ErrNotFound) {
			return addUser(ctx, tx, email, admin)
		} else if err != nil {
			return u, err
		}
		u.Active = true
		audit(ctx, tx, "granted role", u.Email, AdminRole)
		err = grant(tx, &u, admin)
		return u, err
	})
}

func (g *Gate) redeem(ctx context.Context, kind store.TokenKind, secret, password string, who func(tx *store.Tx, owner string) (store.User, error)) (login string, err error) {
	// Only someone who has a link gets to make the server hash.
	if _, err := g.Peek(ctx, kind, secret); err != nil {
		return "", err
	}
	hashed, err := g.hashPassword(ctx, password)
	if err != nil {
		return "", err
	}
	err = g.store.ChangeAccess(ctx, func(tx *store.Tx) error {
		owner, err := linkOwner(tx, kind, secret)
		if err != nil {
			return err
		}
		u, err := who(tx, owner)
		if err != nil {
			return err
		}
		setPassword(tx, u, hashed)
		login, err = logIn(tx, u.Email, string(kind))
		return err
	})
	return login, err
}

// withdrawSetUp spends every offer once an admin has logged in, since each node may have printed one.
func withdrawSetUp(tx *store.Tx, email string) error {
	p, err := Lookup(tx, email)
	if err == nil && p.May("", AdminEverywhere) {
		tx.RemoveTokens("", store.SetUpToken)
	}
	return err
}
