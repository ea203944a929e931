package morrow_test

import (
	"context"
	"errors"
	"io/fs"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"net/url"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/morrow-engine/morrow"
	"github.com/morrow-engine/morrow/internal/engine"
	"github.com/morrow-engine/morrow/internal/report/scenario"
	"github.com/morrow-engine/morrow/internal/testing/pgtest"
	"github.com/morrow-engine/morrow/internal/testing/rig"
)

func TestMain(m *testing.M) { pgtest.Main(m) }

func project(text string) fs.FS { return fstest.MapFS{"project.yaml": {Data: []byte(text)}} }

// open returns a program's Morrow, and on the same database a process that has no actions.
func open(t *testing.T, server string, actions ...morrow.Action) (*morrow.Morrow, *rig.Rig) {
	t.Helper()
	r := rig.Unused(t, server)
	r.Stage = &scenario.Stage{}
	r.Catalog = r.Node()
	r.Engine = engine.New(r.Catalog, engine.Options{})
	m, err := morrow.Open(t.Context(), morrow.Options{DB: r.URL, Actions: actions, Log: slog.New(slog.NewTextHandler(t.Output(), nil))})
	r.Must(err)
	t.Cleanup(func() { r.Must(m.Close()) })
	return m, r
}

func wantError(t *testing.T, err error, want string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("got the error %v, want one with %q", err, want)
	}
}

const orders = `
{kind: object, name: item, fields: {size: integer, day: date}}
---
{kind: event, name: ordered, fields: {size: {type: integer, required: true}}}
---
kind: flow
name: f
trigger: {event: ordered}
steps:
  - {create: item, fields: {size: 0, day: 2027-03-31}, as: made}
  - {action: resize, with: {id: "${made}", size: "${event.size}"}}
`

func ordered(size int) morrow.Event { return morrow.Event{Name: "ordered", Data: sized{size}} }

func TestAnEventCountsIfAndOnlyIfItsTransactionCommits(t *testing.T) {
	pgtest.OnBoth(t, func(t *testing.T, server string) {
		m, r := open(t, server, resize)
		ctx := t.Context()
		r.Must(m.Apply(ctx, project(orders)))
		tx, err := r.SQL.BeginTx(ctx, nil)
		r.Must(err)
		r.Must(errors.Join(m.PublishTx(ctx, tx, ordered(1)), tx.Rollback()))
		wantError(t, m.PublishTx(ctx, tx, ordered(1)), "already been committed or rolled back")

		tx, err = r.SQL.BeginTx(ctx, nil)
		r.Must(err)
		wantError(t, m.PublishTx(ctx, tx, ordered(9), morrow.Event{Name: "orderd"}), `did you mean "ordered"`)
		wantError(t, m.PublishTx(ctx, tx, morrow.Event{Name: "ordered"}), "is required")
		wantError(t, m.PublishTx(ctx, tx, ordered(9), morrow.Event{Name: "ordered"}), "ordered, at index 1: ")
		wantError(t, m.PublishTx(ctx, tx, morrow.Event{Name: "ordered", Data: 5}), "neither a struct nor a map")
		once := morrow.Event{Name: "ordered", ID: "k", Data: &sized{3}}
		r.Must(errors.Join(m.PublishTx(ctx, tx, ordered(2), once), m.PublishTx(ctx, tx, once)))
		r.Expect("morrow.events", "name")
		r.Must(errors.Join(tx.Commit(), m.RunUntilIdle(ctx)))
		r.Expect("item", "size", "2", "3")
	})
}

func TestAPoolComesBackAsItWasLent(t *testing.T) {
	for _, mode := range []pgx.QueryExecMode{pgx.QueryExecModeCacheStatement, pgx.QueryExecModeExec, pgx.QueryExecModeSimpleProtocol} {
		t.Run(mode.String(), func(t *testing.T) {
			ctx, server := t.Context(), pgtest.URL(t)
			r := rig.Unused(t, server)
			config, err := pgxpool.ParseConfig(server)
			r.Must(err)
			config.MaxConns, config.ConnConfig.DefaultQueryExecMode = 4, mode
			config.ConnConfig.RuntimeParams["timezone"] = "Asia/Kolkata"
			pool, err := pgxpool.NewWithConfig(ctx, config)
			r.Must(err)
			defer pool.Close()
			state := func(conn *pgx.Conn) (state string) {
				r.Must(conn.QueryRow(ctx, `SELECT string_agg(name || '=' || setting, ' ' ORDER BY name) ||
					(SELECT count(*) FROM pg_locks WHERE pid = pg_backend_pid() AND locktype = 'advisory') ||
					coalesce(current_setting('morrow.origin', true), '') FROM pg_settings WHERE name NOT LIKE 'plpgsql.%'`).Scan(&state))
				return state
			}
			tx, err := pool.Begin(ctx)
			r.Must(err)
			defer tx.Rollback(context.WithoutCancel(ctx))
			before := state(tx.Conn())

			u, err := url.Parse(r.URL)
			r.Must(err)
			m, err := morrow.Open(ctx, morrow.Options{Pool: pool, Schema: u.Query().Get("schema"), Actions: []morrow.Action{resize}})
			r.Must(err)
			r.Must(m.Apply(ctx, project(orders)))
			if r.Must(m.PublishPgx(ctx, tx, ordered(5))); state(tx.Conn()) != before {
				t.Error("publishing changed the transaction's settings or locks")
			}
			r.Must(errors.Join(tx.Commit(ctx), m.RunUntilIdle(ctx), m.Close()))

			var size int
			if r.Must(r.SQL.QueryRowContext(ctx, `SELECT size FROM item WHERE day = '2027-03-31'`).Scan(&size)); size != 5 {
				t.Errorf("the size is %d", size)
			}
			for _, conn := range pool.AcquireAllIdle(ctx) {
				if state(conn.Conn()) != before {
					t.Error("a connection came back changed")
				}
				conn.Release()
			}
			r.Must(pool.Ping(ctx))
		})
	}
}

func TestTheAPIWorksUnderAPrefixWithANewToken(t *testing.T) {
	m, r := open(t, "")
	token, err := m.NewToken(t.Context(), "ops@example.com")
	r.Must(err)
	request, w := httptest.NewRequest(http.MethodGet, "/automation/api/v1/production/definitions", nil), httptest.NewRecorder()
	request.Header.Set("Authorization", "Bearer "+token)
	if http.StripPrefix("/automation", m.Handler()).ServeHTTP(w, request); w.Code != http.StatusOK {
		t.Errorf("got %d: %s", w.Code, w.Body)
	}
	link, err := m.SetUpLink(t.Context())
	r.Must(err)
	w = httptest.NewRecorder()
	if m.Handler().ServeHTTP(w, httptest.NewRequest(http.MethodGet, link, nil)); w.Code != http.StatusOK {
		t.Errorf("%s gave %d", link, w.Code)
	}
}
