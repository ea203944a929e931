package tabular

import (
	"errors"
	"io"
	"slices"

	"github.com/morrow-engine/morrow/internal/query"
	"github.com/morrow-engine/morrow/internal/records"
	"github.com/morrow-engine/morrow/internal/value"
)

type csvSource struct {
	scanner *scanner
	layout  layout
	// header has "" for a column without a name, which must stay empty.
	header []string
	// needed is how many cells a row must have to reach the last name.
	needed int
	// width is how many cells the first row has, and widthLine is where that is.
	width, widthLine int
	// last is the latest row, unless that is the first.
	last row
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
	src := &csvSource{scanner: s, header: slices.Clone(cells)}
	var names []string
	for i, cell := range cells {
		if cell != "" {
			names, src.needed = append(names, cell), i+1
		}
	}
	c.semicolons = h.separator == ';'
	if src.layout, err = c.layout(names, s.start); err != nil && h.known == 0 {
		return nil, refuse(s.start, "the file is neither JSON nor CSV with a header that names fields: %w", err)
	}
	return src, err
}

func (c *csvSource) next() (row, error) {
	cells, err := c.scanner.next()
	// Files that were joined end to end have the header again.
	for err == nil && len(c.layout.names) > 1 && slices.Equal(cells, c.header) {
		cells, err = c.scanner.next()
	}
	if errors.Is(err, io.EOF) && isTotals(c.last) {
		err = refuse(c.last.Place, "the last row looks like totals; remove it, or if it is a record, move it up")
	}
	if err != nil {
		return row{}, err
	}
	line := c.scanner.start
	if err := c.checkWidth(cells, line); err != nil {
		return row{}, err
	}
	values := make([]value.Value, 0, len(c.layout.names))
	for i, cell := range cells[:min(len(cells), len(c.header))] {
		if c.header[i] == "" {
			if cell != "" {
				return row{}, refuse(line, "%s is in column %d, which has no name in the header", show(cell), i+1)
			}
			continue
		}
		v, err := cellValue(cell, c.layout.columns[len(values)].field)
		if err != nil {
			return row{}, refuse(line, "%w", err)
		}
		values = append(values, v)
	}
	r := row{records.Input{Names: c.layout.names, Values: values, Place: line}, c.layout.columns, c.scanner.size}
	if line > c.widthLine {
		c.last = r
	}
	return r, nil
}

// isTotals reports whether a row is numbers under a label, as a spreadsheet sums up a table.
func isTotals(r row) bool {
	var labels []string
	numbers := 0
	for i, v := range r.Values {
		switch {
		case v.IsNull():
		case r.columns[i].field.Type.Kind.Number():
			numbers++
		default:
			labels = append(labels, loosen(v.Text()))
		}
	}
	return numbers > 0 && len(labels) == 1 && slices.Contains([]string{"total", "totals", "grandtotal", "sum"}, labels[0])
}

// checkWidth lets rows end in more or fewer empty cells than the header only if
// all do. In one row alone, that is what a stray separator looks like.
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

func cellValue(cell string, f *value.Field) (value.Value, error) {
	if cell == "" || f.Type.Kind != value.JSON {
		return value.NewTextOrNull(query.Unguard(cell)), nil
	}
	// Left as text, it would be stored as a JSON string.
	v, err := value.Parse(query.Unguard(cell), f.Type, nil)
	if err != nil {
		return v, &value.FieldError{Field: f.Name, Err: err}
	}
	return v, nil
}
