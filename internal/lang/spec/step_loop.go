package spec

import (
	"github.com/morrow-engine/morrow/internal/lang/formula"
	"github.com/morrow-engine/morrow/internal/lang/value"
)

// ForEach runs Do once for each item of a list.
type ForEach struct {
	List *formula.Expr
	As   formula.Slot
	Do   []*Step
}

func (f *ForEach) describe() Description {
	return Description{
		Expressions: []*formula.Expr{f.List},
		Blocks:      []Block{{Steps: f.Do, pointer: "/do"}},
		Local:       true,
	}
}

var forEachStep = stepKind{
	form: stepForm([]string{"for_each", "do"}, "as"),
	read: (*bodyChecker).forEach,
	help: keyHelp{
		"step.for_each": {either(templateSchema, typed("array")), "Runs do once for each item of a list."},
		"step.do":       {stepsSchema, "The steps for each item."},
	},
}

func (b *bodyChecker) forEach(m mapping) Action {
	loop := &ForEach{List: b.loopList(m["for_each"]), As: NoSlot}
	if loop.List == nil {
		b.markVariableBroken(m["as"])
	} else if v := b.assign(m["as"], *loop.List.Type().Elem); v.Slot != NoSlot {
		loop.As = v.Slot
		loop.List = b.convert(m["for_each"], loop.List, value.ListType(v.Type))
	}
	b.loops++
	loop.Do = b.stepsInRegion("a loop", m["do"])
	b.loops--
	return loop
}

func (b *bodyChecker) loopList(n *node) *formula.Expr {
	if n.is(scalarNode) && !n.isTemplate() {
		b.problem(n.pos, "for_each needs a list; for an expression, write ${%s}", n.text)
		return nil
	}
	x := b.untyped(n)
	switch {
	case x == nil || x.Type().Kind == value.List:
		return x
	case x.Type().Kind == value.JSON:
		return b.convert(n, x, value.ListType(x.Type()))
	default:
		b.problemIn(n, "for_each needs a list, but this is %s", x.Type())
		return nil
	}
}
