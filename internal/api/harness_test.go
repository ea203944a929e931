package api_test

import (
	"bytes"
	"encoding/json"
	"io"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/tidwall/gjson"

	"github.com/morrow-engine/morrow/internal/api"
	"github.com/morrow-engine/morrow/internal/data/access"
	"github.com/morrow-engine/morrow/internal/data/catalog"
	"github.com/morrow-engine/morrow/internal/engine"
	"github.com/morrow-engine/morrow/internal/lang/spec"
	"github.com/morrow-engine/morrow/internal/platform/clock"
	"github.com/morrow-engine/morrow/internal/platform/vault"
	"github.com/morrow-engine/morrow/internal/store"
	"github.com/morrow-engine/morrow/internal/testing/pgtest"
)

func TestMain(m *testing.M) { pgtest.Main(m) }

const (
	objects = `kind: object
name: account
fields: {name: text}
---
kind: object
name: contract
description: An agreement.
fields:
  name: text
  status: {type: text, one_of: [draft, active], default: active}
  end_date: date
  amount: decimal
  seats: integer
  code: {type: text, unique: true}
  account: ref(account)
  data: json
  double: {formula: record.amount * 2}
`
	renewal = `kind: flow
name: renewal
object: contract
retry: []
trigger: {change: [created, updated], becomes: record.status == "active"}
paths:
  - name: remind
    at: 30 days before end_date
    steps:
      - if: record.seats == 0
        then: [{fail: no seats}]
`
	user = "ops@example.com"
	root = api.Prefix + "/production"
)

// A harness is a server on an empty database with the project deployed, on 4 January 2027.
type harness struct {
	testing.TB
	store   *store.Store
	clock   *clock.Virtual
	catalog *catalog.Catalog
	engine  *engine.Engine
	api     *api.Server
	server  *httptest.Server
	token   string
	log     lockedBuffer
}

type lockedBuffer struct {
	sync.Mutex
	bytes.Buffer
}

func (b *lockedBuffer) Write(p []byte) (int, error) {
	b.Lock()
	defer b.Unlock()
	return b.Buffer.Write(p)
}

func (b *lockedBuffer) text() string {
	b.Lock()
	defer b.Unlock()
	return b.String()
}

var databases = []struct {
	name string
	url  func(testing.TB) string
}{
	{"sqlite", func(testing.TB) string { return "" }},
	{"postgres", pgtest.URL},
}

func onBoth(t *testing.T, options api.Options, test func(*harness)) {
	t.Helper()
	for _, db := range databases {
		t.Run(db.name, func(t *testing.T) { test(start(t, db.url(t), options)) })
	}
}

func start(tb testing.TB, url string, options api.Options) *harness {
	h := &harness{TB: tb, clock: clock.NewVirtual(time.Date(2027, 1, 4, 9, 0, 0, 0, time.UTC))}
	var err error
	h.store, err = store.Open(tb.Context(), url, store.Options{Scratch: true, Clock: h.clock})
	h.must(err)
	tb.Cleanup(func() { h.must(h.store.Close()) })
	h.catalog = catalog.New(h.store, vault.Ephemeral())
	options.Log = slog.New(slog.NewTextHandler(&h.log, nil))
	h.engine, h.api = engine.New(h.catalog, engine.Options{}), api.New(h.catalog, options)
	h.server = httptest.NewServer(h.api)
	tb.Cleanup(h.server.Close)
	h.token, err = access.NewToken(tb.Context(), h.store, user)
	h.must(err)
	h.play(step{call: "POST /definitions", body: project(objects+"---\n"+renewal, ""), status: 200})
	return h
}

func (h *harness) must(err error) {
	h.Helper()
	if err != nil {
		h.Fatal(err)
	}
}

// project is the body of an apply, with more of its keys after the file.
func project(text, more string) string {
	file, _ := json.Marshal(spec.File{Name: "p.yaml", Text: text})
	return `{"files":[` + string(file) + `]` + more + `}`
}

// A step is a request and what must come of it.
type step struct {
	// call is a method and a path, which is under production unless it begins with /api, /hooks or /healthz.
	call, body string
	// sent are the request's headers.
	sent   map[string]string
	status int
	// want has the JSON that the answer must have at each gjson path.
	want    map[string]string
	has     string
	headers map[string]string
	// drain has the engine work first.
	drain bool
}

type is = map[string]string

func (h *harness) request(call string, body io.Reader) *http.Request {
	method, path, _ := strings.Cut(call, " ")
	if !strings.HasPrefix(path, "/api") && !strings.HasPrefix(path, "/hooks") && path != "/healthz" {
		path = root + path
	}
	r, err := http.NewRequestWithContext(h.Context(), method, h.server.URL+strings.ReplaceAll(path, " ", "%20"), body)
	h.must(err)
	r.Header.Set("Authorization", "Bearer "+h.token)
	return r
}

func (h *harness) play(steps ...step) (answer gjson.Result) {
	h.Helper()
	for _, s := range steps {
		if s.drain {
			h.must(h.engine.Drain(h.Context()))
		}
		answer = h.expect(h.request(s.call, strings.NewReader(s.body)), s)
	}
	return answer
}

func (h *harness) expect(r *http.Request, s step) gjson.Result {
	h.Helper()
	for name, v := range s.sent {
		r.Header.Set(name, v)
	}
	response, err := h.server.Client().Do(r)
	h.must(err)
	defer response.Body.Close()
	content, err := io.ReadAll(response.Body)
	h.must(err)
	answer := gjson.ParseBytes(content)
	fail := func(format string, args ...any) {
		h.Helper()
		h.Errorf("%s %s: "+format+"\nanswer: %.2000s\nlog: %s", append(append([]any{r.Method, r.URL.RequestURI()}, args...), content, h.log.text())...)
	}
	if response.StatusCode != s.status {
		fail("got status %d, want %d", response.StatusCode, s.status)
	}
	if s.status >= 400 && (response.Header.Get("Content-Type") != api.ProblemType || int(answer.Get("status").Int()) != s.status || answer.Get("detail").Str == "") {
		fail("the error is not a problem, but %s", response.Header.Get("Content-Type"))
	}
	for path, want := range s.want {
		if got := answer.Get(path).Raw; got != want {
			fail("%s is %s, want %s", path, got, want)
		}
	}
	if !strings.Contains(string(content), s.has) {
		fail("it lacks %s", s.has)
	}
	for name, want := range s.headers {
		if got := response.Header.Get(name); got != want {
			fail("the header %s is %q, want %q", name, got, want)
		}
	}
	return answer
}
