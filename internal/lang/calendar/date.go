package calendar

import (
	"errors"
	"time"
)

// A Date is a day of the Gregorian calendar, counted from 1970-01-01.
type Date int32

// The range of dates, which is what four-digit years can spell.
const (
	MinDate Date = -719162 // 0001-01-01
	MaxDate Date = 2932896 // 9999-12-31
)

// ErrRange reports a result outside the years 1 to 9999.
var ErrRange = errors.New("the date falls outside the years 1 to 9999")

const secondsPerDay = 24 * 60 * 60

// NewDate returns the given day. Like time.Date, it carries what overflows.
func NewDate(year int, month time.Month, day int) Date {
	return Date(time.Date(year, month, day, 0, 0, 0, 0, time.UTC).Unix() / secondsPerDay)
}

// Wall returns what the calendar and the clock on the wall show in zone at t.
func Wall(t time.Time, zone *time.Location) (Date, time.Duration) {
	_, offset := t.In(zone).Zone()
	seconds := t.Unix() + int64(offset)
	days, rest := seconds/secondsPerDay, seconds%secondsPerDay
	if rest < 0 {
		days--
		rest += secondsPerDay
	}
	return Date(days), time.Duration(rest)*time.Second + time.Duration(t.Nanosecond())
}

// UTC returns the date's midnight in UTC, for reading its parts.
func (d Date) UTC() time.Time { return time.Unix(int64(d)*secondsPerDay, 0).UTC() }

// String returns the date as YYYY-MM-DD. It trims the RFC 3339 form, which Go formats several
// times faster than any other layout.
func (d Date) String() string {
	var buffer [40]byte
	b := d.UTC().AppendFormat(buffer[:0], time.RFC3339)
	return string(b[:len(b)-len("T00:00:00Z")])
}

// At returns the instant at which the wall clock in zone shows clock on d.
func (d Date) At(clock time.Duration, zone *time.Location) time.Time {
	wall := d.UTC().Add(clock)
	// No zone is a day from UTC, so these are the offsets on either side of any
	// change that could matter. The earlier one goes first: in a repeated hour
	// both fit, and it gives the earlier instant.
	before, after := OffsetAt(wall.Add(-24*time.Hour), zone), OffsetAt(wall.Add(24*time.Hour), zone)
	for _, offset := range [...]time.Duration{before, after} {
		if t := wall.Add(-offset); OffsetAt(t, zone) == offset {
			return t
		}
	}
	// The clock skipped this wall time.
	return ClockChange(wall.Add(-after), wall.Add(-before), zone)
}

// OffsetAt returns how far a zone's clock is ahead of UTC at an instant.
func OffsetAt(t time.Time, zone *time.Location) time.Duration {
	_, offset := t.In(zone).Zone()
	return time.Duration(offset) * time.Second
}

// ClockChange returns when a zone's offset changes, between two instants at which it differs. It
// bisects, since Time.ZoneBounds misreports some of the changes that it derives from a rule.
func ClockChange(from, until time.Time, zone *time.Location) time.Time {
	before := OffsetAt(from, zone)
	early, late := from.Unix(), until.Unix()
	for late-early > 1 {
		if middle := early + (late-early)/2; OffsetAt(time.Unix(middle, 0), zone) == before {
			early = middle
		} else {
			late = middle
		}
	}
	return time.Unix(late, 0).UTC()
}
