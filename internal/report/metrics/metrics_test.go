package metrics_test

import (
	"net/http"
	"net/http/httptest"
	"os"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/goccy/go-yaml"

	"github.com/morrow-engine/morrow/internal/data/access"
	"github.com/morrow-engine/morrow/internal/node"
	"github.com/morrow-engine/morrow/internal/store"
	"github.com/morrow-engine/morrow/internal/testing/pgtest"
	"github.com/morrow-engine/morrow/internal/testing/rig"
)

func TestMain(m *testing.M) { pgtest.Main(m) }

const project = `
{kind: settings, limits: {daily_runs: 4}}
---
{kind: object, name: patient, fields: {name: text}}
---
kind: flow
name: recall
object: patient
retry: []
trigger: {change: created}
paths: [{name: soon, after: 1 hour, steps: [{if: record.name != null, then: [fail: "no ${record.name}"]}]}]
`

// busyNode has run four timers a minute late, and has two more overdue.
func busyNode(t *testing.T, server string) (*rig.Rig, *node.Node) {
	r := rig.New(t, server, project)
	n, err := node.Open(t.Context(), node.Options{DB: r.URL, Store: store.Options{Clock: r.Clock}})
	r.Must(err)
	t.Cleanup(func() { r.Must(n.Close()) })
	r.Save("patient", `{"id": "a-private", "name": "private"}`, `{}`, `{}`, `{}`)
	r.Elapse(time.Second)
	r.Save("patient", `{}`, `{}`)
	r.Drain()
	r.Must(r.Jump(rig.Start.Add(61 * time.Minute)))
	r.Must(n.Engine.Drain(t.Context()))
	// The look for alerts may have come before the runs, and the next is a minute later.
	r.Must(r.Jump(rig.Start.Add(62 * time.Minute)))
	r.Must(n.Engine.Drain(t.Context()))
	r.Save("patient", `{}`)
	return r, n
}

func get(n *node.Node, path, token string) (status int, body string) {
	request, w := httptest.NewRequest(http.MethodGet, path, nil), httptest.NewRecorder()
	if token != "" {
		request.Header.Set("Authorization", "Bearer "+token)
	}
	if path == "/metrics" {
		n.API().Monitoring().ServeHTTP(w, request)
	} else {
		n.API().ServeHTTP(w, request)
	}
	return w.Code, w.Body.String()
}

func TestScrape(t *testing.T) {
	pgtest.OnBoth(t, func(t *testing.T, server string) {
		r, n := busyNode(t, server)
		token, err := access.NewToken(t.Context(), n.Store, "ops@example.com")
		r.Must(err)
		get(n, "/api/v1/production/records/patient/a-private", token)
		get(n, "/api/v1/private", token)
		_, named := get(n, "/metrics", token)
		_, totals := get(n, "/metrics", "")
		blank := strings.NewReplacer("production", "", "recall", "", "patient", "")
		for _, line := range []string{
			`morrow_database_up 1`,
			`morrow_runs_started_total{env="production",flow="recall"} 4`,
			`morrow_run_outcomes_total{env="production",flow="recall",outcome="completed"} 3`,
			`morrow_run_outcomes_total{env="production",flow="recall",outcome="failed"} 1`,
			`morrow_batch_size_sum{env="production",flow="recall"} 4`,
			`morrow_batch_lateness_seconds_sum{env="production",flow="recall"} 60`,
			`morrow_backlog_runs{env="production",flow="recall"} 2`,
			`morrow_backlog_seconds{env="production",flow="recall"} 119`,
			`morrow_unmatched_changes{env="production",object="patient"} 1`,
			`morrow_quota_used_ratio{env="production",quota="daily_runs"} 1`,
			`morrow_open_alerts{env="production",kind="limit"} 1`,
			`morrow_troubled_runs{env="production",status="failed"} 1`,
			`morrow_http_request_duration_seconds_count{route="GET /api/v1/{env}/records/{object}/{id}",status="2xx"} 1`,
		} {
			if !strings.Contains(named, line+"\n") || !strings.Contains(totals, blank.Replace(line)+"\n") {
				t.Errorf("no %s", line)
			}
		}
		if strings.Contains(named+totals, "private") || blank.Replace(totals) != totals {
			t.Errorf("too much is shown:\n%s\n%s", named, totals)
		}
		if status, _ := get(n, "/metrics", "wrong"); status != http.StatusUnauthorized {
			t.Errorf("a wrong token got %d", status)
		}
	})
}

func TestATokenSeesOnlyItsEnvironments(t *testing.T) {
	r, n := busyNode(t, "")
	for user, c := range map[string]struct {
		roles  string
		status int
	}{"sand@example.com": {`[{"role": "analyst", "env": "sandbox"}]`, http.StatusOK}, "none@example.com": {`[]`, http.StatusForbidden}} {
		w := httptest.NewRecorder()
		n.API().As("").ServeHTTP(w, httptest.NewRequest(http.MethodPost, "/api/v1/production/users", strings.NewReader(`{"email": "`+user+`", "roles": `+c.roles+`}`)))
		if w.Code >= 300 {
			t.Fatal(w.Body)
		}
		token, err := access.NewToken(t.Context(), n.Store, user)
		r.Must(err)
		if status, body := get(n, "/metrics", token); status != c.status || strings.Contains(body, "recall") {
			t.Errorf("%s got %d:\n%s", user, status, body)
		}
	}
}

func TestTheDocsNameRealMetrics(t *testing.T) {
	r, n := busyNode(t, "")
	get(n, "/api/v1/production/status", "")
	_, scraped := get(n, "/metrics", "")
	text, err := os.ReadFile("../../../docs/operating/prometheus-alerts.yaml")
	r.Must(err)
	var file struct {
		Groups []struct {
			Rules []struct{ Alert, Expr string }
		}
	}
	r.Must(yaml.Unmarshal(text, &file))
	names, labels := regexp.MustCompile(`morrow_\w+`), regexp.MustCompile(`by \(([^)]*)\)|\{(\w+)`)
	for _, rule := range file.Groups[0].Rules {
		var series string
		for _, name := range names.FindAllString(rule.Expr, -1) {
			found := regexp.MustCompile(`(?m)^` + name + `[{ ].*`).FindString(scraped)
			if series += found; found == "" {
				t.Errorf("%s: there is no %s", rule.Alert, name)
			}
		}
		for _, used := range labels.FindAllStringSubmatch(rule.Expr, -1) {
			for label := range strings.SplitSeq(used[1]+used[2], ", ") {
				if !strings.Contains(series, label+`="`) {
					t.Errorf("%s: there is no label %s", rule.Alert, label)
				}
			}
		}
	}
	page, err := os.ReadFile("../../../docs/operating/monitoring.md")
	r.Must(err)
	for _, family := range regexp.MustCompile(`# TYPE (morrow_\w+)`).FindAllStringSubmatch(scraped, -1) {
		if !strings.Contains(string(page), "`"+family[1]+"`") {
			t.Errorf("%s is not documented", family[1])
		}
	}
}
