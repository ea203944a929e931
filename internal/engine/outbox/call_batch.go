package outbox

import (
	"context"
	"maps"
	"net/http"
	"slices"
	"strconv"
	"strings"

	"github.com/morrow-engine/morrow/internal/lang/flow"
	"github.com/morrow-engine/morrow/internal/platform/clock"
	"github.com/morrow-engine/morrow/internal/platform/outbound"
)

// mostBatchBytes leaves room in 1 MB for what surrounds the calls of a batch.
const mostBatchBytes = 1<<20 - 64

// sharers returns how many calls may share a request with this one, which is among them.
func (a *attempt) sharers() int {
	if _, isAction := flow.ActionAt(a.Host); isAction {
		return min(max(1, a.call.Batch), perAction)
	}
	return max(1, a.call.Batch)
}

// sharedBytes returns what the call adds to the body of a batch.
func (a *attempt) sharedBytes() int {
	return len(a.call.Request.Key) + len(a.call.Request.Body) + len(`{"key":"","body":},`)
}

// prepareToShare sets the shape of a call that may share a request: all of it but its key and body.
// Its secrets are part of that, since each call hides only its own in the answer.
func (a *attempt) prepareToShare() {
	if a.call.Batch == 0 {
		return
	}
	r := &a.call.Request
	parts := append(make([]string, 0, 8), strconv.Itoa(a.call.Batch), r.Method, r.URL, strconv.FormatInt(int64(r.Timeout), 10))
	for _, name := range slices.Sorted(maps.Keys(r.Header)) {
		parts = append(append(append(parts, name), r.Header[name]...), "")
	}
	a.shape = strings.Join(append(parts, a.call.Secrets...), "\x00")
}

// sendBatch makes one request for a group, and gives each its own part of the answer.
// The host is overloaded if any part says so. A group that is tooLarge gets no answers.
func sendBatch(ctx context.Context, caller Caller, group []*attempt) (h health) {
	requests := make([]outbound.Request, len(group))
	for i, a := range group {
		requests[i] = a.call.Request
	}
	batch := outbound.Batch(requests)
	elapsed := clock.Stopwatch()
	whole, err := group[0].do(ctx, caller, batch)
	took := elapsed()
	if whole.Status == http.StatusRequestEntityTooLarge && len(group) > 1 {
		return tooLarge
	}
	var answers []outbound.Response
	if err == nil {
		answers, err = outbound.SplitAnswer(batch, whole)
	}
	for i, a := range group {
		var answer outbound.Response
		if err == nil {
			answer = answers[i]
		}
		a.took = took
		a.receive(answer, err)
		if err == nil && whole.Status/100 != 2 {
			// The host may have refused the batch for another call, and never have looked at this one's key.
			a.doubt = max(a.doubt, a.earlierDoubt())
		}
		h = max(h, healthOf(answer, err))
	}
	return h
}
