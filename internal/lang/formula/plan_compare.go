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
func (p *planner) compare(t comparator, a, b operand, superset bool) Cond {
	var c Cond
	var exact bool
	mirror, mirrored := mirrors[t.op]
	isOrdering := t.op != Equal && t.op != In && t.op < Contains
	switch {
	case a.path == nil && b.path == nil:
		holds, err := t.holds(p.env, a.value, b.value)
		if err != nil {
			return p.fail(err, superset)
		}
		return constCond(holds)
	case isOrdering && (a.nativeKey() || b.nativeKey()):
		// Inexact: the database would order by the key's own type, and evaluation by the id's text.
	case b.path == nil:
		if err := p.env.spendItems(len(b.value.List())); err != nil {
			return p.fail(err, superset)
		}
		c, exact = p.env.compareValue(t.op, a, b.value)
	case a.path != nil:
		left, right := columnKind(a.path), columnKind(b.path)
		c = Cond{Op: t.op, Field: a.path, Other: b.path}
		exact = left == right && left.Ordered() && !a.midnight && !b.midnight
	case mirrored:
		c, exact = p.env.compareValue(mirror, b, a.value)
	}
	if !exact {
		return p.inexact(superset)
	}
	return c
}

// nativeKey reports whether x is an attached object's id, which is stored in the key's own
// column types.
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
	field := x.path
	kind := columnKind(x.path)
	switch {
	case v.IsNull() && op == Equal:
		return Cond{Op: Equal, Field: field}, true
	case v.IsNull():
		return constCond(false), true
	case op == Has:
		if !bindable(v) {
			return constCond(false), kind == value.List
		}
		return Cond{Op: Has, Field: field, Value: value.NewText(v.Text())}, kind == value.List
	case !kind.Ordered():
		return Cond{}, false
	case op == In:
		return env.compareItems(x, v)
	case op >= Contains:
		return Cond{Op: op, Field: field, Value: value.NewText(v.Text())}, bindable(v)
	}
	b, ok := env.boundsOf(x, v)
	if !ok { // No value of the field equals v, but how they order is for evaluation to say.
		return constCond(false), op == Equal
	}
	return b.cond(op, field), true
}

// compareItems returns the Cond for "x in list", leaving out the items that the field can
// never equal.
func (env *Env) compareItems(x operand, list value.Value) (_ Cond, exact bool) {
	if list.Kind() != value.List {
		return Cond{}, false
	}
	var items []value.Value
	for _, item := range list.List() {
		if b, ok := env.boundsOf(x, item); ok && b.canEqual() {
			items = append(items, b.atLeast)
			if !value.Equal(b.atLeast, b.atMost) {
				items = append(items, b.atMost)
			}
		}
	}
	if len(items) == 0 {
		return constCond(false), true
	}
	return Cond{Op: In, Field: x.path, Value: value.NewList(items)}, true
}

// bindable reports whether v is text, or an id, that a database can hold.
func bindable(v value.Value) bool {
	return ids.has(v.Kind()) && utf8.ValidString(v.Text()) && !strings.Contains(v.Text(), "\x00")
}

// A bounds locates a value among the values that a field can hold, as 2 and 3 locate 2.5 among
// the integers. atLeast is the first that is not below the value, and atMost the last that is
// not above it. Either is null if there is none.
type bounds struct{ atLeast, atMost value.Value }

// canEqual reports whether the field can equal the value. Where a zone skipped a day, two
// dates can, since both have the same midnight.
func (b bounds) canEqual() bool {
	return !b.atLeast.IsNull() && !b.atMost.IsNull() && value.Compare(b.atLeast, b.atMost) <= 0
}

// cond returns the Cond that compares a field with the value.
func (b bounds) cond(op Op, field Path) Cond {
	bound := b.atMost
	if op == Less || op == GreaterOrEqual {
		bound = b.atLeast
	}
	switch {
	case op == Equal && !b.canEqual():
		return constCond(false)
	case op == Equal && !value.Equal(b.atLeast, b.atMost):
		return Cond{Op: In, Field: field, Value: value.NewList([]value.Value{b.atLeast, b.atMost})}
	case !bound.IsNull():
		return Cond{Op: op, Field: field, Value: bound}
	case op == Less || op == Greater:
		return negate(Cond{Op: Equal, Field: field})
	default:
		return constCond(false)
	}
}

// boundsOf locates v among the values of the field x. It returns false if the two cannot be
// compared.
func (env *Env) boundsOf(x operand, v value.Value) (bounds, bool) {
	kind := columnKind(x.path)
	from := v.Kind()
	switch {
	case x.midnight && from == value.Date:
		return env.dateBounds(value.NewDatetime(env.instant(v))), true
	case kind == value.Text:
		text := value.NewText(v.Text())
		return bounds{text, text}, bindable(v)
	case kind == from:
		return bounds{v, v}, true
	case kind == value.Decimal && from == value.Integer:
		d := value.NewDecimal(v.Decimal())
		return bounds{d, d}, true
	case kind == value.Integer && from == value.Decimal:
		return integerBounds(v), true
	case kind == value.Date && from == value.Datetime:
		return env.dateBounds(v), true
	case kind == value.Datetime && from == value.Date:
		midnight, err := calendar.InRange(env.instant(v))
		if err != nil { // It is before the first instant, as no midnight is after the last.
			return bounds{atLeast: value.NewDatetime(calendar.MinDate.UTC())}, true
		}
		return bounds{value.NewDatetime(midnight), value.NewDatetime(midnight)}, true
	default:
		return bounds{}, false
	}
}

func integerBounds(v value.Value) bounds {
	least, most := value.NewInteger(math.MinInt64), value.NewInteger(math.MaxInt64)
	switch {
	case value.Compare(v, least) < 0:
		return bounds{atLeast: least}
	case value.Compare(v, most) > 0:
		return bounds{atMost: most}
	}
	// Between two integers, neither can overflow.
	ceiling, _ := roundToInteger(v, apd.RoundCeiling)
	floor, _ := roundToInteger(v, apd.RoundFloor)
	return bounds{value.NewInteger(ceiling), value.NewInteger(floor)}
}

// dateBounds locates an instant among the dates. It compares midnights, since a change of
// clocks can put an instant after the midnight of the next day.
func (env *Env) dateBounds(v value.Value) (b bounds) {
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
