package store

import (
	"fmt"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/morrow-engine/morrow/internal/lang/calendar"
	"github.com/morrow-engine/morrow/internal/lang/value"
)

// Morrow writes a local time by its own zone data, and the server's may be older. So for the
// years in which the two can differ, a query carries the zone's offsets with it.
const firstCarriedYear, lastCarriedYear = 2020, 2120

// readLocal is value.Encoding.FromLocal.
func (d postgresDialect) readLocal(column sql, zone *time.Location) sql {
	return fill(fmt.Sprintf(`(CASE WHEN %%s BETWEEN '%d-01-01' AND '%d-01-01' THEN %s WHEN %%s BETWEEN '0001-01-02' AND '9999-12-31' THEN %s END)`,
		firstCarriedYear, lastCarriedYear, byOwnOffsets(zone), d.byServersZone(zone)), column)
}

// byServersZone converts the column at each %s. PostgreSQL reads a repeated time as the later one, so
// the offset of the day before is tried first.
func (d postgresDialect) byServersZone(zone *time.Location) string {
	name := d.literal(value.NewText(zone.String())).text
	if calendar.IsOffset(zone) {
		name = `interval ` + name // As text, an offset would count westwards.
	}
	in := ` AT TIME ZONE ` + name
	earlier := `((%s - interval '24 hours')` + in + ` + interval '24 hours')`
	return `CASE WHEN ` + earlier + in + ` = %s THEN ` + earlier + ` ELSE %s` + in + ` END`
}

// ownOffsets has what byOwnOffsets has returned, by *time.Location.
var ownOffsets sync.Map

// byOwnOffsets converts the column at each %s, by a list of the local times from which each offset holds.
func byOwnOffsets(zone *time.Location) string {
	if known, ok := ownOffsets.Load(zone); ok {
		return known.(string) //nolint:forcetypeassert // Only strings are stored.
	}
	const day = 24 * time.Hour
	seconds := func(offset time.Duration) string { return strconv.Itoa(int(offset / time.Second)) }
	t := time.Date(firstCarriedYear-1, time.December, 1, 0, 0, 0, 0, time.UTC)
	offset := calendar.OffsetAt(t, zone)
	offsets := []string{seconds(offset)}
	var starts []string
	for ; t.Year() <= lastCarriedYear; t = t.Add(day) {
		next := calendar.OffsetAt(t.Add(day), zone)
		if next == offset {
			continue
		}
		// A time that is skipped or repeated has the offset from before the change.
		start := calendar.ClockChange(t, t.Add(day), zone).Add(max(offset, next))
		starts = append(starts, start.Format("2006-01-02T15:04:05"))
		offsets = append(offsets, seconds(next))
		offset = next
	}
	conversion := fmt.Sprintf(`(%%s::timestamp - ('{%s}'::int[])[width_bucket(%%s::timestamp, '{%s}'::timestamp[]) + 1] * interval '1 second') AT TIME ZONE 'UTC'`,
		strings.Join(offsets, ","), strings.Join(starts, ","))
	ownOffsets.Store(zone, conversion)
	return conversion
}
