//go:build unix

package cli_test

import (
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"syscall"
	"testing"

	standardwebhooks "github.com/standard-webhooks/standard-webhooks/libraries/go"

	"github.com/morrow-engine/morrow/internal/testing/pgtest"
	"github.com/morrow-engine/morrow/internal/testing/rig"
)

const callers = `kind: object
name: receipt
fields: {text: text}
---
kind: object
name: order
fields: {url: text}
---
kind: flow
name: charge
inputs: {url: text}
retry: []
steps:
  - {http: {url: "${input.url}", body: {amount: 5}, timeout: 5 minutes}, as: answer}
  - {create: receipt, fields: {text: "${answer.body.receipt}"}}
---
kind: flow
name: order
object: order
trigger: {change: created}
steps: [{call: charge, with: {url: "${record.url}"}}]
---
kind: flow
name: note
steps: [{create: receipt, fields: {text: note}}]
`

// onBoth gives a test a place from which to run morrow on a database of its own.
func onBoth(t *testing.T, test func(p *process)) {
	t.Parallel()
	pgtest.OnBoth(t, func(t *testing.T, server string) {
		t.Parallel()
		test(prepare(t, callers, "MORROW_DB="+rig.Unused(t, server).URL, "HOME="+t.TempDir()))
	})
}

// A host holds each call open until it is told to answer, or its caller has gone.
type host struct {
	url    string
	calls  chan http.Header
	answer func()
}

func newHost(t *testing.T) host {
	answers := make(chan struct{})
	h := host{calls: make(chan http.Header, 1000), answer: sync.OnceFunc(func() { close(answers) })}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		// Only once the body is read does the server notice that a caller has gone.
		_, _ = io.Copy(io.Discard, r.Body)
		h.calls <- r.Header
		select {
		case <-answers:
			_, _ = io.WriteString(w, `{"receipt": "r1"}`)
		case <-r.Context().Done():
		}
	}))
	t.Cleanup(server.Close)
	t.Cleanup(h.answer)
	h.url = server.URL
	return h
}

func (p *process) expectOutput(want string, args ...string) {
	p.Helper()
	if got := p.run(args...); got != want {
		p.Errorf("morrow %s: got %q, want %q", strings.Join(args, " "), got, want)
	}
}

func TestAKilledCallIsRepeatedAndAppliedOnce(t *testing.T) {
	onBoth(t, func(p *process) {
		h := newHost(p.T)
		p.run("apply", "project.yaml")
		p.run("start", "charge", "url="+h.url)
		killed := p.launch("work", "--allow-http", "loopback")
		first := <-h.calls
		p.must(killed.Process.Signal(syscall.SIGKILL))
		killed.expectStatus(-1)

		next := p.launch("work", "--until-idle", "--allow-http", "loopback")
		second := <-h.calls
		h.answer()
		next.expectStatus(0)
		if a, b := first.Get("Idempotency-Key"), second.Get("Idempotency-Key"); a == "" || a != b || len(h.calls) > 0 {
			p.Errorf("the calls had the keys %q and %q, and there were %d more", a, b, len(h.calls))
		}
		p.expectOutput("text\nr1", "list", "receipt", "--fields", "text", "--format", "csv")
		p.expectOutput("status,attempts\ncompleted,1", "list", "morrow.runs", "--fields", "status,attempts", "--format", "csv")

		verifier, err := standardwebhooks.NewWebhook(p.run("secret", "signing"))
		p.must(err)
		p.must(verifier.VerifyIgnoringTimestamp([]byte(`{"amount":5}`), second))
	})
}

func TestASlowHostHoldsUpNothingElse(t *testing.T) {
	onBoth(t, func(p *process) {
		slow, quick := newHost(p.T), newHost(p.T)
		quick.answer()
		p.Env = append(p.Env, "MORROW_ALLOW_HTTP=192.0.2.1, loopback")
		server := p.launch("serve", "project.yaml", "--listen", "127.0.0.1:0")
		p.Env = append(p.Env, "MORROW_SERVER=http://"+server.await("Listening on http://"), "MORROW_TOKEN="+p.run("token", "create"))

		// There are more of these than one host is sent at once.
		p.must(os.WriteFile(filepath.Join(p.Dir, "orders.csv"), []byte("url\n"+strings.Repeat(slow.url+"\n", 100)), 0o600))
		p.run("import", "order", "orders.csv")
		for range 16 {
			<-slow.calls
		}
		p.run("start", "charge", "url="+quick.url, "--wait")
		p.run("start", "note", "--wait")
		p.expectOutput("2", "list", "receipt", "--count")
		if len(slow.calls) > 0 {
			p.Errorf("the slow host has %d calls more than 16", len(slow.calls))
		}
	})
}

func TestLoopbackIsCalledOnlyIfAllowed(t *testing.T) {
	h, p := newHost(t), prepare(t, callers)
	h.answer()
	p.run("apply", "project.yaml")
	refused := p.launch("start", "charge", "url="+h.url, "--wait")
	refused.await("--allow-http")
	if refused.expectStatus(1); len(h.calls) > 0 {
		t.Error("the host was called")
	}
	p.run("start", "charge", "url="+h.url, "--wait", "--allow-http", "127.0.0.1")
}

func TestOnlyApplyAndServeSetMorrowUp(t *testing.T) {
	onBoth(t, func(p *process) {
		p.run("apply", "project.yaml", "--dry-run")
		p.launch("apply", "project.yaml", "--env", "nowhere").expectStatus(1)
		for _, command := range []string{"list receipt", "work --until-idle", "token create", "secret list", "start note --wait"} {
			refused := p.launch(strings.Fields(command)...)
			refused.await("morrow apply")
			refused.expectStatus(1)
		}
	})
}
