//go:build unix

package cli_test

import (
	"encoding/json"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"syscall"
	"testing"

	collector "go.opentelemetry.io/proto/otlp/collector/trace/v1"
	"google.golang.org/protobuf/proto"

	"github.com/morrow-engine/morrow/internal/platform/mail/mailtest"
)

// collect starts a collector. Once its senders have ended, spans returns a line for each span.
func collect(t *testing.T) (url string, spans func() string) {
	var (
		mu    sync.Mutex
		lines strings.Builder
	)
	server := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
		if r.URL.Path != "/v1/traces" {
			return
		}
		var request collector.ExportTraceServiceRequest
		if body, err := io.ReadAll(r.Body); err != nil || proto.Unmarshal(body, &request) != nil {
			t.Errorf("the spans cannot be read: %v", err)
		}
		mu.Lock()
		defer mu.Unlock()
		for _, resource := range request.GetResourceSpans() {
			for _, scope := range resource.GetScopeSpans() {
				for _, span := range scope.GetSpans() {
					lines.WriteString(span.GetName())
					for _, a := range span.GetAttributes() {
						text, _ := json.Marshal(a.GetValue().GetValue())
						_, v, _ := strings.Cut(string(text), ":")
						lines.WriteString(" " + a.GetKey() + "=" + strings.Trim(strings.TrimSuffix(v, "}"), `"`))
					}
					lines.WriteString(" parent=" + string(span.GetParentSpanId()) + "\n")
				}
			}
		}
	}))
	t.Cleanup(server.Close)
	return server.URL, func() string {
		mu.Lock()
		defer mu.Unlock()
		return lines.String()
	}
}

func TestSpansAndLogs(t *testing.T) {
	url, spans := collect(t)
	p := prepare(t, `{kind: object, name: lead, fields: {name: text}}
---
{kind: flow, name: greet, object: lead, trigger: {change: created}, steps: [email: {to: a@example.com, subject: Hi, body: Hi}]}
---
{kind: flow, name: tell, steps: [http: {url: "`+url+`/private"}]}`,
		"OTEL_EXPORTER_OTLP_ENDPOINT="+url, "MORROW_LOG_FORMAT=json", "MORROW_SMTP="+mailtest.Start(t).URL, "MORROW_ALLOW_HTTP=loopback")
	p.run("apply", "project.yaml")
	p.run("start", "tell")
	token := strings.TrimSpace(p.run("token", "create"))
	server := p.launch("serve", "--listen", "127.0.0.1:0", "--log-level", "debug")
	request, err := http.NewRequestWithContext(t.Context(), http.MethodPost, strings.Trim(server.await("Listening on "), `"}`)+"/api/v1/production/records/lead",
		strings.NewReader(`[{"id": "private"}, {}, {}]`))
	p.must(err)
	request.Header.Set("Authorization", "Bearer "+token)
	request.Header.Set("Traceparent", "00-0af7651916cd43dd8448eb211c80319c-6162636465666768-01")
	response, err := http.DefaultClient.Do(request)
	p.must(err)
	p.must(response.Body.Close())
	for seen := map[string]bool{}; !seen["email"] || !seen["http"]; {
		var line struct{ Chore string }
		if !server.messages.Scan() || json.Unmarshal(server.messages.Bytes(), &line) != nil {
			t.Fatalf("the log has %q", server.messages.Text())
		}
		seen[line.Chore] = true
	}
	p.must(server.Process.Signal(syscall.SIGTERM))
	for server.messages.Scan() {
		t.Log(server.messages.Text())
	}
	got := spans()
	for _, want := range []string{
		"POST /api/v1/{env}/records/{object} http.request.method=POST http.route=/api/v1/{env}/records/{object} http.response.status_code=201 parent=abcdefgh\n",
		"morrow.match morrow.count=3 morrow.object=lead morrow.env=production",
		"morrow.batch morrow.count=3 morrow.flow=greet ", "morrow.email morrow.count=3", "morrow.http server.address=",
	} {
		if strings.Count(got, want) != 1 || strings.Contains(got, "private") {
			t.Errorf("want one %q and nothing private, in:\n%s", want, got)
		}
	}
}

func TestAWorkerServesOnlyMetricsAndHealth(t *testing.T) {
	p := prepare(t, project)
	p.run("apply", "project.yaml")
	url := strings.TrimSuffix(p.launch("work", "--listen", "127.0.0.1:0").await("metrics at "), "/metrics")
	for path, want := range map[string]int{"/metrics": 200, "/healthz": 200, "/api/v1/production/status": 404} {
		response, err := http.Get(url + path)
		p.must(err)
		if p.must(response.Body.Close()); response.StatusCode != want {
			t.Errorf("%s: %s", path, response.Status)
		}
	}
}
