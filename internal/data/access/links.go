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

// ErrInvalidLink reports a link that cannot be used.
var ErrInvalidLink = errors.New("this link has been used, or has expired")

// Invite returns the secret of a link at which a user chooses a password. It replaces any earlier
// invitation.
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

// OfferSetUp returns the secret of a link that makes an admin, or "" if an admin can log in already.
// With an identity provider, an admin can log in without having a password.
func (g *Gate) OfferSetUp(ctx context.Context, hasProvider bool) (secret string, err error) {
	// Check in a read transaction first, so that an ordinary start takes no write lock.
	var needed bool
	check := func(tx *store.Tx) error {
		all, err := admins(tx)
		needed = err == nil && !slices.ContainsFunc(all, func(u store.User) bool { return hasProvider || u.Password != "" })
		return err
	}
	if err := g.store.Transact(ctx, store.Read, "", check); err != nil || !needed {
		return "", err
	}
	err = g.store.ChangeAccess(ctx, func(tx *store.Tx) error {
		if err := check(tx); err != nil || !needed {
			return err
		}
		tx.RemoveExpiredTokens(store.SetUpToken)
		secret = issue(tx, &store.Token{Kind: store.SetUpToken, ExpiresAt: tx.Now.Add(setUpLife)})
		return nil
	})
	return secret, err
}

// LinkOwner returns the user whom a link is for. It does not use the link up, because mail scanners
// visit links too.
func (g *Gate) LinkOwner(ctx context.Context, kind store.TokenKind, secret string) (email string, err error) {
	err = g.store.Transact(ctx, store.Read, "", func(tx *store.Tx) error {
		email, err = linkOwner(tx, kind, secret)
		return err
	})
	return email, err
}

// linkOwner returns the user of a valid link. A set-up link has no user, and is valid only while no
// admin has a password.
func linkOwner(tx *store.Tx, kind store.TokenKind, secret string) (string, error) {
	t, err := tx.Token(kind, hash(secret))
	if errors.Is(err, store.ErrNotFound) || err == nil && t.Expired(tx.Now) {
		return "", ErrInvalidLink
	}
	if err != nil || kind != store.SetUpToken {
		return t.User, err
	}
	all, err := admins(tx)
	if slices.ContainsFunc(all, func(u store.User) bool { return u.Password != "" }) {
		return "", ErrInvalidLink
	}
	return "", err
}

// Accept uses up an invitation to set its user's password, and returns the secret of a login.
func (g *Gate) Accept(ctx context.Context, secret, password string) (string, error) {
	return g.redeem(ctx, store.Invitation, secret, password, findActive)
}

// SetUp uses up a set-up link to make email an admin, adding the user if needed. It returns the secret
// of a login.
func (g *Gate) SetUp(ctx context.Context, secret, email, password string) (string, error) {
	return g.redeem(ctx, store.SetUpToken, secret, password, func(tx *store.Tx, _ string) (store.User, error) {
		admin := []store.Grant{{Role: AdminRole}}
		u, err := tx.User(email)
		if errors.Is(err, store.ErrNotFound) {
			return addUser(ctx, tx, email, admin)
		}
		if err != nil {
			return u, err
		}
		u.Active = true
		audit(ctx, tx, "granted role", u.Email, AdminRole)
		err = grant(tx, &u, admin)
		return u, err
	})
}

// redeem uses up a link: it sets the password of the user that resolveUser returns, and logs that user
// in.
func (g *Gate) redeem(ctx context.Context, kind store.TokenKind, secret, password string, resolveUser func(tx *store.Tx, owner string) (store.User, error)) (login string, err error) {
	// Hashing is expensive, so check the link first.
	if _, err := g.LinkOwner(ctx, kind, secret); err != nil {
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
		u, err := resolveUser(tx, owner)
		if err != nil {
			return err
		}
		setPassword(tx, u, hashed)
		login, err = logIn(tx, u.Email, string(kind))
		return err
	})
	return login, err
}

// withdrawSetUp removes every set-up link once an admin has logged in, since each node may have
// printed one.
func withdrawSetUp(tx *store.Tx, email string) error {
	p, err := Lookup(tx, email)
	if err == nil && p.May("", AdminEverywhere) {
		tx.RemoveTokens("", store.SetUpToken)
	}
	return err
}
