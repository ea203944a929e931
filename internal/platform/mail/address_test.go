package mail

import (
	"net/mail"
	"slices"
	"strings"
	"testing"
)

func TestAddresses(t *testing.T) {
	for text, want := range map[string][]string{
		"":                                  nil,
		" ,; ":                              nil,
		"ann@example.com":                   {"ann@example.com"},
		" <ann@example.com>\n":              {"ann@example.com"},
		"o'neil+x@example.com":              {"o'neil+x@example.com"},
		"a@x.test, b@x.test;c@x.test;":      {"a@x.test", "b@x.test", "c@x.test"},
		`"Lee, Ann; \"A\"" <a@x.test>, b@x`: {`"Lee, Ann; \"A\"" <a@x.test>`, "b@x"},
		"Zoë Ü <z@x.test>":                  {"Zoë Ü <z@x.test>"},
		"a@x.test (Lee, Ann), b@x.test":     {"a@x.test (Lee, Ann)", "b@x.test"},
		`"a,b"@x.test`:                      {`"a,b"@x.test`},
	} {
		if got, err := Addresses(text); err != nil || !slices.Equal(got, want) {
			t.Errorf("Addresses(%q) = %q, %v; want %q", text, got, err, want)
		}
	}
}

func TestAddressesNamesTheBadOne(t *testing.T) {
	for text, want := range map[string]string{
		"ann":                       `"ann"`,
		"a@x.test, b@, c@x.test":    `"b@"`,
		"a..b@x.test":               `"a..b@x.test"`,
		"a@x.test b@x.test":         `"a@x.test b@x.test"`,
		"a@x.test\r\nBcc: e@x.test": `"a@x.test\r\nBcc: e@x.test"`,
		`"open <a@x.test>`:          `open <a@x.test>`,
	} {
		if got, err := Addresses(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("Addresses(%q) = %q, %v; want an error naming %s", text, got, err, want)
		}
	}
}

// What a flow was allowed to queue must be sendable later.
func FuzzAddresses(f *testing.F) {
	for _, seed := range []string{"a.b@x.test", `"Lee, A" <a@x>; b@y (c)`, `"a b"@x`, "a@[127.0.0.1]", "team: a@x"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		list, _ := Addresses(text)
		for _, address := range list {
			parsed, err := mail.ParseAddress(address)
			if err != nil {
				t.Fatalf("%q gave %q: %v", text, address, err)
			}
			if strings.ContainsAny(parsed.String(), "\r\n") {
				t.Fatalf("%q would break a header", address)
			}
			if again, err := Addresses(address); err != nil || !slices.Equal(again, []string{address}) {
				t.Fatalf("%q gave %q, and that gave %q, %v", text, address, again, err)
			}
		}
	})
}

func BenchmarkAddresses(b *testing.B) {
	for b.Loop() {
		if _, err := Addresses("ann.lee@example.com"); err != nil {
			b.Fatal(err)
		}
	}
}
