package outbox

import (
	"context"
	"errors"
	"net/http"
	"testing"
	"time"

	"github.com/morrow-engine/morrow/internal/data/catalog"
	"github.com/morrow-engine/morrow/internal/lang/flow"
	"github.com/morrow-engine/morrow/internal/platform/outbound"
	"github.com/morrow-engine/morrow/internal/store"
)

// A cannedCaller gives one answer to every call, and touches no network.
type cannedCaller struct {
	response outbound.Response
	err      error
}

func (c cannedCaller) Do(context.Context, outbound.Request, string, time.Time) (outbound.Response, error) {
	return c.response, c.err
}

func attemptOf(payload string) *attempt {
	a := &attempt{Call: &store.Call{Payload: payload}, deployed: &catalog.Deployed{Captures: true}}
	a.open()
	return a
}

func TestWhichAnswersAreRetried(t *testing.T) {
	for _, c := range []struct {
		name              string
		status            int
		retryAfter        string
		err               error
		failed, retryable bool
		wait              time.Duration
	}{
		{name: "success", status: 204},
		{name: "a status that the step accepts", status: 404},
		{name: "a redirect", status: 302, failed: true},
		{name: "a bad request", status: 400, failed: true},
		{name: "a timeout", status: 408, failed: true, retryable: true},
		{name: "too many requests", status: 429, retryAfter: "120", failed: true, retryable: true, wait: 2 * time.Minute},
		{name: "too early", status: 425, failed: true, retryable: true},
		{name: "a conflict", status: 409, failed: true},
		{name: "any refusal that says when to come back", status: 403, retryAfter: "0", failed: true, retryable: true},
		{name: "a success that says when to come back", status: 202, retryAfter: "5"},
		{name: "a server error", status: 503, failed: true, retryable: true},
		{name: "no answer", err: errors.New("connection reset"), failed: true, retryable: true},
	} {
		t.Run(c.name, func(t *testing.T) {
			a := attemptOf(`{"accept": [404]}`)
			response := outbound.Response{Status: c.status, Header: http.Header{"Retry-After": {c.retryAfter}}}
			a.send(t.Context(), cannedCaller{response: response, err: c.err})
			if failed := a.reply.Failure != ""; failed != c.failed || a.retryable != c.retryable || a.retryAfter != c.wait {
				t.Errorf("failure %q, retryable %t, after %s; want %t, %t, %s", a.reply.Failure, a.retryable, a.retryAfter, c.failed, c.retryable, c.wait)
			}
		})
	}
}

func TestWhichAnswersLeaveACallInDoubt(t *testing.T) {
	const none, unlikely, possible = flow.NoDoubt, flow.Unlikely, flow.Possible
	for _, c := range []struct {
		status int
		// first is the doubt after a first attempt, and again after one that followed a crash.
		first, again flow.Doubt
	}{
		{0, possible, possible}, {408, possible, possible}, {500, possible, possible}, {502, possible, possible}, {504, possible, possible},
		{503, unlikely, possible}, {409, none, possible}, {429, none, possible}, {425, none, possible}, {401, none, possible},
		{302, none, possible}, {501, none, possible}, {400, none, none}, {402, none, none}, {422, none, none},
	} {
		caller := cannedCaller{response: outbound.Response{Status: c.status}}
		if c.status == 0 {
			caller.err = errors.New("connection reset")
		}
		for tried, want := range map[bool]flow.Doubt{false: c.first, true: c.again} {
			a := attemptOf(`{"request": {"method": "POST"}, "accept": [409]}`)
			a.Tried = tried
			a.send(t.Context(), caller)
			if a.doubt != want {
				t.Errorf("status %d, tried before %t: the doubt is %d, want %d", c.status, tried, a.doubt, want)
			}
		}
	}
}

func TestAnEmailIsGivenUpAfterItsLastAttempt(t *testing.T) {
	for attempts, want := range map[int]store.EmailStatus{0: store.EmailUnsent, mostAttempts - 2: store.EmailUnsent, mostAttempts - 1: store.EmailFailed} {
		e := store.Email{Status: store.EmailUnsent, Attempts: attempts}
		recordFailure(&e, errors.New("451 try later"), time.Date(2027, 1, 4, 9, 0, 0, 0, time.UTC))
		if e.Status != want || e.Attempts != attempts+1 {
			t.Errorf("after %d attempts and one more: got %q and %d attempts, want %q", attempts, e.Status, e.Attempts, want)
		}
	}
}
