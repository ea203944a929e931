package catalog

import (
	"maps"
	"slices"

	"github.com/morrow-engine/morrow/internal/lang/spec"
	"github.com/morrow-engine/morrow/internal/lang/value"
)

// Attached returns the objects that are attached to tables, in order of name.
func (d *Deployed) Attached() (objects []*value.Object) {
	for _, name := range slices.Sorted(maps.Keys(d.Tables)) {
		if o := d.Objects[name]; o != nil {
			objects = append(objects, o)
		}
	}
	return objects
}

// Mismatch says what an attached table has lost that a flow, or a schedule of it,
// needs. It is "" if the flow can run.
func (d *Deployed) Mismatch(f *spec.Flow) string {
	if f == nil {
		return ""
	}
	for _, o := range d.Attached() {
		if o.Table.Lost != "" && (f.Object == o || f.UsesObject(o)) {
			return o.Table.Lost
		}
		for _, field := range o.Fields {
			if field.Lost() != "" && (f.UsesField(field) || d.scheduleReads(f, field)) {
				return field.Lost()
			}
		}
	}
	return ""
}

// scheduleReads reports whether the where of any schedule of a flow reads a field.
func (d *Deployed) scheduleReads(f *spec.Flow, field *value.Field) bool {
	for _, s := range d.Schedules {
		if s.Flow != f.Name || s.Where == "" || f.Object == nil {
			continue
		}
		if where, err := d.Condition(f.Object, s.Where); err == nil && slices.Contains(where.Fields(), field) {
			return true
		}
	}
	return false
}

// suspendMismatched suspends the lanes that would misread a record, or call a flow that would.
func (d *Deployed) suspendMismatched() {
	for _, lane := range d.Lanes {
		if lane.Program == nil || !lane.Deployed || d.isRetired(lane) {
			continue
		}
		lane.Mismatch = d.Mismatch(lane.Def)
		for _, callee := range lane.Access.Calls {
			if lane.Mismatch == "" {
				lane.Mismatch = d.Mismatch(d.Flows[callee])
			}
		}
		if lane.Mismatch != "" {
			lane.Suspended = true
			d.MismatchedLanes = append(d.MismatchedLanes, lane)
		}
	}
}

// isRetired reports whether a lane of paused runs has none, and its flow is undeployed, so it will get none.
func (d *Deployed) isRetired(lane *Lane) bool {
	return lane.Kind == Paused && !lane.HasWork && !lane.HasFailed && d.Program(lane.Flow, 0) == nil
}

// Suspensions says, by flow, why each that no longer fits its tables is suspended.
func (d *Deployed) Suspensions() map[string]string {
	why := map[string]string{}
	for _, lane := range d.MismatchedLanes {
		def, _ := d.Definition(spec.KindFlow, lane.Flow)
		current := def.Live && def.Number == lane.Version
		if current || lane.HasWork {
			why[lane.Flow] = lane.Mismatch
		}
	}
	return why
}
