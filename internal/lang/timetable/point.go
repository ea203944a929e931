package timetable

import (
	"strings"
	"time"

	"github.com/morrow-engine/morrow/internal/lang/calendar"
)

// A point is an instant with its wall time. A wall time that the user wrote is kept as
// written: the two differ when the clock skips that time, and repeats follow the wall time.
type point struct {
	unix int64
	day  calendar.Date
	// clock is in seconds past midnight.
	clock int
}

func instant(unix int64) time.Time { return time.Unix(unix, 0).UTC() }

// pointAt returns the point at a Unix time.
func pointAt(unix int64, zone *time.Location) point {
	day, clock := calendar.Wall(instant(unix), zone)
	return point{unix: unix, day: day, clock: int(clock / time.Second)}
}

// pointOn returns the point at a wall time.
func pointOn(day calendar.Date, clock int, zone *time.Location) point {
	at := day.At(time.Duration(clock)*time.Second, zone)
	return point{unix: at.Unix(), day: day, clock: clock}
}

// parsePoint returns nil for a key that was left out.
func parsePoint(key, text string, zone *time.Location) (*point, error) {
	if text == "" {
		return nil, nil
	}
	p, ok := readPoint(strings.TrimSpace(text), zone)
	if _, err := calendar.InRange(instant(p.unix)); !ok || err != nil {
		return nil, keyError(key, `%q is not a date and time; write it as "2027-03-01 09:00", or with an offset as "2027-03-01T09:00:00Z"`, text)
	}
	return &p, nil
}

func readPoint(text string, zone *time.Location) (point, bool) {
	text = strings.Replace(text, " ", "T", 1)
	for _, layout := range [...]string{time.RFC3339, "2006-01-02T15:04Z07:00"} {
		if t, err := time.Parse(layout, text); err == nil {
			return pointAt(t.Unix(), zone), true
		}
	}
	date, clockText, hasClock := strings.Cut(text, "T")
	if !hasClock {
		clockText = "00:00"
	}
	midnight, dateErr := time.Parse(time.DateOnly, date)
	clock, clockErr := calendar.ParseClock(clockText)
	return pointOn(calendar.NewDate(midnight.Date()), int(clock/time.Second), zone), dateErr == nil && clockErr == nil
}
