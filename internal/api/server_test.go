package api_test

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"regexp"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/morrow-engine/morrow/internal/api"
	"github.com/morrow-engine/morrow/internal/lang/calendar"
	"github.com/morrow-engine/morrow/internal/store"
	"github.com/morrow-engine/morrow/internal/testing/pgtest"
)

// A clockFunc is also the way to have a route fail in any way at all.
type clockFunc func() error

func (f clockFunc) Advance(context.Context, calendar.Span) (time.Time, error) {
	return time.Time{}, f()
}

const advance, aDay = "POST /clock/advance", `{"by": "1 day"}`

func TestEveryOperationNeedsAToken(t *testing.T) {
	onBoth(t, api.Options{Clock: clockFunc(func() error { return nil })}, func(h *harness) {
		anonymous := func(call, authorization string, s step) {
			r := h.request(call, nil)
			r.Header.Set("Authorization", authorization)
			h.expect(r, s)
		}
		anonymous("GET /healthz", "", step{status: 200})
		anonymous("GET /api/openapi.json", "", step{status: 200})
		calls := []string{"GET /nothing", "TRACE /records/contract", "GET /api/v%31/production/definitions"}
		for path, item := range h.play(step{call: "GET /api/openapi.json", status: 200}).Get("paths").Map() {
			if path == "/hooks/{env}/{name}" {
				continue
			}
			for method, operation := range item.Map() {
				if !operation.Get("security.0.token").Exists() || !operation.Get("responses.default").Exists() {
					h.Errorf("%s %s does not declare its token or its problems", method, path)
				}
				calls = append(calls, strings.ToUpper(method)+" "+regexp.MustCompile(`\{\w+\}`).ReplaceAllString(path, "production"))
			}
		}
		if len(calls) < 20 {
			h.Fatalf("the document has only %v", calls)
		}
		for _, call := range calls {
			for _, authorization := range []string{"", "Bearer ", "Bearer morrow_wrong", "Basic " + h.token} {
				anonymous(call, authorization, step{status: 401, headers: is{"WWW-Authenticate": `Bearer realm="morrow"`}})
			}
		}
	})
}

func TestTheDocumentHasEverySchemaThatItNames(t *testing.T) {
	document := start(t, "", api.Options{}).play(step{call: "GET /api/openapi.json", status: 200})
	for _, ref := range regexp.MustCompile(`#/components/schemas/(\w+)`).FindAllStringSubmatch(document.Raw, -1) {
		if !document.Get("components.schemas." + ref[1]).Exists() {
			t.Errorf("%s is missing", ref[0])
		}
	}
}

func TestOnlyTheProcessItselfLearnsWhyItFailed(t *testing.T) {
	for name, fail := range map[string]clockFunc{
		"error": func() error { return errors.New("the secret cause") },
		"panic": func() error { panic("the secret cause") },
	} {
		t.Run(name, func(t *testing.T) {
			h := start(t, "", api.Options{Clock: fail})
			detail := h.play(step{call: advance, body: aDay, status: 500}).Get("detail").Str
			id := detail[strings.LastIndex(detail, " ")+1:]
			if log := h.log.text(); strings.Contains(detail, "secret") || !strings.Contains(log, "secret") || !strings.Contains(log, id) {
				t.Errorf("the client was told %q, and the log %q", detail, log)
			}
			w := httptest.NewRecorder()
			h.api.As("").ServeHTTP(w, h.request(advance, strings.NewReader(aDay)))
			if w.Code != 500 || !strings.Contains(w.Body.String(), "secret") {
				t.Errorf("in process got %d %s", w.Code, w.Body)
			}
		})
	}
}

func TestABusyDatabaseAsksForARetry(t *testing.T) {
	h := start(t, "", api.Options{Clock: clockFunc(func() error { return fmt.Errorf("writing: %w", store.ErrBusy) })})
	h.play(step{call: advance, body: aDay, status: 503, headers: is{"Retry-After": "1"}})
}

func TestHealthAsksTheDatabase(t *testing.T) {
	h := start(t, pgtest.URL(t), api.Options{})
	ended, cancel := context.WithCancel(t.Context())
	cancel()
	w := httptest.NewRecorder()
	h.api.ServeHTTP(w, httptest.NewRequestWithContext(ended, http.MethodGet, "/healthz", nil))
	if w.Code != http.StatusServiceUnavailable {
		t.Errorf("got %d %s from a database that could not be asked", w.Code, w.Body)
	}
}

func TestWritesWakeTheEngine(t *testing.T) {
	var wakes atomic.Int32
	h := start(t, "", api.Options{Wake: func() { wakes.Add(1) }})
	wakes.Store(0)
	if h.play(three, counted("3")); wakes.Load() != 1 {
		t.Errorf("a write and a read woke it %d times", wakes.Load())
	}
}

func TestALargeBodyIsRefused(t *testing.T) {
	h := start(t, "", api.Options{})
	// One that says how large it is is refused before it is sent.
	never, _ := io.Pipe()
	defer never.Close()
	declared := h.request("POST /records/contract", never)
	declared.ContentLength = 8<<20 + 1
	h.expect(declared, step{status: 413, has: "8 MB"})
	h.expect(h.request("POST /records/contract", io.MultiReader(strings.NewReader(strings.Repeat(" ", 8<<20)+"{}"))), step{status: 413})
}
