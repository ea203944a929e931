package access_test

import (
	"context"
	"errors"
	"strings"
	"testing"
	"time"

	"github.com/morrow-engine/morrow/internal/data/access"
	"github.com/morrow-engine/morrow/internal/ops/records"
	"github.com/morrow-engine/morrow/internal/store"
	"github.com/morrow-engine/morrow/internal/testing/pgtest"
	"github.com/morrow-engine/morrow/internal/testing/rig"
)

func TestMain(m *testing.M) { pgtest.Main(m) }

const (
	admin    = "admin@example.com"
	dev      = "dev@example.com"
	password = "a few words in a row"
)

// A pair is two nodes on one database, which has an admin and a developer.
type pair struct {
	*rig.Rig
	*testing.T
	here, there *access.Gate
}

func onPair(t *testing.T, test func(p pair)) {
	pgtest.OnBoth(t, func(t *testing.T, server string) {
		r := rig.New(t, server, "{kind: object, name: note, fields: {body: text}}")
		p := pair{r, t, access.NewGate(r.Catalog.Store), access.NewGate(r.Node().Store)}
		p.ok(p.there.AddUser(t.Context(), admin, role("admin")))
		p.ok(p.there.AddUser(t.Context(), "Dev@Example.com", role("developer")))
		test(p)
	})
}

func role(name string) []store.Grant { return []store.Grant{{Role: name}} }

func (p pair) ok(_ access.User, err error) {
	p.Helper()
	p.Must(err)
}

func (p pair) want(err, class error, text string) {
	p.Helper()
	if !errors.Is(err, class) || !strings.Contains(err.Error(), text) {
		p.Fatalf("got %v, want %q as %v", err, text, class)
	}
}

func (p pair) token(user, expires string) access.Token {
	p.Helper()
	t, err := p.there.CreateToken(p.Context(), access.TokenRequest{User: user, Expires: expires})
	p.Must(err)
	return t
}

func (p pair) as(kind store.TokenKind, secret string, need access.Permission) (context.Context, error) {
	session, err := p.here.Authenticate(p.Context(), kind, secret)
	if err != nil {
		return nil, err
	}
	return session.Into(p.Context()), session.Require(p.Context(), store.Production, need)
}

// write saves a record as a request to this node would.
func (p pair) write(kind store.TokenKind, secret string) error {
	ctx, err := p.as(kind, secret, access.RecordsEdit)
	if err == nil {
		_, err = p.Records("note", "").Save(ctx, records.Create, p.Inputs(`{}`))
	}
	return err
}

func TestChangesHoldAtOnceOnEveryNode(t *testing.T) {
	onPair(t, func(p pair) {
		ctx, first, second := p.Context(), p.token(dev, ""), p.token(dev, "")
		p.Must(p.write(store.APIToken, first.Secret))
		p.ok(p.there.Revoke(ctx, dev, role("developer")))
		p.want(p.write(store.APIToken, first.Secret), access.ErrForbidden, "records.edit in production")

		_, err := p.there.SetRole(ctx, "clerk", []string{"records.edit"})
		p.Must(err)
		p.ok(p.there.Grant(ctx, dev, []store.Grant{{Role: "clerk", Env: store.Production}}))
		p.Must(p.write(store.APIToken, first.Secret))
		p.Must(p.there.RevokeToken(ctx, first.ID))
		p.want(p.write(store.APIToken, first.Secret), access.ErrUnauthenticated, "not valid")

		p.Must(p.write(store.APIToken, second.Secret))
		_, err = p.there.SetRole(ctx, "clerk", []string{"records.view"})
		p.Must(err)
		p.want(p.write(store.APIToken, second.Secret), access.ErrForbidden, "records.edit")
		p.ok(p.there.Deactivate(ctx, dev))
		p.ok(p.there.Activate(ctx, dev))
		p.want(p.write(store.APIToken, second.Secret), access.ErrUnauthenticated, "not valid")
		p.Expect("note", "body", "-", "-", "-")
	})
}

func TestRebindingEndsAUsersTokens(t *testing.T) {
	onPair(t, func(p pair) {
		token := p.token(dev, "")
		p.ok(p.there.Rebind(p.Context(), dev))
		p.want(p.write(store.APIToken, token.Secret), access.ErrUnauthenticated, "not valid")
	})
}

func TestTokensExpireAndCannotRenewThemselves(t *testing.T) {
	onPair(t, func(p pair) {
		day := p.token(dev, "1 day")
		ctx, err := p.as(store.APIToken, day.Secret, access.LoggedIn)
		p.Must(err)
		child, err := p.here.CreateToken(ctx, access.TokenRequest{Expires: access.Never})
		if p.Must(err); !child.ExpiresAt.Equal(day.ExpiresAt) {
			p.Errorf("it expires at %v", child.ExpiresAt)
		}
		_, err = p.here.CreateToken(ctx, access.TokenRequest{User: admin})
		p.want(err, access.ErrForbidden, "admin in every environment")
		p.want(p.here.RevokeToken(ctx, p.token(admin, "").ID), store.ErrNotFound, "id")
		if own, err := p.here.Tokens(ctx); err != nil || len(own) != 2 || own[0].Secret != "" {
			p.Errorf("got %v, %v", own, err)
		}
		p.want(p.write(store.LoginToken, day.Secret), access.ErrUnauthenticated, "not valid")
		p.Elapse(24 * time.Hour)
		p.want(p.write(store.APIToken, day.Secret), access.ErrUnauthenticated, "expired")
	})
}

func TestTheLastAdminStays(t *testing.T) {
	onPair(t, func(p pair) {
		ctx := p.Context()
		p.ok(p.here.Grant(ctx, dev, []store.Grant{{Role: "admin", Env: store.Production}}))
		_, err := p.here.Revoke(ctx, admin, role("admin"))
		p.want(err, store.ErrConflict, "last active admin")

		_, err = p.here.SetRole(ctx, "keeper", []string{"admin"})
		p.Must(err)
		p.ok(p.here.Grant(ctx, dev, role("keeper")))
		p.want(p.here.DeleteRole(ctx, "keeper"), store.ErrConflict, dev)
		results := make(chan error)
		for email, g := range map[string]*access.Gate{admin: p.here, dev: p.there} {
			go func() {
				_, err := g.Deactivate(ctx, email)
				results <- err
			}()
		}
		if a, b := <-results, <-results; (a == nil) == (b == nil) {
			p.Fatalf("just one should have gone: %v, %v", a, b)
		}

		p.ok(p.here.Activate(ctx, dev))
		p.ok(p.here.Deactivate(ctx, admin))
		_, err = p.here.SetRole(ctx, "keeper", []string{"runs.view"})
		p.want(err, store.ErrConflict, "last active admin")
	})
}

func TestADeedCommitsWithItsRecord(t *testing.T) {
	onPair(t, func(p pair) {
		ctx, err := p.as(store.APIToken, p.token(dev, "").Secret, access.RecordsEdit)
		p.Must(err)
		access.SessionOf(ctx).AuditAs("tried", "note")
		save := func(record string) error {
			_, err := p.Records("note", dev).Save(ctx, records.Create, p.Inputs(record))
			return err
		}
		if save(`{"nope": 1}`) == nil || len(p.Rows("morrow.audit", `row.action == "tried"`, "user")) > 0 {
			p.Fatal("what failed was recorded")
		}
		p.Must(errors.Join(save(`{}`), save(`{}`)))
		if got := p.Rows("morrow.audit", `row.action == "tried"`, "user env"); len(got) != 1 || got[0] != dev+" production" {
			p.Fatalf("got %q", got)
		}
		p.Exec("ALTER TABLE " + p.table("audit") + " RENAME COLUMN detail TO gone")
		if save(`{}`) == nil {
			p.Fatal("it succeeded unrecorded")
		}
		p.Expect("note", "body", "-", "-")
	})
}

func (p pair) table(name string) string {
	if store.IsPostgres(p.URL) {
		return name
	}
	return "morrow_" + name
}
