package tabular

import (
	"math"
	"regexp"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/text/currency"
)

// totals finds the rows that sum up the records above them, by adding those up too.
type totals struct {
	table *table
	// columns has an entry for each column of the header.
	columns []columnTotal
	// rows counts the records so far.
	rows int
}

// A columnTotal has the sums of a column under each decimal mark. They are only compared, so floats will do.
type columnTotal struct {
	isNumber   bool
	all, group [2]float64
	// addends counts its numbers that are not zero.
	addends int
	// hasEmpty is set once a record has left the column empty.
	hasEmpty bool
}

func newTotals(t *table) totals {
	columns := make([]columnTotal, len(t.header))
	for i := range columns {
		columns[i].isNumber = t.field(i) != nil && t.field(i).Type.Kind.Number()
	}
	return totals{table: t, columns: columns}
}

func (t *totals) add(l line) {
	t.rows++
	for i := range t.columns {
		c := &t.columns[i]
		switch {
		case i >= len(l.cells) || l.cells[i] == "":
			c.hasEmpty = true
		case c.isNumber:
			readings := amounts(l.cells[i])
			if readings != [2]float64{} {
				c.addends++
			}
			for mark, n := range readings {
				c.all[mark] += n
				c.group[mark] += n
			}
		}
	}
}

func (t *totals) startGroup() {
	for i := range t.columns {
		t.columns[i].group = [2]float64{}
	}
}

// areIn reports whether a line is surely totals: it is labelled so, and it adds up.
func (t *totals) areIn(l line) bool {
	label, ok := t.label(l)
	if !ok || t.rows == 0 {
		return false
	}
	named, alone := namesTotals(label)
	if !named {
		return false
	}
	sums := t.compare(l)
	// A customer may be called "Total Fitness", and have a number that happens to add up.
	return alone && sums.matches > 0 || sums.ofSeveral && sums.misses == 0
}

// mayBeIn reports whether a line has one of the signs of totals: its label, or numbers that add up
// beside an empty cell that every record fills.
func (t *totals) mayBeIn(l line) bool {
	label, ok := t.label(l)
	if !ok {
		return false
	}
	_, alone := namesTotals(label)
	return alone || t.lacksCell(l) && t.compare(l).ofSeveral
}

// mayGoOn reports whether a line that follows totals may be more of them, such as a tax or an average.
func (t *totals) mayGoOn(l line) bool {
	label, ok := t.label(l)
	isWords := strings.ContainsFunc(label, unicode.IsLetter) && (strings.Contains(label, " ") || !strings.ContainsAny(label, "0123456789"))
	return ok && isWords && t.lacksCell(l)
}

// rowCount is how totals may count the records, as in "2 invoices".
var rowCount = regexp.MustCompile(`^\d+ \pL+$`)

// label returns the one cell of a line that is not a number or a count, if any. ok is false if the line has
// several, or no number.
func (t *totals) label(l line) (label string, ok bool) {
	numbers := 0
	for i, cell := range l.cells[:min(len(l.cells), len(t.columns))] {
		switch {
		case cell == "", cell == "-":
		case t.columns[i].isNumber && strings.ContainsAny(cell, "0123456789"):
			numbers++
		case t.table.ignored[i] && isNumber(cell):
		case label != "" && rowCount.MatchString(cell):
		case label != "":
			return "", false
		default:
			label = cell
		}
	}
	return label, numbers > 0
}

// A comparison counts the numbers of a line that are their columns' sums, and those that are not,
// such as averages. Zeros are neither.
type comparison struct {
	matches, misses int
	// ofSeveral is set if some match is in a column with several addends.
	ofSeveral bool
}

func (t *totals) compare(l line) (found comparison) {
	for i, c := range t.columns[:min(len(l.cells), len(t.columns))] {
		if !c.isNumber {
			continue
		}
		switch readings := amounts(l.cells[i]); {
		case readings == [2]float64{}:
		case c.hasSum(readings):
			found.matches++
			found.ofSeveral = found.ofSeveral || c.addends > 1
		default:
			found.misses++
		}
	}
	return found
}

// hasSum reports whether a reading of a number is the sum of the column, or of its latest group.
func (c columnTotal) hasSum(readings [2]float64) bool {
	for mark, n := range readings {
		if n != 0 && (isAbout(n, c.all[mark]) || isAbout(n, c.group[mark])) {
			return true
		}
	}
	return false
}

func (t *totals) lacksCell(l line) bool {
	for i, c := range t.columns {
		if !c.hasEmpty && (i >= len(l.cells) || l.cells[i] == "") {
			return true
		}
	}
	return false
}

// isAbout allows for a sum that is shown to the cent.
func isAbout(a, b float64) bool { return math.Abs(a-b) <= 0.005+1e-12*math.Abs(b) }

// amounts returns a cell's number under each decimal mark, and 0 where it has none.
func amounts(cell string) (n [2]float64) {
	r, _ := readNumber(cell)
	for mark, reading := range r {
		if reading != "" {
			n[mark], _ = strconv.ParseFloat(reading, 64) // One out of range is infinite, and matches nothing.
		}
	}
	return n
}

// namesTotals reports whether a label has a word for totals, and whether it says no more than that.
func namesTotals(label string) (named, alone bool) {
	label, _, _ = strings.Cut(label, "(") // As in "Grand Totals (12 records)".
	words := strings.FieldsFunc(label, func(r rune) bool { return !unicode.IsLetter(r) })
	alone = !strings.ContainsAny(label, "0123456789") // "SUM-1" is an id.
	for _, word := range words {
		switch {
		case totalWords[strings.ToLower(word)]:
			named = true
		case !totalQualifiers[strings.ToLower(word)] && !isCurrency(word):
			alone = false
		}
	}
	return named, named && alone
}

func isCurrency(word string) bool {
	_, err := currency.ParseISO(word)
	return err == nil && word == strings.ToUpper(word)
}
