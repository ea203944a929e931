package api_test

import (
	"strings"
	"testing"
	"time"

	"github.com/morrow-engine/morrow/internal/api"
	"github.com/morrow-engine/morrow/internal/store"
)

const sandbox = api.Prefix + "/sandbox"

func TestABareDeployTakesOnlyWhatItsAuthorCouldDeployThere(t *testing.T) {
	flow := func(message string) string { return "{kind: flow, name: tidy, steps: [{fail: " + message + "}]}" }
	onBoth(t, api.Options{}, func(h *harness) {
		admin := h.token
		developer := routeCheck{harness: h}.member("dev", store.Grant{Role: "developer", Env: "sandbox"})
		h.play(step{call: "POST /definitions", body: project(flow("one"), ""), status: 200, want: is{`0.changes.#(name=="tidy").author`: `"` + user + `"`}})
		h.token = developer
		h.play(step{call: "POST " + sandbox + "/definitions", body: project(flow("two"), ""), status: 200})
		h.token = admin
		h.play(
			step{call: "POST /definitions/tidy/deploy", status: 409, has: "version 2 of the flow tidy is by dev@example.com, who may not deploy it in production"},
			step{call: "POST " + sandbox + "/definitions/tidy/deploy", body: `{"envs": ["production"]}`, status: 409},
			step{call: "GET /definitions", status: 200, want: is{`#(name=="tidy").version`: "1"}},
			step{call: "POST /definitions/tidy/deploy?version=2", status: 200, want: is{`0.changes.#(name=="tidy").author`: `"dev@example.com"`}},
			step{call: "POST /definitions/tidy/undeploy", status: 200},
			step{call: "POST /definitions/tidy/deploy", status: 200},
			step{call: "POST " + sandbox + "/definitions", body: project(flow("three"), ""), status: 200},
			step{call: "POST /definitions/tidy/deploy", status: 200, want: is{`0.changes.#(name=="tidy").version`: "3"}})
	})
}

func TestVarsAreShownOnlyToThoseWhoMayViewTheirEnvironment(t *testing.T) {
	settings := func(key string) string {
		return "kind: settings\nvars:\n  # It was hunter0.\n  production: {key: " + key + ", url: &url shared}\n  sandbox: {key: open, url: *url}\n"
	}
	onBoth(t, api.Options{}, func(h *harness) {
		h.play(
			step{call: "POST /definitions", body: project(settings("hunter1"), ""), status: 200},
			step{call: "POST /definitions", body: project(settings("hunter2"), ""), status: 200},
			step{call: "GET /definitions/settings", status: 200, has: "hunter2"})
		h.token = routeCheck{harness: h}.member("dev", store.Grant{Role: "developer", Env: "sandbox"})
		for path, shown := range map[string]string{"": "key: open, url: shared", "?version=1": "leaves out the vars of production", "/diff?from=1": "diff"} {
			if got := h.play(step{call: "GET " + sandbox + "/definitions/settings" + path, status: 200, has: shown}).Raw; strings.Contains(got, "hunter") {
				h.Errorf("%s shows production's: %s", path, got)
			}
		}
	})
}

func TestSettingsThatLeaveOutAnEnvironmentsVarsAreRefused(t *testing.T) {
	settings := func(vars string) string { return project("{kind: settings, vars: "+vars+"}", "") }
	onBoth(t, api.Options{}, func(h *harness) {
		h.play(
			step{call: "POST /definitions", body: settings("{production: {key: a}, sandbox: {key: b}}"), status: 200},
			step{call: "POST /definitions", body: settings("{sandbox: {key: c}}"), status: 409, has: "no vars for production"},
			step{call: "POST /definitions", body: settings("{production: {}, sandbox: {key: c}}"), status: 200})
	})
}

func TestMetricsNeedAToken(t *testing.T) {
	h := start(t, "", api.Options{})
	for token, want := range map[string]int{"": 401, h.token: 200} {
		if status, _ := (routeCheck{harness: h, method: "GET", path: api.MetricsPath}).call(token, ""); status != want {
			t.Errorf("with the token %q it answered %d", token, status)
		}
	}
}

func TestRefusalsAreAuditedWithinABound(t *testing.T) {
	count := func(action, n string) step {
		return step{call: `GET /count/morrow.audit?where=row.action == "` + action + `"`, status: 200, want: is{"count": n}}
	}
	onBoth(t, api.Options{}, func(h *harness) {
		admin := h.token
		viewer := routeCheck{harness: h}.member("viewer", store.Grant{Role: "viewer"})
		pester := func(times int) {
			for range times {
				h.token = viewer
				h.play(step{call: "DELETE /secrets/key", status: 403})
				h.token = "morrow_guess"
				h.play(step{call: "GET /me", status: 401})
			}
			h.token = admin
		}
		pester(25)
		h.play(count("refused", "20"), count("failed login", "20"), count("too many refusals", "2"),
			step{call: `GET /records/morrow.audit?where=row.action == "refused"`, status: 200, want: is{
				"records.0.user":    `"viewer@example.com"`,
				"records.0.subject": `"DELETE /api/v1/production/secrets/key"`,
				"records.0.detail":  `"viewer@example.com lacks the permission admin in production"`,
			}})
		h.clock.Set(h.clock.Now().Add(15 * time.Minute))
		pester(1)
		h.play(count("refused", "21"), count("failed login", "21"))
	})
}

func TestForgettingReachesTheAuditLog(t *testing.T) {
	onBoth(t, api.Options{}, func(h *harness) {
		h.play(
			step{call: "POST /records/account", body: `{"id": "a1", "name": "Private Name"}`, status: 201},
			step{call: `GET /export/account?where=row.name == "Private Name"`, status: 200},
			step{call: "POST /forget/account/a1", status: 200, want: is{"audit": "1"}},
			step{call: `GET /records/morrow.audit?where=row.action == "exported"`, status: 200, want: is{"records.0.detail": `"row.name == \"[forgotten]\""`}})
	})
}

func TestACustomRoleTakesThePlaceOfViewerOrOperator(t *testing.T) {
	role := func(name, builtIn, permissions string) step {
		at := `#(name=="` + name + `").`
		return step{call: "GET /roles", status: 200, want: is{at + "built_in": builtIn, at + "permissions": permissions}}
	}
	const viewing = `"records.view","queries.view","schedules.view","flows.view","runs.view"`
	onBoth(t, api.Options{}, func(h *harness) {
		h.play(
			role("viewer", "true", "["+viewing+"]"),
			role("operator", "true", "["+viewing+`,"runs.manage"]`),
			step{call: "DELETE /roles/viewer", status: 409, has: "built in"},
			step{call: "PUT /roles/viewer", body: `{"permissions": ["queries.view"]}`, status: 200},
			role("viewer", "false", `["queries.view"]`),
			step{call: "DELETE /roles/viewer", status: 204},
			role("viewer", "true", "["+viewing+"]"))
	})
}
