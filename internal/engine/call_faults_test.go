package engine_test

import (
	"errors"
	"fmt"
	"net/http"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/morrow-engine/morrow/internal/data/catalog"
	"github.com/morrow-engine/morrow/internal/engine"
	"github.com/morrow-engine/morrow/internal/lang/flow"
	"github.com/morrow-engine/morrow/internal/ops/runs"
	"github.com/morrow-engine/morrow/internal/platform/outbound"
	"github.com/morrow-engine/morrow/internal/store"
	"github.com/morrow-engine/morrow/internal/testing/pgtest"
	"github.com/morrow-engine/morrow/internal/testing/rig"
)

func TestAReplyOutlastsAnOutageOfTheDatabase(t *testing.T) {
	r := rig.New(t, "", callingFlows)
	var calls, failures atomic.Int64
	abort := func() error {
		if failures.Add(-1) >= 0 {
			return errors.New("the database is restarting")
		}
		return nil
	}
	s, err := store.Open(t.Context(), r.URL, store.Options{Clock: r.Clock, Abort: abort})
	r.Must(err)
	defer s.Close()
	e := engine.New(catalog.New(s, r.Catalog.Vault), engine.Options{HTTP: callerFunc(func(outbound.Request) outbound.Response {
		if calls.Add(1) == 1 {
			failures.Store(6)
		}
		return outbound.Response{Status: http.StatusOK}
	})})
	saveOrders(r, "reset", 1)
	r.Must(e.Drain(t.Context()))
	r.Expect("morrow.runs", "status", "completed")
	if n := calls.Load(); n != 1 {
		t.Errorf("the call was made %d times", n)
	}
}

func TestARepeatStaysSealedAfterItsSecretIsRemoved(t *testing.T) {
	r := rig.New(t, "", "")
	r.Must(r.Catalog.SetSecret(t.Context(), store.Production, "s", "first-secret"))
	r.Apply(oneBill + `    steps: [{http: {url: "https://pay.example.com/", body: x, headers: {Token: "${secret('s')}"}}, retry: [1 minute, 1 minute]}]`)
	_, err := r.Catalog.ChangeHosts(t.Context(), store.Production, "s", []string{"pay.example.com"}, nil)
	r.Must(err)
	server := &scriptedServer{statuses: []int{504, 504}}
	r.Engine = engine.New(r.Catalog, engine.Options{HTTP: server})
	r.Save("bill", `{"id": "a", "due": "2100-01-04T09:00:00Z"}`)
	r.Drain()
	r.Must(r.Catalog.SetSecret(t.Context(), store.Production, "s", ""))
	r.Elapse(time.Minute)
	var state string
	r.Must(r.SQL.QueryRowContext(t.Context(), "SELECT state FROM morrow_work").Scan(&state))
	if len(server.got) != 2 || strings.Contains(state, "first-secret") {
		t.Errorf("after %d attempts, the run's state is %s", len(server.got), state)
	}
}

func TestAHostThatIsTooLongFailsOnlyItsRun(t *testing.T) {
	pgtest.OnBoth(t, func(t *testing.T, url string) {
		r := rig.New(t, url, `
{kind: object, name: hook, fields: {host: text}}
---
{kind: flow, name: tell, object: hook, trigger: {change: created}, retry: [], steps: [{http: {url: "https://${record.host}/"}}]}`)
		long := ""
		for len(long) < 4000 {
			long += flow.Digest(long) // PostgreSQL would compress a name that repeats itself.
		}
		r.Save("hook", fmt.Sprintf(`{"id": "long", "host": %q}`, long), `{"id": "short", "host": "example.com"}`)
		r.Drain()
		r.Expect("morrow.runs", "record status", "long failed", "short completed")
	})
}

func TestARefusalOfAWholeBatchLeavesEachCallInDoubt(t *testing.T) {
	r := rig.New(t, "", `
{kind: object, name: o}
---
{kind: flow, name: f, object: o, trigger: {change: created}, steps: [{http: {url: "https://pay.example.com/", body: {at: "${now()}"}, batch: 10}, retry: [1 minute]}]}`)
	server := &scriptedServer{statuses: []int{504, 400}}
	r.Engine = engine.New(r.Catalog, engine.Options{HTTP: server})
	r.Save("o", `{}`)
	r.Elapse(time.Hour)
	_, err := runs.Retry(t.Context(), r.Catalog, store.Production, "true", runs.RetryOptions{})
	r.Must(err)
	r.Drain()
	if len(server.got) != 3 || string(server.got[2].Body) != string(server.got[0].Body) {
		t.Errorf("the requests were %v", server.got)
	}
}
