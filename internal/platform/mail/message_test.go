package mail

import (
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/morrow-engine/morrow/internal/platform/mail/mailtest"
)

// received sends m and returns it as it arrived.
func received(t *testing.T, m Message) mailtest.Message {
	t.Helper()
	inbox := mailtest.Start(t)
	if err := parse(t, strings.Replace(inbox.URL, "morrow@example.com", "Morrow <ops@example.com>", 1)).Send(t.Context(), m); err != nil {
		t.Fatal(err)
	}
	return inbox.Wait(t, 1)[0]
}

func TestHeadersAndEnvelope(t *testing.T) {
	got := received(t, Message{
		ID: "01J", To: []string{"Zoë <z@x.test>", "a@x.test"}, Cc: []string{"c@x.test; a@x.test"}, Bcc: []string{"hidden@x.test"},
		ReplyTo: "help@example.com", Subject: "Grüße", Date: time.Date(2027, 3, 1, 9, 0, 0, 0, time.UTC),
	})
	for name, want := range map[string]string{
		"From":           `"Morrow" <ops@example.com>`,
		"To":             "=?utf-8?q?Zo=C3=AB?= <z@x.test>, <a@x.test>",
		"Cc":             "<c@x.test>, <a@x.test>",
		"Reply-To":       "<help@example.com>",
		"Message-ID":     "<01J@example.com>",
		"Date":           "Mon, 01 Mar 2027 09:00:00 +0000",
		"Auto-Submitted": "auto-generated",
	} {
		if value := got.Header.Get(name); value != want {
			t.Errorf("%s: %s; want %s", name, value, want)
		}
	}
	if got.From != "ops@example.com" || !slices.Equal(got.To, []string{"z@x.test", "a@x.test", "c@x.test", "hidden@x.test"}) {
		t.Errorf("the envelope is from %s to %s", got.From, got.To)
	}
	if got.Subject != "Grüße" || strings.Contains(got.Raw, "hidden") {
		t.Errorf("got\n%s", got.Raw)
	}
}

func TestOnlyBcc(t *testing.T) {
	got := received(t, Message{Bcc: []string{"zoë@x.test"}, From: "me@x.test"})
	if got.Header["To"] != nil || got.Header["Cc"] != nil || got.From != "me@x.test" || got.To[0] != "zoë@x.test" {
		t.Errorf("got %+v", got)
	}
}

func TestBodies(t *testing.T) {
	awkward := "one\n.\n..two = 2 €\nQUIT\n" + strings.Repeat("long", 2000)
	for _, c := range []struct{ body, html, kind string }{
		{"", "", "text/plain"},
		{awkward, "", "text/plain"},
		{"", "<p>é</p>", "text/html"},
		{awkward, "<p>é</p>", "multipart/alternative"},
	} {
		got := received(t, Message{To: []string{"a@x.test"}, Body: c.body, HTML: c.html})
		if got.Body != c.body || got.HTML != c.html || !strings.HasPrefix(got.Header.Get("Content-Type"), c.kind) {
			t.Errorf("want %s, got\n%.900s", c.kind, got.Raw)
		}
	}
}

func TestSubjects(t *testing.T) {
	long := strings.Repeat("word ", 400) + "end"
	for subject, want := range map[string]string{
		"Hi\r\nBcc: e@x.test\n\nbody": "Hi Bcc: e@x.test body",
		long:                          long,
		strings.Repeat("é", 2000):     strings.Repeat("é", 2000),
	} {
		got := received(t, Message{To: []string{"a@x.test"}, Subject: subject, Body: "text"})
		if got.Subject != want || got.Header["Bcc"] != nil || got.Body != "text" {
			t.Errorf("got\n%.900s", got.Raw)
		}
	}
}

func TestMessageIDIsStableAndDistinct(t *testing.T) {
	idOf := func(id string) string {
		return received(t, Message{ID: id, To: []string{"a@x.test"}}).Header.Get("Message-ID")
	}
	first, again, other := idOf("run 1>\r\n"), idOf("run 1>\r\n"), idOf("run 2>\r\n")
	if first != again || first == other || !isPlain(strings.Trim(first, "<>")) {
		t.Errorf("got %s, %s and %s", first, again, other)
	}
}
