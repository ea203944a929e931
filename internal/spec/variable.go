package spec

import (
	"maps"
	"regexp"
	"slices"

	"github.com/morrow-engine/morrow/internal/formula"
	"github.com/morrow-engine/morrow/internal/value"
)

var (
	variablePattern = regexp.MustCompile(`^[A-Za-z_]\w*$`)
	reservedNames   = []string{
		"record", "prior", "row", "run", "error", "vars", "input", "event",
		"null", "nil", "true", "false", "and", "or", "not", "in", "let", "if", "else",
		"matches", "contains", "startsWith", "endsWith",
	}
)

const twoTypes = "%s is %s elsewhere in these steps, so it cannot be %s here; use another name"

func (b *bodyChecker) set(m mapping) Action {
	set := &Set{}
	for _, e := range b.entries(m["set"], "a mapping from variables to their values") {
		x := b.untyped(e.value)
		if x == nil {
			b.loseVariable(e.key)
			continue
		}
		if v := b.assign(e.key, x.Type()); v.Slot != NoSlot {
			set.Variables = append(set.Variables, Variable{v.Slot, b.convert(e.value, x, v.Type)})
		}
	}
	return set
}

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
		b.problem(n.pos, twoTypes, name, v.Type, t)
	default:
		if !known {
			v.Slot = formula.FirstFree + formula.Slot(len(b.variables))
		} else if !sameType(unified, v.Type) {
			b.widened = n
		}
		v.Type = unified
		b.variables[name] = v
		b.bind(name, v.Slot, v.Type)
		return v
	}
	return b.loseVariable(n)
}

// loseVariable excuses later steps for using a variable whose type is not known.
func (b *bodyChecker) loseVariable(n *node) formula.Binding {
	if n != nil {
		b.lost[n.text] = true
	}
	return formula.Binding{Slot: NoSlot}
}

// assignRecords is assign for one record of o or a list of them. It takes nil
// for an object that could not be found.
func (b *bodyChecker) assignRecords(n *node, o *value.Object, one bool) formula.Slot {
	if o == nil {
		return b.loseVariable(n).Slot
	}
	t := value.RefType(o)
	if !one {
		t = value.ListType(t)
	}
	// The step stores its records as they are, so no wider type will do.
	v := b.assign(n, t)
	if v.Slot != NoSlot && !sameType(v.Type, t) {
		b.problem(n.pos, twoTypes, n.text, v.Type, t)
	}
	return v.Slot
}

func sameType(a, b value.Type) bool {
	if a.Elem != b.Elem && (a.Elem == nil || b.Elem == nil || !sameType(*a.Elem, *b.Elem)) {
		return false
	}
	return a.Kind == b.Kind && a.Object == b.Object && maps.EqualFunc(a.Fields, b.Fields, sameType)
}
