package tabular

import (
	"cmp"
	"errors"
	"io"
	"slices"
	"strings"

	"github.com/morrow-engine/morrow/internal/lang/value"
	"github.com/morrow-engine/morrow/internal/ops/records"
)

// A line is a row of a table that is not empty, before it is known whether it is a record.
type line struct {
	cells  []string
	number int
	// afterGap is set if an empty row comes just before.
	afterGap bool
	// short is set if it has too few cells to be a record.
	short bool
	// record is the line as a record, and err is why it cannot be one.
	record row
	err    error
}

// leftOut returns the line as one that is no record.
func (l line) leftOut(kind records.NoteKind) line {
	text := strings.Join(slices.DeleteFunc(slices.Clone(l.cells), func(cell string) bool { return cell == "" }), ", ")
	input := records.Input{LeftOut: kind, Values: []value.Value{value.NewText(text)}, Place: l.number}
	return line{number: l.number, record: row{Input: input, size: len(text)}}
}

// maxFooterRows is how many rows that are not empty may stand under the last record.
const maxFooterRows = 50

// A body tells the records of a table from what people and reports put around them: titles,
// units, totals and a footer.
type body struct {
	*table
	// read gives the lines under the header, and then io.EOF. Their cells last until the next call.
	read func() (line, error)
	// held are the latest lines, which are the footer if no record follows. ready are decided.
	held, ready []line
	totals      totals
	// lastAccepted is the number of the last line that was taken for a record.
	lastAccepted int
	// These are set once a record has had a space in the first column, has followed an empty row, or
	// has filled only one cell. That is then no sign of a footer.
	firstHasSpaces, hasGaps, hasLoneCells bool

	// afterTotals is set if the last line was totals.
	afterTotals  bool
	begun, ended bool
}

func newBody(t *table, titles []header, read func() (line, error)) *body {
	b := &body{table: t, read: read, totals: newTotals(t)}
	for _, title := range titles {
		b.ready = append(b.ready, line{cells: title.cells, number: title.line}.leftOut(records.Title))
	}
	return b
}

func (b *body) next() (row, error) {
	for len(b.ready) == 0 {
		if b.ended {
			return row{}, io.EOF
		}
		l, err := b.read()
		switch {
		case errors.Is(err, io.EOF):
			b.ended = true
			b.endPage()
		case err != nil:
			return row{}, err
		case b.isHeader(l.cells):
			b.endPage()
		default:
			b.take(l)
		}
	}
	l := b.ready[0]
	b.ready = slices.Delete(b.ready, 0, 1)
	return l.record, l.err
}

// take decides what a line is, or holds it until later lines show that.
func (b *body) take(l line) {
	first := !b.begun
	b.begun = true
	afterTotals := b.afterTotals
	b.afterTotals = false
	switch {
	case first && b.isUnits(l):
		b.ready = append(b.ready, l.leftOut(records.Units))
	case b.totals.areIn(l):
		b.release(len(b.held))
		b.totals.startGroup()
		b.afterTotals = true
		b.ready = append(b.ready, l.leftOut(records.Totals))
	case b.mayBeRemark(l):
		b.hold(l)
	case afterTotals && b.totals.mayGoOn(l):
		l.err = refuse(l.number, "the row looks like part of the totals above it; remove it, or if it is a record, move it up")
		b.ready = append(b.ready, l)
	case b.totals.rows == 0 && len(b.held) == 0 && b.totals.mayBeIn(l):
		l.err = refuse(l.number, "the first row looks like totals; remove it, or if it is a record, move it down")
		b.ready = append(b.ready, l)
	case b.totals.mayBeIn(l):
		b.release(len(b.held))
		b.hold(l)
	default:
		b.release(len(b.held))
		b.accept(l)
	}
}

func (b *body) hold(l line) {
	l.cells = slices.Clone(l.cells)
	b.held = append(b.held, l)
	b.release(max(0, len(b.held)-maxFooterRows))
}

// release takes the first n of the held lines for records.
func (b *body) release(n int) {
	for _, l := range b.held[:n] {
		b.accept(l)
	}
	b.held = b.held[n:]
}

func (b *body) accept(l line) {
	b.totals.add(l)
	b.lastAccepted = l.number
	b.hasGaps = b.hasGaps || l.afterGap
	b.hasLoneCells = b.hasLoneCells || filled(l.cells) == 1
	if at := firstFilled(b.header); at < len(l.cells) && strings.Contains(l.cells[at], " ") {
		b.firstHasSpaces = true
	}
	b.ready = append(b.ready, l)
}

// endPage decides what the held lines are, now that the file ends or its header is repeated.
func (b *body) endPage() {
	inFooter := false
	isCertain := func(l line) bool { return b.startsFooter(l) == certain }
	for i, l := range b.held {
		footer := b.startsFooter(l)
		inFooter = inFooter || footer != unlikely && slices.ContainsFunc(b.held[i:], isCertain)
		switch {
		case inFooter:
			b.ready = append(b.ready, l.leftOut(records.Footer))
		case b.totals.mayBeIn(l):
			l.err = refuse(l.number, "the last row looks like totals; remove it, or if it is a record, move it up")
			b.ready = append(b.ready, l)
		case footer == possible:
			l.err = cmp.Or(l.err, refuse(l.number, "the row may be a record or a footer; remove it, or if it is a record, move it up"))
			b.ready = append(b.ready, l)
		default:
			b.accept(l)
		}
	}
	b.held = nil
}
