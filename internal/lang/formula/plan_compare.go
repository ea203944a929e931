package formula

import (
	"math"
	"strings"
	"unicode/utf8"

	"github.com/cockroachdb/apd/v3"

	"github.com/morrow-engine/morrow/internal/lang/calendar"
	"github.com/morrow-engine/morrow/internal/lang/value"
)

// mirrors has the test that gives the same answer with its sides exchanged.
var mirrors = map[Op]Op{
	Equal: Equal, Less: Greater, LessOrEqual: GreaterOrEqual, Greater: Less, GreaterOrEqual: LessOrEqual, In: Has,
}

// compare plans a test of two operands.
func (p *planner) compare(t test, a, b operand, loose bool) Cond {
	var c Cond
	var exact bool
	switch mirror, mirrored := mirrors[t.op]; {
	case a.path == nil && b.path == nil:
		holds, err := t.holds(p.env, a.value, b.value)
		if err != nil {
			return p.failed(err, loose)
		}
		return fixed(holds)
	case t.op != Equal && t.op != In && t.op < Contains && (a.nativeKey() || b.nativeKey()):
		// The database would go by the order of the key, and not by that of its text.
	case b.path == nil:
		if err := p.env.spendItems(len(b.value.List())); err != nil {
			return p.failed(err, loose)
		}
		c, exact = p.env.compareValue(t.op, a, b.value)
	case a.path != nil:
		left, right := columnKind(a.path), columnKind(b.path)
		c, exact = Cond{Op: t.op, Field: a.path, Other: b.path}, left == right && left.Ordered() && !a.midnight && !b.midnight
	case mirrored:
		c, exact = p.env.compareValue(mirror, b, a.value)
	}
	if !exact {
		return p.unknown(loose)
	}
	return c
}

func (x operand) nativeKey() bool { return x.path != nil && x.path.Last().Key != nil }

// columnKind returns the kind of a field, counting a ref as text.
func columnKind(path Path) value.Kind {
	if kind := path.Last().Type.Kind; kind != value.Ref {
		return kind
	}
	return value.Text
}

// compareValue returns the Cond that tests a field against v, if there is one.
func (env *Env) compareValue(op Op, x operand, v value.Value) (_ Cond, exact bool) {
	field, kind := x.path, columnKind(x.path)
	switch {
	case v.IsNull() && op == Equal:
		return Cond{Op: Equal, Field: field}, true
	case v.IsNull():
		return fixed(false), true
	case op == Has:
		if !bindable(v) {
			return fixed(false), kind == value.List
		}
		return Cond{Op: Has, Field: field, Value: value.NewText(v.Text())}, kind == value.List
	case !kind.Ordered():
		return Cond{}, false
	case op == In:
		return env.compareItems(x, v)
	case op >= Contains:
		return Cond{Op: op, Field: field, Value: value.NewText(v.Text())}, bindable(v)
	}
	b, ok := env.bracket(x, v)
	if !ok { // No value of the field equals v, but how they order is for evaluation to say.
		return fixed(false), op == Equal
	}
	return b.cond(op, field), true
}

func (env *Env) compareItems(x operand, list value.Value) (_ Cond, exact bool) {
	if list.Kind() != value.List {
		return Cond{}, false
	}
	var items []value.Value
	for _, item := range list.List() {
		if b, ok := env.bracket(x, item); ok && b.hit() {
			if items = append(items, b.atLeast); !value.Equal(b.atLeast, b.atMost) {
				items = append(items, b.atMost)
			}
		}
	}
	if len(items) == 0 {
		return fixed(false), true
	}
	return Cond{Op: In, Field: x.path, Value: value.NewList(items)}, true
}

// bindable reports whether v is text, or an id, that a database can hold.
func bindable(v value.Value) bool {
	return ids.has(v.Kind()) && utf8.ValidString(v.Text()) && !strings.Contains(v.Text(), "\x00")
}

// A bracket places a value among those that a field can hold: atLeast is the
// first that is not below it, and atMost the last that is not above it. Either is
// null if there is none.
type bracket struct{ atLeast, atMost value.Value }

// hit reports whether the field can equal the value. Two dates can, where a zone
// skipped a day, since both have the same midnight.
func (b bracket) hit() bool {
	return !b.atLeast.IsNull() && !b.atMost.IsNull() && value.Compare(b.atLeast, b.atMost) <= 0
}

func (b bracket) cond(op Op, field Path) Cond {
	bound := b.atMost
	if op == Less || op == GreaterOrEqual {
		bound = b.atLeast
	}
	switch {
	case op == Equal && !b.hit():
		return fixed(false)
	case op == Equal && !value.Equal(b.atLeast, b.atMost):
		return Cond{Op: In, Field: field, Value: value.NewList([]value.Value{b.atLeast, b.atMost})}
	case !bound.IsNull():
		return Cond{Op: op, Field: field, Value: bound}
	case op == Less || op == Greater:
		return negate(Cond{Op: Equal, Field: field})
	default:
		return fixed(false)
	}
}

// bracket returns false if v has no place among the values of the field x.
func (env *Env) bracket(x operand, v value.Value) (bracket, bool) {
	switch kind, from := columnKind(x.path), v.Kind(); {
	case x.midnight && from == value.Date:
		return env.dateBracket(value.NewDatetime(env.instant(v))), true
	case kind == value.Text:
		text := value.NewText(v.Text())
		return bracket{text, text}, bindable(v)
	case kind == from:
		return bracket{v, v}, true
	case kind == value.Decimal && from == value.Integer:
		d := value.NewDecimal(v.Decimal())
		return bracket{d, d}, true
	case kind == value.Integer && from == value.Decimal:
		return integerBracket(v), true
	case kind == value.Date && from == value.Datetime:
		return env.dateBracket(v), true
	case kind == value.Datetime && from == value.Date:
		midnight, err := calendar.InRange(env.instant(v))
		if err != nil { // It is before the first instant, as no midnight is after the last.
			return bracket{atLeast: value.NewDatetime(calendar.MinDate.UTC())}, true
		}
		return bracket{value.NewDatetime(midnight), value.NewDatetime(midnight)}, true
	default:
		return bracket{}, false
	}
}

func integerBracket(v value.Value) bracket {
	least, most := value.NewInteger(math.MinInt64), value.NewInteger(math.MaxInt64)
	switch {
	case value.Compare(v, least) < 0:
		return bracket{atLeast: least}
	case value.Compare(v, most) > 0:
		return bracket{atMost: most}
	}
	// Between two integers, neither can overflow.
	ceiling, _ := whole(v, apd.RoundCeiling)
	floor, _ := whole(v, apd.RoundFloor)
	return bracket{value.NewInteger(ceiling), value.NewInteger(floor)}
}

// dateBracket compares midnights, since a change of clocks can put an instant
// after the midnight of the next day.
func (env *Env) dateBracket(v value.Value) (b bracket) {
	const margin = 2
	near := env.day(v)
	for day := max(near-margin, calendar.MinDate); day <= min(near+margin, calendar.MaxDate); day++ {
		order := day.At(0, env.Zone).Compare(v.Datetime())
		if order <= 0 {
			b.atMost = value.NewDate(day)
		}
		if order >= 0 && b.atLeast.IsNull() {
			b.atLeast = value.NewDate(day)
		}
	}
	return b
}
