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

	"github.com/morrow-engine/morrow/internal/data/catalog"
	"github.com/morrow-engine/morrow/internal/engine"
	"github.com/morrow-engine/morrow/internal/ops/deploy"
	"github.com/morrow-engine/morrow/internal/ops/runs"
	"github.com/morrow-engine/morrow/internal/platform/outbound"
	"github.com/morrow-engine/morrow/internal/report/monitor"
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

func TestManyHangingHostsHoldUpNoOtherFlow(t *testing.T) {
	pgtest.OnBoth(t, func(t *testing.T, url string) {
		r := rig.New(t, url, strings.Replace(callingFlows, "shop.example.com/bulk", "${record.id}.example.com/bulk", 1))
		host := newHangingHost()
		host.serve(t, r)
		saveOrders(r, "bulk", 600)
		receive(host.bulk, 256)
		saveOrders(r, "reset", 1)
		receive(host.others, 1)
	})
}

func TestAPollFindsOnlySomeHostsAndAllAreCalled(t *testing.T) {
	r := rig.New(t, "", strings.Replace(callingFlows, "shop.example.com/bulk", "${record.id}.example.com/bulk", 1))
	setSending(r, (*store.Tx).HoldSending)
	saveOrders(r, "bulk", 400)
	r.Drain()
	setSending(r, (*store.Tx).StartSending)
	due, err := r.Catalog.Store.DueTasks(t.Context())
	if err != nil || len(due.Tasks) > 300 {
		t.Errorf("a poll found %d tasks: %v", len(due.Tasks), err)
	}
	r.Drain()
	wantRows(t, r, "morrow.runs", `row.status == "completed"`, 400)
}

func setSending(r *rig.Rig, change func(*store.Tx)) {
	r.Must(r.Catalog.Store.Transact(context.Background(), store.Deploy, store.Production, func(tx *store.Tx) error {
		change(tx)
		return nil
	}))
}

func TestUndeployingReleasesNoHeldCall(t *testing.T) {
	pgtest.OnBoth(t, func(t *testing.T, url string) {
		r := rig.New(t, url, callingFlows+`---
{kind: flow, name: later, object: order, trigger: {change: created}, paths: [{name: p, after: 1 minute, steps: [{http: {url: "https://shop.example.com/later"}}]}]}`)
		wantRefusal := func() {
			t.Helper()
			if _, err := deploy.Undeploy(t.Context(), r.Catalog, "bulk", inProduction); !strings.Contains(fmt.Sprint(err), "bulk has held calls (3)") {
				t.Errorf("undeploying gave %v", err)
			}
		}
		setSending(r, (*store.Tx).HoldSending)
		saveOrders(r, "bulk", 3)
		saveOrders(r, "reset", 2)
		r.Elapse(time.Hour)
		wantRefusal()
		_, err := deploy.Pause(t.Context(), r.Catalog, "bulk", inProduction)
		r.Must(err)
		setSending(r, (*store.Tx).StartSending)
		wantRefusal()

		// The calls of timers are withdrawn, and those that nothing holds are warned of.
		for flow, warnings := range map[string]int{"later": 0, "reset": 1} {
			plans, err := deploy.Undeploy(t.Context(), r.Catalog, flow, inProduction)
			if r.Must(err); len(plans[0].Warnings) != warnings {
				t.Errorf("undeploying %s warns %q", flow, plans[0].Warnings)
			}
		}
		r.Drain()
		r.Expect("morrow.requests", "url", "https://shop.example.com/reset", "https://shop.example.com/reset")
	})
}

func TestCancellingByAConditionLeavesAPausedFlowsAnsweredRuns(t *testing.T) {
	pgtest.OnBoth(t, func(t *testing.T, url string) {
		r := rig.New(t, url, callingFlows)
		host := newHangingHost()
		finish := host.serve(t, r)
		saveOrders(r, "bulk", 20)
		receive(host.bulk, 16)
		_, err := deploy.Pause(t.Context(), r.Catalog, "bulk", inProduction)
		r.Must(err)
		finish()
		done, err := runs.CancelUnanswered(t.Context(), r.Catalog, store.Production, "true")
		if err != nil || done != (runs.Cancelled{Count: 4, Answered: 16}) {
			t.Errorf("got %+v, %v", done, err)
		}
		_, err = deploy.Resume(t.Context(), r.Catalog, "bulk", inProduction)
		r.Must(err)
		r.Drain()
		wantRows(t, r, "morrow.runs", `row.status == "completed"`, 16)
		wantRequests(t, r, 16)
	})
}

func TestABatchThatIsTooLargeForItsHostIsSplit(t *testing.T) {
	r := rig.New(t, "", callingFlows)
	r.Engine = engine.New(r.Catalog, engine.Options{HTTP: callerFunc(func(request outbound.Request) outbound.Response {
		if len(request.Batched) > 10 || strings.Contains(string(request.Body), `"export7"`) {
			return outbound.Response{Status: http.StatusRequestEntityTooLarge}
		}
		return outbound.Response{Status: http.StatusOK}
	})})
	saveOrders(r, "export", 100)
	r.Drain()
	wantRows(t, r, "morrow.runs", `row.status == "completed" and row.attempts == 1`, 99)
	wantRows(t, r, "morrow.runs", `row.status == "failed" and row.record == "export7"`, 1)
}

func attentionOf(r *rig.Rig) monitor.Attention {
	var vitals monitor.Vitals
	r.Must(r.Catalog.Transact(context.Background(), store.Read, store.Production, func(tx *store.Tx, deployed *catalog.Deployed) (err error) {
		vitals, err = monitor.ReadVitals(tx, deployed)
		return err
	}))
	return vitals.Attention
}

func TestQueuedCallsAreHeldWhileSendingIsOff(t *testing.T) {
	pgtest.OnBoth(t, func(t *testing.T, url string) {
		r := rig.New(t, url, callingFlows)
		setSending(r, (*store.Tx).HoldSending)
		saveOrders(r, "reset", 3)
		r.Elapse(time.Hour)
		wantRequests(t, r, 0)
		wantRows(t, r, "morrow.runs", `row.status == "waiting"`, 3)
		wantRows(t, r, "morrow.calls", `row.held == "sending_off"`, 3)
		if n := attentionOf(r).QueuedCalls; n != 3 {
			t.Errorf("the status counts %d queued calls", n)
		}
		setSending(r, (*store.Tx).StartSending)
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
