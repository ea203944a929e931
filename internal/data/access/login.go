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

	// Wrong passwords are counted over attemptWindow in three ways: by account and network address
	// together, by account over all addresses that it has not logged in from, and by address.
	// The account's limit spares familiar addresses, so that a stranger cannot lock a user out.
	maxPerPair    = 10
	maxPerAccount = 50
	maxPerAddress = 100
	attemptWindow = 15 * time.Minute
	// familiarFor is how long an address counts as one that the account has logged in from.
	familiarFor = 90 * 24 * time.Hour
)

// ErrThrottled reports that there have been too many wrong passwords.
var ErrThrottled = errors.New("too many attempts")

// errWrongPassword is the same for a wrong address and a wrong password, so that it does not reveal
// who is a user.
var errWrongPassword = unauthenticated("the email address or the password is wrong")

// An Attempt is someone's claim to know a user's password.
type Attempt struct {
	Email, Password string
	// From is the client's network address.
	From string
}

// accountKey is the key under which attempts on an account are counted. Keys are hashed because people
// sometimes type their password into the email box.
func accountKey(email string) string {
	return hash("account " + store.Storable(strings.ToLower(email)))
}
func addressKey(from string) string { return hash("address " + from) }

// pairKey is the key for an account at one address. It includes the password hash, so that a new
// password resets the count.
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

// LogInWithoutExpiry returns the secret of a login that never expires. It is for the demo, whose clock
// jumps ahead.
func (g *Gate) LogInWithoutExpiry(ctx context.Context, email string) (secret string, err error) {
	err = g.store.ChangeAccess(ctx, func(tx *store.Tx) error {
		u, err := findActive(tx, email)
		if err == nil {
			secret = issue(tx, &store.Token{Kind: store.LoginToken, User: u.Email})
		}
		return err
	})
	return secret, err
}

// logIn issues and audits a login, and returns its secret.
func logIn(tx *store.Tx, email, how string) (string, error) {
	tx.RemoveExpiredTokens(store.LoginToken)
	tx.Audit(store.AuditEntry{User: email, Action: "logged in", Subject: email, Detail: how})
	secret := issue(tx, &store.Token{Kind: store.LoginToken, User: email, ExpiresAt: tx.Now.Add(LoginLife)})
	return secret, withdrawSetUp(tx, email)
}

// LogOut ends a login. An unknown secret is not an error.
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

// setPassword stores a password hash, and ends the user's logins and invitations.
func setPassword(tx *store.Tx, u store.User, hashed string) {
	u.Password = hashed
	tx.SetUser(u)
	tx.RemoveTokens(u.Email, store.LoginToken, store.Invitation)
	tx.ForgetAttempts(accountKey(u.Email))
	tx.Audit(store.AuditEntry{User: u.Email, Action: "set password", Subject: u.Email})
}

// withPassword calls fn if the attempt has the right password. The attempt is counted as wrong before
// the password is checked, so that parallel attempts get no more tries than serial ones.
func (g *Gate) withPassword(ctx context.Context, a Attempt, fn func(*store.Tx, store.User) error) error {
	var tried store.User
	err := g.store.Transact(ctx, store.Write, "", func(tx *store.Tx) (err error) {
		tried, err = countAttempt(tx, a)
		return err
	})
	if err != nil {
		return err
	}
	right, err := g.passwordMatches(ctx, tried.Password, a.Password)
	if err != nil {
		return err
	}
	if !right {
		return errWrongPassword
	}
	return g.store.ChangeAccess(ctx, func(tx *store.Tx) error {
		// Read the user again, since no transaction was open while the password was hashed.
		u, err := tx.User(tried.Email)
		if err != nil {
			return err
		}
		if !u.Active || u.Password != tried.Password {
			return errWrongPassword
		}
		if err := countSuccess(tx, a, u); err != nil {
			return err
		}
		return fn(tx, u)
	})
}

// countAttempt counts an attempt against each limit, and returns its user, or the zero User if there is none.
func countAttempt(tx *store.Tx, a Attempt) (store.User, error) {
	if err := throttle(tx, addressKey(a.From), maxPerAddress); err != nil {
		return store.User{}, err
	}
	u, err := tx.User(a.Email)
	if err != nil && !errors.Is(err, store.ErrNotFound) {
		return u, err
	}
	if err := throttle(tx, pairKey("wrong", a, u), maxPerPair); err != nil {
		return u, err
	}
	// An address that the account has logged in from is exempt from the account's limit.
	logins, _, err := tx.CountAttempt(pairKey("right", a, u), 0, attemptWindow)
	if err != nil || logins > 0 {
		return u, err
	}
	return u, throttle(tx, accountKey(a.Email), maxPerAccount)
}

// countSuccess clears the account's wrong attempts, marks the address as familiar,
// and takes the attempt off the address's count.
func countSuccess(tx *store.Tx, a Attempt, u store.User) error {
	tx.ForgetAttempts(accountKey(u.Email))
	tx.ForgetAttempts(pairKey("wrong", a, u))
	tx.ForgetAttempts(pairKey("right", a, u))
	if _, _, err := tx.CountAttempt(pairKey("right", a, u), 1, familiarFor); err != nil {
		return err
	}
	_, _, err := tx.CountAttempt(addressKey(a.From), -1, attemptWindow)
	return err
}

// throttle counts one attempt under key, and returns ErrThrottled if that exceeds limit.
func throttle(tx *store.Tx, key string, limit int64) error {
	count, until, err := tx.CountAttempt(key, 1, attemptWindow)
	if err != nil || count <= limit {
		return err
	}
	minutes := (until.Sub(tx.Now) + time.Minute - 1) / time.Minute
	return store.Mark(fmt.Errorf("there have been too many wrong passwords; try again in %d min", minutes), ErrThrottled)
}
