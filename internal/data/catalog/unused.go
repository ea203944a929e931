package catalog

import (
	"slices"

	"github.com/morrow-engine/morrow/internal/lang/value"
	"github.com/morrow-engine/morrow/internal/store"
)

// findUnused works out the fields of attached objects that no flow needs. A record that is passed
// to an event, an action or JSON goes as its id, so a flow needs only the fields that it names.
func (d *Deployed) findUnused() {
	d.Unused = store.FieldSet{}
	attached := d.Attached()
	for _, o := range attached {
		for _, f := range o.Fields[1:] {
			if !slices.ContainsFunc(d.Versions, func(v *Version) bool { return v.Flow != nil && v.Flow.UsesField(f) }) {
				d.Unused[f] = true
			}
		}
	}
	hasStartTimers := false
	for _, lane := range d.Lanes {
		hasStartTimers = hasStartTimers || lane.Kind == Delayed
		if lane.Access == nil {
			continue
		}
		for _, refs := range lane.Access.Dependents {
			for _, ref := range refs {
				delete(d.Unused, ref.Field)
			}
		}
	}
	if hasStartTimers && len(attached) > 0 {
		d.keepDates()
	}
}

// keepDates counts as used every field that can lead to a date, since the timer of a start
// step follows its date even after that step has gone.
func (d *Deployed) keepDates() {
	for _, o := range d.Objects {
		for _, f := range slices.Concat(o.Fields, o.Formulas) {
			if kind := f.Type.Kind; kind != value.Date && kind != value.Datetime && kind != value.Ref {
				continue
			}
			delete(d.Unused, f)
			for _, input := range d.Formulas[f].Fields() {
				delete(d.Unused, input)
			}
		}
	}
}
