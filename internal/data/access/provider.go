package access

import (
	"context"
	"errors"

	"github.com/morrow-engine/morrow/internal/store"
)

// An Identity is whom an identity provider vouches for. Only its Account says who that
// is: an address can pass to someone else, and some providers let people choose theirs.
type Identity struct {
	store.Account
	Email string
}

// LogInVerified is LogIn for an identity. The first login binds the
// user who has its address to its account, and later ones go by the account.
func (g *Gate) LogInVerified(ctx context.Context, id Identity) (secret string, err error) {
	if id.Subject == "" || store.Storable(id.Subject) != id.Subject {
		return "", unauthenticated("the provider did not say which account this is")
	}
	err = g.store.ChangeAccess(ctx, func(tx *store.Tx) error {
		u, err := tx.UserWithAccount(id.Account)
		if errors.Is(err, store.ErrNotFound) {
			u, err = bind(tx, id)
		}
		if err != nil {
			return err
		}
		if !u.Active {
			return notAUser(u.Email)
		}
		secret, err = logIn(tx, u.Email, id.Issuer)
		return err
	})
	return secret, err
}

// bind gives an identity's account to the user who has its address, unless they have one.
func bind(tx *store.Tx, id Identity) (store.User, error) {
	u, err := tx.User(id.Email)
	// Lower-casing folds some other letters into ASCII ones, which would make two addresses one.
	if errors.Is(err, store.ErrNotFound) || err == nil && len(u.Email) != len(id.Email) {
		return u, notAUser(id.Email)
	}
	if err != nil {
		return u, err
	}
	if u.Account != (store.Account{}) {
		return u, unauthenticated(`%s logs in here with another account; an admin can change that with "morrow user rebind"`, u.Email)
	}
	u.Account = id.Account
	tx.SetUser(u)
	tx.Audit(store.AuditEntry{User: u.Email, Action: "bound user", Subject: u.Email, Detail: id.Subject + " at " + id.Issuer})
	return u, nil
}

func notAUser(email string) error {
	return unauthenticated("%s is not an active user here; ask an admin to add you", email)
}

// Rebind frees a user from their account at the provider, so that their next login there binds
// them anew. It ends their logins and tokens, since the account may have been someone else's.
func (g *Gate) Rebind(ctx context.Context, email string) (User, error) {
	return g.edit(ctx, email, "unbound user", "", func(tx *store.Tx, u *store.User) error {
		u.Account = store.Account{}
		tx.RemoveTokens(u.Email, store.APIToken, store.LoginToken, store.Invitation)
		return nil
	})
}
