package cli

import (
	"bufio"
	"cmp"
	"encoding/json"
	"io"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/morrow-engine/morrow/internal/data/query"
	"github.com/morrow-engine/morrow/internal/lang/value"
)

const (
	tableFormat = "table"
	jsonFormat  = "json"
	csvFormat   = "csv"
)

var formats = []string{tableFormat, jsonFormat, csvFormat}

// A printer writes rows as they come, each given as a JSON object.
type printer interface {
	add(row string) error
	// end finishes the output, which is whole only if complete is set.
	end(complete bool) error
}

// columns are the fields that a table or a CSV file shows, and their types if those are known.
type columns struct{ fields, types []string }

// cells returns a row's value for each column.
func (c columns) cells(row string, cells []gjson.Result) []gjson.Result {
	cells = append(cells[:0], make([]gjson.Result, len(c.fields))...)
	next := 0
	gjson.Parse(row).ForEach(func(key, cell gjson.Result) bool {
		// A record's keys come in the order of the columns, so the first try finds it.
		for i := range c.fields {
			if at := (next + i) % len(c.fields); c.fields[at] == key.Str {
				cells[at] = cell
				next = at + 1
				break
			}
		}
		return true
	})
	return cells
}

// print writes all the rows that each gives, in the chosen format.
func (a *app) print(c columns, each func(add func(row string) error) error) error {
	w := bufio.NewWriterSize(a.stdout, 64<<10)
	var p printer
	switch a.format {
	case jsonFormat:
		p = &jsonPrinter{w: w}
	case csvFormat:
		p = newCSVPrinter(w, c)
	default:
		p = newTablePrinter(w, c, isTerminal(a.stdout))
	}
	err := each(p.add)
	return cmp.Or(err, p.end(err == nil), w.Flush())
}

// printAll prints some fields of each item, or as JSON all of it.
func printAll[T any](a *app, items []T, fields ...string) error {
	return a.print(columns{fields: fields}, func(add func(string) error) error {
		for _, item := range items {
			var row strings.Builder
			encoder := json.NewEncoder(&row)
			encoder.SetEscapeHTML(false)
			if err := encoder.Encode(item); err != nil {
				return err
			}
			if err := add(strings.TrimSpace(row.String())); err != nil {
				return err
			}
		}
		return nil
	})
}

// report prints a result that a person reads best as sentences.
func report[T any](a *app, sentences string, items []T, fields ...string) error {
	if a.format != tableFormat {
		return printAll(a, items, fields...)
	}
	_, err := io.WriteString(a.stdout, printableLines(sentences))
	return err
}

type jsonPrinter struct {
	w    *bufio.Writer
	rows int
}

func (p *jsonPrinter) add(row string) error {
	before := ",\n  "
	p.rows++
	if p.rows == 1 {
		before = "[\n  "
	}
	_, _ = p.w.WriteString(before) // The writer keeps its error for the next call.
	_, err := p.w.WriteString(row)
	return err
}

// end leaves an incomplete array open, so that no program takes it for the whole result.
func (p *jsonPrinter) end(complete bool) (err error) {
	switch {
	case !complete:
	case p.rows == 0:
		_, err = p.w.WriteString("[]\n")
	default:
		_, err = p.w.WriteString("\n]\n")
	}
	return err
}

// A csvPrinter writes what import reads back, and what a spreadsheet will not run.
type csvPrinter struct {
	columns
	w     *query.CSVWriter
	row   []gjson.Result
	table query.Table
}

func newCSVPrinter(w io.Writer, c columns) *csvPrinter {
	table := query.Table{
		Fields: c.fields,
		Types:  make([]value.Type, len(c.fields)),
		Rows:   [][]value.Value{make([]value.Value, len(c.fields))},
	}
	for i, name := range c.types {
		// These are written as JSON. The writer tells all the others by their values.
		if name == value.JSON.String() || name == value.List.String() {
			table.Types[i] = value.TypeOf(value.JSON)
		}
	}
	return &csvPrinter{columns: c, w: query.NewCSVWriter(w), table: table}
}

func (p *csvPrinter) add(row string) (err error) {
	p.row = p.cells(row, p.row)
	for i, cell := range p.row {
		switch v := &p.table.Rows[0][i]; cell.Type {
		case gjson.Null:
			*v = value.Value{}
		case gjson.String:
			*v = value.NewText(cell.Str)
		default:
			if *v, err = value.ParseJSON(cell.Raw); err != nil {
				return err
			}
		}
	}
	return p.w.Write(p.table)
}

// end writes the heading, if no row has done so.
func (p *csvPrinter) end(bool) error { return p.w.Write(query.Table{Fields: p.fields}) }

// printRow prints one JSON object.
func (a *app) printRow(c columns, row json.RawMessage) error {
	return a.print(c, func(add func(string) error) error { return add(string(row)) })
}
