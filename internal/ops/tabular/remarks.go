package tabular

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/morrow-engine/morrow/internal/lang/value"
)

// These are the signs by which a title, a row of units and a footer differ from a record.
var (
	// footerStart is how the lines under a report usually begin.
	footerStart = regexp.MustCompile(`(?i)^(©|\*+\s*\pL|#\s|\(?\d+ (rows?|records?|results?)\b|page \d|end of (report|file|data)|copyright\b|` +
		`confidential information|(report )?(generated|exported|printed|prepared|downloaded) (by|on|at|from)\b|(source|notes?|filters?|rows|records|generated|exported):)`)
	// unit is in brackets, is a dash or a sign, or is the name of a type.
	unit = regexp.MustCompile(`(?i)^(\(.*\)|\[[^"]+\]|[-–—=#%\p{Sc}]+|text|string|id)$`)
)

// mayBeRemark reports whether a line has the shape of a footer's: one cell, too few cells, or a
// label and its value.
func (t *table) mayBeRemark(l line) bool {
	cells := filled(l.cells)
	return t.named > 1 && (cells == 1 || l.short || cells == 2 && strings.HasSuffix(l.cells[firstFilled(l.cells)], ":"))
}

// startsFooter reports whether a line that no record follows is a remark, and not a record with
// few values.
func (b *body) startsFooter(l line) bool {
	at := firstFilled(l.cells)
	// Only the first column counts, since a record may well have nothing but a name.
	if !b.mayBeRemark(l) || at > firstFilled(b.header) {
		return false
	}
	text := l.cells[at]
	f := b.field(at)
	if f != nil && isTyped(f) && fits(text, f) {
		return false
	}
	isProse := (strings.Contains(text, " ") || strings.HasSuffix(text, ":")) && strings.ContainsFunc(text, unicode.IsLetter)
	columnHoldsProse := f != nil && !isTyped(f) && (f.Name != value.IDField || b.firstHasSpaces)
	standsApart := l.afterGap && !b.hasGaps || b.lastAccepted > 0 && !columnHoldsProse
	return footerStart.MatchString(text) || isProse && standsApart
}

// isUnits reports whether the line under the header only says what the columns hold, as in "EUR"
// or "(yyyy-mm-dd)".
func (t *table) isUnits(l line) bool {
	measures := 0
	for i, cell := range l.cells {
		f := t.field(i)
		switch {
		case cell == "", f == nil:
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
	return !fits(cell, f) && !unicode.IsDigit(rune(cell[0]))
}

// isRecordUnder reports whether a row that stands above a header would be a record under it, as
// happens when a header is sorted along with the rows.
func (h header) isRecordUnder(below header) bool {
	evidence := false
	for i, cell := range h.cells {
		if cell == "" || i >= len(below.fields) || below.fields[i] == nil {
			continue
		}
		switch f := below.fields[i]; {
		case !fits(cell, f):
			return false
		case isTyped(f), f.Name == value.IDField && strings.ContainsAny(cell, "0123456789") && !strings.Contains(cell, " "):
			evidence = true
		}
	}
	return evidence
}

// isTyped reports whether most text is no value of a field.
func isTyped(f *value.Field) bool {
	kind := f.Type.Kind
	return kind.Number() || kind == value.Boolean || kind == value.Date || kind == value.Datetime
}

// fits reports whether a cell has some reading as a value of a field.
func fits(cell string, f *value.Field) bool {
	switch kind := f.Type.Kind; {
	case !isTyped(f), meansNull(cell):
		return true
	case kind == value.Boolean:
		return booleans[strings.ToLower(cell)] != ""
	case kind.Number():
		r, _ := readNumber(cell)
		return r != readings{}
	default:
		return isMoment(cell, value.Datetime)
	}
}

func firstFilled(cells []string) int {
	return slices.IndexFunc(cells, func(cell string) bool { return cell != "" })
}
