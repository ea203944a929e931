package login_test

import (
	"cmp"
	"crypto/rand"
	"crypto/rsa"
	"encoding/json"
	"maps"
	"net/http"
	"net/http/httptest"
	"net/url"
	"strings"
	"testing"

	"github.com/coreos/go-oidc/v3/oidc"
	"github.com/coreos/go-oidc/v3/oidc/oidctest"
	"golang.org/x/oauth2"

	"github.com/morrow-engine/morrow/internal/api/login"
	"github.com/morrow-engine/morrow/internal/store"
	"github.com/morrow-engine/morrow/internal/testing/pgtest"
)

type claims = map[string]any

// A provider logs everyone in as the user, and then spoils its answer as it is told to.
type provider struct {
	url       string
	published *rsa.PrivateKey
	answer    answer
	asked     url.Values
	// exchanges counts the requests for tokens. With inBody, it takes the client's secret only there.
	exchanges int
	inBody    bool
}

type answer struct {
	claims claims
	state  string
	key    *rsa.PrivateKey
	// code replaces the callback's "code=c".
	code string
}

func newKey(t *testing.T) *rsa.PrivateKey {
	key, err := rsa.GenerateKey(rand.Reader, 2048)
	if err != nil {
		t.Fatal(err)
	}
	return key
}

func startProvider(t *testing.T) *provider {
	p, mux := &provider{published: newKey(t)}, http.NewServeMux()
	server := httptest.NewServer(mux)
	t.Cleanup(server.Close)
	p.url = server.URL
	keys := &oidctest.Server{PublicKeys: []oidctest.PublicKey{{PublicKey: p.published.Public(), KeyID: "1", Algorithm: oidc.RS256}}}
	mux.Handle("/keys", keys)
	send := func(w http.ResponseWriter, content claims) {
		w.Header().Set("Content-Type", "application/json")
		_ = json.NewEncoder(w).Encode(content)
	}
	mux.HandleFunc("/.well-known/openid-configuration", func(w http.ResponseWriter, _ *http.Request) {
		send(w, claims{"issuer": p.url, "authorization_endpoint": p.url + "/auth", "token_endpoint": p.url + "/token", "jwks_uri": p.url + "/keys", "userinfo_endpoint": p.url + "/info",
			"token_endpoint_auth_methods_supported": []string{"client_secret_basic", "client_secret_post"}})
	})
	mux.HandleFunc("/info", func(w http.ResponseWriter, _ *http.Request) {
		send(w, claims{"sub": "1", "email": user, "email_verified": true})
	})
	mux.HandleFunc("/auth", func(w http.ResponseWriter, r *http.Request) {
		p.asked = r.URL.Query()
		http.Redirect(w, r, p.asked.Get("redirect_uri")+"?"+cmp.Or(p.answer.code, "code=c")+"&state="+p.asked.Get("state")+p.answer.state, http.StatusFound)
	})
	mux.HandleFunc("/token", func(w http.ResponseWriter, r *http.Request) {
		p.exchanges++
		_, secret, _ := r.BasicAuth()
		if p.inBody {
			secret = r.FormValue("client_secret")
		}
		if secret != "s" {
			http.Error(w, "invalid_client", http.StatusUnauthorized)
			return
		}
		if r.FormValue("code") != "c" || oauth2.S256ChallengeFromVerifier(r.FormValue("code_verifier")) != p.asked.Get("code_challenge") {
			http.Error(w, "invalid_grant", http.StatusBadRequest)
			return
		}
		identity := claims{"iss": p.url, "aud": "morrow", "sub": "1", "exp": 1 << 33, "nonce": p.asked.Get("nonce"), "email": "Analyst@example.com", "email_verified": true}
		maps.Copy(identity, p.answer.claims)
		maps.DeleteFunc(identity, func(_ string, claim any) bool { return claim == nil })
		text, _ := json.Marshal(identity)
		key := p.published
		if p.answer.key != nil {
			key = p.answer.key
		}
		send(w, claims{"access_token": "a", "token_type": "Bearer", "id_token": oidctest.SignIDToken(key, "1", oidc.RS256, string(text))})
	})
	return p
}

func TestOpenIDConnect(t *testing.T) {
	p, otherKey := startProvider(t), newKey(t)
	pgtest.OnBoth(t, func(t *testing.T, database string) {
		b := open(t, database, p.options())
		_, err := b.gate.AddUser(t.Context(), "left@example.com", []store.Grant{{Role: "analyst"}})
		b.Must(err)
		_, err = b.gate.Deactivate(t.Context(), "left@example.com")
		b.Must(err)
		b.visit("/login/oidc/callback?code=c&state=", 403, "not begun in this browser")
		for name, c := range map[string]struct {
			answer answer
			status int
			text   string
		}{
			"sound":           {answer{}, 200, "records"},
			"quoted":          {answer{claims: claims{"email_verified": "true"}}, 200, "records"},
			"bare":            {answer{claims: claims{"email": nil}}, 200, "records"},
			"another subject": {answer{claims: claims{"email": nil, "sub": "2"}}, 403, "not verified"},
			"unverified":      {answer{claims: claims{"email_verified": false}}, 403, "not verified"},
			"thin":            {answer{claims: claims{"email_verified": nil}}, 200, "records"},
			"domain":          {answer{claims: claims{"email_verified": nil, "xms_edov": true}}, 200, "records"},
			"foreign domain":  {answer{claims: claims{"email_verified": nil, "xms_edov": false}}, 403, "not verified"},
			"denied":          {answer{claims: claims{"email_verified": false, "xms_edov": true}}, 403, "not verified"},
			"shared":          {answer{claims: claims{"aud": []string{"morrow", "other"}, "azp": "morrow"}}, 200, "records"},
			"another party":   {answer{claims: claims{"aud": []string{"morrow", "other"}, "azp": "other"}}, 403, "another application"},
			"stranger":        {answer{claims: claims{"email": "new@example.com", "sub": "3"}}, 403, "not an active user"},
			"deactivated":     {answer{claims: claims{"email": "left@example.com", "sub": "4"}}, 403, "not an active user"},
			"no subject":      {answer{claims: claims{"sub": nil}}, 403, "which account"},
			"state":           {answer{state: "x"}, 403, "not begun in this browser"},
			"nonce":           {answer{claims: claims{"nonce": "x"}}, 403, "another login"},
			"audience":        {answer{claims: claims{"aud": "other"}}, 500, "has the cause"},
			"expired":         {answer{claims: claims{"exp": 1}}, 500, "has the cause"},
			"signature":       {answer{key: otherKey}, 500, "has the cause"},
		} {
			t.Log(name)
			p.answer = c.answer
			b.visit("/login/oidc?next="+notes, c.status, c.text)
			if c.status == 200 {
				b.post("/logout", "", 200, "single sign-on")
			}
			b.visit(notes, 200, "<h1>Log in")
		}
	})
}

func (p *provider) options() login.Options {
	return login.Options{Provider: login.Provider{Issuer: p.url, ClientID: "morrow", ClientSecret: "s"}}
}

func TestAUserIsBoundToTheirFirstAccount(t *testing.T) {
	p := startProvider(t)
	pgtest.OnBoth(t, func(t *testing.T, database string) {
		b := open(t, database, p.options())
		_, err := b.gate.AddUser(t.Context(), "admin@example.com", []store.Grant{{Role: "admin"}})
		b.Must(err)
		logIn := func(subject, email string, status int, text string) {
			t.Helper()
			p.answer = answer{claims: claims{"sub": subject, "email": email}}
			b.visit("/login/oidc?next=/api/v1/production/me", status, text)
		}
		logIn("1", user, 200, user)
		logIn("2", user, 403, "another account")
		// The account says who it is, whatever address it now has.
		logIn("1", "admin@example.com", 200, user)

		_, err = b.gate.Rebind(t.Context(), user)
		b.Must(err)
		b.visit(notes, 200, "<h1>Log in")
		logIn("2", user, 200, user)
		logIn("1", user, 403, "another account")
		if got := b.Rows("morrow.audit", `row.action == "failed login"`, "subject detail"); len(got) != 2 || !strings.Contains(got[1], user+` from 127.0.0.1: the account "2"`) {
			t.Errorf("the audit log has %q", got)
		}
	})
}

func TestACodeIsExchangedOnceAndTheProvidersReasonIsLogged(t *testing.T) {
	p := startProvider(t)
	b := open(t, "", p.options())
	p.answer = answer{code: "code=stale"}
	b.visit("/login/oidc", 500, "has the cause")
	if p.exchanges != 1 {
		t.Errorf("a refused code was sent %d times", p.exchanges)
	}
	p.answer = answer{code: "error=access_denied&error_description=Not+assigned"}
	b.visit("/login/oidc", 403, "access_denied Not assigned")
	for _, reason := range []string{"invalid_grant", "access_denied Not assigned"} {
		if !strings.Contains(b.log.String(), reason) {
			t.Errorf("the log lacks %q: %s", reason, b.log.String())
		}
	}
}

func TestAClientThatMustSendItsSecretInTheBodyLogsIn(t *testing.T) {
	p := startProvider(t)
	p.inBody = true
	b := open(t, "", p.options())
	b.visit("/login/oidc?next="+notes, 200, "records")
	b.visit("/login/oidc?next="+notes, 200, "records")
	if p.exchanges != 3 {
		t.Errorf("two logins took %d exchanges", p.exchanges)
	}

	wrong := p.options()
	wrong.Provider.ClientSecret = "wrong"
	open(t, "", wrong).visit("/login/oidc", 500, "has the cause")
}

func TestProviderCheck(t *testing.T) {
	for p, sound := range map[login.Provider]bool{
		{}: true, {Issuer: "https://id.example.com", ClientID: "m"}: true, {Issuer: "http://id.example.com", ClientID: "m"}: false, {ClientID: "m"}: false,
	} {
		if err := p.Check(); (err == nil) != sound {
			t.Errorf("%+v: %v", p, err)
		}
	}
}
