package calendar

import (
	"cmp"
	"time"
)

// A Pause is a stretch in which a moment's span is not counted. To is zero while it lasts.
type Pause struct{ From, To time.Time }

// A Countdown is a moment's span, counted from its anchor around some pauses.
type Countdown struct {
	// End is when the span runs out, before Within. While it is paused, that is when it would have.
	End time.Time
	// PausedSince is zero unless a pause that still lasts keeps the span from running out.
	PausedSince time.Time

	start time.Time
	// open is the time that counts. It is nil if all of it does.
	open *resolvedCalendar
	// lost is how much of that time the pauses that are over have taken, in microseconds.
	lost int64
}

// Countdown counts the span of a moment that has neither a time of day nor a repeat. The pauses are in
// order. What they take before the anchor does not count, and nor does one that begins once the span has run out.
func (m Moment) Countdown(pauses []Pause) (Countdown, error) {
	first, err := m.origin()
	if err != nil {
		return Countdown{}, err
	}
	c := Countdown{End: first.instant, start: m.Anchor.instant, open: m.countedTime()}
	if m.Anchor.isDate {
		c.start = m.Anchor.date.At(0, m.zone())
	}
	for _, p := range pauses {
		from := later(p.From, c.start)
		if !from.Before(c.End) {
			break
		}
		if p.To.IsZero() {
			c.PausedSince = p.From
			break
		}
		lost, err := c.measure(from, p.To)
		if err != nil {
			return c, err
		}
		c.lost += lost
		if c.End, err = c.advance(c.End, lost); err != nil {
			return c, err
		}
	}
	return c, nil
}

// countedTime returns the time in which the moment's span runs, or nil if that is all time.
func (m Moment) countedTime() *resolvedCalendar {
	switch {
	case m.Offset.Unit.OpenTime():
		return m.Calendar.resolve(m.zone())
	case m.Offset.Unit == BusinessDay:
		wholeDays := resolvedCalendar(*cmp.Or(m.Calendar, &mondayToFriday))
		wholeDays.hours = &allDay
		wholeDays.zone = m.zone()
		return &wholeDays
	default:
		return nil
	}
}

// Progress returns how much of the span is used at a time after its pauses began, and how much is left.
func (c Countdown) Progress(now time.Time) (used, left time.Duration, err error) {
	reached := later(c.start, cmp.Or(c.PausedSince, now))
	whole, wholeErr := c.measure(c.start, c.End)
	rest, restErr := c.measure(reached, c.End)
	return microseconds(whole - c.lost - rest), microseconds(rest), cmp.Or(wholeErr, restErr)
}

// AsOnePause returns a pause from the anchor that takes as much as those that are over have taken.
func (c Countdown) AsOnePause() (Pause, error) {
	to, err := c.advance(c.start, c.lost)
	return Pause{From: c.start, To: to}, err
}

// measure returns the microseconds that count from a to b, which are none if b is earlier.
func (c Countdown) measure(a, b time.Time) (int64, error) {
	switch {
	case !b.After(a):
		return 0, nil
	case c.open == nil:
		return b.UnixMicro() - a.UnixMicro(), nil
	default:
		return (*Calendar)(c.open).OpenMicroseconds(a, b, nil)
	}
}

// advance returns when so many microseconds have counted since t.
func (c Countdown) advance(t time.Time, micros int64) (time.Time, error) {
	if c.open == nil || micros == 0 {
		return InRange(time.UnixMicro(t.UnixMicro() + micros).UTC())
	}
	return c.open.walk(t, micros, forward)
}

// microseconds returns a Duration, or the longest if that cannot hold so many.
func microseconds(n int64) time.Duration { return time.UnixMicro(n).Sub(time.UnixMicro(0)) }

func later(a, b time.Time) time.Time {
	if b.After(a) {
		return b
	}
	return a
}
