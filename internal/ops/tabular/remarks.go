package tabular

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/width"

	"github.com/morrow-engine/morrow/internal/lang/value"
)

// These are the signs by which a title, a row of units and a footer differ from a record.
var (
	// footerStart is how the lines under a report usually begin, and no name does.
	footerStart = regexp.MustCompile(`(?i)^(©|copyright:? *(©|\(c\)|\d{4})|\(?\d+ (rows?|records?|results?)( \w+ed)?\)?\.?$|page \d+( ?(of|/) ?\d+)?$|` +
		`end of (report|file|data)|confidential information|(report )?(generated|exported|printed|prepared|downloaded)(:| by\b| from\b| (on |at )?\S* ?\d))`)
	// noteStart is how a note begins, as a record's text also may.
	noteStart = regexp.MustCompile(`(?i)^(\*+\s*\pL|#\s|(source|notes?|filters?|rows|records):)`)
	// standaloneDigit begins a number, which the 2 of "m2" does not.
	standaloneDigit = regexp.MustCompile(`(^|[^\pL\pN])\pN`)
	// unit is in brackets, is a dash or a sign, or is the name of a type.
	unit = regexp.MustCompile(`(?i)^(\(.*\)|\[[^"]+\]|[-–—=#%\p{Sc}]+|text|string|id)$`)
)

// mayBeRemark reports whether a line has the shape of a footer's: one cell, too few cells, or a
// label and its value.
func (t *table) mayBeRemark(l line) bool {
	cells := filled(l.cells)
	return t.named > 1 && (cells == 1 || l.short || cells == 2 && strings.HasSuffix(l.cells[firstFilled(l.cells)], ":"))
}

// A likelihood is how far the signs show a line to be a footer.
type likelihood uint8

const (
	unlikely likelihood = iota
	possible
	certain
)

// startsFooter says whether a line that no record follows is a remark, and not a record with few values.
func (b *body) startsFooter(l line) likelihood {
	at := firstFilled(l.cells)
	// Only the first column counts, since a record may well have nothing but a name.
	if !b.mayBeRemark(l) || at > firstFilled(b.header) {
		return unlikely
	}
	text := l.cells[at]
	f := b.field(at)
	isLabel := strings.HasSuffix(text, ":")
	switch {
	case f != nil && isTyped(f) && fits(text, f):
		return unlikely
	case footerStart.MatchString(text):
		return certain
	case !isLabel && b.hasTypedValue(l):
		return unlikely
	}
	isNote := isLabel || noteStart.MatchString(text)
	isProse := isNote || strings.Contains(text, " ") && strings.ContainsFunc(text, unicode.IsLetter)
	columnHoldsProse := f != nil && !isTyped(f) && (f.Name != value.IDField || b.firstHasSpaces || b.lastAccepted == 0)
	standsApart := l.afterGap && !b.hasGaps
	switch {
	case !isProse:
		return unlikely
	case !columnHoldsProse, standsApart && (isNote || l.err != nil):
		return certain
	case isNote, standsApart && !b.hasLoneCells:
		return possible
	default:
		return unlikely
	}
}

// hasTypedValue reports whether a line has a number, a date or a boolean in a column of those.
func (t *table) hasTypedValue(l line) bool {
	for i, cell := range l.cells {
		if f := t.field(i); f != nil && isTyped(f) && !meansNull(cell) && fits(cell, f) {
			return true
		}
	}
	return false
}

// isUnits reports whether the line under the header only says what the columns hold, as in "EUR"
// or "(yyyy-mm-dd)".
func (t *table) isUnits(l line) bool {
	measures := 0
	// A dash is also how a record says that it has no value.
	onlyDashes := !slices.ContainsFunc(l.cells, func(cell string) bool { return cell != "" && cell != "-" })
	for i, cell := range l.cells {
		f := t.field(i)
		switch {
		case cell == "", f == nil, cell == "-" && !onlyDashes:
		case isTyped(f) && f.Type.Kind != value.Boolean && isUnitOf(cell, f):
			measures++
		case !unit.MatchString(cell) || isTyped(f) && fits(cell, f) && !meansNull(cell):
			return false
		case f.Name == value.IDField && filled(l.cells) > 1:
			measures++
		}
	}
	return t.named > 1 && measures > 0
}

// isUnitOf reports whether a cell could be the unit of a field of numbers or dates.
func isUnitOf(cell string, f *value.Field) bool {
	if meansNull(cell) {
		return cell == "-"
	}
	return !fits(cell, f) && (unit.MatchString(cell) || !standaloneDigit.MatchString(cell))
}

// hasRecords reports whether some of the rows above a header would be records under it, as happens
// when a header is sorted along with the rows. Of text alone, only one full row is taken for a title.
func (h header) hasRecords(above []header) bool {
	fullRows := 0
	for _, row := range above {
		suits, hasValue := h.takes(row.cells)
		if suits && row.filled >= h.filled && !strings.HasSuffix(row.cells[firstFilled(row.cells)], ":") {
			fullRows++
		}
		if suits && hasValue || fullRows > 1 {
			return true
		}
	}
	return false
}

// takes reports whether cells suit the header's fields, and whether one is an id or a typed value.
func (h header) takes(cells []string) (suits, hasValue bool) {
	for i, cell := range cells {
		if cell == "" || i >= len(h.fields) || h.fields[i] == nil {
			continue
		}
		switch f := h.fields[i]; {
		case !fits(cell, f):
			return false, false
		case isTyped(f), f.Name == value.IDField && strings.ContainsAny(cell, "0123456789") && !strings.Contains(cell, " "):
			hasValue = true
		}
	}
	return true, hasValue
}

// isTyped reports whether most text is no value of a field.
func isTyped(f *value.Field) bool {
	kind := f.Type.Kind
	return kind.Number() || kind == value.Boolean || kind == value.Date || kind == value.Datetime
}

// fits reports whether a cell has some reading as a value of a field.
func fits(cell string, f *value.Field) bool {
	cell = width.Fold.String(cell)
	switch kind := f.Type.Kind; {
	case !isTyped(f), meansNull(cell):
		return true
	case kind == value.Boolean:
		return booleans[strings.ToLower(cell)] != ""
	case kind.Number():
		r, _ := readNumber(cell)
		return r != readings{}
	default:
		_, _, isEpoch := readEpoch(cell)
		return isEpoch || isMoment(cell, value.Datetime)
	}
}

func firstFilled(cells []string) int {
	return slices.IndexFunc(cells, func(cell string) bool { return cell != "" })
}
