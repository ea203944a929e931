package formula

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/expr-lang/expr/ast"

	"github.com/morrow-engine/morrow/internal/lang/value"
)

// A predicate is a function that evaluates its second argument, the body, for
// the items of its first.
type predicate struct {
	// body has the kinds that the body may give.
	body   kinds
	result func(item, body value.Type) value.Type
	// run gets the items and the third argument, if there is one.
	run func(l loop, extra value.Value) (value.Value, error)
}

// A loop is one evaluation of a predicate.
type loop struct {
	env   *Env
	name  string
	items []value.Value
	body  *node
	kinds kinds
}

// at evaluates the body for item i, with # and #index pushed on the stack of locals.
func (l loop) at(i int) (value.Value, error) {
	outer := len(l.env.locals)
	l.env.locals = append(l.env.locals, l.items[i], value.NewInteger(int64(i)))
	v, err := l.body.run(l.env)
	l.env.locals = l.env.locals[:outer]
	if err != nil {
		return v, err
	}
	return v, checkKinds(l.name, l.kinds, v)
}

// itemLocals returns the names that a predicate's body can use, in the order that loop.at
// pushes them.
func itemLocals(list *node) []local {
	return []local{
		{name: "#", typ: itemType(list.typ), binders: []*node{list}},
		{name: "#index", typ: integerType},
	}
}

// bodyOf returns the body among a predicate's arguments. Without one, it is the item.
func bodyOf(args []ast.Node) ast.Node {
	if len(args) > 1 {
		if p, ok := args[1].(*ast.PredicateNode); ok {
			return p.Node
		}
	}
	item := &ast.PointerNode{}
	item.SetLocation(args[0].Location())
	return item
}

// operands compiles the arguments of a predicate that lie outside its body.
func (c *compiler) operands(name string, args []ast.Node) (list, extra *node, err error) {
	third := ast.Node(&ast.NilNode{})
	if len(args) > 2 {
		third = args[2]
	}
	nodes, err := c.compileAll(args[0], third)
	if err != nil {
		return nil, nil, err
	}
	return nodes[0], nodes[1], requireKinds(name, lists, nodes[0])
}

func (c *compiler) predicate(name string, p predicate, args []ast.Node) (*node, error) {
	list, extra, err := c.operands(name, args)
	if err != nil {
		return nil, err
	}
	_, err = direction(extra.value) // Only sortBy has a third argument.
	if err := cmp.Or(requireKinds(name, texts, extra), err); err != nil {
		return nil, err
	}
	body, err := c.compileWithLocals(bodyOf(args), itemLocals(list)...)
	if err != nil {
		return nil, err
	}
	if !p.body.admits(body.typ) {
		return nil, c.errorAt(bodyOf(args), fmt.Errorf("%s needs %s for each item, not %s", name, p.body, body.typ))
	}
	return loopNode(name, p, p.result(itemType(list.typ), body.typ), list, extra, body), nil
}

// loopNode returns the node that evaluates a predicate's list and third argument, and then
// runs it.
func loopNode(name string, p predicate, t value.Type, list, extra, body *node) *node {
	return newNode(opaque, t, func(env *Env) (value.Value, error) {
		items, err := list.eval(env)
		if err != nil {
			return items, err
		}
		third, err := extra.eval(env)
		if err := cmp.Or(err, checkKinds(name, lists, items), env.open(items)); err != nil {
			return value.Value{}, err
		}
		l := loop{env: env, name: name, items: items.List(), body: body, kinds: p.body}
		return p.run(l, third)
	}, list, extra, body)
}

// reduce compiles reduce(list, body, initial), inferring the type of the running total #acc.
func (c *compiler) reduce(args []ast.Node) (*node, error) {
	list, initial, err := c.operands("reduce", args)
	if err != nil {
		return nil, err
	}
	seeded := len(args) > 2
	t := initial.typ
	if !seeded {
		t = itemType(list.typ)
	}
	// The body may need a wider total than it started with, as in #acc + 0.5 from 0.
	const attempts = 3
	for range attempts {
		locals := append([]local{{name: "#acc", typ: t}}, itemLocals(list)...)
		body, err := c.compileWithLocals(bodyOf(args), locals...)
		if err != nil {
			return nil, err
		}
		wider, ok := Unify(t, body.typ)
		switch {
		case !ok:
			return nil, fmt.Errorf("reduce starts from %s, but each step gives %s", t, body.typ)
		case mayHold(wider, value.Ref): // It could follow refs further than any Path can say.
			return nil, errors.New("reduce cannot carry records; use find, filter or sortBy")
		case fits(wider, t):
			return loopNode("reduce", reduction(t, seeded), t, list, initial, coerce(body, t)), nil
		}
		t = wider
	}
	return nil, errors.New("each step of reduce gives a different type")
}

// reduction starts from the third argument if it is seeded, else from the first item.
func reduction(t value.Type, seeded bool) predicate {
	return predicate{body: anything, run: func(l loop, total value.Value) (value.Value, error) {
		next := 0
		if !seeded && len(l.items) > 0 {
			total = l.items[0]
			next = 1
		}
		total, err := l.env.convert(total, t)
		outer := len(l.env.locals)
		for ; err == nil && next < len(l.items); next++ {
			l.env.locals = append(l.env.locals, total)
			total, err = l.at(next)
			l.env.locals = l.env.locals[:outer]
		}
		return total, err
	}}
}
