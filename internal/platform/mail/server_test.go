package mail

import (
	"fmt"
	"strings"
	"testing"

	"github.com/morrow-engine/morrow/internal/platform/mail/mailtest"
)

func parse(t testing.TB, url string) *Server {
	t.Helper()
	s, err := ParseURL(url)
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func TestParseURL(t *testing.T) {
	for url, want := range map[string]string{
		"smtp://mail.test":                          "mail.test:25 from ",
		"smtp://[::1]:1025/?from=a@x.test":          "[::1]:1025 from a@x.test",
		"smtp://me%40x.test:s3cret@mail.test":       "mail.test:587 from me@x.test",
		"smtps://me:s3cret@mail.test?from=a@x.test": "mail.test:465 from a@x.test",
		"smtp://mail.test?from=a+b@x.test":          "mail.test:25 from a+b@x.test",
		"smtp://mail.test?from=Ops+%3Ca@x.test%3E":  "mail.test:25 from Ops <a@x.test>",
	} {
		s := parse(t, url)
		if got := fmt.Sprint(s, " from ", s.sender); got != want {
			t.Errorf("%s gave %s; want %s", url, got, want)
		}
	}
}

func TestBadURLsNeverShowThePassword(t *testing.T) {
	for url, want := range map[string]string{
		"":                                                       "must look like",
		"me:s3cret@mail.test":                                    "must look like",
		"smtp://me:s3cret%zz@mail.test":                          "percent-encoded",
		"smtp://me:s3cret/x@mail.test":                           "percent-encoded",
		"smtp://me:1/s3cret@mail.test":                           "percent-encoded",
		"smtp://me:1#s3cret@mail.test":                           "percent-encoded",
		"smtp://me:1?s3cret@mail.test":                           "only option",
		"https://me:s3cret@mail.test":                            "smtp://",
		"smtp://s3cret@mail.test":                                "both",
		"smtp://me:s3cret@mail.test:70000":                       "port",
		"smtp://me:s3cret@mail.test?from=ops":                    "one email address",
		"smtp://me:s3cret@mail.test?from=a&b=":                   "only option",
		"smtp://me:s3cret@mail.test?from=a@x.test&from=b@x.test": "one value",
		"smtp://me:s3cret@mail.test?ca=/no/s3cret":               "cannot be read",
		"smtp://me:s3cret@mail.test?ca=doc.go":                   "no certificate",
		"smtp://me@mail.test?oauth_client_secret=s3cret":         "OAuth needs",
		"smtp://me@mail.test?oauth_client_id=a&oauth_client_secret=s3cret&oauth_token_url=http://id.test":    "https://",
		"smtp://me:x@mail.test?oauth_client_id=a&oauth_client_secret=s3cret&oauth_token_url=https://id.test": "no password",
	} {
		if _, err := ParseURL(url); err == nil || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), "s3cret") {
			t.Errorf("%s gave %v; want %q", url, err, want)
		}
	}
}

func TestEncryptionAndLoggingIn(t *testing.T) {
	// The test's own server stands in for one on another machine.
	remote := func(s *Server, _ *mailtest.Server) { s.loopback, s.tls.InsecureSkipVerify = false, false }
	trusted := func(s *Server, inbox *mailtest.Server) { remote(s, inbox); s.tls.RootCAs = inbox.Roots }
	asGiven := func(*Server, *mailtest.Server) {}
	for name, c := range map[string]struct {
		options mailtest.Options
		adjust  func(*Server, *mailtest.Server)
		fails   string
	}{
		"no TLS on loopback":          {adjust: asGiven},
		"any certificate on loopback": {options: mailtest.Options{StartTLS: true}, adjust: asGiven},
		"STARTTLS":                    {options: mailtest.Options{StartTLS: true}, adjust: trusted},
		"smtps":                       {options: mailtest.Options{ImplicitTLS: true}, adjust: trusted},
		"no TLS elsewhere":            {adjust: remote, fails: "STARTTLS"},
		"untrusted STARTTLS":          {options: mailtest.Options{StartTLS: true}, adjust: remote, fails: "certificate"},
		"untrusted smtps":             {options: mailtest.Options{ImplicitTLS: true}, adjust: asGiven, fails: "certificate"},
		"wrong password":              {adjust: func(s *Server, _ *mailtest.Server) { s.password += "!" }, fails: "535"},
		"no password":                 {adjust: func(s *Server, _ *mailtest.Server) { s.user = "" }, fails: "530"},
	} {
		t.Run(name, func(t *testing.T) {
			c.options.User, c.options.Password = "me", "s3cret/@#"
			inbox := mailtest.StartWith(t, c.options)
			s := parse(t, inbox.URL)
			c.adjust(s, inbox)
			err := s.Send(t.Context(), numbered(1)[0])
			if c.fails != "" {
				if err == nil || Permanent(err) || !strings.Contains(err.Error(), c.fails) || strings.Contains(err.Error(), "s3cret") {
					t.Fatalf("got %v; want a passing failure that says %q", err, c.fails)
				}
				return
			}
			if err != nil {
				t.Fatal(err)
			}
			if got := inbox.Wait(t, 1)[0].Encrypted; got != (c.options.StartTLS || c.options.ImplicitTLS) {
				t.Errorf("encrypted: %t", got)
			}
		})
	}
}

func TestOnlyLoopbackIsExemptFromTLS(t *testing.T) {
	for host, want := range map[string]bool{
		"localhost": true, "127.0.0.1": true, "[::1]": true, "localhost.example.com": false, "192.0.2.1": false,
	} {
		if s := parse(t, "smtp://"+host); s.loopback != want || s.tls.InsecureSkipVerify != want {
			t.Errorf("%s: want %t", host, want)
		}
	}
}
