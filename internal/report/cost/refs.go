package cost

import (
	"slices"

	"github.com/morrow-engine/morrow/internal/lang/formula"
	"github.com/morrow-engine/morrow/internal/lang/spec"
	"github.com/morrow-engine/morrow/internal/lang/value"
)

// refs has, for each slot of a body, the object of each ref that it may hold and that
// has not been read. Most have none: the run's own record is loaded with its timer,
// and what get and create give is at hand.
type refs [][]*value.Object

// newRefs finds the unread refs of a body. saved reports whether a variable may have been through
// a pause.
func newRefs(f *spec.Flow, body spec.Body, variables []variable, saved func(variable) bool) refs {
	r := make(refs, body.Slots)
	r[formula.Input] = objectsOf(f.Inputs.Type())
	if f.Event != nil {
		r[formula.Event] = objectsOf(f.Event.Event.Data.Type())
	}
	// In a loop, a variable can take its value from one that is set further down.
	for changed := true; changed; {
		changed = false
		for _, v := range variables {
			unread := func(o *value.Object) bool { return v.unread || saved(v) || r.mayGiveUnread(v.value, o) }
			if r[v.slot] == nil && slices.ContainsFunc(v.holds, unread) {
				r[v.slot] = v.holds
				changed = true
			}
		}
	}
	return r
}

func (r refs) mayGiveUnread(e *formula.Expr, o *value.Object) bool {
	for slot, unread := range r {
		if slices.Contains(unread, o) && e.Uses(formula.Slot(slot)) {
			return true
		}
	}
	return slices.ContainsFunc(e.Fields(), func(f *value.Field) bool { return f.Type.Object == o })
}

// A hop is one way to reach records: from one of the refs in a slot, through some more.
type hop struct {
	slot formula.Slot
	nth  int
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
	add := func(slot formula.Slot, nth int, path formula.Path) {
		if !slices.ContainsFunc(hops, func(h hop) bool { return h.slot == slot && h.nth == nth && slices.Equal(h.path, path) }) {
			hops = append(hops, hop{slot: slot, nth: nth, path: path})
		}
	}
	isTarget := func(o *value.Object) bool { return changed && slices.Contains(objectsOf(e.Type()), o) }
	isRead := func(o *value.Object) bool { return o != nil && (isTarget(o) || slices.Contains(e.Objects(), o)) }
	traced := map[*value.Field]bool{}
	for i, unread := range r {
		slot := formula.Slot(i)
		for nth, o := range unread {
			if e.Uses(slot) && isRead(o) {
				add(slot, nth, nil)
			}
		}
		for _, path := range e.Reads(slot) {
			for n, f := range path {
				traced[f] = true
				if n+1 < len(path) || f.Rollup != nil || isTarget(f.Type.Object) {
					add(slot, 0, path[:n+1])
				}
			}
		}
	}
	// The refs of a list's items are named, but are on no path from a slot.
	for _, f := range e.Fields() {
		if !traced[f] && (f.Rollup != nil || !f.Formula && isRead(f.Type.Object)) {
			add(spec.NoSlot, 0, formula.Path{f})
		}
	}
	return hops
}
