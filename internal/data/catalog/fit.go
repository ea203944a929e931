package catalog

import (
	"maps"
	"slices"

	"github.com/morrow-engine/morrow/internal/lang/spec"
	"github.com/morrow-engine/morrow/internal/lang/value"
)

// Attached returns the objects that are attached to tables, in order of name.
func (l *Deployed) Attached() (objects []*value.Object) {
	for _, name := range slices.Sorted(maps.Keys(l.Tables)) {
		if o := l.Objects[name]; o != nil {
			objects = append(objects, o)
		}
	}
	return objects
}

// Mismatch says what an attached table has lost that a flow, or a schedule of it,
// needs. It is "" if the flow can run.
func (l *Deployed) Mismatch(f *spec.Flow) string {
	if f == nil {
		return ""
	}
	for _, o := range l.Attached() {
		if o.Table.Lost != "" && (f.Object == o || f.UsesObject(o)) {
			return o.Table.Lost
		}
		for _, field := range o.Fields {
			if field.Lost() != "" && (f.UsesField(field) || l.scheduleReads(f, field)) {
				return field.Lost()
			}
		}
	}
	return ""
}

func (l *Deployed) scheduleReads(f *spec.Flow, field *value.Field) bool {
	for _, s := range l.Schedules {
		if s.Flow != f.Name || s.Where == "" || f.Object == nil {
			continue
		}
		if where, err := l.Condition(f.Object, s.Where); err == nil && slices.Contains(where.Fields(), field) {
			return true
		}
	}
	return false
}

// suspendMismatched holds the lanes that would misread a record, or call a flow that would.
func (l *Deployed) suspendMismatched() {
	for _, lane := range l.Lanes {
		if lane.Program == nil || !lane.Deployed || l.isRetired(lane) {
			continue
		}
		lane.Mismatch = l.Mismatch(lane.Def)
		for _, callee := range lane.Access.Calls {
			if lane.Mismatch == "" {
				lane.Mismatch = l.Mismatch(l.Flows[callee])
			}
		}
		if lane.Mismatch != "" {
			lane.Suspended, l.MismatchedLanes = true, append(l.MismatchedLanes, lane)
		}
	}
}

// isRetired reports whether a lane of paused runs has none, and its flow is undeployed, so it will get none.
func (l *Deployed) isRetired(lane *Lane) bool {
	return lane.Kind == Paused && !lane.HasWork && !lane.HasFailed && l.Program(lane.Flow, 0) == nil
}

// Suspensions says, by flow, why each that no longer fits its tables is suspended.
func (l *Deployed) Suspensions() map[string]string {
	why := map[string]string{}
	for _, lane := range l.MismatchedLanes {
		if d, _ := l.Definition(spec.KindFlow, lane.Flow); d.Live && d.Number == lane.Version || lane.HasWork {
			why[lane.Flow] = lane.Mismatch
		}
	}
	return why
}
