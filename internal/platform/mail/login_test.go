package mail

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/morrow-engine/morrow/internal/platform/mail/mailtest"
)

// A provider hands out numbered tokens, of which only the latest is good.
type provider struct {
	mu       sync.Mutex
	lifetime int
	// requests has the grant, the refresh token and the scope of each that it has answered.
	requests []string
	revoked  string
}

func (p *provider) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if r.FormValue("client_secret") != "s3cret+/" {
		http.Error(w, "what is "+r.Form.Encode(), http.StatusUnauthorized)
		return
	}
	p.requests = append(p.requests, strings.TrimSpace(r.FormValue("grant_type")+" "+r.FormValue("refresh_token")+r.FormValue("scope")))
	w.Header().Set("Content-Type", "application/json")
	fmt.Fprintf(w, `{"access_token": "a%d", "refresh_token": "r%[1]d", "expires_in": %d}`, len(p.requests), p.lifetime)
}

func (p *provider) accepts(token string) bool {
	p.mu.Lock()
	defer p.mu.Unlock()
	return token == fmt.Sprint("a", len(p.requests)) && token != p.revoked
}

func TestXOAUTH2(t *testing.T) {
	for name, c := range map[string]struct {
		provider       *provider
		options, sends string
		requests       []string
	}{
		"a token is kept": {&provider{lifetime: 3600}, "s3cret+/&oauth_scope=x+y", "sent sent", []string{"client_credentials x y"}},
		"an expiring token is refreshed": {
			&provider{lifetime: 1}, "s3cret+/&oauth_refresh_token=r0", "sent sent", []string{"refresh_token r0", "refresh_token r1"},
		},
		"a revoked token is replaced": {
			&provider{lifetime: 3600, revoked: "a1"}, "s3cret+/", "held sent", []string{"client_credentials", "client_credentials"},
		},
		"a wrong secret": {&provider{}, "s3cret-", "held held", nil},
	} {
		t.Run(name, func(t *testing.T) {
			tokens := httptest.NewServer(c.provider)
			defer tokens.Close()
			inbox := mailtest.StartWith(t, mailtest.Options{User: "me@x.test", Token: c.provider.accepts})
			s := parse(t, inbox.URL+"&oauth_token_url="+tokens.URL+"&oauth_client_id=id&oauth_client_secret="+c.options)
			results := slices.Concat(sendAll(t.Context(), s, numbered(1)), sendAll(t.Context(), s, numbered(1)))
			if outcomes(results...) != c.sends || !slices.Equal(c.provider.requests, c.requests) || strings.Contains(fmt.Sprint(results), "s3cret") {
				t.Errorf("got %v after %q", results, c.provider.requests)
			}
		})
	}
}

func TestTrustingARelaysOwnCertificate(t *testing.T) {
	file := func(inbox *mailtest.Server) string {
		path := filepath.Join(t.TempDir(), "relay.pem")
		if err := os.WriteFile(path, inbox.Certificate, 0o600); err != nil {
			t.Fatal(err)
		}
		return "&ca=" + path
	}
	implicit := mailtest.StartWith(t, mailtest.Options{ImplicitTLS: true})
	explicit := mailtest.StartWith(t, mailtest.Options{StartTLS: true})
	for url, want := range map[string]string{
		implicit.URL:                           "?ca=FILE",
		implicit.URL + file(implicit):          "<nil>",
		explicit.URL + file(explicit):          "<nil>",
		explicit.URL + file(implicit):          "failed to verify",
		mailtest.Start(t).URL + file(explicit): "does not offer STARTTLS",
	} {
		if err := parse(t, url).Send(t.Context(), numbered(1)[0]); !strings.Contains(fmt.Sprint(err), want) || Permanent(err) {
			t.Errorf("%s gave %v; want %s", url, err, want)
		}
	}
}

func TestNoSenderIsMadeUpForAnotherMachineOrForLocalhost(t *testing.T) {
	for _, c := range []struct {
		loopback      bool
		machine, want string
	}{{true, "app.example.com", "morrow@app.example.com"}, {true, "localhost.localdomain", ""}, {false, "app.example.com", ""}} {
		s := &Server{loopback: c.loopback}
		if err := s.setSender("", c.machine); err != nil || s.sender != c.want || !strings.Contains(s.Warning(), "?from=") {
			t.Errorf("%+v: got %q, %q, %v", c, s.sender, s.Warning(), err)
		}
	}

	s := parse(t, mailtest.Start(t).URL)
	s.sender = ""
	messages := numbered(2)
	messages[1].From = "me@x.test"
	if results := sendAll(t.Context(), s, messages); outcomes(results...) != "sender sent" {
		t.Errorf("got %v", results)
	}
}
