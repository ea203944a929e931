package spec

import (
	"github.com/morrow-engine/morrow/internal/lang/formula"
)

// Set sets variables in order; each value sees those before it.
type Set struct{ Variables []Variable }

// A Variable is a name's slot and its new value.
type Variable struct {
	Slot  formula.Slot
	Value *formula.Expr
}

func (s *Set) describe() Description {
	d := Description{Local: true}
	for _, v := range s.Variables {
		d.Expressions = append(d.Expressions, v.Value)
	}
	return d
}

var setStep = stepKind{
	form: stepForm([]string{"set"}),
	read: (*bodyChecker).set,
	help: keyHelp{
		"step.set": {mappingSchema, "Sets variables, in order."},
	},
}

func (b *bodyChecker) set(m mapping) Action {
	set := &Set{}
	for _, e := range b.entries(m["set"], "a mapping from variables to their values") {
		x := b.untyped(e.value)
		if x == nil {
			b.markVariableBroken(e.key)
			continue
		}
		if v := b.assign(e.key, x.Type()); v.Slot != NoSlot {
			set.Variables = append(set.Variables, Variable{v.Slot, b.convert(e.value, x, v.Type)})
			b.sources[v.Slot] = b.sourceOf(x).with(b.sources[v.Slot])
		}
	}
	return set
}
