package model

import (
	"slices"
	"time"

	"github.com/morrow-engine/morrow/internal/lang/value"
)

// touch sets the object's touch field in a row that a write has changed, unless the write changed that too.
func (m *Morrow) touch(before, after *value.Row) {
	if f := after.Object.Touch; f != nil && value.Equal(before.Get(f), after.Get(f)) {
		after.Values[f.Index] = value.NewDatetime(m.now)
	}
}

// keepInColumns leaves in a row what an attached table's columns keep of it.
func (m *Morrow) keepInColumns(row *value.Row) {
	for _, f := range row.Object.Fields {
		switch v := row.Get(f); {
		case !m.options.Attached || v.IsNull():
		case f.Encoding.Unit != 0:
			row.Values[f.Index] = value.NewDatetime(v.Datetime().Truncate(f.Encoding.Unit))
		case f.Encoding.Zone != nil:
			row.Values[f.Index] = value.NewDatetime(firstWithSameClock(v.Datetime(), f.Encoding.Zone))
		}
	}
}

// firstWithSameClock returns the first instant at which a zone's clocks show what they do at t.
func firstWithSameClock(t time.Time, zone *time.Location) time.Time {
	for _, back := range []time.Duration{time.Hour, 30 * time.Minute} {
		if earlier := t.Add(-back); earlier.In(zone).Format(time.DateTime) == t.In(zone).Format(time.DateTime) {
			return earlier
		}
	}
	return t
}

func sameValues(a, b *value.Row) bool { return slices.EqualFunc(a.Values, b.Values, value.Equal) }
