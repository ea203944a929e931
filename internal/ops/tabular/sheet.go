package tabular

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/morrow-engine/morrow/internal/lang/value"
	"github.com/morrow-engine/morrow/internal/ops/tabular/xlsx"
)

// A sheetSource reads one sheet of a workbook.
type sheetSource struct {
	body       *body
	rows       *xlsx.Rows
	headerLine int
	// current is the row in hand, and cells are its texts.
	current xlsx.Row
	cells   []string
}

func openSheet(r io.Reader, c *columns) (source, error) {
	book, err := xlsx.Open(r)
	if err != nil {
		return nil, inWorkbook(err)
	}
	chosen, err := chooseSheet(book, c)
	if err != nil {
		return nil, err
	}
	s := &sheetSource{headerLine: chosen.header.line}
	if s.rows, err = book.Rows(chosen.Sheet); err != nil {
		return nil, inWorkbook(err)
	}
	for s.cells == nil || s.current.Number != s.headerLine {
		if err := s.advance(); err != nil {
			return nil, err
		}
	}
	t, err := newTable(s.cells, s.headerLine, c)
	if err != nil {
		return nil, err
	}
	s.body = newBody(t, chosen.header.titles, s.read)
	return s, nil
}

// inWorkbook turns an error about a workbook's contents into an input error.
func inWorkbook(err error) error {
	if _, fault := errors.AsType[*xlsx.Error](err); fault {
		return refuse(0, "%w", err)
	}
	return err
}

// advance takes the next row that has more than blanks.
func (s *sheetSource) advance() error {
	for s.cells = s.cells[:0]; filled(s.cells) == 0; {
		next, err := s.rows.Next()
		if err != nil {
			return inWorkbook(err)
		}
		s.current = next
		s.cells = s.cells[:0]
		for _, cell := range next.Cells {
			s.cells = append(s.cells, strings.TrimSpace(cell.Text))
		}
	}
	return nil
}

func (s *sheetSource) next() (row, error) {
	r, err := s.body.next()
	if errors.Is(err, io.EOF) {
		return row{}, cmp.Or(s.finish(), err)
	}
	return r, err
}

func (s *sheetSource) read() (line, error) {
	previous := s.current.Number
	if err := s.advance(); err != nil {
		return line{}, err
	}
	l := line{cells: s.cells, number: s.current.Number, afterGap: s.current.Number > previous+1}
	size := 0
	for _, cell := range s.cells {
		size += len(cell) + 1
	}
	if size > maxRecord {
		return line{}, refuse(l.number, "the row is longer than %d MB", maxRecord>>20)
	}
	l.record, l.err = s.body.row(s.cells, l.number, size, s.value)
	return l, nil
}

func (s *sheetSource) value(i int, f *value.Field) (value.Value, error) {
	cell := s.current.Cells[i]
	kind := f.Type.Kind
	switch {
	case f.Formula:
		return value.Value{}, nil
	case cell.Kind == xlsx.Failed:
		return value.Value{}, fmt.Errorf("the cell holds the error %s; fix its formula, or empty it", show(cell.Text))
	case cell.Kind == xlsx.Uncalculated:
		return value.Value{}, errors.New("the cell's formula has not been calculated; open the workbook in a spreadsheet, and save it")
	case cell.Kind == xlsx.Number && isRoundedByExcel(cell.Text) && s.body.layout.columns[s.body.slots[i]].isKey:
		return value.Value{}, fmt.Errorf("%s %w", show(cell.Text), errLostDigits)
	case cell.Kind == xlsx.Number && kind.Number(), cell.Kind != xlsx.Text && kind == value.JSON:
		// As text, 1.234 would be ambiguous.
		return value.ParseJSON(strings.ToLower(cell.Text))
	case cell.Kind == xlsx.Number:
		return value.NewText(cell.Padded()), nil
	case strings.IndexByte(cell.Text, '\r') >= 0:
		return cellValue(lineBreaks.Replace(s.cells[i]), f)
	default:
		return cellValue(s.cells[i], f)
	}
}

// finish refuses cells that are merged across records. They seem to give each
// the value, but only the first has it.
func (s *sheetSource) finish() error {
	var merged error
	err := s.rows.Finish(func(cells string, top, bottom int) {
		if merged == nil && s.headerLine < top && top < min(bottom, s.body.lastAccepted) {
			merged = refuse(top, "the cells %s are merged; unmerge them, and fill in each row", show(cells))
		}
	})
	return cmp.Or(inWorkbook(err), merged)
}
