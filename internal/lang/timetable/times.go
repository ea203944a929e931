package timetable

import "sort"

// times says when a timetable fires on the days that it does.
type times interface {
	// within returns the firings in a segment of a day.
	within(s segment, days dates) firingRange
}

// An interval fires every so many elapsed seconds, whatever the wall clock does.
type interval struct{ first, step int64 }

func (v interval) within(s segment, days dates) firingRange {
	// before counts the firings that are earlier than a Unix time.
	before := func(unix int64) int64 { return (max(unix-v.first, 0) + v.step - 1) / v.step }
	from, to := before(s.unix), before(s.unix+int64(s.length))
	if from == to || !days.has(s.day) {
		return firingRange{}
	}
	return firingRange{first: v.first + from*v.step, last: v.first + (to-1)*v.step, count: int(to - from)}
}

// A grid fires when the wall clock shows one of its hours, minutes and seconds.
type grid struct {
	hours, minutes, seconds []int
	// firesTwice makes it fire again when the clock goes back over one of its times.
	firesTwice bool
	// skipsGaps drops the times that the clock jumps over, which otherwise fire as one right after.
	skipsGaps bool
}

// everyHours returns the grid that includes clock and repeats every so many hours, which must
// divide 24.
func everyHours(hours, clock int) grid {
	// An hourly grid stays an hour apart by following the clock through a change.
	// For any other, that would double or drop a firing.
	g := grid{minutes: []int{clock / 60 % 60}, seconds: []int{clock % 60}, firesTwice: hours == 1, skipsGaps: hours == 1}
	for hour := clock / 3600 % hours; hour < 24; hour += hours {
		g.hours = append(g.hours, hour)
	}
	return g
}

func (g grid) size() int { return len(g.hours) * len(g.minutes) * len(g.seconds) }

// nth returns the grid's time of day at index i, in seconds past midnight.
func (g grid) nth(i int) int {
	minute, second := i/len(g.seconds), i%len(g.seconds)
	return g.hours[minute/len(g.minutes)]*3600 + g.minutes[minute%len(g.minutes)]*60 + g.seconds[second]
}

// before counts the times of day that are earlier than clock.
func (g grid) before(clock int) int {
	return sort.Search(g.size(), func(i int) bool { return g.nth(i) >= clock })
}

func (g grid) within(s segment, days dates) firingRange {
	if s.repeated && !g.firesTwice {
		return firingRange{}
	}
	var found firingRange
	from, to := g.before(s.clock), g.before(s.clock+s.length)
	if from < to && days.has(s.day) {
		midnight := s.unix - int64(s.clock)
		found = firingRange{first: midnight + int64(g.nth(from)), last: midnight + int64(g.nth(to-1)), count: to - from}
	}
	if (found.count == 0 || found.first > s.unix) && g.firesAfterGap(s, days) {
		if found.count == 0 {
			found.last = s.unix
		}
		found.first = s.unix
		found.count++
	}
	return found
}

// firesAfterGap reports whether the segment starts where a clock change has just skipped a
// firing. It is enough to check the latest earlier time of today and of yesterday: if any time
// lies in the gap, one of these does.
func (g grid) firesAfterGap(s segment, days dates) bool {
	if g.skipsGaps {
		return false
	}
	if n := g.before(s.clock); n > 0 && pointOn(s.day, g.nth(n-1), s.zone).unix == s.unix && days.has(s.day) {
		return true
	}
	return pointOn(s.day-1, g.nth(g.size()-1), s.zone).unix == s.unix && days.has(s.day-1)
}
