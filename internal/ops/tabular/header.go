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
	// width counts all of its cells.
	width int
	// sameWidth counts the first rows that are as wide. It is 0 unless this row fills several cells.
	sameWidth int
}

// declaration is the line with which a file tells Excel its separator.
var declaration = regexp.MustCompile(`^(?i)"?sep=([\t -~])"?[,;\t ]*[\r\n]`)

// findHeader tries each separator, and returns the best header: the one that names the most
// fields, then agrees in width with the most rows, then fills the most cells.
func findHeader(t text, c *columns) header {
	candidates := query.Separators
	skip := 0
	if declared := declaration.FindStringSubmatch(t.head); declared != nil {
		candidates = declared[1]
		skip = 1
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
				h.sameWidth++
			}
		}
		if cmp.Or(cmp.Compare(h.known, best.known), cmp.Compare(h.sameWidth, best.sameWidth), cmp.Compare(h.filled, best.filled)) > 0 {
			best = h
		}
	}
	return best
}

// firstRows reads a file's first rows as candidates for its header.
func firstRows(head string, separator byte, skip int, c *columns) (rows []header) {
	s := newScanner(text{Reader: strings.NewReader(head)}, separator)
	for range skip + maxTitleRows + 1 {
		cells, err := s.next()
		if errors.Is(err, io.EOF) {
			break
		}
		// Other errors are ignored: a title need not be valid CSV, and the real read will report any other.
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

// pickHeader returns the first row that mostly names fields, or else the first of the widest rows.
// Only narrower rows are skipped as titles, so that no record is lost.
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
