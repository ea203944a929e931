package upgrade_test

import (
	"context"
	"database/sql"
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/url"
	"os"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/tidwall/gjson"

	"github.com/morrow-engine/morrow/internal/api"
	"github.com/morrow-engine/morrow/internal/data/catalog"
	"github.com/morrow-engine/morrow/internal/engine"
	"github.com/morrow-engine/morrow/internal/lang/value"
	"github.com/morrow-engine/morrow/internal/platform/clock"
	"github.com/morrow-engine/morrow/internal/platform/mail"
	"github.com/morrow-engine/morrow/internal/platform/mail/mailtest"
	"github.com/morrow-engine/morrow/internal/platform/outbound"
	"github.com/morrow-engine/morrow/internal/platform/vault"
	"github.com/morrow-engine/morrow/internal/report/scenario"
	"github.com/morrow-engine/morrow/internal/store"
	"github.com/morrow-engine/morrow/internal/testing/pgtest"
	"github.com/morrow-engine/morrow/internal/testing/rig"
	"github.com/morrow-engine/morrow/internal/testing/upgrade"
)

func TestMain(m *testing.M) { pgtest.Main(m) }

// A kept database is one that today's code has opened, on a clock that starts where it was left.
type kept struct {
	*rig.Rig
	t     *testing.T
	token string
	api   http.Handler
	inbox *mailtest.Server
	bank  bank
}

func open(t *testing.T, server, file string) *kept {
	k := &kept{Rig: rig.Unused(t, ""), t: t, inbox: mailtest.Start(t)}
	dump, err := os.ReadFile(file)
	k.Must(err)
	var stamp string
	_, err = fmt.Sscanf(string(dump), upgrade.Header, &stamp, &k.token)
	k.Must(err)
	left, err := time.Parse(time.RFC3339, stamp)
	k.Must(err)
	if server != "" {
		k.moveTo(server)
		dump = append(dump, "RESET ALL;"...) // A dump empties its session's search path.
	}
	k.Exec(string(dump))

	now := clock.NewVirtual(left)
	s, err := store.Open(t.Context(), k.URL, store.Options{Clock: now, MustExist: true})
	k.Must(err)
	t.Cleanup(func() { k.Must(s.Close()) })
	// A dump that knows which database it came from is a copy here, and would hold its sending.
	if server != "" && strings.Contains(string(dump), "INSERT INTO morrow.sending") {
		k.Must(s.Transact(t.Context(), store.Deploy, store.Production, func(tx *store.Tx) error {
			tx.StartSending()
			return nil
		}))
	}
	secrets, err := vault.FromKey(upgrade.Key)
	k.Must(err)
	smtp, err := mail.ParseURL(k.inbox.URL)
	k.Must(err)
	c := catalog.New(s, secrets)
	k.Stage = &scenario.Stage{Catalog: c, Clock: now, Engine: engine.New(c, engine.Options{Mail: smtp, HTTP: &k.bank})}
	k.api = api.New(c, api.Options{})
	return k
}

// moveTo takes a database of its own on a server, since a dump names its schemas.
func (k *kept) moveTo(server string) {
	admin, err := sql.Open("pgx", server)
	k.Must(err)
	address, err := url.Parse(server)
	k.Must(err)
	name := "kept_" + value.NewID()
	_, err = admin.ExecContext(k.t.Context(), "CREATE DATABASE "+name)
	k.Must(err)
	k.t.Cleanup(func() {
		_, err := admin.ExecContext(context.WithoutCancel(k.t.Context()), "DROP DATABASE "+name+" WITH (FORCE)")
		k.Must(err)
		k.Must(admin.Close())
	})
	k.Must(k.SQL.Close())
	address.Path = "/" + name
	k.URL = address.String()
	k.SQL, err = sql.Open("pgx", k.URL)
	k.Must(err)
	k.t.Cleanup(func() { k.Must(k.SQL.Close()) })
}

// call asks the API as the user whose token was kept.
func (k *kept) call(method, path, body string) gjson.Result {
	k.t.Helper()
	r, w := httptest.NewRequest(method, "/api/v1/production/"+path, strings.NewReader(body)), httptest.NewRecorder()
	r.Header.Set("Authorization", "Bearer "+k.token)
	r.Header.Set("Content-Type", "application/json")
	if k.api.ServeHTTP(w, r); w.Code >= http.StatusMultipleChoices {
		k.t.Fatalf("%s %s: %d %s", method, path, w.Code, w.Body)
	}
	return gjson.Parse(w.Body.String())
}

// expect checks the part of an answer that a GJSON query picks.
func (k *kept) expect(path, query, want string) {
	k.t.Helper()
	answer := k.call(http.MethodGet, path, "")
	if got := answer.Get(query).Raw; got != want {
		k.t.Errorf("%s: %s\n got %s\nwant %s\n  in %s", path, query, got, want, answer.Raw)
	}
}

// A bank stands in for the server that was called, which is long gone.
type bank struct {
	mu    sync.Mutex
	calls []string
}

func (b *bank) Do(_ context.Context, r outbound.Request, _ string, _ time.Time) (outbound.Response, error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	_, bill, _ := strings.Cut(r.URL, "/charges/")
	b.calls = append(b.calls, fmt.Sprintf("%s %s %s", bill, r.Header.Get("Authorization"), r.Body))
	return outbound.Response{Status: http.StatusCreated, Body: []byte("{}")}, nil
}
