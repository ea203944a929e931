package outbox

import (
	"errors"
	"net/http"
	"slices"

	"github.com/morrow-engine/morrow/internal/data/catalog"
	"github.com/morrow-engine/morrow/internal/engine/worklog"
	"github.com/morrow-engine/morrow/internal/lang/flow"
	"github.com/morrow-engine/morrow/internal/platform/outbound"
	"github.com/morrow-engine/morrow/internal/store"
)

// This file says what the result of an attempt means: whether the step fails, whether it
// is tried again, and whether the call may have taken effect all the same.

var (
	// safeMethods have no effect to be in doubt about.
	safeMethods = []string{http.MethodGet, http.MethodHead, http.MethodOptions}
	// retriedStatuses are the 4xx that time can cure.
	retriedStatuses = []int{http.StatusRequestTimeout, http.StatusTooEarly, http.StatusTooManyRequests}
	// earlyRefusals can come before a server has looked at the key, so they say nothing of earlier attempts.
	earlyRefusals = []int{
		http.StatusUnauthorized, http.StatusForbidden, http.StatusNotFound, http.StatusProxyAuthRequired,
		http.StatusNotImplemented, http.StatusHTTPVersionNotSupported,
	}
)

// earlierDoubt says whether the attempts before this one may have taken effect.
func (a *attempt) earlierDoubt() flow.Doubt {
	if a.Tried && !slices.Contains(safeMethods, a.call.Request.Method) {
		return flow.Possible
	}
	return a.call.Doubt
}

// judge decides what an answer means.
func (a *attempt) judge(response outbound.Response) {
	status := response.Status
	// A server answers 409 while it is still at work on an earlier request with the key.
	asksForRetry := response.Header.Get("Retry-After") != ""
	inProgress := status == http.StatusConflict && (asksForRetry || a.earlierDoubt() != flow.NoDoubt)
	if a.call.Accepts(status) && !inProgress {
		return
	}
	a.reply.Failure = a.call.Refusal(status)
	a.retryAfter = response.RetryAfter(a.at)
	a.retryable = inProgress || status/100 == 5 || slices.Contains(retriedStatuses, status) || asksForRetry
	switch {
	case slices.Contains(earlyRefusals, status):
		a.doubt = a.earlierDoubt()
	case status == http.StatusServiceUnavailable:
		a.doubt = max(a.earlierDoubt(), flow.Unlikely)
	case status/100 == 5, status == http.StatusRequestTimeout, status == http.StatusConflict && a.retryable:
		a.doubt = flow.Possible
	case a.retryable, status/100 != 4:
		a.doubt = a.earlierDoubt()
	default:
		a.doubt = flow.NoDoubt // Had an earlier attempt succeeded, this would be its answer again.
	}
}

// judgeError decides what it means that there was no answer.
func (a *attempt) judgeError(err error) {
	a.retryable = !outbound.Permanent(err)
	a.doubt = flow.Possible
	if outbound.NotSent(err) {
		a.doubt = a.earlierDoubt()
	}
}

// judgeAction decides what an external action's error means. Only a permanent one says that nothing was done.
func (a *attempt) judgeAction(err error) {
	a.retryable = !errors.Is(err, flow.ErrPermanent)
	if a.retryable {
		a.doubt = flow.Possible
	}
}

// remember keeps a failed attempt with its run, for the next to repeat or to differ from.
func (a *attempt) remember(e *worklog.Entry, deployed *catalog.Deployed) {
	if a.reply.Failure == "" {
		e.State.ForgetSent()
		return
	}
	// The key may have been rotated since the call was read.
	payload, err := deployed.Vault.Reseal(deployed.CallContext(), a.Payload)
	if err != nil {
		payload = a.Payload // A node that has its key can still read it.
	}
	switch {
	case a.unreadable && a.Tried:
		e.State.SetSent(payload, int(flow.Possible))
	case a.unreadable:
		// It never left.
	case slices.Contains(safeMethods, a.call.Request.Method):
		e.State.SetSent(payload, int(flow.NoDoubt))
	default:
		e.State.SetSent(payload, int(a.doubt))
	}
}

// LastSent returns the failed attempt that some work remembers, or nil.
func LastSent(deployed *catalog.Deployed, state *store.State) *flow.Sent {
	if state.Sent == "" {
		return nil
	}
	payload, doubt := state.LastSent()
	last := attempt{Call: &store.Call{Payload: payload}, deployed: deployed}
	if err := last.read(); err != nil {
		return &flow.Sent{Err: err, Doubt: flow.Doubt(doubt)}
	}
	return &flow.Sent{Call: &last.call, Doubt: flow.Doubt(doubt)}
}
