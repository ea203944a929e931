package tabular

import (
	"errors"
	"io"

	"github.com/morrow-engine/morrow/internal/lang/value"
)

// A csvReader reads the lines of a CSV file.
type csvReader struct {
	table   *table
	scanner *scanner
	// needed is how many cells a row must have to reach the last name.
	needed int
	// width is how many cells the first row has, and widthLine is where that is.
	width, widthLine int
}

func openCSV(t text, c *columns) (source, error) {
	h := findHeader(t, c)
	s := newScanner(t, h.separator)
	for s.line+1 < h.line {
		if _, err := s.readLine(); err != nil {
			return nil, err
		}
	}
	cells, err := s.next()
	if errors.Is(err, io.EOF) {
		return nil, refuse(h.line, "the file has no header to name its columns")
	} else if err != nil {
		return nil, err
	}
	r := &csvReader{scanner: s}
	for i, cell := range cells {
		if cell != "" {
			r.needed = i + 1
		}
	}
	c.semicolons = h.separator == ';'
	if r.table, err = newTable(cells, s.start, c); err != nil {
		return nil, err
	}
	return newBody(r.table, h.titles, r.read), nil
}

func (c *csvReader) read() (line, error) {
	previous := c.scanner.line
	cells, err := c.scanner.next()
	if err != nil {
		return line{}, err
	}
	l := line{cells: cells, number: c.scanner.start, afterGap: c.scanner.start > previous+1, short: len(cells) < c.needed}
	if l.err = c.checkWidth(cells, l.number); l.err == nil {
		l.record, l.err = c.table.row(cells, l.number, c.scanner.size, func(i int, f *value.Field) (value.Value, error) { return cellValue(cells[i], f) })
	}
	return l, nil
}

// checkWidth allows more or fewer trailing empty cells than the header has, but only if every row
// agrees. A single row of another width suggests a stray separator.
func (c *csvReader) checkWidth(cells []string, line int) error {
	const hint = "; put quotes around a cell that holds the separator"
	if c.width == 0 && len(cells) >= c.needed {
		c.width, c.widthLine = len(cells), line
	}
	switch n := len(cells); {
	case n < c.needed:
		return refuse(line, "the row has too few cells: %d, where the header has %d", n, c.needed)
	case n > len(c.table.header) && (n != c.width || filled(cells[len(c.table.header):]) > 0):
		return refuse(line, "the row has too many cells: %d, where the header has %d"+hint, n, len(c.table.header))
	case n != c.width:
		return refuse(line, "the row has %d cells, where line %d has %d"+hint, n, c.widthLine, c.width)
	default:
		return nil
	}
}
