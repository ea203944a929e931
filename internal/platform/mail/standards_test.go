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

func TestTooManyRecipientsIsOnlyForNow(t *testing.T) {
	inbox := mailtest.Start(t)
	inbox.RefuseRecipient("b@x.test", 552)
	s, message := parse(t, inbox.URL), Message{To: []string{"a@x.test", "b@x.test"}}
	partial, ok := errors.AsType[*PartialError](s.Send(t.Context(), message))
	if !ok || Permanent(partial) {
		t.Fatalf("got %v", partial)
	}
	// With nobody before it, the code means a full mailbox.
	message.Delivered = partial.Delivered
	if err := s.Send(t.Context(), message); !Permanent(err) {
		t.Errorf("alone, it got %v", err)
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
