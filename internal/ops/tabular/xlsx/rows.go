package xlsx

import (
	"encoding/xml"
	"io"
	"strconv"
	"strings"
)

// A Kind is what a cell holds.
type Kind uint8

// The kinds, and the Text of each.
const (
	// Text is also the kind of an empty cell, and of a date or a time, written as in ISO 8601.
	Text Kind = iota
	// Number is in decimal digits, with no exponent.
	Number
	// Boolean is TRUE or FALSE.
	Boolean
	// Failed is an error, such as #DIV/0!.
	Failed
	// Uncalculated is a formula that was saved without its result. Its Text is "=".
	Uncalculated
)

// A Cell is a value, or the result of a formula.
type Cell struct {
	Kind Kind
	Text string
	mask string
}

// A Row has its cells from column A to the last that is not empty.
type Row struct {
	Number int
	Cells  []Cell
}

// Rows reads a sheet from the top, hidden rows included.
type Rows struct {
	book *Book
	part *part
	row  Row
}

// Rows begins to read a sheet.
func (b *Book) Rows(s Sheet) (*Rows, error) {
	p, err := b.archive.open(s.part, maxUnpacked)
	return &Rows{book: b, part: p}, err
}

// Next returns the next row that is not empty, which lasts until it is called again, and then io.EOF.
func (r *Rows) Next() (Row, error) {
	for column := 0; ; {
		token, err := r.part.RawToken()
		switch e := token.(type) {
		case nil:
			return Row{}, damaged(err)
		case xml.StartElement:
			switch e.Name.Local {
			case "row":
				number, err := strconv.Atoi(attribute(e, "r"))
				if err != nil {
					number = r.row.Number + 1
				}
				r.row = Row{number, r.row.Cells[:0]}
				column = 0
				r.part.room = maxElement
			case "c":
				column++
				if attribute(e, "r") != "" {
					column, _ = locate(attribute(e, "r"))
				}
				if err := r.readCell(e, column); err != nil {
					return Row{}, err
				}
			}
		case xml.EndElement:
			if e.Name.Local == "sheetData" {
				return Row{}, io.EOF
			}
			if e.Name.Local == "row" && len(r.row.Cells) > 0 {
				return r.row, nil
			}
		}
	}
}

const maxColumns = 16384

func (r *Rows) readCell(e xml.StartElement, column int) error {
	text, formula, err := r.part.textUntil("c")
	if err != nil {
		return err
	}
	cell, ok := r.book.cell(text, attribute(e, "t"), attribute(e, "s"), formula)
	gap := column - 1 - len(r.row.Cells)
	switch {
	case !ok || gap < 0 || column > maxColumns:
		return faultf("the workbook is damaged: a cell in row %d cannot be read", r.row.Number)
	case cell.Text == "":
		return nil
	}
	r.row.Cells = append(append(r.row.Cells, make([]Cell, gap)...), cell)
	return r.book.archive.spend(gap + len(cell.Text))
}

func (b *Book) cell(text, kind, style string, formula bool) (_ Cell, ok bool) {
	switch {
	// Libraries that do not calculate write nothing for the result, or 0.
	case formula && kind != "str" && (text == "" || text == "0" && b.uncalculated):
		return Cell{Kind: Uncalculated, Text: "="}, true
	case text == "", kind == "str", kind == "inlineStr", kind == "d":
		return Cell{Text: text}, true
	case kind == "s":
		text, ok = b.texts.at(text)
		return Cell{Text: text}, ok
	case kind == "b":
		truth, err := strconv.ParseBool(text)
		return Cell{Kind: Boolean, Text: strings.ToUpper(strconv.FormatBool(truth))}, err == nil
	case kind == "e":
		return Cell{Kind: Failed, Text: text}, true
	}
	var f format
	if i, _ := strconv.Atoi(style); 0 <= i && i < len(b.formats) {
		f = b.formats[i]
	}
	return f.cell(strings.TrimSpace(text), b.since1904)
}

// Finish reads what follows the last row, and tells of each range of merged cells, such as A2:A5.
func (r *Rows) Finish(merged func(cells string, top, bottom int)) error {
	for {
		r.part.room = maxElement
		token, err := r.part.RawToken()
		if err != nil {
			return damaged(err)
		}
		if e, ok := token.(xml.StartElement); ok && e.Name.Local == "mergeCell" {
			first, last, _ := strings.Cut(attribute(e, "ref"), ":")
			_, top := locate(first)
			_, bottom := locate(last)
			merged(attribute(e, "ref"), top, bottom)
		} else if e, ok := token.(xml.EndElement); ok && e.Name.Local == "worksheet" {
			return r.part.finish()
		}
	}
}

// locate reads a name such as AB12. Both count from 1, and are 0 if they are not there.
func locate(name string) (column, row int) {
	for ; name != "" && 'A' <= name[0] && name[0] <= 'Z' && column <= maxColumns; name = name[1:] {
		column = 26*column + int(name[0]-'A') + 1
	}
	row, _ = strconv.Atoi(name)
	return column, row
}
