package formula

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/morrow-engine/morrow/internal/lang/value"
)

// A comparator is a comparison operator: its name in a Cond, and how it is evaluated in
// memory.
type comparator struct {
	op    Op
	holds func(env *Env, a, b value.Value) (bool, error)
}

var comparators = map[string]comparator{
	"==":         {Equal, (*Env).equal},
	"<":          {Less, ordering(func(order int) bool { return order < 0 })},
	"<=":         {LessOrEqual, ordering(func(order int) bool { return order <= 0 })},
	">":          {Greater, ordering(func(order int) bool { return order > 0 })},
	">=":         {GreaterOrEqual, ordering(func(order int) bool { return order >= 0 })},
	"in":         {In, (*Env).isIn},
	"contains":   {Contains, textComparison("contains", strings.Contains)},
	"startsWith": {StartsWith, textComparison("startsWith", strings.HasPrefix)},
	"endsWith":   {EndsWith, textComparison("endsWith", strings.HasSuffix)},
}

// comparison compiles a comparison of x with y, after checking that op applies to their types.
func comparison(op string, x, y *node) (_ *node, err error) {
	switch op {
	case "!=":
		n, err := comparison("==", x, y)
		if err != nil {
			return nil, err
		}
		return not(n), nil
	case "matches":
		return matches(x, y)
	case "==":
		x, y = unifyIDAndInteger(x, y)
		y, x = unifyIDAndInteger(y, x)
		err = cmp.Or(checkChoice(x, y), checkChoice(y, x))
		if err == nil {
			x, y, err = comparands(x, y)
		}
	case "in":
		x, y, err = membership(x, y)
	case "contains", "startsWith", "endsWith":
		if x.kind() == value.List && op == "contains" {
			return nil, errors.New("contains is for text; for a list, write item in list")
		}
		err = cmp.Or(requireKinds(op, texts, x), requireKinds(op, texts, y))
	default:
		if !ordered.admits(x.typ) || !ordered.admits(y.typ) {
			return nil, fmt.Errorf("%s cannot order %s and %s", op, x.typ, y.typ)
		}
		x, y, err = comparands(x, y)
	}
	if err != nil {
		return nil, err
	}
	return comparisonNode(comparators[op], x, y).withForm(comparisonForm), nil
}

// comparisonNode returns the node that applies a comparator to x and y.
func comparisonNode(t comparator, x, y *node) *node {
	n := newNode(opaque, booleanType, func(env *Env) (value.Value, error) {
		a, err := x.eval(env)
		if err != nil {
			return a, err
		}
		b := y.value
		if !y.constant {
			if b, err = y.eval(env); err != nil {
				return b, err
			}
		}
		holds, err := t.holds(env, a, b)
		return value.NewBoolean(holds), err
	}, x, y)
	n.comparator = t
	return n.folded()
}

// unifyIDAndInteger gives a record's id and an integer one type. It never converts the side
// that depends on the row, so that an index can still answer the comparison.
func unifyIDAndInteger(id, number *node) (_, _ *node) {
	switch {
	case !isIDAsInteger(id, number.typ):
		return id, number
	case number.onRow && !id.onRow:
		return coerce(id, integerType), number
	default:
		return id, coerce(number, textType)
	}
}

// comparands checks that x and y can be compared, and prepares them for it.
func comparands(x, y *node) (_, _ *node, err error) {
	if x, err = comparand(x, y.typ); err != nil {
		return nil, nil, err
	}
	if y, err = comparand(y, x.typ); err != nil {
		return nil, nil, err
	}
	t, ok := Unify(x.typ, y.typ)
	switch {
	case !ok:
		hint := cmp.Or(comparisonHint(x, y), comparisonHint(y, x))
		return nil, nil, fmt.Errorf("cannot compare %s with %s%s", x.typ, y.typ, hint)
	case t.Kind == value.List || t.Kind == value.Map:
		return coerce(x, t), coerce(y, t), nil
	default:
		return x, y, nil
	}
}

// comparand converts n to a time if the other side is a time and n is json or constant text.
func comparand(n *node, other value.Type) (*node, error) {
	if n.kind() == value.JSON && times.has(other.Kind) {
		return coerce(n, datetimeType), nil
	}
	return timeLiteral(n, other)
}

// timeLiteral reads n as a date or a datetime if it is constant text and other is a time.
func timeLiteral(n *node, other value.Type) (*node, error) {
	text, ok := n.literal()
	switch {
	case !ok || !times.has(other.Kind):
		return n, nil
	case strings.Contains(text, ":"):
		return parseLiteral(text, datetimeType)
	default:
		return parseLiteral(text, dateType)
	}
}

// comparisonHint returns advice to append to the error for two types that cannot be compared.
func comparisonHint(x, y *node) string {
	_, quoted := x.literal()
	switch {
	case quoted && (numbers | booleans).has(y.kind()):
		return "; leave out the quotes"
	case x.kind() == value.Text && (numbers | times).has(y.kind()):
		return conversionHint(x.typ, y.typ)
	default:
		return ""
	}
}

// checkChoice refuses a constant that a one_of field can never equal.
func checkChoice(field, choice *node) error {
	text, ok := choice.literal()
	if !ok || field.form != fieldForm || field.kind() != value.Text || field.field.OneOf == nil {
		return nil
	}
	var allowed []string
	for _, v := range field.field.OneOf {
		allowed = append(allowed, v.Text())
	}
	if slices.Contains(allowed, text) {
		return nil
	}
	return fmt.Errorf("%s is never %s%s", field.field.Name, value.Describe(choice.value), value.Suggest(text, allowed))
}

// membership checks and prepares x in y.
func membership(x, y *node) (_, _ *node, err error) {
	switch {
	case y.kind() == value.Text:
		return nil, nil, errors.New("in is for lists; for text, write text contains part")
	case y.kind() == value.Map:
		return x, y, requireKinds("a key", ids, x)
	case !(lists | mappings).admits(y.typ):
		return nil, nil, requireKinds("in", lists|mappings, y)
	case y.form == listForm:
		items := make([]*node, len(y.args))
		for i, item := range y.args {
			if err := checkChoice(x, item); err != nil {
				return nil, nil, err
			}
			if _, items[i], err = comparands(x, item); err != nil {
				return nil, nil, err
			}
		}
		y = listNode(items)
	}
	x, item, err := comparands(x, newNode(opaque, itemType(y.typ), nil))
	if err != nil {
		return nil, nil, err
	}
	if !fits(itemType(y.typ), item.typ) {
		y = coerce(y, value.ListType(item.typ))
	}
	return x, y, nil
}

// alignTimes turns a date into its midnight if the other side is an instant.
func (env *Env) alignTimes(a, b value.Value) (_, _ value.Value) {
	switch {
	case a.Kind() == value.Date && b.Kind() == value.Datetime:
		return value.NewDatetime(env.instant(a)), b
	case a.Kind() == value.Datetime && b.Kind() == value.Date:
		return a, value.NewDatetime(env.instant(b))
	default:
		return a, b
	}
}

// equal is value.Equal, except that it charges for the work and takes a date for its midnight.
func (env *Env) equal(a, b value.Value) (bool, error) {
	var err error
	switch kind := a.Kind(); {
	case times.has(kind):
		a, b = env.alignTimes(a, b)
	case (lists | mappings).has(kind) && kind == b.Kind():
		err = env.spendOnValue(a)
	default:
		err = env.spendBytes(min(len(a.Text()), len(b.Text())))
	}
	return err == nil && value.Equal(a, b), err
}

// order is value.Compare, but returns an error for values that have no order.
func (env *Env) order(a, b value.Value) (int, error) {
	switch both := kinds(1<<a.Kind() | 1<<b.Kind()); {
	case both&nulls != 0, both&^numbers == 0, both == booleans:
		return value.Compare(a, b), nil
	case both&^times == 0:
		return value.Compare(env.alignTimes(a, b)), nil
	case both&^ids == 0:
		if err := env.spendBytes(min(len(a.Text()), len(b.Text()))); err != nil {
			return 0, err
		}
		return value.Compare(a, b), nil
	default:
		return 0, fmt.Errorf("cannot order %s and %s", value.Describe(a), value.Describe(b))
	}
}

// ordering returns the evaluation of <, <=, > or >=, which is false if either side is null.
func ordering(wanted func(order int) bool) func(*Env, value.Value, value.Value) (bool, error) {
	return func(env *Env, a, b value.Value) (bool, error) {
		if a.IsNull() || b.IsNull() {
			return false, nil
		}
		order, err := env.order(a, b)
		return wanted(order), err
	}
}

// isIn evaluates the operator in: x is an item of a list, or a key of a map.
func (env *Env) isIn(x, in value.Value) (bool, error) {
	if x.IsNull() || in.IsNull() {
		return false, nil
	}
	if in.Kind() == value.Map {
		err := cmp.Or(env.openForLookup(in), env.spendBytes(len(x.Text())))
		_, found := in.Entry(x.Text())
		return found && ids.has(x.Kind()), err
	}
	if err := cmp.Or(checkKinds("in", lists|mappings, in), env.spendItems(in.Len())); err != nil {
		return false, err
	}
	for item := range in.Items {
		if found, err := env.equal(x, item); found || err != nil {
			return found, err
		}
	}
	return false, nil
}

// textComparison returns the evaluation of an operator on two texts, which is false if either
// is null.
func textComparison(name string, holds func(text, part string) bool) func(*Env, value.Value, value.Value) (bool, error) {
	return func(env *Env, a, b value.Value) (bool, error) {
		if a.IsNull() || b.IsNull() {
			return false, nil
		}
		err := cmp.Or(checkKinds(name, texts, a), checkKinds(name, texts, b), env.spendBytes(len(a.Text())))
		return err == nil && holds(a.Text(), b.Text()), err
	}
}
