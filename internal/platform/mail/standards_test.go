package mail

import (
	"errors"
	"net"
	"strings"
	"testing"

	"github.com/morrow-engine/morrow/internal/platform/mail/mailtest"
)

func TestAnySubjectArrivesAsItWasInLinesThatSMTPTakes(t *testing.T) {
	for _, subject := range []string{strings.Repeat("x", 3000), strings.Repeat("é", 1500), "=?utf-8?q?paid?= or not"} {
		inbox := mailtest.Start(t)
		if err := parse(t, inbox.URL).Send(t.Context(), Message{To: []string{"a@x.test"}, Subject: subject}); err != nil {
			t.Fatal(err)
		}
		got := inbox.Messages()[0]
		for line := range strings.Lines(got.Raw) {
			if len(line) > 1000 {
				t.Errorf("a line has %d bytes", len(line))
			}
		}
		if got.Subject != subject {
			t.Errorf("%.30q arrived as %.30q", subject, got.Subject)
		}
	}
}

func TestAnInternationalDomainNeedsNoExtension(t *testing.T) {
	encoded, err := (&Message{To: []string{"Jörg <j@Bücher.test>"}}).compose("shop@bücher.test")
	if err != nil || !encoded.ascii() || encoded.to[0].Address != "j@xn--bcher-kva.test" {
		t.Errorf("got %+v, %v", encoded, err)
	}
}

func TestAnInternationalMailboxIsKeptFromAServerWithoutSMTPUTF8(t *testing.T) {
	s, _ := scripted(t, "220 Hello", "250-Hello\r\n250 8BITMIME", "250 Reset", "221 Bye")
	if err := s.Send(t.Context(), Message{To: []string{"jörg@x.test"}}); !Permanent(err) || !strings.Contains(err.Error(), "SMTPUTF8") {
		t.Errorf("got %v", err)
	}
}

func TestRecipientsThatAreTooManyFollowAtOnce(t *testing.T) {
	for _, reply := range []string{"452 4.5.3 Error: too many recipients", "552 Too many"} {
		inbox := mailtest.Start(t)
		taken := 0
		inbox.Intercept(func(c mailtest.Command) string {
			switch {
			case c.Verb == "MAIL":
				taken = 0
			case c.Verb == "RCPT" && taken == 2:
				return reply
			case c.Verb == "RCPT":
				taken++
			}
			return ""
		})
		err := parse(t, inbox.URL).Send(t.Context(), Message{To: []string{"a@x.test", "b@x.test", "c@x.test", "d@x.test", "e@x.test"}})
		var got []string
		for _, m := range inbox.Messages() {
			got = append(got, strings.Join(m.To, " "))
		}
		if err != nil || strings.Join(got, ", ") != "a@x.test b@x.test, c@x.test d@x.test, e@x.test" {
			t.Errorf("after %s the server got %q: %v", reply, got, err)
		}
	}
}

func TestAFullMailboxIsNotTooManyRecipients(t *testing.T) {
	inbox := mailtest.Start(t)
	inbox.RefuseRecipient("b@x.test", 552)
	err := parse(t, inbox.URL).Send(t.Context(), Message{To: []string{"a@x.test", "b@x.test", "c@x.test"}})
	if partial, ok := errors.AsType[*PartialError](err); !ok || !Permanent(err) || strings.Join(partial.Delivered, " ") != "a@x.test c@x.test" {
		t.Errorf("got %v", err)
	}
}

func TestThoseWhoHaveAMessageAreKeptIfTheQuotaRunsOutForTheRest(t *testing.T) {
	inbox := mailtest.Start(t)
	inbox.Intercept(func(c mailtest.Command) string {
		if len(inbox.Messages()) > 0 {
			return "550 5.4.5 Over"
		}
		return map[string]string{"b@x.test": "452 4.5.3 Too many"}[c.Argument]
	})
	err := parse(t, inbox.URL).Send(t.Context(), Message{To: []string{"a@x.test", "b@x.test"}})
	if partial, ok := errors.AsType[*PartialError](err); !ok || outcomes(err) != "later" || len(partial.Delivered) != 1 {
		t.Errorf("got %v", err)
	}
}

func TestTheGreetingIsAFullNameOrAnAddress(t *testing.T) {
	for _, c := range [][3]string{
		{"app.example.com", "192.0.2.1", "app.example.com"}, {"3f2a9c", "192.0.2.1", "[192.0.2.1]"},
		{"my_mac.local", "2001:db8::1", "[IPv6:2001:db8::1]"}, {"", "192.0.2.1", "[192.0.2.1]"},
	} {
		if got := greeting(c[0], &net.TCPAddr{IP: net.ParseIP(c[1]), Port: 1}); got != c[2] {
			t.Errorf("%q at %s greets as %s", c[0], c[1], got)
		}
	}
}

// Microsoft 365 offers only LOGIN for a password, and takes the name and the password in turn.
func TestLoggingInWhereOnlyLOGINIsOffered(t *testing.T) {
	s, _ := scripted(t, "220 Hello", "250-Hello\r\n250 AUTH LOGIN XOAUTH2", "334 VXNlcm5hbWU6", "334 UGFzc3dvcmQ6", "535 5.7.139 Basic authentication is disabled", "501 Aborted", "221 Bye")
	s.user, s.password = "a@x.test", "hunter2!"
	if err := s.Send(t.Context(), numbered(1)[0]); err == nil || Permanent(err) || !strings.Contains(err.Error(), "5.7.139") {
		t.Errorf("got %v", err)
	}
}
