package calendar

import (
	"cmp"
	"time"
)

// OpenMicroseconds returns for how long the calendar is open from a to b, which is negative
// if b is earlier. Its work grows with the number of days between them.
func (c *Calendar) OpenMicroseconds(a, b time.Time, zone *time.Location) (int64, error) {
	if b.Before(a) {
		open, err := c.OpenMicroseconds(b, a, zone)
		return -open, err
	}
	o := c.resolve(zone)
	first, _ := Wall(a, o.zone)
	last, _ := Wall(b, o.zone)
	if err := cmp.Or(o.known.check(first), o.known.check(last)); err != nil {
		return 0, err
	}
	var open int64
	// Yesterday's night shift may still be on, and in a repeated hour tomorrow may have begun.
	for day := max(first-1, MinDate); day <= min(last+1, MaxDate); day++ {
		if !(*Calendar)(o).works(day) {
			continue
		}
		for _, p := range o.hours[day.weekday()] {
			opens := max(day.At(p.From, o.zone).UnixMicro(), a.UnixMicro())
			closes := min(day.At(p.To, o.zone).UnixMicro(), b.UnixMicro())
			open += max(0, closes-opens)
		}
	}
	return open, nil
}

// BusinessDaysBetween returns the most business days that can be added to a without
// passing b. If b is earlier, they are counted back, and are negative.
func (c *Calendar) BusinessDaysBetween(a, b time.Time, zone *time.Location) (int64, error) {
	c = cmp.Or(c, &mondayToFriday)
	from, fromClock := Wall(a, zone)
	to, toClock := Wall(b, zone)
	if err := cmp.Or(c.known.check(from), c.known.check(to)); err != nil {
		return 0, err
	}
	if to > from {
		if toClock < fromClock {
			to--
		}
		return int64(c.workdaysBefore(to+1) - c.workdaysBefore(from+1)), nil
	}
	if to < from && toClock > fromClock {
		to++
	}
	return int64(c.workdaysBefore(to) - c.workdaysBefore(from)), nil
}
