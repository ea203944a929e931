package formulatest

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"pgregory.net/rapid"

	"github.com/morrow-engine/morrow/internal/lang/value"
)

// DrawCondition makes up the source of a condition that compiles in Scope. A few
// fail for some rows, by overflow or on json of the wrong kind; a Filter may
// pass such a row or not.
func DrawCondition(t *rapid.T) string { return writer{t}.condition(3) }

// A writer generates the source of random expressions.
type writer struct{ t *rapid.T }

func (w writer) pick(from ...string) string { return pick(w.t, from...) }

// choose draws a number below n evenly, where rapid would favour the first few.
func (w writer) choose(n int) int {
	for i := range n - 1 {
		if oneIn(w.t, n-i) {
			return i + 1
		}
	}
	return 0
}

func (w writer) condition(depth int) string {
	if depth == 0 {
		return w.test(0)
	}
	switch w.choose(6) {
	case 1:
		return "not (" + w.condition(depth-1) + ")"
	case 2:
		return "(" + w.condition(depth-1) + ") and (" + w.condition(depth-1) + ")"
	case 3:
		return "(" + w.condition(depth-1) + ") or (" + w.condition(depth-1) + ")"
	default:
		return w.test(depth - 1)
	}
}

// families has the kinds that compare with each other.
var families = [][]value.Kind{
	{value.Text}, {value.Text, value.Ref}, {value.Integer, value.Decimal}, {value.Date, value.Datetime}, {value.Boolean},
}

// test writes a single comparison, with operands nested up to depth.
func (w writer) test(depth int) string {
	family := families[w.choose(len(families))]
	left := func() string { return w.operand(pick(w.t, family...), depth, true) }
	right := func() string { return w.operand(pick(w.t, family...), depth, oneIn(w.t, 4)) }
	text := func(onRow bool) string { return w.operand(value.Text, depth, onRow) }
	not := w.pick("", "not ")
	switch w.choose(12) {
	case 1:
		return right() + w.relation() + left()
	case 2:
		return left() + w.pick(" == null", " != null")
	case 3, 4:
		items := make([]string, w.choose(4))
		for i := range items {
			items[i] = right()
		}
		return left() + " " + not + "in [" + strings.Join(items, ", ") + "]"
	case 5, 6:
		return text(!oneIn(w.t, 6)) + " " + not + w.pick("contains ", "startsWith ", "endsWith ") + text(oneIn(w.t, 4))
	case 7:
		return text(oneIn(w.t, 3)) + " " + not + "in " + w.field(value.List, !oneIn(w.t, 3))
	case 8:
		return w.operand(value.Boolean, depth, true)
	case 9:
		return w.pick(
			"row == record", "row != record.id", "row.tags == null", "row.owner.tags != null", "row.tags == record.tags",
			"row.data == null", "row.owner.data != null", "row.data.k == 1", `"k" in row.data`, `row.name matches "^a"`,
			`any(row.tags, # == "a")`, "row.count in 1..3", "row.count == record.data", "row.name in [record.data, 'a']",
			"row.amount < record.data", "record.count != 0 and row.amount > 10 / record.count", "row.id == record.name",
		)
	default:
		return left() + w.relation() + right()
	}
}

func (w writer) relation() string {
	return []string{" == ", " != ", " < ", " <= ", " > ", " >= "}[w.choose(6)]
}

// operand writes a value of that kind, which depends on the row if onRow is set.
func (w writer) operand(kind value.Kind, depth int, onRow bool) string {
	if depth > 0 {
		inner := func(onRow bool) string { return w.operand(kind, depth-1, onRow) }
		switch w.choose(12) {
		case 1, 2:
			return "(" + inner(onRow) + " ?? " + inner(onRow && oneIn(w.t, 3)) + ")"
		case 3:
			return "((" + w.condition(depth-1) + ") ? " + inner(onRow) + " : " + inner(false) + ")"
		case 4:
			if kind == value.Boolean {
				return "(" + w.condition(depth-1) + ")"
			}
			return fmt.Sprintf(w.pick(computed[kind]...), inner(onRow))
		}
	}
	if onRow || kind == value.Ref || oneIn(w.t, 3) {
		return w.field(kind, onRow)
	}
	return w.literal(kind)
}

// computed has ways to make a value of each kind from another.
var computed = map[value.Kind][]string{
	value.Text:     {"lower(%s)", `(%s + "a")`},
	value.Integer:  {"(%s %% 2)", "(%s + 1)"},
	value.Decimal:  {"(-(%s))", "(%s ?? 1)"},
	value.Date:     {"(%s + days(1))", "(%s ?? today())"},
	value.Datetime: {"(%s - hours(1))", "(%s ?? today())", "(%s ?? now())"},
	value.Ref:      {"%s.boss"},
}

var otherFields = map[value.Kind][]string{
	value.Text:    {"id", "label"},
	value.Decimal: {"half"},
	value.Boolean: {"big"},
}

func (w writer) field(kind value.Kind, onRow bool) string {
	root := "record"
	if onRow {
		root = "row"
	}
	refs := []string{".owner", ".backup", ".owner.boss", ".chief"}
	if kind == value.Ref || oneIn(w.t, 4) {
		root += w.pick(refs...)
	}
	if kind == value.Ref {
		return root
	}
	return root + "." + w.pick(slices.Concat(storedFields[kind], otherFields[kind])...)
}

func (w writer) literal(kind value.Kind) string {
	text := w.pick(samples[kind]...)
	switch {
	case kind == value.Text:
		return strconv.Quote(text)
	case kind == value.Date || kind == value.Datetime:
		return kind.String() + "(" + strconv.Quote(text) + ")"
	case text == "-9223372036854775808": // Its digits alone are no integer.
		return "(-9223372036854775807 - 1)"
	case text[0] == '-':
		return "(" + text + ")"
	default:
		return text
	}
}
