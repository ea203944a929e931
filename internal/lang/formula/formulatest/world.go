package formulatest

import (
	"time"

	"pgregory.net/rapid"

	"github.com/morrow-engine/morrow/internal/lang/calendar"
	"github.com/morrow-engine/morrow/internal/lang/formula"
	"github.com/morrow-engine/morrow/internal/lang/value"
)

// A World is all that a condition can see.
type World struct {
	// Each ref points to an earlier owner, so the rows can be inserted in order.
	Owners, Items []*value.Row
	// Record is not among the Items. Its text may be what no database can hold.
	Record *value.Row
	Now    time.Time
	Zone   *time.Location
}

// DrawWorld makes up a World.
func DrawWorld(t *rapid.T) *World {
	zone, err := calendar.LoadZone(pick(t, zones...))
	if err != nil {
		t.Fatal(err)
	}
	w := &World{Zone: zone, Now: time.Date(2027, time.March, 28, 0, 0, 0, 0, time.UTC)}
	for _, id := range ownerIDs {
		w.Owners = append(w.Owners, w.drawRow(t, Owner, id))
	}
	for _, id := range itemIDs {
		w.Items = append(w.Items, w.drawRow(t, Item, id))
	}
	w.Record = w.drawRow(t, Item, pick(t, itemIDs...))
	if oneIn(t, 4) {
		w.Record.Values[Item.Field("name").Index] = value.NewText(pick(t, "a\x00", "\x00", "\xff", "\xc3"))
	}
	return w
}

func (w *World) drawRow(t *rapid.T, o *value.Object, id string) *value.Row {
	row := o.NewRow()
	for i, f := range o.Fields {
		switch {
		case f == o.ID():
			row.Values[i] = value.NewText(id)
		case f.Stamp:
			row.Values[i] = value.NewDatetime(w.Now)
		case f.Type.Kind != value.Ref:
			row.Values[i] = drawValue(t, f.Type)
		case len(w.Owners) > 0 && !oneIn(t, 4):
			row.Values[i] = value.NewRef(Owner, pick(t, ownerIDs[:len(w.Owners)]...))
		}
	}
	return row
}

// Row implements formula.Rows.
func (w *World) Row(o *value.Object, id string) *value.Row {
	rows := w.Items
	if o == Owner {
		rows = w.Owners
	}
	for _, row := range rows {
		if row.ID() == id {
			return row
		}
	}
	return nil
}

// Env returns an Env for Scope with a full budget. For Filter, row may be nil.
func (w *World) Env(row *value.Row) *formula.Env {
	vars := make([]value.Value, formula.FirstFree)
	vars[formula.Record] = value.NewRecord(w.Record)
	vars[formula.Row] = value.NewRecord(row)
	return &formula.Env{Vars: vars, Now: w.Now, Zone: w.Zone, Rows: w, Budget: formula.DefaultBudget}
}
