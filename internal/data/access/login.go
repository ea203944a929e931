package access

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/morrow-engine/morrow/internal/store"
)

const (
	// LoginLife is how long a browser stays logged in.
	LoginLife = 7 * 24 * time.Hour

	// Wrong passwords are counted over a window: for an account from one network address, for it from all
	// those that it has not logged in from, and for an address. So a stranger cannot keep a user out.
	mostForPair    = 10
	mostForAccount = 50
	mostForAddress = 100
	attemptWindow  = 15 * time.Minute
	// familiarFor is how long an address counts as one that the account has logged in from.
	familiarFor = 90 * 24 * time.Hour
)

// ErrThrottled reports that there have been too many wrong passwords.
var ErrThrottled = errors.New("too many attempts")

// It is the same whatever was wrong, so that it does not tell who is a user.
var errWrongPassword = unknown("the email address or the password is wrong")

// An Attempt is someone's claim to know a user's password.
type Attempt struct {
	Email, Password string
	// From is where on the network it came from.
	From string
}

// The keys are hashed because people type their password into the wrong box.
func accountKey(email string) string {
	return hash("account " + store.Storable(strings.ToLower(email)))
}
func addressKey(from string) string { return hash("address " + from) }

// pairKey is for an account at an address. It changes with the password, so a new one starts afresh.
func pairKey(purpose string, a Attempt, u store.User) string {
	return hash(strings.Join([]string{purpose, accountKey(a.Email), addressKey(a.From), u.Password}, " "))
}

// LogIn returns the secret of a new login.
func (g *Gate) LogIn(ctx context.Context, a Attempt) (secret string, err error) {
	err = g.withPassword(ctx, a, func(tx *store.Tx, u store.User) error {
		secret, err = logIn(tx, u.Email, "password")
		return err
	})
	return secret, err
}

// LogInVerified is LogIn for a user whom an identity provider vouches for.
func (g *Gate) LogInVerified(ctx context.Context, email, issuer string) (secret string, err error) {
	err = g.store.ChangeAccess(ctx, func(tx *store.Tx) error {
		u, err := tx.User(email)
		// Lower-casing folds some other letters into ASCII ones, which would make two addresses one.
		if errors.Is(err, store.ErrNotFound) || err == nil && (!u.Active || len(u.Email) != len(email)) {
			return unknown("%s is not an active user here; ask an admin to add you", email)
		}
		if err == nil {
			secret, err = logIn(tx, u.Email, issuer)
		}
		return err
	})
	return secret, err
}

// LogInForGood returns the secret of a login that never expires, as suits a demo whose clock leaps ahead.
func (g *Gate) LogInForGood(ctx context.Context, email string) (secret string, err error) {
	err = g.store.ChangeAccess(ctx, func(tx *store.Tx) error {
		u, err := findActive(tx, email)
		if err == nil {
			secret = issue(tx, &store.Token{Kind: store.LoginToken, User: u.Email})
		}
		return err
	})
	return secret, err
}

func logIn(tx *store.Tx, email, how string) (string, error) {
	tx.RemoveExpiredTokens(store.LoginToken)
	tx.Audit(store.Deed{User: email, Action: "logged in", Subject: email, Detail: how})
	return issue(tx, &store.Token{Kind: store.LoginToken, User: email, ExpiresAt: tx.Now.Add(LoginLife)}), withdrawSetUp(tx, email)
}

// LogOut ends a login, if it is one.
func (g *Gate) LogOut(ctx context.Context, secret string) error {
	err := g.store.ChangeAccess(ctx, func(tx *store.Tx) error {
		t, err := tx.Token(store.LoginToken, hash(secret))
		if err == nil {
			tx.RemoveToken(t.Hash)
		}
		return err
	})
	if errors.Is(err, store.ErrNotFound) {
		return nil
	}
	return err
}

// ChangePassword replaces a password that the caller knows, and ends their other logins.
func (g *Gate) ChangePassword(ctx context.Context, a Attempt, password string) error {
	hashed, err := g.hashPassword(ctx, password)
	if err != nil {
		return err
	}
	err = g.withPassword(ctx, a, func(tx *store.Tx, u store.User) error {
		setPassword(tx, u, hashed)
		if own := Caller(ctx).token; own.Kind == store.LoginToken {
			tx.AddToken(own)
		}
		return nil
	})
	if errors.Is(err, errWrongPassword) {
		return store.Rejectedf("the current password is wrong")
	}
	return err
}

func setPassword(tx *store.Tx, u store.User, hashed string) {
	u.Password = hashed
	tx.SetUser(u)
	tx.RemoveTokens(u.Email, store.LoginToken, store.Invitation)
	tx.ForgetAttempts(accountKey(u.Email))
	tx.Audit(store.Deed{User: u.Email, Action: "set password", Subject: u.Email})
}

// withPassword calls fn if the attempt is right. The attempt counts as wrong
// until then, so that many at once get no more tries than one after another.
func (g *Gate) withPassword(ctx context.Context, a Attempt, fn func(*store.Tx, store.User) error) error {
	var tried store.User
	err := g.store.Transact(ctx, store.Write, "", func(tx *store.Tx) (err error) {
		if err := throttle(tx, addressKey(a.From), mostForAddress); err != nil {
			return err
		}
		if tried, err = tx.User(a.Email); err != nil && !errors.Is(err, store.ErrNotFound) {
			return err
		}
		if err := throttle(tx, pairKey("wrong", a, tried), mostForPair); err != nil {
			return err
		}
		if logins, _, err := tx.CountAttempt(pairKey("right", a, tried), 0, attemptWindow); err != nil || logins > 0 {
			return err
		}
		return throttle(tx, accountKey(a.Email), mostForAccount)
	})
	if err != nil {
		return err
	}
	if right, err := g.matches(ctx, tried.Password, a.Password); err != nil {
		return err
	} else if !right {
		return errWrongPassword
	}
	return g.store.ChangeAccess(ctx, func(tx *store.Tx) error {
		// No transaction was open while the password was hashed.
		u, err := tx.User(tried.Email)
		if err != nil {
			return err
		}
		if !u.Active || u.Password != tried.Password {
			return errWrongPassword
		}
		tx.ForgetAttempts(accountKey(u.Email))
		tx.ForgetAttempts(pairKey("wrong", a, u))
		tx.ForgetAttempts(pairKey("right", a, u))
		if _, _, err := tx.CountAttempt(pairKey("right", a, u), 1, familiarFor); err != nil {
			return err
		}
		if _, _, err := tx.CountAttempt(addressKey(a.From), -1, attemptWindow); err != nil {
			return err
		}
		return fn(tx, u)
	})
}

func throttle(tx *store.Tx, key string, most int64) error {
	count, until, err := tx.CountAttempt(key, 1, attemptWindow)
	if err != nil || count <= most {
		return err
	}
	minutes := (until.Sub(tx.Now) + time.Minute - 1) / time.Minute
	return store.Mark(fmt.Errorf("there have been too many wrong passwords; try again in %d min", minutes), ErrThrottled)
}
