package query

import (
	"io"
	"strings"

	"github.com/morrow-engine/morrow/internal/lang/value"
)

// Separators are the characters that a reader of CSV may take for the end of a cell.
const Separators = ",;\t|"

// A CSVWriter writes records as CSV that is safe to open in a spreadsheet.
type CSVWriter struct {
	w      io.Writer
	headed bool
}

// NewCSVWriter returns a writer that buffers nothing between calls.
func NewCSVWriter(w io.Writer) *CSVWriter { return &CSVWriter{w: w} }

// Write writes a table's rows, and the first time its header.
func (w *CSVWriter) Write(t Table) error {
	var b []byte
	if !w.headed {
		b = append([]byte(strings.Join(t.Fields, ",")), '\n')
		w.headed = true
	}
	for _, row := range t.Rows {
		for i, v := range row {
			if i > 0 {
				b = append(b, ',')
			}
			b = appendCell(b, cellText(v, t.Types[i].Kind))
		}
		b = append(b, '\n')
	}
	_, err := w.w.Write(b)
	return err
}

// cellText returns a value as a cell, with an apostrophe before text that could pass for a formula.
func cellText(v value.Value, kind value.Kind) string {
	switch {
	case v.IsNull():
		return ""
	case kind == value.List, kind == value.JSON:
		return v.JSON()
	case needsGuard(v.Text()):
		return "'" + v.Text()
	default:
		return v.String()
	}
}

// appendCell also quotes space at the end of a cell, which encoding/csv would leave to be taken for padding.
func appendCell(b []byte, cell string) []byte {
	if strings.ContainsAny(cell, Separators+"\"\r\n") || strings.TrimSpace(cell) != cell {
		cell = `"` + strings.ReplaceAll(cell, `"`, `""`) + `"`
	}
	return append(b, cell...)
}

// needsGuard reports whether a spreadsheet would take text for a formula, or
// whether it looks like such text behind a guard already and so needs another.
func needsGuard(s string) bool {
	s = strings.TrimLeft(s, "'")
	return s != "" && strings.IndexByte("=+-@\t\r", s[0]) >= 0
}

// Unguard takes off the apostrophe that a CSVWriter put on.
func Unguard(cell string) string {
	if rest, guarded := strings.CutPrefix(cell, "'"); guarded && needsGuard(rest) {
		return rest
	}
	return cell
}
