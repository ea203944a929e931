package spec

import (
	"github.com/morrow-engine/morrow/internal/lang/formula"
	"github.com/morrow-engine/morrow/internal/lang/value"
)

var (
	caseForm = form{what: "a case", required: []string{"if", "then"}}
	elseForm = form{what: "the last case", required: []string{"else"}}
)

func (b *bodyChecker) branch(m mapping) Action {
	if m["then"] == nil && m["else"] == nil {
		b.problem(b.at, "an if step needs then or else")
	}
	branch := &Branch{}
	b.exclusive(2, func(i int) {
		if i == 0 {
			branch.Cases = []Case{b.arm(m)}
		} else {
			branch.Else = b.steps(m["else"])
		}
	})
	return branch
}

func (b *bodyChecker) arm(m mapping) Case {
	return Case{If: b.condition(m["if"]), Then: b.steps(m["then"])}
}

func (b *bodyChecker) choice(m mapping) Action {
	branch := &Branch{}
	cases := b.list(m["switch"], "cases")
	b.exclusive(len(cases), func(i int) {
		n := cases[i]
		if n.get("else") == nil || n.get("if") != nil {
			branch.Cases = append(branch.Cases, b.arm(b.keys(n, caseForm)))
			return
		}
		if i < len(cases)-1 {
			b.problem(n.pos, "else must be the last case")
		}
		branch.Else = b.steps(b.keys(n, elseForm)["else"])
	})
	if m["switch"].is(listNode) && len(branch.Cases) == 0 {
		b.problem(m["switch"].pos, "a switch needs at least one case with if and then")
	}
	return branch
}

func (b *bodyChecker) forEach(m mapping) Action {
	loop := &ForEach{List: b.loopList(m["for_each"]), As: NoSlot}
	if loop.List == nil {
		b.loseVariable(m["as"])
	} else if v := b.assign(m["as"], *loop.List.Type().Elem); v.Slot != NoSlot {
		loop.As, loop.List = v.Slot, b.convert(m["for_each"], loop.List, value.ListType(v.Type))
	}
	b.loops++
	loop.Do = b.within("a loop", m["do"])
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
		b.blame(n, "for_each needs a list, but this is %s", x.Type())
		return nil
	}
}

func (b *bodyChecker) jump(m mapping) Action {
	label, ok := b.text(m["goto"])
	if ok {
		b.jumps = append(b.jumps, jump{m["goto"], b.region, b.count})
	}
	return &Goto{Label: label}
}

func (b *bodyChecker) stop(m mapping) Action {
	if !b.boolean(m["stop"], true) {
		b.problem(m["stop"].pos, "stop can only be true; to stop on a condition, put it under an if")
	}
	return &Stop{}
}

func (b *bodyChecker) fail(m mapping) Action {
	if !b.expect(m["fail"], scalarNode, "a message") {
		return nil
	}
	return &Fail{Message: b.prose(m["fail"], formula.CompileTemplate)}
}
