package spec

import (
	"strings"
	"unicode/utf8"
)

// A cursor is a place in a document, and the text from there on.
type cursor struct {
	pos  Pos
	rest string
}

const blanks = " \t\n"

// skip moves on by n bytes.
func (c cursor) skip(n int) cursor {
	n = min(n, len(c.rest))
	for _, r := range c.rest[:n] {
		c.pos.Column++
		if r == '\n' {
			c.pos.Line++
			c.pos.Column = 1
		}
	}
	c.rest = c.rest[n:]
	return c
}

func (c cursor) skipBlanks() cursor {
	return c.skip(len(c.rest) - len(strings.TrimLeft(c.rest, blanks)))
}

// upTo returns the text from c to a later cursor.
func (c cursor) upTo(end cursor) string { return c.rest[:len(c.rest)-len(end.rest)] }

// line returns what is left of the line.
func (c cursor) line() string {
	line, _, _ := strings.Cut(c.rest, "\n")
	return line
}

// skipText moves past the source of some unquoted text. Folding and indentation
// change only blanks, so the other characters match one for one.
func (c cursor) skipText(text string) cursor {
	for _, r := range text {
		if !strings.ContainsRune(blanks, r) {
			c = c.skipBlanks().skip(utf8.RuneLen(r))
		}
	}
	return c
}

// quotedLength returns how many bytes the next character takes up between quotes.
func (c cursor) quotedLength(quote byte) int {
	switch {
	case quote == '\'' && strings.HasPrefix(c.rest, "''"):
		return 2
	case quote == '"' && len(c.rest) > 1 && c.rest[0] == '\\':
		_, size := utf8.DecodeRuneInString(c.rest[1:])
		return 1 + size + escapeDigits[c.rest[1]]
	default:
		_, size := utf8.DecodeRuneInString(c.rest)
		return size
	}
}

var escapeDigits = map[byte]int{'x': 2, 'u': 4, 'U': 8}

// skipQuoted moves past the quoted scalar that begins at the cursor.
func (c cursor) skipQuoted(quote byte) cursor {
	for c = c.skip(1); c.rest != ""; {
		n := c.quotedLength(quote)
		if n == 1 && c.rest[0] == quote {
			return c.skip(1)
		}
		c = c.skip(n)
	}
	return c
}

// skipQuotedText is skipText for the start of a quoted scalar's value.
func (c cursor) skipQuotedText(quote byte, text string) cursor {
	c = c.skip(1).skipQuotedBlanks(quote)
	for _, r := range text {
		if !strings.ContainsRune(blanks, r) {
			c = c.skip(c.quotedLength(quote)).skipQuotedBlanks(quote)
		}
	}
	return c
}

func (c cursor) skipQuotedBlanks(quote byte) cursor {
	for {
		c = c.skipBlanks()
		if quote != '"' || len(c.rest) < 2 || c.rest[0] != '\\' || strings.IndexByte("nt"+blanks, c.rest[1]) < 0 {
			return c
		}
		c = c.skip(2)
	}
}
