package access_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/morrow-engine/morrow/internal/data/access"
	"github.com/morrow-engine/morrow/internal/store"
)

// choose gives a user the password, and returns their login.
func (p pair) choose(email string) string {
	p.Helper()
	invitation, _, err := p.there.Invite(p.Context(), email)
	p.Must(err)
	login, err := p.here.Accept(p.Context(), invitation, password)
	p.Must(err)
	return login
}

func (p pair) logIn(g *access.Gate, email, password string) error {
	_, err := g.LogIn(p.Context(), access.Attempt{Email: email, Password: password, From: "192.0.2.1"})
	return err
}

func TestPasswords(t *testing.T) {
	onPair(t, func(p pair) {
		p.want(p.logIn(p.here, dev, ""), access.ErrUnauthenticated, "is wrong")
		p.want(p.logIn(p.here, "nobody@example.com", password), access.ErrUnauthenticated, "is wrong")
		older := p.choose(dev)
		login, err := p.there.LogIn(p.Context(), access.Attempt{Email: strings.ToUpper(dev), Password: password})
		p.Must(err)
		var stored string
		p.Must(p.SQL.QueryRowContext(p.Context(), "SELECT max(password) FROM "+p.table("users")).Scan(&stored))
		if !strings.HasPrefix(stored, "$argon2id$v=19$m=19456,t=2,p=1$") {
			p.Errorf("it is stored as %s", stored)
		}

		ctx, err := p.as(store.LoginToken, login, access.LoggedIn)
		p.Must(err)
		p.want(p.here.ChangePassword(ctx, access.Attempt{Email: dev, Password: password}, "short"), store.ErrRejected, "12 to 256")
		p.want(p.here.ChangePassword(ctx, access.Attempt{Email: dev, Password: "guess"}, password+"!"), store.ErrRejected, "current password")
		p.Must(p.here.ChangePassword(ctx, access.Attempt{Email: dev, Password: password}, password+"!"))
		p.want(p.write(store.LoginToken, older), access.ErrUnauthenticated, "not valid")
		p.Must(p.write(store.LoginToken, login))
		p.Elapse(access.LoginLife)
		p.want(p.write(store.LoginToken, login), access.ErrUnauthenticated, "expired")

		p.ok(p.there.Deactivate(p.Context(), dev))
		p.want(p.logIn(p.here, dev, password+"!"), access.ErrUnauthenticated, "is wrong")
	})
}

func TestWrongPasswordsAreCountedAcrossNodes(t *testing.T) {
	onPair(t, func(p pair) {
		p.choose(dev)
		results := make(chan error)
		for i := range 14 {
			go func() { results <- p.logIn([]*access.Gate{p.here, p.there}[i%2], dev, "guess") }()
		}
		tried := 0
		for range 14 {
			if errors.Is(<-results, access.ErrUnauthenticated) {
				tried++
			}
		}
		if tried != 10 {
			p.Errorf("%d were tried", tried)
		}
		p.want(p.logIn(p.here, dev, password), access.ErrThrottled, "15 min")
		p.Elapse(15 * time.Minute)
		p.Must(p.logIn(p.here, dev, password))

		p.Exec("UPDATE " + p.table("attempts") + " SET count = 98")
		for i, want := range []error{access.ErrUnauthenticated, access.ErrUnauthenticated, access.ErrThrottled} {
			p.want(p.logIn(p.there, fmt.Sprintf("user%d@example.com", i), "guess"), want, "wrong")
		}
	})
}

func TestStrangersCannotKeepAUserOut(t *testing.T) {
	onPair(t, func(p pair) {
		p.choose(dev)
		from := func(address, password string) error {
			_, err := p.here.LogIn(p.Context(), access.Attempt{Email: dev, Password: password, From: address})
			return err
		}
		countAs := func(n int) {
			p.Exec(fmt.Sprintf("UPDATE %s SET count = %d WHERE count = 2", p.table("attempts"), n))
		}
		guessTwice := func(address string) {
			p.want(from(address, "guess"), access.ErrUnauthenticated, "wrong")
			p.want(from(address, "guess"), access.ErrUnauthenticated, "wrong")
		}
		guessTwice("192.0.2.1")
		countAs(10)
		p.want(from("192.0.2.1", password), access.ErrThrottled, "15 min")
		p.Must(from("198.51.100.1", password))

		// Guesses from many addresses stop all but those that the user has logged in from.
		p.Elapse(24 * time.Hour)
		guessTwice("192.0.2.2")
		countAs(50)
		p.want(from("192.0.2.3", password), access.ErrThrottled, "15 min")
		p.Must(from("198.51.100.1", password))
	})
}

func TestLinksWorkOnce(t *testing.T) {
	onPair(t, func(p pair) {
		ctx := p.Context()
		offer := func(hasProvider bool) string {
			secret, err := p.there.OfferSetUp(ctx, hasProvider)
			p.Must(err)
			return secret
		}
		first, second := offer(false), offer(false)
		if offer(true) != "" {
			p.Error("it was offered although the provider lets an admin in")
		}
		_, err := p.here.Accept(ctx, first, password)
		p.want(err, access.ErrInvalidLink, "")
		login, err := p.here.SetUp(ctx, first, "first@example.com", password)
		p.Must(err)
		_, err = p.as(store.LoginToken, login, access.AdminEverywhere)
		p.Must(err)
		_, err = p.here.SetUp(ctx, second, "second@example.com", password)
		if p.want(err, access.ErrInvalidLink, ""); offer(false) != "" {
			p.Error("it was offered again")
		}

		invite := func() string {
			secret, _, err := p.there.Invite(ctx, dev)
			p.Must(err)
			return secret
		}
		replaced, used := invite(), invite()
		_, err = p.here.Accept(ctx, used, password)
		p.Must(err)
		spent := func(secret string) {
			_, err = p.here.Accept(ctx, secret, password)
			p.want(err, access.ErrInvalidLink, "")
		}
		spent(replaced)
		spent(used)
		expired := invite()
		p.Elapse(7 * 24 * time.Hour)
		spent(expired)
	})
}
