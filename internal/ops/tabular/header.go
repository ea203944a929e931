package tabular

import (
	"cmp"
	"errors"
	"io"
	"regexp"
	"strings"

	"github.com/morrow-engine/morrow/internal/data/query"
)

// maxTitleRows is how many rows that are not empty may stand above the header.
const maxTitleRows = 20

// A header is a row that may name the columns, if cells are split at its separator.
type header struct {
	separator byte
	line      int
	// filled counts its cells that are not empty, and known those that name a field.
	filled, known int
	// width counts all of its cells, and alike the first rows that have as many, if that is more than one.
	width, alike int
}

// declaration is the line with which a file tells Excel its separator.
var declaration = regexp.MustCompile(`^(?i)"?sep=([\t -~])"?[,;\t ]*[\r\n]`)

// findHeader returns the header under the separator that makes the most sense of it.
func findHeader(t text, c *columns) header {
	candidates, skip := query.Separators, 0
	if declared := declaration.FindStringSubmatch(t.head); declared != nil {
		candidates, skip = declared[1], 1
	}
	best := header{separator: candidates[0], line: skip + 1}
	for _, separator := range []byte(candidates) {
		rows := firstRows(t.head, separator, skip, c)
		h := pickHeader(rows)
		if h.line == skip+1 && h.known > 1 && h.known == h.filled {
			return h
		}
		for _, other := range rows {
			if other.width == h.width && h.filled > 1 {
				h.alike++
			}
		}
		if cmp.Or(cmp.Compare(h.known, best.known), cmp.Compare(h.alike, best.alike), cmp.Compare(h.filled, best.filled)) > 0 {
			best = h
		}
	}
	return best
}

func firstRows(head string, separator byte, skip int, c *columns) (rows []header) {
	s := newScanner(text{Reader: strings.NewReader(head)}, separator)
	for range skip + maxTitleRows + 1 {
		cells, err := s.next()
		if errors.Is(err, io.EOF) {
			break
		}
		// Other errors are let pass: a title need not be good CSV, and a fault anywhere else will be met again.
		if s.start <= skip || loosen(strings.Join(cells, "")) == "" {
			continue
		}
		h := asHeader(cells, s.start, c)
		h.separator = separator
		rows = append(rows, h)
	}
	return rows
}

func asHeader(cells []string, line int, c *columns) header {
	h := header{line: line, filled: filled(cells), width: len(cells)}
	for _, cell := range cells {
		if c.field(cell) != nil || c.ignores(cell) {
			h.known++
		}
	}
	return h
}

// likely reports whether most of the row names fields.
func (h header) likely() bool { return 2*h.known > h.filled }

// pickHeader takes the first row that mostly names fields, or else the first of
// the widest. Only narrower rows are passed over as a title, so that no record is.
func pickHeader(rows []header) (widest header) {
	for i, h := range rows {
		if h.likely() && (h.filled > widest.filled || widest.filled <= 1) {
			// It is a title that happens to name a field, if a wider header follows with a row under it.
			if last := len(rows) - 1; h.filled == 1 && i < last {
				if below := pickHeader(rows[i+1 : last]); below.likely() && below.filled > 1 {
					return below
				}
			}
			return h
		}
		if h.filled > widest.filled && 2*widest.known < max(widest.filled, 1) || widest.line == 0 {
			widest = h
		}
	}
	return widest
}
