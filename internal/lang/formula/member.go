package formula

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"unicode/utf8"

	"github.com/expr-lang/expr/ast"

	"github.com/morrow-engine/morrow/internal/lang/value"
)

// member compiles x.name and x[key].
func (c *compiler) member(t *ast.MemberNode) (*node, error) {
	sides, err := c.compileAll(t.Node, t.Property)
	if err != nil {
		return nil, err
	}
	return c.scope.index(sides[0], sides[1])
}

// index compiles x[key].
func (s Scope) index(x, key *node) (*node, error) {
	if name, ok := key.literal(); ok {
		return s.access(x, name)
	}
	t := itemType(x.typ)
	keys := texts | integers
	switch x.kind() {
	case value.Text, value.List:
		keys = integers
	case value.Map:
		keys = texts
		x = coerce(x, value.Type{Kind: value.Map, Elem: &t})
	case value.JSON, value.Null:
	case value.Ref:
		return nil, errors.New("the name of a field cannot be computed")
	default:
		return nil, fmt.Errorf("%s has no items", x.typ)
	}
	return binary(t, x, key, itemAt), requireKinds("[…]", keys, key)
}

// access compiles x.name.
func (s Scope) access(x *node, name string) (*node, error) {
	t := x.typ
	switch x.kind() {
	case value.Ref:
		return s.fieldOf(x, name)
	case value.Map:
		var ok bool
		if t, ok = keyType(x.typ, name); !ok {
			return nil, unknownKey(x.typ, name)
		}
	case value.JSON, value.Null:
	case value.List:
		return nil, fmt.Errorf("a list has no field %q; use map(list, .%s) for each item's, or first(list).%[2]s", name, name)
	default:
		return nil, fmt.Errorf("%s has no field %q", x.typ, name)
	}
	return binary(t, x, constant(value.NewText(name)), itemAt).withForm(keyForm), nil
}

func unknownKey(t value.Type, key string) error {
	return fmt.Errorf("there is no key %q%s", key, value.Suggest(key, sortedKeys(t.Fields)))
}

// itemAt gives null for a key or a position that is not there.
func itemAt(env *Env, x, key value.Value) (value.Value, error) {
	switch {
	case x.Kind() == value.Map && key.Kind() == value.Text:
		err := cmp.Or(env.openForLookup(x), env.spendBytes(len(key.Text())))
		entry, _ := x.Entry(key.Text())
		return entry, err
	case (texts | lists).has(x.Kind()) && key.Kind() == value.Integer:
		size, err := env.length(x)
		i := key.Integer()
		if i < 0 {
			i += size
		}
		switch {
		case err != nil || i < 0 || i >= size:
			return value.Value{}, err
		case x.Kind() == value.List:
			err := env.openForLookup(x)
			return x.Item(int(i)), err
		default:
			return sliceValue(x, i, i+1), nil
		}
	default:
		return value.Value{}, fmt.Errorf("%s has no item %s", value.Describe(x), value.Describe(key))
	}
}

// length counts the characters of text, or the items of a list or map.
func (env *Env) length(v value.Value) (int64, error) {
	if err := env.spendBytes(len(v.Text())); err != nil {
		return 0, err
	}
	return int64(utf8.RuneCountInString(v.Text()) + v.Len()), nil
}

// sliceValue returns the items or characters of x from one position up to another.
func sliceValue(x value.Value, from, to int64) value.Value {
	if x.Kind() == value.List {
		return value.NewList(x.List()[from:to:to])
	}
	skip := func(s string, characters int64) string {
		for range characters {
			_, size := utf8.DecodeRuneInString(s)
			s = s[size:]
		}
		return s
	}
	tail := skip(x.Text(), from)
	return value.NewText(tail[:len(tail)-len(skip(tail, to-from))])
}

func (c *compiler) slice(t *ast.SliceNode) (*node, error) {
	from := cmp.Or[ast.Node](t.From, &ast.IntegerNode{})
	to := cmp.Or[ast.Node](t.To, &ast.IntegerNode{Value: math.MaxInt})
	args, err := c.compileAll(t.Node, from, to)
	if err != nil {
		return nil, err
	}
	return sliceFunction.apply("[:]", args)
}

var sliceFunction = function{
	params: []kinds{texts | lists, integers, integers},
	result: typeOfFirst,
	call: func(env *Env, a arguments) (value.Value, error) {
		size, err := env.length(a[0])
		clamp := func(v value.Value) int64 {
			if v.Integer() < 0 {
				return max(v.Integer()+size, 0)
			}
			return min(v.Integer(), size)
		}
		from := clamp(a[1])
		return sliceValue(a[0], from, max(from, clamp(a[2]))), err
	},
}
