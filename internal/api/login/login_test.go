package login_test

import (
	"io"
	"log/slog"
	"net/http"
	"net/http/cookiejar"
	"net/http/httptest"
	"net/url"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/morrow-engine/morrow/internal/api"
	"github.com/morrow-engine/morrow/internal/api/login"
	"github.com/morrow-engine/morrow/internal/data/access"
	"github.com/morrow-engine/morrow/internal/store"
	"github.com/morrow-engine/morrow/internal/testing/pgtest"
	"github.com/morrow-engine/morrow/internal/testing/rig"
)

func TestMain(m *testing.M) { pgtest.Main(m) }

const (
	user      = "analyst@example.com"
	password  = "a few words in a row"
	dashboard = `<div id="root">`
	notes     = api.Prefix + "/production/records/note"
)

// A browser visits a server over HTTPS, which has one user who has no password yet.
type browser struct {
	*rig.Rig
	t      *testing.T
	api    *api.Server
	gate   *access.Gate
	url    string
	client *http.Client
	// cookie is the last that was set.
	cookie *http.Cookie
	log    strings.Builder
}

func open(t *testing.T, database string, options login.Options) *browser {
	b := &browser{Rig: rig.Scratch(t, database, "{kind: object, name: note, fields: {body: text}}"), t: t}
	b.api, b.gate = api.New(b.Catalog, api.Options{Login: options, Log: slog.New(slog.NewTextHandler(&b.log, nil))}), access.NewGate(b.Catalog.Store)
	server := httptest.NewTLSServer(b.api)
	t.Cleanup(server.Close)
	b.url, b.client = server.URL, server.Client()
	b.client.Jar, _ = cookiejar.New(nil)
	b.client.CheckRedirect = func(r *http.Request, _ []*http.Request) error {
		for _, b.cookie = range r.Response.Cookies() {
			t.Log("set", b.cookie.Name)
		}
		return nil
	}
	_, err := b.gate.AddUser(t.Context(), user, []store.Grant{{Role: "analyst"}})
	b.Must(err)
	return b
}

// do makes a request, follows it to its end, and returns the path and the headers there.
func (b *browser) do(method, path, body string, header http.Header, status int, text string) (string, http.Header) {
	b.t.Helper()
	r, err := http.NewRequestWithContext(b.t.Context(), method, b.url+path, strings.NewReader(body))
	b.Must(err)
	r.Header = header
	response, err := b.client.Do(r)
	b.Must(err)
	defer response.Body.Close()
	content, err := io.ReadAll(response.Body)
	if b.Must(err); response.StatusCode != status || !strings.Contains(string(content), text) {
		b.t.Fatalf("%s %s: want %d and %q, got %d: %s", method, path, status, text, response.StatusCode, content)
	}
	return response.Request.URL.RequestURI(), response.Header
}

func (b *browser) visit(path string, status int, text string) (string, http.Header) {
	b.t.Helper()
	return b.do(http.MethodGet, path, "", http.Header{"Accept": {"text/html,*/*"}}, status, text)
}

// post sends a page's form, with what is in the page's address as its hidden fields.
func (b *browser) post(page, fields string, status int, text string) string {
	b.t.Helper()
	path, hidden, _ := strings.Cut(page, "?")
	header := http.Header{"Content-Type": {"application/x-www-form-urlencoded"}, "Sec-Fetch-Site": {"same-origin"}}
	at, _ := b.do(http.MethodPost, path, fields+"&"+hidden, header, status, text)
	return at
}

func (b *browser) choosePassword() {
	b.t.Helper()
	secret, _, err := b.gate.Invite(b.t.Context(), user)
	b.Must(err)
	link := login.InvitationLink(secret)
	b.visit(link, 200, user)
	b.post(link, "password="+password+"&again="+password, 200, dashboard)
	b.visit(link, 410, "no longer works")
}

func TestSettingUp(t *testing.T) {
	pgtest.OnBoth(t, func(t *testing.T, database string) {
		b := open(t, database, login.Options{})
		link, err := b.api.SetUpLink(t.Context())
		b.Must(err)
		b.visit("/login/setup?token=guess", 410, "no longer works")
		if _, header := b.visit(link, 200, "Set up Morrow"); !strings.HasPrefix(header.Get("Content-Security-Policy"), "default-src 'none'") {
			t.Errorf("got %v", header)
		}
		b.post(link, `email="><b>&password=a&again=b`, 422, `value="&#34;&gt;&lt;b&gt;"`)
		b.post(link, "email=ops@example.com&password=short&again=short", 422, "12 to 256")
		b.post(link, "email=ops@example.com&password="+password+"&again="+password, 200, dashboard)
		if c := b.cookie; c.Name != "__Host-morrow_login" || !c.Secure || !c.HttpOnly || c.SameSite != http.SameSiteLaxMode {
			t.Errorf("got %v", c)
		}
		b.visit(api.Prefix+"/production/users", 200, user)
		b.visit(link, 410, "no longer works")
	})
}

func TestALinkLeadsThroughLoggingInAndBack(t *testing.T) {
	pgtest.OnBoth(t, func(t *testing.T, database string) {
		b := open(t, database, login.Options{})
		b.choosePassword()
		b.visit(notes, 200, "records")
		kept := b.cookie
		b.post("/logout", "", 200, "<h1>Log in")
		u, _ := url.Parse(b.url)
		b.client.Jar.SetCookies(u, []*http.Cookie{kept})

		page, _ := b.visit(notes+"?limit=5", 200, "<h1>Log in")
		b.do(http.MethodGet, notes, "", http.Header{}, 401, "not valid")
		b.post(page, "email="+user+"&password=guess", 403, "is wrong")
		if at := b.post(page, "email="+user+"&password="+password, 200, "records"); at != notes+"?limit=5" {
			t.Errorf("it led to %s", at)
		}
	})
}

func TestTheDashboardNeedsALogin(t *testing.T) {
	b := open(t, "", login.Options{})
	const deep = "/env/sandbox/runs?status=failed"
	b.visit(login.Guest{}.Link(), 404, "nothing at")
	b.choosePassword()
	b.Elapse(access.LoginLife + time.Second)
	page, _ := b.visit(deep, 200, "<h1>Log in")
	if at := b.post(page, "email="+user+"&password="+password, 200, dashboard); at != deep {
		t.Errorf("it led to %s", at)
	}
}

func TestTheDemosLinkOutlastsItsClock(t *testing.T) {
	guest := login.Guest{User: user, Secret: "known"}
	b := open(t, "", login.Options{Guest: guest})
	b.visit(login.Guest{Secret: "guess"}.Link(), 410, "no longer works")
	b.visit(guest.Link(), 200, dashboard)
	b.Elapse(5 * access.LoginLife)
	b.visit(notes, 200, "records")
	b.post("/logout", "", 200, "<h1>Log in")
	b.visit(guest.Link(), 200, dashboard)
}

func TestAnExportsEmailedLink(t *testing.T) {
	b := open(t, "", login.Options{})
	b.choosePassword()
	b.post("/logout", "", 200, "<h1>Log in")
	b.Save("note", `{"body": "exported text"}`)
	b.Apply("{kind: query, name: notes, object: note}\n---\n{kind: schedule, name: daily, every: day, at: '12:00', export: notes, recipients: [" + user + "]}")
	b.Elapse(4 * time.Hour)
	link := regexp.MustCompile(api.Prefix + `\S+`).FindString(b.Rows("morrow.emails", "", "body")[0])
	page, _ := b.visit(link, 200, "<h1>Log in")
	b.post(page, "email="+user+"&password="+password, 200, "exported text")
}

func TestALoginLeadsOnlyToThisServer(t *testing.T) {
	b := open(t, "", login.Options{})
	for _, next := range []string{"https://elsewhere.invalid", "//elsewhere.invalid", `/\elsewhere.invalid`, "/\t/elsewhere.invalid", `/a/../\elsewhere.invalid`} {
		b.visit("/login?next="+url.QueryEscape(next), 200, `name="next" value="/"`)
	}
}

func TestOtherSitesCannotSpendALogin(t *testing.T) {
	b := open(t, "", login.Options{})
	b.choosePassword()
	const tokens = api.Prefix + "/production/tokens"
	for _, header := range []http.Header{{}, {"Sec-Fetch-Site": {"cross-site"}}, {"Sec-Fetch-Site": {"same-site"}}, {"Origin": {"https://elsewhere.invalid"}}, {"Origin": {"null"}}} {
		for _, path := range []string{tokens, "/logout", "/login"} {
			b.do(http.MethodPost, path, "", header, 403, "own pages")
		}
	}
	b.do(http.MethodPost, tokens, "", http.Header{"Origin": {b.url}}, 201, "morrow_")
	b.do(http.MethodPost, "/login", "", http.Header{"Origin": {strings.Replace(b.url, "https", "http", 1)}}, 403, "needs HTTPS")
}

func TestFrom(t *testing.T) {
	r := &http.Request{RemoteAddr: "[2001:db8:1:2:3::4]:5000", Header: http.Header{"X-Forwarded-For": {"192.0.2.1", "192.0.2.2, 192.0.2.3"}}}
	if direct, proxied := login.ClientAddress(r, false), login.ClientAddress(r, true); direct != "2001:db8:1:2::/64" || proxied != "192.0.2.3" {
		t.Errorf("got %s and %s", direct, proxied)
	}
}
