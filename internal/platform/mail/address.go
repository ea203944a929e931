package mail

import (
	"fmt"
	"net/mail"
	"strings"
	"unicode"

	"golang.org/x/net/idna"
)

// Addresses splits text at commas and semicolons, and checks each address. One with
// a display name is returned as it was written, and one without is returned bare.
func Addresses(text string) ([]string, error) {
	if isPlain(text) {
		return []string{text}, nil
	}
	var list []string
	for _, written := range split(text) {
		address, err := parseAddress(written)
		if err != nil {
			return nil, err
		}
		if address.Name == "" {
			written = strings.Trim(envelope(address), "<>")
		}
		list = append(list, written)
	}
	return list, nil
}

func parseAddress(written string) (*mail.Address, error) {
	if isPlain(written) {
		return &mail.Address{Address: written}, nil
	}
	address, err := mail.ParseAddress(written)
	if err != nil {
		return nil, fmt.Errorf("%q is not an email address", written)
	}
	return address, nil
}

// parseAll reads texts that may each hold several addresses.
func parseAll(texts ...string) ([]*mail.Address, error) {
	var list []*mail.Address
	for _, text := range texts {
		for _, written := range split(text) {
			address, err := parseAddress(written)
			if err != nil {
				return nil, err
			}
			list = append(list, withASCIIHost(address))
		}
	}
	return list, nil
}

// withASCIIHost spells an international domain as every server takes it.
func withASCIIHost(a *mail.Address) *mail.Address {
	at := strings.LastIndexByte(a.Address, '@') + 1
	if host := a.Address[at:]; strings.ContainsFunc(host, isNonASCII) {
		if ascii, err := idna.Lookup.ToASCII(host); err == nil {
			a.Address = a.Address[:at] + ascii
		}
	}
	return a
}

func isNonASCII(r rune) bool { return r > unicode.MaxASCII }

// envelope spells an address as SMTP commands do: in angle brackets, with no name.
func envelope(a *mail.Address) string { return (&mail.Address{Address: a.Address}).String() }

// split cuts text at the separators that are outside quotes and comments, and drops blank pieces.
func split(text string) []string {
	var (
		pieces       []string
		start, depth int
		quoted       bool
	)
	cut := func(end int) {
		if piece := strings.TrimSpace(text[start:end]); piece != "" {
			pieces = append(pieces, piece)
		}
		start = end + 1
	}
	for i := 0; i < len(text); i++ {
		switch c := text[i]; {
		case c == '\\' && (quoted || depth > 0):
			i++
		case c == '"' && depth == 0:
			quoted = !quoted
		case quoted:
		case c == '(':
			depth++
		case c == ')' && depth > 0:
			depth--
		case (c == ',' || c == ';') && depth == 0:
			cut(i)
		}
	}
	cut(len(text))
	return pieces
}

// isPlain recognises the usual name@host without the cost of the full grammar.
func isPlain(text string) bool {
	name, host, _ := strings.Cut(text, "@")
	return isDotted(name) && isDotted(host)
}

// isDotted reports whether s is ASCII words joined by single dots.
func isDotted(s string) bool {
	inWord := false
	for i := range len(s) {
		switch c := s[i]; {
		case 'a' <= c && c <= 'z', 'A' <= c && c <= 'Z', '0' <= c && c <= '9', c == '-', c == '_', c == '+':
			inWord = true
		case c == '.' && inWord:
			inWord = false
		default:
			return false
		}
	}
	return inWord
}
