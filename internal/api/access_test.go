package api_test

import (
	"io"
	"maps"
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	"github.com/morrow-engine/morrow/internal/api"
	"github.com/morrow-engine/morrow/internal/data/access"
	"github.com/morrow-engine/morrow/internal/store"
)

// TestEveryOperationIsGuarded holds the OpenAPI document to the table of operations.
func TestEveryOperationIsGuarded(t *testing.T) {
	paths := start(t, "", api.Options{Clock: stoppedClock{}}).play(step{call: "GET /api/openapi.json", status: 200}).Get("paths")
	untried := maps.Clone(operations)
	var reads, writes []routeCheck
	for path, methods := range paths.Map() {
		for method, described := range methods.Map() {
			id := described.Get("operationId").Str
			op, covered := operations[id]
			delete(untried, id)
			check := routeCheck{operation: op, id: id, method: strings.ToUpper(method), path: path}
			switch {
			case !covered:
				t.Errorf("add %s to the table of operations, with who may call it", id)
			case check.method == http.MethodGet:
				reads = append(reads, check)
			default:
				writes = append(writes, check)
			}
		}
	}
	// Reads use nothing up, so they share a server.
	t.Run("reads", func(t *testing.T) { checkRoutes(t, reads...) })
	for _, check := range writes {
		t.Run(check.id, func(t *testing.T) { checkRoutes(t, check) })
	}
	if len(untried) > 0 {
		t.Errorf("the API has no %v", slices.Sorted(maps.Keys(untried)))
	}
}

// checkRoutes tries some operations on one server.
func checkRoutes(t *testing.T, checks ...routeCheck) {
	t.Parallel()
	onBoth(t, api.Options{Clock: stoppedClock{}}, func(h *harness) {
		s := routeCheck{harness: h, names: furnish(h)}
		tokens := []string{
			everyone:    s.member("nobody"),
			analysts:    s.member("analyst", store.Grant{Role: "analyst", Env: "production"}),
			developers:  s.member("developer", store.Grant{Role: "developer", Env: "production"}),
			localAdmins: s.member("local", store.Grant{Role: "admin", Env: "production"}),
			admins:      s.token,
		}
		neighbour := s.member("neighbour", store.Grant{Role: "admin", Env: "sandbox"})
		for _, check := range checks {
			check.harness = h
			check.names = s.names
			check.run(tokens, neighbour)
		}
	})
}

// A routeCheck is one operation on a server.
type routeCheck struct {
	*harness
	operation
	id, method, path string
	// names has what to put for each {name}, all of which are production's.
	names is
}

// run takes a token for each rank, and that of the sandbox's admin.
func (t routeCheck) run(tokens []string, neighbour string) {
	if t.who == nobody {
		// It takes a signature, for which no token stands in.
		t.expectStatus("an admin", t.token, "production", http.StatusUnauthorized)
		t.expectStatus("a stranger", "", "production", http.StatusUnauthorized)
		t.expectStatus("a stranger", "", "sandbox", http.StatusNotFound)
		return
	}
	before := t.production()
	t.expectStatus("a stranger", "", "production", http.StatusUnauthorized)
	t.expectStatus("a guesser", "morrow_guess", "production", http.StatusUnauthorized)
	for rank, token := range tokens[:t.who] {
		t.expectStatus(ranks[rank], token, "production", http.StatusForbidden)
	}
	switch t.who {
	case everyone:
	case admins:
		t.expectStatus("the sandbox's admin", neighbour, "sandbox", http.StatusForbidden)
	default:
		t.expectStatus("the sandbox's admin", neighbour, "production", http.StatusForbidden)
		status, answer := t.call(neighbour, "sandbox")
		if t.foreign != 0 && status != t.foreign || status >= 500 || strings.Contains(answer, confidential) {
			t.Errorf("%s: production's ids in the sandbox gave %d: %s", t.id, status, answer)
		}
	}
	if after := t.production(); after != before {
		t.Errorf("%s changed production from\n%s\nto\n%s", t.id, before, after)
	}
	for i, token := range tokens[t.who:] {
		// The first may have used up what it acts on.
		status, answer := t.call(token, "production")
		if status >= 300 && status != t.refused && (i == 0 || status != http.StatusNotFound && status != http.StatusConflict) {
			t.Errorf("%s: %s got %d: %s", t.id, ranks[int(t.who)+i], status, answer)
		}
	}
}

// member adds a user, and returns a token of theirs.
func (t routeCheck) member(name string, grants ...store.Grant) string {
	gate := access.NewGate(t.store)
	u, err := gate.AddUser(t.Context(), name+"@example.com", grants)
	t.must(err)
	token, err := gate.CreateToken(t.Context(), access.TokenRequest{User: u.Email})
	t.must(err)
	if name == "nobody" {
		t.names["token"] = token.ID
	}
	return token.Secret
}

// production returns enough of what is there to show any change.
func (t routeCheck) production() (state string) {
	for _, path := range []string{"definitions", "secrets", "records/account", "records/morrow.runs", "records/morrow.events", "records/morrow.firings", "users", "roles"} {
		state += t.play(step{call: "GET /" + path, status: 200}).Raw
	}
	return state
}

func (t routeCheck) call(token, env string) (status int, answer string) {
	pairs := []string{"{env}", env}
	for _, names := range [...]is{t.at, t.names} {
		for name, text := range names {
			pairs = append(pairs, "{"+name+"}", text)
		}
	}
	// What an operation names may itself be one of the others.
	fill := func(text string) string {
		r := strings.NewReplacer(pairs...)
		return r.Replace(r.Replace(text))
	}
	r, err := http.NewRequestWithContext(t.Context(), t.method, t.server.URL+fill(t.path+t.query), strings.NewReader(fill(t.body)))
	t.must(err)
	if token != "" {
		r.Header.Set("Authorization", "Bearer "+token)
	}
	if t.contentType != "" {
		r.Header.Set("Content-Type", t.contentType)
	}
	response, err := t.server.Client().Do(r)
	t.must(err)
	defer response.Body.Close()
	content, err := io.ReadAll(response.Body)
	t.must(err)
	return response.StatusCode, string(content)
}

func (t routeCheck) expectStatus(who, token, env string, want int) {
	t.Helper()
	status, answer := t.call(token, env)
	detail := gjson.Get(answer, "detail").Str
	named := strings.Contains(detail, " in "+env) || strings.Contains(detail, "admin in every environment")
	if status != want || want == http.StatusForbidden && !named {
		t.Errorf("%s %s: %s got %d in %s, want %d: %s", t.method, t.path, who, status, env, want, answer)
	}
}

func TestViewsAndDefinitionsHaveTheirOwnPermissions(t *testing.T) {
	onBoth(t, api.Options{}, func(h *harness) {
		t := routeCheck{harness: h, names: furnish(h)}
		h.play(step{call: "PUT /roles/watcher", body: `{"permissions": ["runs.view"]}`, status: 200})
		analyst, watcher := t.member("analyst", store.Grant{Role: "analyst"}), t.member("watcher", store.Grant{Role: "watcher"})
		h.token = watcher
		for _, route := range []string{"records", "count", "export"} {
			for source, status := range map[string]int{"morrow.emails": 200, "account": 403, "morrow.deploys": 403, "morrow.firings": 403, "morrow.audit": 403, "morrow%2Eaudit": 403} {
				h.play(step{call: "GET /" + route + "/" + source, status: status})
			}
		}
		h.token = analyst
		h.play(
			step{call: "GET /records/morrow.deploys", status: 200},
			step{call: "GET /definitions", status: 200, want: is{`#(kind=="schedule").name`: "", `#(kind=="query").name`: `"accounts"`}},
			step{call: "GET /definitions/report", status: 403, has: "schedules.view"},
			step{call: "GET /definitions/report/versions", status: 403, has: "schedules.view"})
	})
}

func TestActionsAreAudited(t *testing.T) {
	onBoth(t, api.Options{}, func(h *harness) {
		names := furnish(h)
		h.play(
			step{call: "POST /runs/retry", body: `{"where": "true"}`, status: 200},
			step{call: "POST /runs/" + names["run"] + "/cancel", status: 200},
			step{call: "GET /export/account", status: 200},
			step{call: "DELETE /secrets/missing", status: 404},
			step{call: `GET /records/morrow.audit?fields=user,action,detail&where=row.action endsWith "secret" or row.subject contains "/"`, status: 200, want: is{
				"records.#.action": `["set secret","fired","retried","cancelled","exported"]`, "records.2.detail": `"true"`, "records.4.user": `"` + user + `"`,
			}})
		if log := h.play(step{call: "GET /records/morrow.audit", status: 200}).Raw; strings.Contains(log, confidential) {
			h.Errorf("it holds a secret: %s", log)
		}
	})
}
