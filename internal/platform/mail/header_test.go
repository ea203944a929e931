package mail

import (
	"bytes"
	"mime"
	"net/mail"
	"strings"
	"testing"
)

func TestHeadersArriveAsGiven(t *testing.T) {
	headers := map[string]string{
		ListUnsubscribe: "<https://example.com/u/" + strings.Repeat("x", 300) + ">", ListUnsubscribePost: OneClick,
		"List-Id":        "Café (news) <news.example.com>",
		"auto-submitted": "no", "X-Note": "Grüße aus Köln", "References": strings.TrimSpace(strings.Repeat("<a@x.test> ", 300)),
	}
	got := received(t, Message{To: []string{"a@x.test"}, Headers: headers})
	for name, want := range headers {
		if text, _ := new(mime.WordDecoder).DecodeHeader(got.Header.Get(name)); text != want {
			t.Errorf("%s arrived as %q", name, text)
		}
	}
	if !strings.Contains(got.Raw, "\r\nList-Unsubscribe: <https") || !strings.Contains(got.Raw, "?= <news.example.com>") || len(got.Header["Auto-Submitted"]) != 1 {
		t.Errorf("got\n%s", got.Raw)
	}
}

func TestHeadersThatAreRefused(t *testing.T) {
	for _, h := range [][2]string{
		{"bcc", "a@x.test"}, {"Content-Type", "text/html"}, {"MESSAGE-ID", "<a@b>"}, {"Resent-To", "a@x.test"}, {"To ", "a"}, {"A: b\r\nC", "d"}, {"", "a"},
		{"X-A", "a\r\nBcc: b@x.test"}, {"X-A", "a\n"}, {"X-A", "a\u0085b"}, {"X-A", strings.Repeat("a", 901)},
	} {
		if CheckHeader(h[0], h[1]) == nil {
			t.Errorf("%.40q passes", h)
		}
	}
	for _, link := range []string{"http://x.test/u", "mailto:a@x.test", "https://x.test/a>, <https://y.test", "https://x.test/é", "https:///u"} {
		if header, err := UnsubscribeHeader(link); err == nil {
			t.Errorf("%s gives %s", link, header)
		}
	}
}

func FuzzAHeaderAddsOnlyItself(f *testing.F) {
	f.Add("X-A", "a\r\n\r\nb")
	f.Add("X-A", "é"+strings.Repeat(" ", 2000)+"b")
	f.Add("X-A", "a"+strings.Repeat(" ", 2000)+"b")
	f.Fuzz(func(t *testing.T, name, text string) {
		m := Message{To: []string{"a@x.test"}, Body: "b", Headers: map[string]string{name: text}}
		encoded, err := m.compose("s@x.test")
		if err != nil {
			return
		}
		parsed, err := mail.ReadMessage(bytes.NewReader(encoded.content))
		const own = 9
		if err != nil || len(parsed.Header) < own || len(parsed.Header) > own+1 {
			t.Fatalf("%v in\n%s", err, encoded.content)
		}
		for line := range bytes.Lines(encoded.content) {
			if len(line) > 1000 {
				t.Errorf("a line has %d bytes", len(line))
			}
		}
	})
}
