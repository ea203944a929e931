package tabular

import (
	"errors"
	"io"

	"github.com/morrow-engine/morrow/internal/lang/value"
)

// A csvSource reads the rows of a CSV file.
type csvSource struct {
	table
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
	src := &csvSource{scanner: s}
	for i, cell := range cells {
		if cell != "" {
			src.needed = i + 1
		}
	}
	c.semicolons = h.separator == ';'
	if src.table, err = newTable(cells, s.start, c); err != nil && h.known == 0 && c.addField == nil {
		return nil, refuse(s.start, "the file is neither JSON nor CSV with a header that names fields: %w", err)
	}
	return src, err
}

func (c *csvSource) next() (row, error) {
	cells, err := c.scanner.next()
	for err == nil && c.isHeader(cells) {
		cells, err = c.scanner.next()
	}
	if errors.Is(err, io.EOF) {
		err = c.end()
	}
	if err != nil {
		return row{}, err
	}
	if err := c.checkWidth(cells, c.scanner.start); err != nil {
		return row{}, err
	}
	return c.row(cells, c.scanner.start, c.scanner.size, func(i int, f *value.Field) (value.Value, error) { return cellValue(cells[i], f) })
}

// checkWidth allows more or fewer trailing empty cells than the header has, but only if every row
// agrees. A single row of another width suggests a stray separator.
func (c *csvSource) checkWidth(cells []string, line int) error {
	const hint = "; put quotes around a cell that holds the separator"
	if c.width == 0 {
		c.width, c.widthLine = len(cells), line
	}
	switch n := len(cells); {
	case n < c.needed:
		return refuse(line, "the row has too few cells: %d, where the header has %d", n, c.needed)
	case n > len(c.header) && (n != c.width || filled(cells[len(c.header):]) > 0):
		return refuse(line, "the row has too many cells: %d, where the header has %d"+hint, n, len(c.header))
	case n != c.width:
		return refuse(line, "the row has %d cells, where line %d has %d"+hint, n, c.widthLine, c.width)
	default:
		return nil
	}
}
