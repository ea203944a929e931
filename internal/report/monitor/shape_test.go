package monitor

import (
	"regexp"
	"strings"
	"testing"
	"unicode/utf8"
)

var shapes = map[string]string{
	`POST api2.example.com answered 503 Service Unavailable`:                         `POST api2.example.com answered 503 Service Unavailable`,
	`update account: "abc" is not an integer`:                                        `update account: "…" is not an integer`,
	`violates unique constraint "by_code": Key (code)=(x y) exists (SQLSTATE 23505)`: `violates unique constraint "by_code": Key (code)=(…) exists (SQLSTATE 23505)`,
	`no mailbox ann@example.com for acme, due 2027-01-04T09:00:00Z.`:                 `no mailbox … for …, due ….`,
	`cannot add 7 days, in ${record.n - 3}`:                                          `cannot add … days, in ${record.n - 3}`,
	strings.Repeat("ééé ", 100):                                                      strings.Repeat("ééé ", 42) + "…",
}

func TestGuessShape(t *testing.T) {
	for message, want := range shapes {
		if got := guessShape(message, "acme").String(); got != want {
			t.Errorf("%s\n got %s\nwant %s", message, got, want)
		}
	}
}

func FuzzShapeMatchesItsError(f *testing.F) {
	for message := range shapes {
		f.Add(message, "acme")
	}
	f.Fuzz(func(t *testing.T, message, record string) {
		if s := guessShape(strings.ToValidUTF8(message, ""), record); utf8.ValidString(message) && !regexp.MustCompile(s.pattern()).MatchString(message) {
			t.Errorf("%q does not match %q", s.pattern(), message)
		}
	})
}
