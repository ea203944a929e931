package engine_test

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/morrow-engine/morrow/internal/engine"
	"github.com/morrow-engine/morrow/internal/platform/outbound"
	"github.com/morrow-engine/morrow/internal/store"
	"github.com/morrow-engine/morrow/internal/testing/pgtest"
	"github.com/morrow-engine/morrow/internal/testing/rig"
)

const callingFlows = `
{kind: object, name: order, fields: {sort: text}}
---
{kind: flow, name: bulk, object: order, trigger: {change: created, if: record.sort == "bulk"}, retry: [], steps: [{http: {url: "https://shop.example.com/bulk"}}]}
---
{kind: flow, name: reset, object: order, trigger: {change: created, if: record.sort == "reset"}, steps: [{http: {url: "https://shop.example.com/reset"}}]}
---
{kind: flow, name: export, object: order, trigger: {change: created, if: record.sort == "export"},
  steps: [{http: {url: "https://shop.example.com/export", body: "${record.id}", batch: 100}}]}
`

// A callerFunc stands in for the hosts.
type callerFunc func(outbound.Request) outbound.Response

func (f callerFunc) Do(_ context.Context, r outbound.Request, _ string, _ time.Time) (outbound.Response, error) {
	return f(r), nil
}

// A hangingHost keeps the calls of the flow bulk open until it is released, and answers the others.
type hangingHost struct {
	bulk, others chan string
	released     chan struct{}
}

func newHangingHost() *hangingHost {
	return &hangingHost{bulk: make(chan string, 1000), others: make(chan string, 1000), released: make(chan struct{})}
}

func (h *hangingHost) answer(r outbound.Request) outbound.Response {
	if strings.HasSuffix(r.URL, "/bulk") {
		h.bulk <- r.Key
		<-h.released
	} else {
		h.others <- r.Key
	}
	return outbound.Response{Status: http.StatusOK}
}

// serve runs a node that calls the host, until the function that it returns has released the host.
func (h *hangingHost) serve(t *testing.T, r *rig.Rig) (finish func()) {
	ctx, stop := context.WithCancel(t.Context())
	var node sync.WaitGroup
	e := engine.New(r.Node(), engine.Options{HTTP: callerFunc(h.answer)})
	node.Go(func() { e.Run(ctx) })
	finish = sync.OnceFunc(func() {
		stop()
		close(h.released)
		node.Wait()
	})
	t.Cleanup(finish)
	return finish
}

func receive(calls chan string, n int) {
	for range n {
		<-calls
	}
}

func saveOrders(r *rig.Rig, sort string, n int) {
	orders := make([]string, n)
	for i := range orders {
		orders[i] = fmt.Sprintf(`{"id": "%s%d", "sort": %q}`, sort, i, sort)
	}
	r.Save("order", orders...)
}

func wantRequests(t *testing.T, r *rig.Rig, want int) {
	t.Helper()
	if got := r.Rows("morrow.requests", "", "url"); len(got) != want {
		t.Fatalf("got the requests %q, want %d", got, want)
	}
}

func TestAHangingPathHoldsUpNoOtherFlow(t *testing.T) {
	pgtest.OnBoth(t, func(t *testing.T, url string) {
		for settings, hanging := range map[string]int{"": 16, "---\n{kind: settings, hosts: {shop.example.com: {concurrency: 4}}}": 3} {
			r := rig.New(t, url, callingFlows+settings)
			host := newHangingHost()
			finish := host.serve(t, r)
			saveOrders(r, "bulk", 100)
			receive(host.bulk, hanging)
			saveOrders(r, "reset", 20)
			receive(host.others, 20)
			finish()
			// Without a setting, the quick answers have raised the limit.
			if settings != "" && len(host.bulk) > 0 {
				t.Errorf("%d calls hung besides the first %d", len(host.bulk), hanging)
			}
		}
	})
}

func TestQueuedCallsAreHeldWhileSendingIsOff(t *testing.T) {
	pgtest.OnBoth(t, func(t *testing.T, url string) {
		r := rig.New(t, url, callingFlows)
		change := func(do func(*store.Tx)) {
			r.Must(r.Catalog.Store.Transact(t.Context(), store.Deploy, store.Production, func(tx *store.Tx) error {
				do(tx)
				return nil
			}))
		}
		change((*store.Tx).HoldSending)
		saveOrders(r, "reset", 3)
		r.Elapse(time.Hour)
		wantRequests(t, r, 0)
		wantRows(t, r, "morrow.runs", `row.status == "waiting"`, 3)
		wantRows(t, r, "morrow.calls", `row.held == "sending_off"`, 3)
		change((*store.Tx).StartSending)
		r.Drain()
		wantRows(t, r, "morrow.runs", `row.status == "completed"`, 3)
	})
}

func TestALeaseThatRunsOutIsContestedBeforeItIsTaken(t *testing.T) {
	pgtest.OnBoth(t, func(t *testing.T, url string) {
		r := rig.New(t, url, callingFlows+"---\n{kind: settings, hosts: {shop.example.com: {rate: 1 per minute}}}")
		saveOrders(r, "bulk", 2)
		r.Drain()
		// A process takes the host, and is not heard from for longer than its lease.
		r.Exec(`UPDATE ` + either(url, "morrow_", "") + `hosts SET holder = 'another'`)
		r.Elapse(time.Minute + time.Second)
		wantRequests(t, r, 1)
		r.Elapse(time.Second)
		wantRequests(t, r, 2)
	})
}

func TestABatchedCallCarriesManyRunsAndMayFailOne(t *testing.T) {
	pgtest.OnBoth(t, func(t *testing.T, url string) {
		r := rig.New(t, url, callingFlows)
		var (
			mu       sync.Mutex
			requests int
			keys     = map[string]bool{}
		)
		r.Engine = engine.New(r.Catalog, engine.Options{Lockstep: func(engine.Step) {}, HTTP: callerFunc(func(request outbound.Request) outbound.Response {
			var sent struct{ Calls []struct{ Key, Body string } }
			if err := json.Unmarshal(request.Body, &sent); err != nil || len(sent.Calls) > 100 {
				t.Errorf("a request has %d calls: %v", len(sent.Calls), err)
			}
			mu.Lock()
			defer mu.Unlock()
			requests++
			answer := outbound.Response{Status: http.StatusOK}
			for _, call := range sent.Calls {
				keys[call.Key] = true
				if call.Body == "export7" {
					answer.Body = fmt.Appendf(nil, `{"results": [{"key": %q, "status": 422}]}`, call.Key)
				}
			}
			return answer
		})})
		saveOrders(r, "export", 200)
		r.Drain()
		if requests != 2 || len(keys) != 200 {
			t.Errorf("%d requests carried %d keys, want 2 and 200", requests, len(keys))
		}
		wantRows(t, r, "morrow.runs", `row.status == "completed"`, 199)
		wantRows(t, r, "morrow.runs", `row.status == "failed" and row.record == "export7" and row.error contains "422"`, 1)
	})
}
