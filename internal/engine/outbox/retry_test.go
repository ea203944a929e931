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

func TestAnEmailBacksOffAndIsGivenUp(t *testing.T) {
	now := time.Date(2027, 1, 4, 9, 0, 0, 0, time.UTC)
	busy := errors.New("451 try later")
	for _, c := range []struct {
		name    string
		email   store.Email
		result  error
		stopped bool
		want    store.Email
	}{
		{name: "sent", email: store.Email{Attempts: 2}, want: store.Email{Attempts: 2, Status: store.EmailSent}},
		{name: "the first wait", email: store.Email{Attempts: 1}, result: busy, want: store.Email{Attempts: 1, Due: now.Add(time.Minute)}},
		{name: "waits double", email: store.Email{Attempts: 4}, result: busy, want: store.Email{Attempts: 4, Due: now.Add(8 * time.Minute)}},
		{name: "up to an hour", email: store.Email{Attempts: 124}, result: busy, want: store.Email{Attempts: 124, Due: now.Add(time.Hour)}},
		{name: "the last attempt", email: store.Email{Attempts: 125}, result: busy, want: store.Email{Attempts: 125, Status: store.EmailFailed}},
		{name: "a shutdown costs no attempt", email: store.Email{Attempts: 3}, result: busy, stopped: true, want: store.Email{Attempts: 2, Due: now}},
	} {
		t.Run(c.name, func(t *testing.T) {
			e := c.email
			recordDelivery(&e, c.result, c.stopped, now)
			if e.Status != c.want.Status || e.Attempts != c.want.Attempts || !e.Due.Equal(c.want.Due) {
				t.Errorf("got %q, %d attempts, due %s; want %q, %d, %s", e.Status, e.Attempts, e.Due, c.want.Status, c.want.Attempts, c.want.Due)
			}
		})
	}
}
