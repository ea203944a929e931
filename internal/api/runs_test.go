package api_test

import (
	"context"
	"net/http/httptest"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/morrow-engine/morrow/internal/api"
)

var declareFlows = step{call: "POST /definitions", status: 200, body: project(`kind: event
name: answer
---
kind: flow
name: quote
object: contract
inputs: {factor: {type: decimal, required: true}}
outputs: [price]
retry: []
steps: [{set: {price: "${record.amount / input.factor}"}}]
---
kind: flow
name: ask
outputs: [how]
steps:
  - wait:
      - {name: answered, event: answer, then: [{set: {how: answered}}]}
      - {name: late, after: 1 day, then: [{set: {how: late}}]}
`, "")}

const quote, ask = "POST /flows/quote/runs", "POST /flows/ask/runs"

func TestStartingAFlow(t *testing.T) {
	const body = `{"record": "c1", "inputs": {"factor": 1}}`
	key := is{api.KeyHeader: "k"}
	onBoth(t, api.Options{}, func(h *harness) {
		id := h.play(declareFlows,
			step{call: "POST /records/contract", body: `{"id": "c1", "amount": 12345678901234567890.5}`, status: 201},
			step{call: quote, body: body, sent: key, status: 201, want: is{"status": `"waiting"`, "user": `"` + user + `"`}},
		).Get("id").Str
		h.play(
			step{call: quote, body: body, sent: key, status: 200, headers: is{"Location": root + "/runs/" + id}},
			step{call: "GET /runs/" + id + "?wait=1", status: 202},
			step{drain: true, call: "GET /runs/" + id, status: 200, want: is{"status": `"completed"`, "outputs.price": "12345678901234567890.5"}},
			step{call: quote, body: `{"record": "c1", "inputs": {"factor": 2}}`, sent: key, status: 422, has: "another request"},
			step{call: quote, body: `{"record": "c1"}`, status: 422, want: is{"errors.0.field": `"factor"`}},
			step{call: quote, body: `{"record": "c9", "inputs": {"factor": 1}}`, status: 422, has: "c9"},
			step{call: quote, body: `{"record": "c1", "input": {}}`, status: 422, want: is{"errors.0.location": `"body.input"`}},
			step{call: quote, body: `{"record": "c1", "inputs": []}`, status: 422},
			step{call: quote, body: `{"record": {}}`, status: 422},
			step{call: quote, body: `[]`, status: 422},
			step{call: quote, status: 422, has: "needs a record"},
			step{call: quote + "?wait=61", body: body, status: 422},
			step{call: "POST /flows/quota/runs", status: 404, has: "quote"},
			step{call: "GET /runs/nothing", status: 404},
			step{call: "GET /count/morrow.runs", status: 200, want: is{"count": "1"}},
			step{call: "GET /definitions", status: 200, want: is{`#(name=="quote").inputs.0.type`: `"decimal"`, `#(name=="quote").object`: `"contract"`}})

		ctx, stop := context.WithCancel(h.Context())
		var workers sync.WaitGroup
		defer workers.Wait()
		defer stop()
		workers.Go(func() { h.engine.Run(ctx) })
		h.play(
			step{call: quote + "?wait=60", body: body, status: 201, want: is{"status": `"completed"`}},
			step{call: quote + "?wait=60", body: strings.Replace(body, "1}", "0}", 1), status: 201, want: is{"status": `"failed"`}, has: "zero"})
	})
}

func TestAShutdownAnswersThoseWhoWait(t *testing.T) {
	onBoth(t, api.Options{}, func(h *harness) {
		h.play(declareFlows)
		// The engine is woken once the run has started, and before the wait.
		started := make(chan struct{})
		h.server = httptest.NewServer(api.New(h.catalog, api.Options{Wake: sync.OnceFunc(func() { close(started) })}))
		defer h.server.Close()
		var request sync.WaitGroup
		request.Go(func() { h.play(step{call: ask + "?wait=60", status: 202, want: is{"status": `"waiting"`}}) })
		<-started
		ctx, cancel := context.WithTimeout(h.Context(), 30*time.Second)
		defer cancel()
		if err := h.server.Config.Shutdown(ctx); err != nil {
			h.Error(err)
		}
		request.Wait()
	})
}

func TestPausedRunsCanBeResumedAndCancelled(t *testing.T) {
	one := is{"count": "1"}
	onBoth(t, api.Options{}, func(h *harness) {
		h.play(declareFlows)
		var run [4]string
		for i := range run {
			run[i] = "/runs/" + h.play(step{call: ask, status: 201}).Get("id").Str
		}
		h.play(
			step{drain: true, call: "GET /count/morrow.waits", status: 200, want: is{"count": "8"}},
			step{call: "POST " + run[0] + "/retry", status: 409, has: "waiting"},
			step{call: "POST " + run[0] + "/resume", body: `{"arm": "soon"}`, status: 422, has: "answered, late"},
			step{call: "POST " + run[0] + "/resume", status: 200, want: one},
			step{call: "POST " + run[1] + "/resume", body: `{"arm": "answered"}`, status: 200, want: one},
			step{call: "POST " + run[2] + "/cancel", status: 200, want: one},
			step{drain: true, call: "POST " + run[0] + "/resume", status: 409, has: "completed"},
			step{call: "POST /runs/resume", body: `{"arm": "answered"}`, status: 422},
			step{call: "POST /runs/resume", body: `{"where": "true", "arm": "answered"}`, status: 200, want: one},
			step{drain: true, call: "GET " + run[0], status: 200, want: is{"outputs.how": `"late"`}},
			step{call: "GET " + run[1], status: 200, want: is{"outputs.how": `"answered"`}},
			step{call: "GET " + run[2], status: 200, want: is{"status": `"cancelled"`}},
			step{call: "GET " + run[3], status: 200, want: is{"outputs.how": `"answered"`}})
	})
}
