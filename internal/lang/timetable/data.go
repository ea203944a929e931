package timetable

import (
	"time"

	"github.com/morrow-engine/morrow/internal/lang/calendar"
)

// LacksHolidays reports whether the timetable has no time later than after only because
// its calendar's public holidays are not known. It returns the years for which they are.
func (t *Timetable) LacksHolidays(after, deployed time.Time) (known calendar.Coverage, lacks bool) {
	if t.withoutCountry == nil {
		return known, false
	}
	known = t.calendar.Coverage()
	if _, fires := t.Next(after, deployed); fires {
		return known, false
	}
	// Business days cannot be counted from a start in an unknown year.
	if end := (known.Last + 1).At(0, t.zone); t.origin(deployed).day >= known.First && end.After(after) {
		after = end.Add(-calendar.Tick)
	}
	_, lacks = t.withoutCountry.Next(after, deployed)
	return known, lacks
}

// Moved returns the time after since, if newer zones or holidays have moved the firing that was at
// since there. due is when the older data had the next firing start, or zero for never, and seed is that of Jittered.
func (t *Timetable) Moved(since, due, deployed time.Time, seed string) (time.Time, bool) {
	next, ok := t.Next(since, deployed)
	if !ok || t.rule == nil {
		return time.Time{}, false
	}
	// A time that is as near on the other side may as well be the one that has fired.
	if _, nearer := t.Last(since.Add(-next.Sub(since)-calendar.Tick), since, deployed); nearer > 0 {
		return time.Time{}, false
	}
	second, ok := t.Next(next, deployed)
	if !ok {
		// A paused schedule is never due either, so only a move within the day counts.
		return next, due.IsZero() && next.Sub(since) < 12*time.Hour
	}
	awaitsSecond := due.Sub(next) > second.Sub(due) && !due.Equal(t.Jittered(next, deployed, seed))
	return next, awaitsSecond
}
