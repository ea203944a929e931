package scenario

import (
	"context"
	"net/http"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/morrow-engine/morrow/internal/engine/outbox"
	"github.com/morrow-engine/morrow/internal/lang/spec"
	"github.com/morrow-engine/morrow/internal/lang/value"
	"github.com/morrow-engine/morrow/internal/platform/outbound"
)

// outside answers a test's calls as the test has said to.
type outside struct {
	mu      sync.Mutex
	answers []spec.Respond
}

func (o *outside) add(answer spec.Respond) {
	o.mu.Lock()
	defer o.mu.Unlock()
	o.answers = append(o.answers, answer)
}

// Do implements outbox.Caller. An answer whose URL has no query serves any query.
func (o *outside) Do(ctx context.Context, r outbound.Request, signing string, now time.Time) (outbound.Response, error) {
	if r.Batched != nil {
		return o.doBatch(ctx, r, signing, now)
	}
	o.mu.Lock()
	defer o.mu.Unlock()
	bare, _, _ := strings.Cut(r.URL, "?")
	i := slices.IndexFunc(o.answers, func(a spec.Respond) bool { return a.Times > 0 && (a.URL == r.URL || a.URL == bare) })
	if i < 0 {
		return outbox.Nowhere{}.Do(ctx, r, signing, now)
	}
	answer := &o.answers[i]
	answer.Times--
	response := outbound.Response{Status: answer.Status, Header: http.Header{}, Body: answer.Body.AppendJSON(nil)}
	if answer.Body.Kind() == value.Text {
		response.Body = []byte(answer.Body.Text())
	}
	for name, text := range answer.Headers {
		response.Header.Set(name, text)
	}
	return response, nil
}

// doBatch gives each run in a batched call an answer of its own, so that a test goes the same way however they are grouped.
func (o *outside) doBatch(ctx context.Context, batch outbound.Request, signing string, now time.Time) (outbound.Response, error) {
	answers := make([]outbound.Response, len(batch.Batched))
	for i, r := range batch.Batched {
		var err error
		if answers[i], err = o.Do(ctx, r, signing, now); err != nil {
			return outbound.Response{}, err
		}
	}
	return outbound.JoinAnswers(batch, answers), nil
}
