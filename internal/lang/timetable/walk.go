package timetable

import (
	"iter"
	"sort"
	"time"

	"github.com/morrow-engine/morrow/internal/lang/calendar"
)

// A firingRange summarises consecutive firings: the Unix times of the first and last, and how
// many there are.
type firingRange struct {
	first, last int64
	count       int
}

// A segment is a part of one day with no clock change in it, so that its firings can be
// counted by arithmetic. Most days are a single segment.
type segment struct {
	point
	// length is in seconds.
	length int
	// repeated is set if the clock has shown these times before.
	repeated bool
	zone     *time.Location
}

// segmentFrom returns the longest segment that starts at from and does not pass until. Its end
// is found by bisection, since Time.ZoneBounds misreports some changes.
func segmentFrom(from, until int64, zone *time.Location) segment {
	repeated := func(p point) bool { return pointOn(p.day, p.clock, zone).unix != p.unix }
	s := segment{point: pointAt(from, zone), zone: zone}
	s.repeated = repeated(s.point)
	s.length = int(min(until-from+1, int64(secondsPerDay-s.clock)))
	broken := func(seconds int) bool {
		p := pointAt(from+int64(seconds), zone)
		return p.day != s.day || p.clock != s.clock+seconds || repeated(p) != s.repeated
	}
	if broken(s.length - 1) {
		s.length = sort.Search(s.length, broken)
	}
	return s
}

// walk yields the firings of each segment that has any, between two Unix times.
func walk(days dates, clock times, zone *time.Location, from, until int64) iter.Seq[firingRange] {
	return func(yield func(firingRange) bool) {
		lastDay := pointAt(until, zone).day + 1
		for from <= until {
			s := segmentFrom(from, until, zone)
			// Yesterday counts too, as a clock change at midnight can carry its times into today.
			day, ok := days(s.day-1, lastDay)
			if !ok {
				return
			}
			if day > s.day {
				from = max(from+1, pointOn(day, 0, zone).unix)
				continue
			}
			if found := clock.within(s, days); found.count > 0 && !yield(found) {
				return
			}
			from += int64(s.length)
		}
	}
}

// dates is a set of days, as a function that returns its first day between from and until,
// both included.
type dates func(from, until calendar.Date) (calendar.Date, bool)

// datesWhere returns the set of the days that pass a test.
func datesWhere(test func(calendar.Date) bool) dates {
	return func(from, until calendar.Date) (calendar.Date, bool) {
		for day := from; day <= until; day++ {
			if test(day) {
				return day, true
			}
		}
		return 0, false
	}
}

func (d dates) has(day calendar.Date) bool {
	_, ok := d(day, day)
	return ok
}

// working leaves out the calendar's days off, and the years for which those are unknown.
func (d dates) working(c *calendar.Calendar) dates {
	return func(from, until calendar.Date) (calendar.Date, bool) {
		from = max(from, c.Coverage().First)
		until = min(until, c.Coverage().Last)
		for {
			day, ok := d(from, until)
			workday, err := c.AddBusinessDays(day-1, 1)
			if !ok || err != nil || workday == day {
				return day, ok && err == nil
			}
			from = workday
		}
	}
}
