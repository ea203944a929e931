package spec

import (
	"maps"
	"regexp"
	"slices"

	"github.com/morrow-engine/morrow/internal/lang/formula"
	"github.com/morrow-engine/morrow/internal/lang/value"
)

var (
	variablePattern = regexp.MustCompile(`^[A-Za-z_]\w*$`)
	reservedNames   = []string{
		"record", "prior", "row", "run", "error", "vars", "input", "event",
		"null", "nil", "true", "false", "and", "or", "not", "in", "let", "if", "else",
		"matches", "contains", "startsWith", "endsWith",
	}
)

// assign notes that the variable named by n takes a value of type t, and makes
// it visible from here on. The slot is NoSlot if there is no such variable.
func (b *bodyChecker) assign(n *node, t value.Type) formula.Binding {
	name, ok := b.text(n)
	v, known := b.variables[name]
	unified, fits := formula.Unify(v.Type, t)
	switch {
	case !ok:
		return formula.Binding{Slot: NoSlot}
	case slices.Contains(reservedNames, name):
		b.problem(n.pos, "%s has a meaning of its own in expressions; choose another name", name)
	case !variablePattern.MatchString(name):
		b.problem(n.pos, "the name of a variable is letters, digits and _, and does not begin with a digit")
	case !fits:
		b.typeConflict(n, v.Type, t)
	default:
		if !known {
			v.Slot = formula.FirstFree + formula.Slot(len(b.variables))
		} else if !sameType(unified, v.Type) {
			b.widened = n
		}
		v.Type = unified
		b.variables[name] = v
		b.makeVisible(name)
		return v
	}
	return b.markVariableBroken(n)
}

// markVariableBroken excuses later steps for using a variable whose type is not known.
func (b *bodyChecker) markVariableBroken(n *node) formula.Binding {
	if n != nil {
		b.brokenNames[n.text] = true
	}
	return formula.Binding{Slot: NoSlot}
}

// assignRecords is assign for one record of o or a list of them. It takes nil
// for an object that could not be found.
func (b *bodyChecker) assignRecords(n *node, o *value.Object, one bool) formula.Slot {
	if o == nil {
		return b.markVariableBroken(n).Slot
	}
	t := value.RefType(o)
	if !one {
		t = value.ListType(t)
	}
	return b.assignExactly(n, t)
}

// assignExactly is assign for a step that stores its result as it is, so that no
// wider type will do.
func (b *bodyChecker) assignExactly(n *node, t value.Type) formula.Slot {
	if n.is(scalarNode) {
		elsewhere := b.variables[n.text].Type
		if unified, fits := formula.Unify(elsewhere, t); fits && !sameType(unified, t) {
			b.typeConflict(n, elsewhere, t)
			return b.markVariableBroken(n).Slot
		}
	}
	return b.assign(n, t).Slot
}

func (b *bodyChecker) typeConflict(n *node, elsewhere, here value.Type) {
	if elsewhere.String() == here.String() {
		b.problem(n.pos, "%s is a different sort of %s elsewhere in these steps; use another name", n.text, here)
		return
	}
	b.problem(n.pos, "%s is %s elsewhere in these steps, so it cannot be %s here; use another name", n.text, elsewhere, here)
}

// variableNames lists the variables in the order of their slots.
func (b *bodyChecker) variableNames() []string {
	names := make([]string, len(b.variables))
	for name, v := range b.variables {
		names[v.Slot-formula.FirstFree] = name
	}
	return names
}

func sameType(a, b value.Type) bool {
	if a.Elem != b.Elem && (a.Elem == nil || b.Elem == nil || !sameType(*a.Elem, *b.Elem)) {
		return false
	}
	return a.Kind == b.Kind && a.Object == b.Object && maps.EqualFunc(a.Fields, b.Fields, sameType)
}
