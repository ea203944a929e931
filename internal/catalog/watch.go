package catalog

import (
	"slices"

	"github.com/morrow-engine/morrow/internal/formula"
	"github.com/morrow-engine/morrow/internal/store"
	"github.com/morrow-engine/morrow/internal/value"
)

// Watch returns the changes to an object that could matter to a flow. No others
// are logged, so they cost their writer next to nothing.
func (l *Live) Watch(o *value.Object) store.Watch {
	var w store.Watch
	for _, v := range l.Versions {
		for _, p := range v.programs {
			w.Fields = append(w.Fields, p.Access.Watches[o]...)
		}
	}
	// Whatever a trigger lists, waiting work must learn that its record is gone.
	w.Deletes = len(w.Fields) > 0 || len(l.LanesOf[o]) > 0
	for _, lane := range l.LanesOf[o] {
		trigger, path := lane.Def.Trigger, lane.PathDef
		if trigger == nil || lane.Kind != Steps && lane.Kind != Path {
			continue
		}
		w.Creates = w.Creates || trigger.Created
		var read []*formula.Expr
		switch {
		case trigger.Deleted:
		case path != nil:
			read = []*formula.Expr{trigger.Condition, path.While, path.Moment.Date, path.Moment.Amount, path.Moment.Time, path.Moment.Zone}
		case trigger.Updated && trigger.Becomes && !trigger.Condition.Uses(formula.Prior):
			read = []*formula.Expr{trigger.Condition}
		case trigger.Updated:
			w.Fields = append(w.Fields, value.UpdatedAtField)
		}
		for _, e := range read {
			for _, field := range e.Reads(formula.Record) {
				w.Fields = append(w.Fields, field[0].Name)
			}
		}
	}
	slices.Sort(w.Fields)
	w.Fields = slices.Compact(w.Fields)
	return w
}
