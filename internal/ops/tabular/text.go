package tabular

import (
	"bufio"
	"errors"
	"io"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// headSize is how much of a file is looked at to learn its format and find its header.
const headSize = 64 << 10

// A text is a file as UTF-8.
type text struct {
	io.Reader
	// head is how it begins. Reader has yet to give that too.
	head string
	// recoded is set if an encoding was named. Its decoder marks what it cannot read with U+FFFD.
	recoded bool
}

const zipSignature = "PK\x03\x04"

// signatures are how the files begin that are taken for tables, and are not text.
var signatures = map[string]string{
	zipSignature:       "a workbook or a zip archive, and not text; leave out --input-format",
	"\xD0\xCF\x11\xE0": "an .xls workbook, or one with a password; save it as .xlsx without one, or as CSV",
	"\x1F\x8B":         "compressed with gzip; unpack it first",
}

// decode returns a file as UTF-8. start is its first four bytes, and name is its encoding, or "".
func decode(raw io.Reader, start, name string) (text, error) {
	// UTF-8 is left undecoded, since its decoder would hide invalid bytes.
	decoder := transform.Transformer(transform.Nop)
	recoded := false
	if name != "" {
		encoding, err := htmlindex.Get(name)
		if err != nil {
			return text{}, refuse(0, "%w", encodingOption.errorf("--encoding cannot be %s; give a name such as windows-1252, shift_jis or utf-16le", show(name)))
		}
		recoded = encoding != unicode.UTF8
		if recoded {
			decoder = encoding.NewDecoder()
		}
	}
	for signature, what := range signatures {
		if strings.HasPrefix(start, signature) {
			return text{}, refuse(0, "the file is %s", what)
		}
	}
	decoded := bufio.NewReaderSize(transform.NewReader(raw, unicode.BOMOverride(decoder)), headSize)
	head, err := peek(decoded, headSize)
	return text{Reader: decoded, head: head, recoded: recoded}, err
}

func peek(r *bufio.Reader, n int) (string, error) {
	data, err := r.Peek(n)
	if errors.Is(err, io.EOF) {
		err = nil
	}
	return string(data), err
}

// check refuses a part of the file that is not text.
func (t text) check(s string, line int) error {
	switch {
	case strings.IndexByte(s, 0) >= 0:
		return refuse(line, "%w", encodingOption.errorf("there is a NUL character, which text cannot hold; if the file is UTF-16, give --encoding utf-16le or utf-16be"))
	case !utf8.ValidString(s):
		return refuse(line, "%w", encodingOption.errorf("this is not valid UTF-8; save the file as UTF-8, or name its encoding, as in --encoding windows-1252"))
	case t.recoded && strings.Contains(s, "\uFFFD"):
		return refuse(line, "%w", encodingOption.errorf("this is not valid text in the encoding that --encoding names"))
	default:
		return nil
	}
}
