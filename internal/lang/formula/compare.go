package formula

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/morrow-engine/morrow/internal/lang/value"
)

// A test compares two values, as evaluation does it and as a Cond names it.
type test struct {
	op    Op
	holds func(env *Env, a, b value.Value) (bool, error)
}

var tests = map[string]test{
	"==":         {Equal, (*Env).equal},
	"<":          {Less, ordering(func(order int) bool { return order < 0 })},
	"<=":         {LessOrEqual, ordering(func(order int) bool { return order <= 0 })},
	">":          {Greater, ordering(func(order int) bool { return order > 0 })},
	">=":         {GreaterOrEqual, ordering(func(order int) bool { return order >= 0 })},
	"in":         {In, (*Env).among},
	"contains":   {Contains, textTest("contains", strings.Contains)},
	"startsWith": {StartsWith, textTest("startsWith", strings.HasPrefix)},
	"endsWith":   {EndsWith, textTest("endsWith", strings.HasSuffix)},
}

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
		x, y = idAndNumber(x, y)
		y, x = idAndNumber(y, x)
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
		err = cmp.Or(need(op, texts, x), need(op, texts, y))
	default:
		if !ordered.admits(x.typ) || !ordered.admits(y.typ) {
			return nil, fmt.Errorf("%s cannot order %s and %s", op, x.typ, y.typ)
		}
		x, y, err = comparands(x, y)
	}
	if err != nil {
		return nil, err
	}
	return testNode(tests[op], x, y).as(testForm), nil
}

func testNode(t test, x, y *node) *node {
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
	n.test = t
	return n.folded()
}

// idAndNumber gives an id and an integer one type. It leaves the candidate's side
// as it is, so that an index can answer.
func idAndNumber(id, number *node) (_, _ *node) {
	switch {
	case !numberedBy(id, number.typ):
		return id, number
	case number.onRow && !id.onRow:
		return widen(id, integerType), number
	default:
		return id, widen(number, textType)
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
		return widen(x, t), widen(y, t), nil
	default:
		return x, y, nil
	}
}

// comparand reads n as a time if other is one and n can only spell it as text.
func comparand(n *node, other value.Type) (*node, error) {
	if n.kind() == value.JSON && times.has(other.Kind) {
		return widen(n, datetimeType), nil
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
		return x, y, need("a key", ids, x)
	case !(lists | mappings).admits(y.typ):
		return nil, nil, need("in", lists|mappings, y)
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
		y = widen(y, value.ListType(item.typ))
	}
	return x, y, nil
}

// alike turns a date into its midnight if the other side is an instant.
func (env *Env) alike(a, b value.Value) (_, _ value.Value) {
	switch {
	case a.Kind() == value.Date && b.Kind() == value.Datetime:
		return value.NewDatetime(env.instant(a)), b
	case a.Kind() == value.Datetime && b.Kind() == value.Date:
		return a, value.NewDatetime(env.instant(b))
	default:
		return a, b
	}
}

func (env *Env) equal(a, b value.Value) (bool, error) {
	var err error
	switch kind := a.Kind(); {
	case times.has(kind):
		a, b = env.alike(a, b)
	case (lists | mappings).has(kind) && kind == b.Kind():
		err = env.spendOn(a)
	default:
		err = env.spendBytes(min(len(a.Text()), len(b.Text())))
	}
	return err == nil && value.Equal(a, b), err
}

// order is value.Compare for values that may have no order.
func (env *Env) order(a, b value.Value) (int, error) {
	switch both := kinds(1<<a.Kind() | 1<<b.Kind()); {
	case both&nulls != 0, both&^numbers == 0, both == booleans:
		return value.Compare(a, b), nil
	case both&^times == 0:
		return value.Compare(env.alike(a, b)), nil
	case both&^ids == 0:
		if err := env.spendBytes(min(len(a.Text()), len(b.Text()))); err != nil {
			return 0, err
		}
		return value.Compare(a, b), nil
	default:
		return 0, fmt.Errorf("cannot order %s and %s", value.Describe(a), value.Describe(b))
	}
}

func ordering(wanted func(order int) bool) func(*Env, value.Value, value.Value) (bool, error) {
	return func(env *Env, a, b value.Value) (bool, error) {
		if a.IsNull() || b.IsNull() {
			return false, nil
		}
		order, err := env.order(a, b)
		return wanted(order), err
	}
}

func (env *Env) among(x, in value.Value) (bool, error) {
	if x.IsNull() || in.IsNull() {
		return false, nil
	}
	if in.Kind() == value.Map {
		_, found := in.Map()[x.Text()]
		return found && ids.has(x.Kind()), env.spendBytes(len(x.Text()))
	}
	if err := cmp.Or(check("in", lists|mappings, in), env.spendItems(len(in.List()))); err != nil {
		return false, err
	}
	for _, item := range in.List() {
		if found, err := env.equal(x, item); found || err != nil {
			return found, err
		}
	}
	return false, nil
}

func textTest(name string, holds func(text, part string) bool) func(*Env, value.Value, value.Value) (bool, error) {
	return func(env *Env, a, b value.Value) (bool, error) {
		if a.IsNull() || b.IsNull() {
			return false, nil
		}
		err := cmp.Or(check(name, texts, a), check(name, texts, b), env.spendBytes(len(a.Text())))
		return err == nil && holds(a.Text(), b.Text()), err
	}
}
