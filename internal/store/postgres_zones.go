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
	t := time.Date(firstCarriedYear-1, time.December, 1, 0, 0, 0, 0, zone)
	_, offset := t.Zone()
	offsets := []string{strconv.Itoa(offset)}
	var starts []string
	for {
		_, end := t.ZoneBounds()
		if end.IsZero() || end.Year() > lastCarriedYear {
			break
		}
		// At the end of a leap year, the library can report a bound that is not ahead.
		if !end.After(t) {
			end = t.Add(24 * time.Hour)
		}
		t = end
		if _, next := t.Zone(); next != offset {
			// A time that is skipped or repeated has the offset from before the change.
			start := t.UTC().Add(time.Duration(max(offset, next)) * time.Second)
			starts = append(starts, start.Format("2006-01-02T15:04:05"))
			offsets = append(offsets, strconv.Itoa(next))
			offset = next
		}
	}
	conversion := fmt.Sprintf(`(%%s::timestamp - ('{%s}'::int[])[width_bucket(%%s::timestamp, '{%s}'::timestamp[]) + 1] * interval '1 second') AT TIME ZONE 'UTC'`,
		strings.Join(offsets, ","), strings.Join(starts, ","))
	ownOffsets.Store(zone, conversion)
	return conversion
}
