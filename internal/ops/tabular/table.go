package tabular

import (
	"cmp"
	"io"
	"slices"

	"github.com/morrow-engine/morrow/internal/data/query"
	"github.com/morrow-engine/morrow/internal/lang/value"
	"github.com/morrow-engine/morrow/internal/ops/records"
)

// A table is rows of cells under a header, as CSV files and sheets have them.
type table struct {
	layout layout
	// header has "" for a column without a name, which must stay empty.
	header  []string
	ignored []bool
	// last is the latest row, unless that is the first.
	last  row
	begun bool
}

func newTable(header []string, line int, c *columns) (t table, err error) {
	var headings []string
	for _, cell := range header {
		t.header = append(t.header, cell)
		t.ignored = append(t.ignored, c.ignores(cell))
		if cell != "" && !c.ignores(cell) {
			headings = append(headings, cell)
		}
	}
	// A mistyped --ignore or --rename would silently do nothing, so it is an error.
	lacks := func(flag, name string, matches func(a, b string) bool) error {
		if name == "" || slices.ContainsFunc(header, func(cell string) bool { return matches(name, cell) }) {
			return nil
		}
		return refuse(line, "%s names %s, and the header has no such column%s", flag, show(name), value.Suggest(name, headings))
	}
	for _, name := range c.options.Ignore {
		err = cmp.Or(err, lacks("--ignore", name, isSameHeading))
	}
	for _, rename := range c.options.Rename {
		name, _ := splitRename(rename)
		err = cmp.Or(err, lacks("--rename", name, isExactHeading))
	}
	if err != nil {
		return t, err
	}
	if len(headings) == 0 {
		return t, refuse(line, "--ignore leaves no column to load")
	}
	t.layout, err = c.layout(headings, line)
	return t, err
}

// isHeader reports whether a row repeats the header, as happens in tables that were joined end to
// end.
func (t *table) isHeader(cells []string) bool {
	return slices.Equal(cells, t.header) && filled(cells) > 1
}

// row makes a record of some cells, whose values read gives.
func (t *table) row(cells []string, line, size int, read func(i int, f *value.Field) (value.Value, error)) (row, error) {
	values := make([]value.Value, len(t.layout.names))
	at := 0
	for i, cell := range cells {
		if i >= len(t.header) || t.header[i] == "" {
			if cell != "" {
				return row{}, refuse(line, "%s is in column %d, which has no name in the header", show(cell), i+1)
			}
			continue
		}
		if t.ignored[i] {
			continue
		}
		f := t.layout.columns[at].field
		var err error
		if values[at], err = read(i, f); err != nil {
			return row{}, refuse(line, "%w", &value.FieldError{Field: f.Name, Err: err})
		}
		at++
	}
	r := row{
		Input:   records.Input{Names: t.layout.names, Values: values, Place: line},
		columns: t.layout.columns,
		size:    size,
	}
	if t.begun {
		t.last = r
	}
	t.begun = true
	return r, nil
}

// end returns io.EOF, or an error if the last row looks like totals.
func (t *table) end() error {
	if isTotals(t.last) {
		return refuse(t.last.Place, "the last row looks like totals; remove it, or if it is a record, move it up")
	}
	return io.EOF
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

func cellValue(cell string, f *value.Field) (value.Value, error) {
	if cell == "" || f.Type.Kind != value.JSON {
		return value.NewTextOrNull(query.Unguard(cell)), nil
	}
	// Left as text, it would be stored as a JSON string.
	return value.Parse(query.Unguard(cell), f.Type, nil)
}
