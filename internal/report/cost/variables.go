package cost

import (
	"maps"
	"slices"

	"github.com/morrow-engine/morrow/internal/lang/formula"
	"github.com/morrow-engine/morrow/internal/lang/spec"
	"github.com/morrow-engine/morrow/internal/lang/value"
)

// A variable is a slot as one step sets it.
type variable struct {
	slot formula.Slot
	// step is an index in the outline.
	step int
	// holds has the object of each ref or record in it.
	holds []*value.Object
	// value is nil unless an expression gives it.
	value *formula.Expr
	// unread is set if it comes from where there may be only ids.
	unread bool
}

func variablesOf(p *spec.Project, steps []step) (all []variable) {
	for i, s := range steps {
		add := func(slot formula.Slot, v variable) {
			v.slot = slot
			v.step = i
			if slot != spec.NoSlot {
				all = append(all, v)
			}
		}
		switch a := s.Action.(type) {
		case *spec.Set:
			for _, v := range a.Variables {
				add(v.Slot, variable{holds: objectsOf(v.Value.Type()), value: v.Value})
			}
		case *spec.ForEach:
			add(a.As, variable{holds: objectsOf(a.List.Type()), value: a.List})
		case *spec.Get:
			add(a.As, variable{holds: []*value.Object{a.Object}})
		case *spec.Create:
			add(a.As, variable{holds: []*value.Object{a.Object}})
		case *spec.Wait:
			for _, arm := range a.Arms {
				if arm.Event != nil {
					add(arm.As, variable{holds: objectsOf(arm.Event.Data.Type()), unread: true})
				}
			}
		case *spec.Call:
			outputs := variable{unread: true}
			for _, o := range p.Flows[a.Flow].Outputs {
				outputs.holds = append(outputs.holds, objectsOf(o.Type)...)
			}
			add(a.As, outputs)
		default:
			// No other step puts a record in a variable.
		}
	}
	return all
}

// objectsOf returns the object of each ref in a type, however deep in lists and maps.
func objectsOf(t value.Type) (objects []*value.Object) {
	switch {
	case t.Object != nil:
		return []*value.Object{t.Object}
	case t.Elem != nil:
		return objectsOf(*t.Elem)
	}
	for _, name := range slices.Sorted(maps.Keys(t.Fields)) {
		objects = append(objects, objectsOf(t.Fields[name])...)
	}
	return objects
}
