package access

import (
	"cmp"
	"context"
	"errors"
	"net/mail"
	"slices"
	"strings"
	"time"

	"github.com/morrow-engine/morrow/internal/lang/value"
	"github.com/morrow-engine/morrow/internal/store"
)

const maxEmailLength = 254

// A User is the public view of a store.User, without the password hash.
type User struct {
	Email       string        `json:"email"`
	Active      bool          `json:"active"`
	HasPassword bool          `json:"has_password"`
	Roles       []store.Grant `json:"roles" nullable:"false"`
	CreatedAt   time.Time     `json:"created_at"`
	Account     store.Account `json:"account,omitzero" doc:"The account at the identity provider that the user is bound to."`
}

func publicUser(u store.User) User {
	return User{
		Email:       u.Email,
		Active:      u.Active,
		HasPassword: u.Password != "",
		Roles:       append([]store.Grant{}, u.Grants...),
		CreatedAt:   u.CreatedAt,
		Account:     u.Account,
	}
}

// DescribeGrants formats grants for people, as in "analyst, developer in sandbox".
func DescribeGrants(grants []store.Grant) string {
	parts := make([]string, len(grants))
	for i, g := range grants {
		parts[i] = g.Role
		if g.Env != "" {
			parts[i] += " in " + g.Env
		}
	}
	return strings.Join(parts, ", ")
}

// Users returns every user, by email.
func (g *Gate) Users(ctx context.Context) (list []User, err error) {
	list = []User{}
	err = g.store.Transact(ctx, store.Read, "", func(tx *store.Tx) error {
		users, err := tx.Users()
		for _, u := range users {
			list = append(list, publicUser(u))
		}
		return err
	})
	return list, err
}

// AddUser adds an active user, who has no password yet.
func (g *Gate) AddUser(ctx context.Context, email string, grants []store.Grant) (added User, err error) {
	err = g.change(ctx, func(tx *store.Tx) error {
		u, err := addUser(ctx, tx, email, grants)
		added = publicUser(u)
		return err
	})
	return added, err
}

func addUser(ctx context.Context, tx *store.Tx, email string, grants []store.Grant) (store.User, error) {
	u := store.User{Email: strings.ToLower(email), Active: true, CreatedAt: tx.Now}
	if !isPlainAddress(email) {
		return u, store.Rejectedf("%q is not a plain email address", email)
	}
	if _, err := tx.User(email); !errors.Is(err, store.ErrNotFound) {
		return u, cmp.Or(err, store.Conflictf("%s is a user already", u.Email))
	}
	if err := grant(tx, &u, grants); err != nil {
		return u, err
	}
	tx.SetUser(u)
	audit(ctx, tx, "added user", u.Email, DescribeGrants(u.Grants))
	return u, nil
}

// isPlainAddress reports whether email is a bare address, with no display name, that can be stored.
func isPlainAddress(email string) bool {
	address, err := mail.ParseAddress(email)
	if err != nil || address.Address != email {
		return false
	}
	return len(email) <= maxEmailLength && store.Storable(email) == email
}

// grant validates grants and adds them to u. The caller stores u.
func grant(tx *store.Tx, u *store.User, grants []store.Grant) error {
	roles, err := readRoles(tx)
	if err != nil {
		return err
	}
	envs, err := tx.Environments()
	if err != nil {
		return err
	}
	for _, g := range grants {
		switch {
		case roles[g.Role] == 0:
			return store.Rejectedf("there is no role %q%s", g.Role, value.Suggest(g.Role, roles.names()))
		case g.Env != "" && !slices.Contains(envs, g.Env):
			return store.Rejectedf("there is no environment %q%s", g.Env, value.Suggest(g.Env, envs))
		case !slices.Contains(u.Grants, g):
			u.Grants = append(u.Grants, g)
		}
	}
	return nil
}

// Grant gives a user more roles.
func (g *Gate) Grant(ctx context.Context, email string, grants []store.Grant) (User, error) {
	return g.edit(ctx, email, "granted role", DescribeGrants(grants), func(tx *store.Tx, u *store.User) error { return grant(tx, u, grants) })
}

// Revoke takes roles from a user, each just as it was granted.
func (g *Gate) Revoke(ctx context.Context, email string, grants []store.Grant) (User, error) {
	return g.edit(ctx, email, "revoked role", DescribeGrants(grants), func(_ *store.Tx, u *store.User) error {
		for i, gone := range grants {
			if !slices.Contains(u.Grants, gone) {
				return store.Conflictf("%s was not granted %s, but: %s", u.Email, DescribeGrants(grants[i:i+1]), cmp.Or(DescribeGrants(u.Grants), "nothing"))
			}
		}
		u.Grants = slices.DeleteFunc(u.Grants, func(g store.Grant) bool { return slices.Contains(grants, g) })
		return nil
	})
}

// Deactivate ends a user's access. Their tokens and logins are deleted permanently.
func (g *Gate) Deactivate(ctx context.Context, email string) (User, error) {
	return g.edit(ctx, email, "deactivated user", "", func(tx *store.Tx, u *store.User) error {
		u.Active = false
		tx.RemoveTokens(u.Email, store.APIToken, store.LoginToken, store.Invitation)
		return nil
	})
}

// Activate lets a user in again, with the roles and the password that they had.
func (g *Gate) Activate(ctx context.Context, email string) (User, error) {
	return g.edit(ctx, email, "activated user", "", func(_ *store.Tx, u *store.User) error {
		u.Active = true
		return nil
	})
}

// edit applies fn to a user, stores the result, and audits it as action.
func (g *Gate) edit(ctx context.Context, email, action, detail string, fn func(*store.Tx, *store.User) error) (edited User, err error) {
	err = g.change(ctx, func(tx *store.Tx) error {
		u, err := findUser(tx, email)
		if err == nil {
			err = fn(tx, &u)
		}
		if err != nil {
			return err
		}
		tx.SetUser(u)
		audit(ctx, tx, action, u.Email, detail)
		edited = publicUser(u)
		return nil
	})
	return edited, err
}

func findUser(tx *store.Tx, email string) (store.User, error) {
	u, err := tx.User(email)
	if errors.Is(err, store.ErrNotFound) {
		err = store.NotFoundf("there is no user %q", email)
	}
	return u, err
}

func findActive(tx *store.Tx, email string) (store.User, error) {
	u, err := findUser(tx, email)
	if err == nil && !u.Active {
		err = store.Conflictf("%s is deactivated", u.Email)
	}
	return u, err
}
