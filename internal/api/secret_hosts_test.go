package api_test

import (
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/morrow-engine/morrow/internal/api"
	"github.com/morrow-engine/morrow/internal/engine"
	"github.com/morrow-engine/morrow/internal/platform/outbound"
	"github.com/morrow-engine/morrow/internal/store"
)

// A standIn is a host on loopback that keeps the Key header of each request.
type standIn struct {
	*httptest.Server
	mu   sync.Mutex
	keys []string
}

func newStandIn(tb testing.TB) *standIn {
	s := &standIn{}
	s.Server = httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		s.mu.Lock()
		defer s.mu.Unlock()
		s.keys = append(s.keys, r.Header.Get("Key"))
		_, _ = io.WriteString(w, "{}")
	}))
	tb.Cleanup(s.Close)
	return s
}

func (s *standIn) take() []string {
	s.mu.Lock()
	defer s.mu.Unlock()
	keys := s.keys
	s.keys = nil
	return keys
}

// A twoHosts is a server with the secret "key", a developer, and two hosts of which none is allowed yet.
type twoHosts struct {
	*harness
	bank, other *standIn
	developer   string
}

func withTwoHosts(t *testing.T, test func(twoHosts)) {
	onBoth(t, api.Options{}, func(h *harness) {
		loopback, err := outbound.ParseAllowed([]string{"127.0.0.1"})
		h.must(err)
		h.engine = engine.New(h.catalog, engine.Options{HTTP: outbound.NewClient(loopback)})
		h.play(step{call: "PUT /secrets/key", body: `{"value": "hunter2"}`, status: 204})
		developer := routeCheck{harness: h}.member("dev", store.Grant{Role: "developer"})
		test(twoHosts{harness: h, bank: newStandIn(h), other: newStandIn(h), developer: developer})
	})
}

func (h twoHosts) asDeveloper(steps ...step) {
	h.Helper()
	admin := h.token
	h.token = h.developer
	h.play(steps...)
	h.token = admin
}

// paying returns a flow that sends the secret to a URL. label makes a new version of it.
func paying(url, label string) string {
	return fmt.Sprintf(`{kind: flow, name: pay, retry: [], inputs: {to: text}, steps: [{label: %s, http: {url: '%s', headers: {Key: '${secret("key")}'}}}]}`, label, url)
}

func applying(text string, status int, has string) step {
	return step{call: "POST /definitions", body: project(text, ""), status: status, has: has}
}

// pay has the developer start the flow, and checks that just one host, or with nil none, gets the secret.
func (h twoHosts) pay(to string, receiver *standIn) {
	h.Helper()
	h.asDeveloper(step{call: "POST /flows/pay/runs", body: `{"inputs": {"to": "` + to + `"}}`, status: 201})
	h.must(h.engine.Drain(h.Context()))
	for _, host := range []*standIn{h.bank, h.other} {
		var want []string
		if host == receiver {
			want = []string{"hunter2"}
		}
		if got := host.take(); !slices.Equal(got, want) {
			h.Errorf("%s got %q, want %q", host.URL, got, want)
		}
	}
}

func changingHosts(how, host string, status int) step {
	return step{call: "PATCH /secrets/key/hosts", body: `{"` + how + `": ["` + host + `"]}`, status: status}
}

func TestAnAdminAllowsAHostByDeployingOrNamingIt(t *testing.T) {
	withTwoHosts(t, func(h twoHosts) {
		h.asDeveloper(applying(paying(h.bank.URL, "a"), 403, "morrow secret allow key '"+h.bank.URL+"' --env production"))
		h.play(
			step{call: "POST /definitions", body: project(paying(h.other.URL, "a"), `, "dry_run": true`), status: 200, has: "lets the secret key go to " + h.other.URL},
			step{call: "POST /definitions", body: project(paying(h.other.URL, "a"), `, "publish_only": true`), status: 200},
			applying(paying(h.bank.URL+"/one", "a"), 200, "lets the secret key go to "+h.bank.URL),
			step{call: "GET /secrets", status: 200, want: is{"0.hosts": `["` + h.bank.URL + `"]`}})
		h.asDeveloper(
			applying(paying(h.bank.URL+"/two/${input.to}", "b"), 200, ""),
			applying(paying(h.other.URL, "c"), 403, "no admin has allowed"),
			step{call: "POST /definitions/pay/deploy?version=1", status: 403, has: "no admin has allowed"},
			step{call: "POST " + sandbox + "/definitions", body: project(paying(h.other.URL, "c"), ""), status: 200},
			changingHosts("allow", h.other.URL, 403))
		h.play(step{call: "POST /definitions/pay/deploy", status: 409, has: "is by dev@example.com"})
		h.pay("x", h.bank)

		h.play(changingHosts("disallow", h.bank.URL, 200), changingHosts("disallow", h.bank.URL, 404), changingHosts("allow", h.bank.URL+"/path", 422))
		h.pay("x", nil)
		h.play(
			step{call: "POST /definitions/pay/pause", status: 200},
			step{call: "POST /definitions/pay/resume", status: 200},
			step{call: "GET /doctor", status: 200, has: "sends the secret key to " + h.bank.URL + ", which is not allowed"},
			changingHosts("allow", h.other.URL, 200))
		h.asDeveloper(applying(paying(h.other.URL, "c"), 200, ""))
		h.pay("x", h.other)
		h.play(step{call: `GET /records/morrow.audit?fields=detail&where=row.action == "changed hosts"`, status: 200, want: is{
			"records.#.detail": fmt.Sprintf(`["allowed %s","disallowed %[1]s","allowed %s"]`, h.bank.URL, h.other.URL),
		}})
	})
}

func TestVarsCannotLeadASecretToAnotherHost(t *testing.T) {
	settings := func(url string) string { return "{kind: settings, vars: {production: {api: '" + url + "'}}}" }
	withTwoHosts(t, func(h twoHosts) {
		h.play(applying(settings(h.bank.URL)+"\n---\n"+paying("${vars.api}/${input.to}", "a"), 200, ""))
		h.asDeveloper(applying(settings(h.other.URL), 403, "the flow pay would send"), applying(settings(h.bank.URL+"/v2"), 200, ""))
		h.pay("x", h.bank)
		h.play(applying(settings(h.other.URL), 200, "lets the secret key go to "+h.other.URL))
		h.pay("x", h.other)
	})
}

func TestAHostThatARunChoosesIsCheckedAtTheCall(t *testing.T) {
	withTwoHosts(t, func(h twoHosts) {
		h.play(applying(paying("${input.to}", "a"), 200, "known only at the call"), changingHosts("allow", h.bank.URL, 200))
		h.pay(h.bank.URL, h.bank)
		h.pay(h.other.URL, nil)
		h.play(step{call: "GET /records/morrow.runs?fields=error", status: 200, has: "an admin can allow that with: morrow secret allow key " + h.other.URL})
		h.pay(h.bank.URL+"@"+h.other.Listener.Addr().String(), nil)

		h.play(changingHosts("allow", "flow:pay", 200))
		h.pay(h.other.URL, h.other)
		h.asDeveloper(
			applying(paying("${input.to}", "b"), 200, ""),
			applying(paying("${input.to}/more", "b"), 403, "an admin must deploy its new address"),
			applying(paying(h.other.URL, "b"), 403, "no admin has allowed"))
	})
}

func TestASecretThatIsAURLNamesItsOwnHost(t *testing.T) {
	withTwoHosts(t, func(h twoHosts) {
		moveTo := func(url string) {
			h.play(step{call: "PUT /secrets/base", body: `{"value": "` + url + `"}`, status: 204})
		}
		h.play(applying(paying(`${secret("base")}/charges`, "a"), 200, "lets the secret key go to {base}"))
		moveTo(h.bank.URL + "/ours")
		h.pay("", h.bank)
		moveTo(h.other.URL + "/ours")
		h.pay("", h.other)
		h.asDeveloper(
			applying(`{kind: flow, name: tell, steps: [http: {url: '${secret("base")}'}]}`, 200, ""),
			applying(`{kind: flow, name: tell, steps: [http: {url: '`+h.other.URL+`/theirs', body: '${secret("base")}'}]}`, 403, "no admin has allowed"))
	})
}

func TestARefusalDoesNotShowAHostThatIsMadeFromASecret(t *testing.T) {
	withTwoHosts(t, func(h twoHosts) {
		_, port, _ := strings.Cut(h.other.Listener.Addr().String(), ":")
		h.play(step{call: "PUT /secrets/port", body: `{"value": "` + port + `/rest"}`, status: 204})
		h.asDeveloper(applying(paying(`${input.to + secret("port")}`, "a"), 200, ""))
		h.pay("http://127.0.0.1:", nil)
		shown := h.play(step{call: "GET /records/morrow.runs?fields=error", status: 200, has: "a host that is made from a secret"})
		if strings.Contains(shown.Raw, port) {
			h.Errorf("it shows in %s", shown.Raw)
		}
	})
}

func TestTheHostHeaderIsAHostToo(t *testing.T) {
	withTwoHosts(t, func(h twoHosts) {
		flow := func(host string) string {
			return strings.Replace(paying(h.bank.URL, "a"), "headers: {", "headers: {host: '"+host+"', ", 1)
		}
		other := h.other.Listener.Addr().String()
		h.play(changingHosts("allow", h.bank.URL, 200))
		h.asDeveloper(applying(flow(other), 403, h.other.URL), applying(flow("${input.to}"), 200, ""))
		h.pay(other, nil)
		h.pay(h.bank.Listener.Addr().String(), h.bank)
		h.play(applying(flow(other), 200, ""))
		h.pay("", h.bank)
	})
}

func TestOnlyAnAdminDeploysAStepThatComputesWithASecret(t *testing.T) {
	withTwoHosts(t, func(h twoHosts) {
		flow := func(keys, label string) string {
			return strings.Replace(paying(h.bank.URL, label), "headers:", keys+", headers:", 1)
		}
		const sliced = `body: '${secret("key")[0:1]}'`
		h.play(changingHosts("allow", h.bank.URL, 200))
		h.asDeveloper(
			applying(flow(`body: '${toBase64("me:" + secret("key"))}'`, "a"), 200, ""),
			applying(flow(`method: '${secret("key")}'`, "a"), 403, "computes with a secret"),
			applying(flow(sliced, "a"), 403, "computes with a secret"))
		h.play(applying(flow(sliced, "a"), 200, ""))
		h.asDeveloper(applying(flow(sliced, "b"), 200, ""))
		h.pay("", h.bank)
	})
}
