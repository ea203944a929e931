package tabular

import (
	"errors"
	"io"
	"slices"
	"strings"

	"github.com/morrow-engine/morrow/internal/ops/tabular/xlsx"
)

// A tab is a sheet, with the row of it that is most like a header.
type tab struct {
	xlsx.Sheet
	header header
	// headings are that row, for a person to know the sheet by.
	headings string
}

// chooseSheet takes the sheet that was named, or else the only visible one that could hold the records.
func chooseSheet(book *xlsx.Book, c *columns) (tab, error) {
	named := c.options.Sheet
	var all, used, likely []tab
	for _, sheet := range book.Sheets {
		t := tab{Sheet: sheet}
		eligible := !sheet.Hidden
		if named != "" {
			eligible = strings.EqualFold(strings.TrimSpace(named), strings.TrimSpace(sheet.Name))
		}
		if eligible {
			if err := t.findHeader(book, c); err != nil {
				return t, err
			}
			if named != "" && t.header.filled == 0 {
				return t, refuse(0, "%w", sheetOption.errorf("the sheet %s is empty", show(sheet.Name)))
			}
		}
		all = append(all, t)
		if t.header.filled > 0 {
			used = append(used, t)
		}
		if t.header.likely() {
			likely = append(likely, t)
		}
	}
	switch {
	case len(used) == 1:
		return used[0], nil
	case len(likely) == 1:
		return likely[0], nil
	case len(likely) > 1:
		return tab{}, askForSheet("several sheets could hold the records", likely)
	case len(used) > 1:
		return tab{}, askForSheet("no sheet has a header that names fields of "+c.object.Name, used)
	case named != "":
		return tab{}, askForSheet("the workbook has no sheet "+show(named), all)
	case slices.ContainsFunc(all, func(t tab) bool { return t.Hidden }):
		return tab{}, askForSheet("every sheet is empty or hidden", all)
	default:
		return tab{}, refuse(0, "the workbook is empty")
	}
}

func (t *tab) findHeader(book *xlsx.Book, c *columns) error {
	rows, err := book.Rows(t.Sheet)
	if err != nil {
		return inWorkbook(err)
	}
	var first []header
	s := sheetSource{rows: rows}
	headings := map[int]string{}
	for range maxTitleRows + 1 {
		if err := s.advance(); errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			return err
		}
		first = append(first, asHeader(s.cells, s.current.Number, c))
		headings[s.current.Number] = headingsOf(s.cells)
	}
	t.header = pickHeader(first)
	t.headings = headings[t.header.line]
	return nil
}

func headingsOf(cells []string) string {
	const most = 80
	var text []rune
	for _, cell := range cells {
		if cell != "" && len(text) <= most {
			text = append(text, []rune(", "+cell[:min(len(cell), 4*most)])...)
		}
	}
	if len(text) > most {
		text = append(text[:most], '…')
	}
	return string(text[len(", "):])
}

func askForSheet(why string, tabs []tab) error {
	var names []string
	var readings []Reading
	for _, t := range tabs {
		names = append(names, show(t.Name))
		readings = append(readings, Reading{t.Name, t.headings})
	}
	err := sheetOption.errorf("%s; give --sheet with one of %s", why, strings.Join(names, ", "))
	err.Readings = readings
	return refuse(0, "%w", err)
}
