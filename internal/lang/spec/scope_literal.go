package spec

import (
	"github.com/morrow-engine/morrow/internal/lang/formula"
	"github.com/morrow-engine/morrow/internal/lang/value"
)

// typed reads a value as type t.
func (s *scope) typed(n *node, t value.Type) *formula.Expr {
	switch {
	case n == nil || n.is(brokenNode):
		return nil
	case n.is(nullNode) || n.isTemplate():
		return s.convert(n, s.untyped(n), t)
	case n.is(scalarNode) && t.Kind == value.JSON:
		kind := n.ownKind()
		if !kind.Number() && kind != value.Boolean {
			kind = value.Text
		}
		return s.convert(n, s.literal(n, value.TypeOf(kind)), t)
	case n.is(scalarNode):
		return s.convert(n, s.literal(n, t), t)
	case t.Kind == value.JSON:
		return s.convert(n, s.collection(n, func(n *node) *formula.Expr { return s.typed(n, t) }), t)
	case t.Kind == value.List && n.is(listNode):
		return s.convert(n, s.collection(n, func(n *node) *formula.Expr { return s.typed(n, *t.Elem) }), t)
	default:
		s.problem(n.pos, "expected %s, found %s", t, n.kind)
		return nil
	}
}

// untyped reads a value of which no type is expected.
func (s *scope) untyped(n *node) *formula.Expr {
	switch {
	case n == nil || n.is(brokenNode):
		return nil
	case n.is(nullNode):
		return formula.Constant(value.Value{})
	case n.isTemplate():
		return s.compile(n, formula.CompileTemplate)
	case n.is(scalarNode):
		return s.literal(n, value.TypeOf(n.ownKind()))
	default:
		return s.collection(n, s.untyped)
	}
}

// textTemplate reads text in which a value of any type may stand, even alone.
func (s *scope) textTemplate(n *node, compile compiler) *formula.Expr {
	if n.is(nullNode) || !s.expect(n, scalarNode, "text") || s.literal(n, value.TypeOf(value.Text)) == nil {
		return nil
	}
	if x := s.compile(n, compile); x != nil {
		return x.AsText()
	}
	return nil
}

func (s *scope) literal(n *node, t value.Type) *formula.Expr {
	v, err := value.Parse(n.text, t, s.defaultZone)
	if err != nil {
		s.problem(n.pos, "%v", err)
		return nil
	}
	return formula.Constant(v)
}

// collection reads a list or a mapping, with read for each value in it.
func (s *scope) collection(n *node, read func(*node) *formula.Expr) *formula.Expr {
	complete := true
	items := make([]*formula.Expr, len(n.items))
	for i, item := range n.items {
		items[i] = read(item)
		complete = complete && items[i] != nil
	}
	entries := make(map[string]*formula.Expr, len(n.entries))
	for _, e := range n.entries {
		entries[e.key.text] = read(e.value)
		complete = complete && entries[e.key.text] != nil
	}
	switch {
	case !complete:
		return nil
	case n.is(mapNode):
		return formula.MapOf(entries)
	default:
		return formula.ListOf(items)
	}
}

// convert gives x, which was read from n, the type t.
func (s *scope) convert(n *node, x *formula.Expr, t value.Type) *formula.Expr {
	if x == nil {
		return nil
	}
	x, err := x.To(t)
	if err != nil {
		s.problemIn(n, "%v", err)
		return nil
	}
	return x
}

// constant returns the value of x, which was read from n, and may not vary.
func (s *scope) constant(n *node, x *formula.Expr) (value.Value, bool) {
	if x == nil {
		return value.Value{}, false
	}
	v, ok := x.Constant()
	if !ok {
		s.problem(n.pos, "this must be a fixed value, not one that is computed")
	}
	return v, ok
}

// constantOf returns the value of x if it is known before anything runs.
func constantOf(x *formula.Expr) (value.Value, bool) {
	if x == nil {
		return value.Value{}, false
	}
	return x.Constant()
}

// fieldValue reads what is written to a field. A constant is held to the field's rules.
func (s *scope) fieldValue(n *node, f *value.Field) *formula.Expr {
	x := s.typed(n, f.Type)
	if v, ok := constantOf(x); ok {
		if _, err := f.Accept(v, s.defaultZone); err != nil {
			s.problem(n.pos, "%v", err)
			return nil
		}
		if err := f.CheckLabel(v); err != nil {
			s.misfit(n.pos, nil, "%v", err)
		}
	}
	return x
}
