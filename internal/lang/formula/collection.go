package formula

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/expr-lang/expr/ast"

	"github.com/morrow-engine/morrow/internal/lang/value"
)

// ListOf returns the list of the items' values. If they have no type in common,
// it is a list of json.
func ListOf(items []*Expr) *Expr {
	var all Expr
	nodes := make([]*node, len(items))
	sources := make([]string, len(items))
	for i, item := range items {
		nodes[i] = item.asPart()
		sources[i] = item.src
		all.include(&item.usage)
	}
	all.src = "[" + strings.Join(sources, ", ") + "]"
	all.root = listNode(nodes)
	return &all
}

// MapOf returns the map of the entries' values.
func MapOf(entries map[string]*Expr) *Expr {
	var all Expr
	var sources []string
	nodes := make(map[string]*node, len(entries))
	for _, key := range sortedKeys(entries) {
		entry := entries[key]
		nodes[key] = entry.asPart()
		sources = append(sources, key+": "+entry.src)
		all.include(&entry.usage)
	}
	all.src = "{" + strings.Join(sources, ", ") + "}"
	all.root = mapNode(nodes)
	return &all
}

func sortedKeys[V any](m map[string]V) []string { return slices.Sorted(maps.Keys(m)) }

// listNode returns the node for a list literal, with its items converted to their common type.
func listNode(items []*node) *node {
	types := make([]value.Type, len(items))
	for i, item := range items {
		types[i] = item.typ
	}
	elem := commonType(types)
	parts := make([]*node, len(items))
	for i, item := range items {
		parts[i] = coerce(item, elem)
	}
	n := compositeNode(value.ListType(elem), parts, value.NewList).withForm(listForm)
	n.args = items
	return n
}

// mapNode returns the node for a map literal. Its type records the type under each key.
func mapNode(entries map[string]*node) *node {
	keys := sortedKeys(entries)
	t := value.Type{Kind: value.Map, Fields: make(map[string]value.Type, len(keys))}
	parts := make([]*node, len(keys))
	for i, key := range keys {
		parts[i] = entries[key]
		t.Fields[key] = entries[key].typ
	}
	n := compositeNode(t, parts, func(values []value.Value) value.Value {
		m := make(map[string]value.Value, len(keys))
		for i, key := range keys {
			m[key] = values[i]
		}
		return value.NewMap(m)
	})
	// Maps of maps can double their type at each step, and types are walked.
	const largestType = 5000
	if typeSize(t) > largestType {
		return coerce(n, jsonType)
	}
	return n
}

// compositeNode returns a node that builds one value from the values of its parts. It is a
// constant if every part is.
func compositeNode(t value.Type, parts []*node, build func([]value.Value) value.Value) *node {
	n := newNode(opaque, t, func(env *Env) (value.Value, error) {
		values := make([]value.Value, len(parts))
		for i, part := range parts {
			var err error
			if values[i], err = part.eval(env); err != nil {
				return value.Value{}, err
			}
		}
		v := build(values)
		return v, cmp.Or(env.spendOnValue(v), env.buildList(len(values)))
	}, parts...)
	values := make([]value.Value, len(parts))
	for i, part := range parts {
		if !part.constant {
			return n
		}
		values[i] = part.value
	}
	return n.setConstant(build(values))
}

func (c *compiler) mapLiteral(t *ast.MapNode) (*node, error) {
	entries := make(map[string]*node, len(t.Pairs))
	for _, tree := range t.Pairs {
		pair, _ := tree.(*ast.PairNode)
		sides, err := c.compileAll(pair.Key, pair.Value)
		if err != nil {
			return nil, err
		}
		key, ok := sides[0].literal()
		switch {
		case !ok:
			return nil, c.errorAt(pair.Key, errors.New("a key must be a name or constant text"))
		case entries[key] != nil:
			return nil, c.errorAt(pair.Key, fmt.Errorf("the key %q is given twice", key))
		}
		entries[key] = sides[1]
	}
	return mapNode(entries), nil
}

// rangeOf compiles from..to, which includes both ends.
func rangeOf(from, to *node) (*node, error) {
	if err := cmp.Or(requireKinds("..", integers, from), requireKinds("..", integers, to)); err != nil {
		return nil, err
	}
	return binary(value.ListType(integerType), from, to, func(env *Env, a, b value.Value) (value.Value, error) {
		if err := cmp.Or(checkKinds("..", integers, a), checkKinds("..", integers, b)); err != nil {
			return value.Value{}, err
		}
		first, last := a.Integer(), b.Integer()
		if last < first {
			return value.NewList(nil), nil
		}
		count := last - first + 1
		if count <= 0 { // It has wrapped around.
			return value.Value{}, ErrBudget
		}
		if err := env.spend(count); err != nil {
			return value.Value{}, err
		}
		if err := env.buildList(int(count)); err != nil {
			return value.Value{}, err
		}
		items := make([]value.Value, count)
		for i := range items {
			items[i] = value.NewInteger(first + int64(i))
		}
		return value.NewList(items), nil
	}), nil
}
