package insight

import (
	"slices"

	"github.com/morrow-engine/morrow/internal/formula"
	"github.com/morrow-engine/morrow/internal/spec"
	"github.com/morrow-engine/morrow/internal/value"
)

// refs has, for each slot of a body, the object of which it may hold a ref that
// has not been read. It is nil for most: the run's own record is loaded with its
// timer, and what get and create give is at hand.
type refs []*value.Object

func newRefs(steps []step, slots int) refs {
	var variables []spec.Variable
	for _, s := range steps {
		switch a := s.Action.(type) {
		case *spec.Set:
			variables = append(variables, a.Variables...)
		case *spec.ForEach:
			if a.As != spec.NoSlot {
				variables = append(variables, spec.Variable{Slot: a.As, Value: a.List})
			}
		}
	}
	r := make(refs, slots)
	// In a loop, a variable can take its value from one that is set further down.
	for changed := true; changed; {
		changed = false
		for _, v := range variables {
			if o := objectOf(v.Value.Type()); o != nil && r[v.Slot] == nil && r.mayGiveUnread(v.Value, o) {
				r[v.Slot], changed = o, true
			}
		}
	}
	return r
}

func (r refs) mayGiveUnread(e *formula.Expr, o *value.Object) bool {
	for slot, unread := range r {
		if unread == o && e.Uses(formula.Slot(slot)) {
			return true
		}
	}
	return slices.ContainsFunc(e.Fields(), func(f *value.Field) bool { return f.Type.Object == o })
}

// objectOf returns the object of a ref, or of a list of them, or else nil.
func objectOf(t value.Type) *value.Object {
	for t.Kind == value.List {
		t = *t.Elem
	}
	return t.Object
}

// A hop is one way to reach records: from a slot, through some refs.
type hop struct {
	slot formula.Slot
	path formula.Path
}

// followed returns how many refs one step follows, in its expressions and to the
// targets that it changes. A ref that an earlier step followed counts again,
// since some runs may have passed it by there.
func (r refs) followed(targets *formula.Expr, exprs ...*formula.Expr) int {
	hops := r.hops(nil, targets, true)
	for _, e := range exprs {
		hops = r.hops(hops, e, false)
	}
	return len(hops)
}

// hops adds those of an expression. With changed, the records that it gives are read too.
func (r refs) hops(hops []hop, e *formula.Expr, changed bool) []hop {
	if e == nil {
		return hops
	}
	add := func(slot formula.Slot, path formula.Path) {
		if !slices.ContainsFunc(hops, func(h hop) bool { return h.slot == slot && slices.Equal(h.path, path) }) {
			hops = append(hops, hop{slot, path})
		}
	}
	isTarget := func(o *value.Object) bool { return changed && o == objectOf(e.Type()) }
	isRead := func(o *value.Object) bool { return o != nil && (isTarget(o) || slices.Contains(e.Objects(), o)) }
	traced := map[*value.Field]bool{}
	for i, unread := range r {
		slot := formula.Slot(i)
		if e.Uses(slot) && isRead(unread) {
			add(slot, nil)
		}
		for _, path := range e.Reads(slot) {
			for n, f := range path {
				if traced[f] = true; n+1 < len(path) || isTarget(f.Type.Object) {
					add(slot, path[:n+1])
				}
			}
		}
	}
	// The refs of a list's items are named, but are on no path from a slot.
	for _, f := range e.Fields() {
		if !traced[f] && !f.Formula && isRead(f.Type.Object) {
			add(spec.NoSlot, formula.Path{f})
		}
	}
	return hops
}
