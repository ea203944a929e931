package cli

import (
	"bufio"
	"strings"
	"unicode"

	"github.com/tidwall/gjson"
	"golang.org/x/text/width"
)

const (
	// The first rows, up to this many rows or bytes, decide how wide the columns are.
	sampleRows  = 1000
	sampleBytes = 4 << 20
	// maxColumnWidth is the most room that a column is given. A longer cell is cut on a
	// terminal, and elsewhere pushes the rest of its row along.
	maxColumnWidth = 60
)

// A tablePrinter writes aligned columns. It holds back the first rows to measure them, and then
// streams the rest.
type tablePrinter struct {
	columns
	w *bufio.Writer
	// cut is set if long cells are shortened.
	cut bool
	row []gjson.Result

	widths  []int
	numeric []bool
	// sample is the rows that are held back, the heading first. It is nil once they are written.
	sample [][]string
	bytes  int
}

func newTablePrinter(w *bufio.Writer, c columns, terminal bool) *tablePrinter {
	n := len(c.fields)
	return &tablePrinter{
		columns: c,
		w:       w,
		cut:     terminal && n > 1,
		widths:  make([]int, n),
		numeric: make([]bool, n),
		sample:  [][]string{c.fields},
	}
}

func (p *tablePrinter) add(row string) error {
	p.row = p.cells(row, p.row)
	texts := make([]string, len(p.row))
	for i, cell := range p.row {
		texts[i] = printable(readable(cell))
		if p.cut {
			texts[i] = shorten(texts[i])
		}
		if p.sample != nil && cell.Type == gjson.Number {
			p.numeric[i] = true
		}
	}
	if p.sample == nil {
		return p.write(texts)
	}
	p.sample = append(p.sample, texts)
	p.bytes += len(row)
	if len(p.sample) > sampleRows || p.bytes > sampleBytes {
		return p.end(true)
	}
	return nil
}

func (p *tablePrinter) end(bool) (err error) {
	for _, texts := range p.sample {
		for i, text := range texts {
			p.widths[i] = max(p.widths[i], min(widthOf(text), maxColumnWidth))
		}
	}
	for _, texts := range p.sample {
		err = p.write(texts)
	}
	p.sample = nil
	return err
}

func (p *tablePrinter) write(texts []string) error {
	line := p.w.AvailableBuffer()
	// Spaces are held back until text follows them, so that no line ends in any.
	padding := 0
	for i, text := range texts {
		spare := max(p.widths[i]-widthOf(text), 0)
		if p.numeric[i] {
			// Numbers align right, so their padding goes first.
			padding += spare
			spare = 0
		}
		for ; text != "" && padding > 0; padding-- {
			line = append(line, ' ')
		}
		line = append(line, text...)
		padding += spare + 2
	}
	_, err := p.w.Write(append(line, '\n'))
	return err
}

// readable returns a cell as plain text: a string without its quotes, and a list of strings without
// its brackets.
func readable(cell gjson.Result) string {
	switch {
	case cell.Type == gjson.Null, cell.Type == gjson.String:
		return cell.Str
	case !cell.IsArray():
		return cell.Raw
	}
	var items []string
	for _, item := range cell.Array() {
		if item.Type != gjson.String {
			return cell.Raw
		}
		items = append(items, item.Str)
	}
	return strings.Join(items, ", ")
}

func widthOf(text string) (n int) {
	for _, r := range text {
		n += runeWidth(r)
	}
	return n
}

func runeWidth(r rune) int {
	if r <= unicode.MaxLatin1 {
		return 1
	}
	switch kind := width.LookupRune(r).Kind(); {
	case unicode.In(r, unicode.Mn, unicode.Cf):
		return 0
	case kind == width.EastAsianWide, kind == width.EastAsianFullwidth:
		return 2
	default:
		return 1
	}
}

func shorten(text string) string {
	if widthOf(text) <= maxColumnWidth {
		return text
	}
	n := 0
	end := strings.IndexFunc(text, func(r rune) bool {
		n += runeWidth(r)
		return n >= maxColumnWidth
	})
	return text[:end] + "…"
}
