package login_test

import (
	"crypto/rand"
	"crypto/rsa"
	"encoding/json"
	"maps"
	"net/http"
	"net/http/httptest"
	"net/url"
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
}

type answer struct {
	claims claims
	state  string
	key    *rsa.PrivateKey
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
		send(w, claims{"issuer": p.url, "authorization_endpoint": p.url + "/auth", "token_endpoint": p.url + "/token", "jwks_uri": p.url + "/keys", "userinfo_endpoint": p.url + "/info"})
	})
	mux.HandleFunc("/info", func(w http.ResponseWriter, _ *http.Request) {
		send(w, claims{"sub": "1", "email": user, "email_verified": true})
	})
	mux.HandleFunc("/auth", func(w http.ResponseWriter, r *http.Request) {
		p.asked = r.URL.Query()
		http.Redirect(w, r, p.asked.Get("redirect_uri")+"?code=c&state="+p.asked.Get("state")+p.answer.state, http.StatusFound)
	})
	mux.HandleFunc("/token", func(w http.ResponseWriter, r *http.Request) {
		if _, secret, _ := r.BasicAuth(); secret != "s" || r.FormValue("code") != "c" || oauth2.S256ChallengeFromVerifier(r.FormValue("code_verifier")) != p.asked.Get("code_challenge") {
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
		b := open(t, database, login.Options{Provider: login.Provider{Issuer: p.url, ClientID: "morrow", ClientSecret: "s"}})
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
			"domain":          {answer{claims: claims{"email_verified": nil, "xms_edov": true, "sub": "2"}}, 200, "records"},
			"foreign domain":  {answer{claims: claims{"email_verified": nil, "xms_edov": false}}, 403, "not verified"},
			"denied":          {answer{claims: claims{"email_verified": false, "xms_edov": true}}, 403, "not verified"},
			"shared":          {answer{claims: claims{"aud": []string{"morrow", "other"}, "azp": "morrow"}}, 200, "records"},
			"another party":   {answer{claims: claims{"aud": []string{"morrow", "other"}, "azp": "other"}}, 403, "another application"},
			"stranger":        {answer{claims: claims{"email": "new@example.com"}}, 403, "not an active user"},
			"deactivated":     {answer{claims: claims{"email": "left@example.com"}}, 403, "not an active user"},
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

func TestProviderCheck(t *testing.T) {
	for p, sound := range map[login.Provider]bool{
		{}: true, {Issuer: "https://id.example.com", ClientID: "m"}: true, {Issuer: "http://id.example.com", ClientID: "m"}: false, {ClientID: "m"}: false,
	} {
		if err := p.Check(); (err == nil) != sound {
			t.Errorf("%+v: %v", p, err)
		}
	}
}
