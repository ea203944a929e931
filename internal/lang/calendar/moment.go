package calendar

import (
	"cmp"
	"errors"
	"time"
)

// An Anchor is what a Moment counts from: a whole day, or an instant.
type Anchor struct {
	instant time.Time
	date    Date
	isDate  bool
}

// OnDate returns an anchor on the day d, in whichever zone it is later read.
func OnDate(d Date) Anchor { return Anchor{date: d, isDate: true} }

// AtInstant returns an anchor at t.
func AtInstant(t time.Time) Anchor { return Anchor{instant: t.UTC()} }

// Over reports whether a date's day has ended in zone, or now is after an instant.
func (a Anchor) Over(now time.Time, zone *time.Location) bool {
	if a.isDate {
		return !now.Before((a.date + 1).At(0, cmp.Or(zone, time.UTC)))
	}
	return now.After(a.instant)
}

func (a Anchor) String() string {
	if a.isDate {
		return a.date.String()
	}
	return a.instant.Format(time.RFC3339Nano)
}

// A Moment says when something is due, and perhaps when it is due again.
type Moment struct {
	Anchor Anchor
	// Offset is negative for a moment before the anchor, and may be zero.
	Offset Span
	// Clock, if HasClock, is the time of day on the day computed. The exception is an elapsed
	// offset from a date: there, Clock is the time on that date that the offset counts from.
	Clock    time.Duration
	HasClock bool
	// Zone is UTC if nil.
	Zone *time.Location
	// Calendar counts the business spans of Offset and Repeat.
	Calendar *Calendar
	// Within, if it is not nil, postpones each time until this calendar is open.
	Within *Calendar
	Repeat Span
	// RepeatsAnchor makes a Repeat of months or years move the anchor, with Offset and Clock
	// applied afterwards. Months differ in length, so repeating the first time instead
	// would change its distance from the anchor.
	RepeatsAnchor bool
}

// ErrNoRepeat reports that a moment is past and does not come again.
var ErrNoRepeat = errors.New("the moment is past and does not repeat")

// An origin is a moment's first time. It keeps the wall time that was asked for beside the
// instant, because the two differ when the clock skips that time, and repeats follow the wall
// time.
type origin struct {
	instant time.Time
	day     Date
	clock   time.Duration
	// unknown is set instead if the time lies before the calendar's coverage, and repeats do not need it.
	unknown error
}

// First returns the moment's first time, in UTC. For one that repeats, such as a birthday,
// it leaves out the times that lie before its calendars' coverage.
func (m Moment) First() (time.Time, error) {
	t, err := m.Nth(0)
	if m.Repeat.N > 0 && beforeCoverage(err) {
		return m.Nth(m.Count(time.Time{}))
	}
	return t, err
}

// Open returns the first time from t on at which the moment may fall.
func (m Moment) Open(t time.Time) (time.Time, error) {
	if m.Within == nil {
		return t, nil
	}
	return m.Within.NextOpen(t, m.zone())
}

// Deadline returns the last instant at which a moment that is due before its anchor is still
// in time. It returns the zero time for a moment that could never be in time.
func (m Moment) Deadline() time.Time {
	atAnchorInstant := m.Offset.N == 0 && !m.Anchor.isDate && !m.HasClock
	if m.Offset.N > 0 || atAnchorInstant {
		return time.Time{}
	}
	if !m.Anchor.isDate {
		return m.Anchor.instant
	}
	last, _ := InRange((m.Anchor.date + 1).At(0, m.zone()).Add(-Tick)) // Past the year 9999 is none.
	return last.UTC()
}

// Next returns the earliest of the moment's times that is not before notBefore.
func (m Moment) Next(notBefore time.Time) (time.Time, error) {
	if t, err := m.First(); err != nil || !t.Before(notBefore) {
		return t, err
	}
	if m.Repeat.N <= 0 || m.Repeat.Unit == 0 {
		return time.Time{}, ErrNoRepeat
	}
	return m.Nth(m.Count(notBefore))
}

// Nth returns the time count repeats after the first. Each is counted from the
// start, so a short month or a clock change moves only the time that falls in it.
func (m Moment) Nth(count int64) (time.Time, error) {
	first, err := m.originOfRepeats()
	if err != nil {
		return time.Time{}, err
	}
	return m.repeated(first, count)
}

// Count returns how many times of a repeating moment are before limit.
func (m Moment) Count(limit time.Time) int64 {
	first, err := m.originOfRepeats()
	if err != nil {
		return 0
	}
	// Times never go backwards as the count grows, so it is found by doubling and
	// then halving. Running out of years ends the doubling long before an overflow.
	tooEarly := func(count int64) bool {
		t, err := m.repeated(first, count)
		if err != nil {
			// Business time cannot be counted across unknown years, so no later time is known either.
			return beforeCoverage(err) && !m.Repeat.Unit.Business()
		}
		return t.Before(limit)
	}
	if !tooEarly(0) {
		return 0
	}
	early, late := int64(0), int64(1)
	for tooEarly(late) {
		early, late = late, 2*late
	}
	for late-early > 1 {
		if middle := early + (late-early)/2; tooEarly(middle) {
			early = middle
		} else {
			late = middle
		}
	}
	return late
}

func (m Moment) zone() *time.Location { return cmp.Or(m.Zone, time.UTC) }

// movesAnchor reports whether each repeat is computed from an anchor of its own.
func (m Moment) movesAnchor() bool { return m.RepeatsAnchor && m.Repeat.Unit.countsMonths() }

// originOfRepeats is origin, which need not be known if each repeat has its own.
func (m Moment) originOfRepeats() (origin, error) {
	first, err := m.origin()
	if beforeCoverage(err) && m.movesAnchor() {
		return origin{unknown: err}, nil
	}
	return first, err
}

// origin applies Offset and Clock to the anchor.
func (m Moment) origin() (origin, error) {
	elapsed := m.Offset.N != 0 && m.Offset.Unit.movesInstant()
	if m.Anchor.isDate {
		midnightOrClock := m.clockOr(0)
		if elapsed {
			return m.afterElapsed(m.Anchor.date.At(midnightOrClock, m.zone()))
		}
		return m.atWallTime(m.Anchor.date, m.Offset, midnightOrClock)
	}
	if !elapsed && m.Offset.N != 0 {
		day, clock := Wall(m.Anchor.instant, m.zone())
		return m.atWallTime(day, m.Offset, m.clockOr(clock))
	}
	// An instant is converted to a wall time only if it must be, since converting back
	// from a repeated hour always gives the hour's first occurrence.
	first, err := m.afterElapsed(m.Anchor.instant)
	if err != nil || !m.HasClock {
		return first, err
	}
	return m.atWallTime(first.day, Span{}, m.Clock)
}

func (m Moment) clockOr(otherwise time.Duration) time.Duration {
	if m.HasClock {
		return m.Clock
	}
	return otherwise
}

// movesInstant reports whether the unit moves an instant, and not a day.
func (u Unit) movesInstant() bool { return u.Elapsed() || u.OpenTime() }

func (u Unit) countsMonths() bool { return u == Month || u == Year }

// months returns a span of months or years in months.
func (s Span) months() int64 {
	if s.Unit == Year {
		return 12 * s.N
	}
	return s.N
}

// addElapsed moves an instant by elapsed time, or by open time.
func (m Moment) addElapsed(from time.Time, s Span) (time.Time, error) {
	if s.Unit.OpenTime() {
		return m.Calendar.addOpen(from, s, m.zone())
	}
	return s.AddTo(from, m.zone())
}

// afterElapsed returns the origin that lies an elapsed Offset from an instant.
func (m Moment) afterElapsed(from time.Time) (origin, error) {
	t, err := m.addElapsed(from, m.Offset)
	if err != nil {
		return origin{}, err
	}
	day, clock := Wall(t, m.zone())
	t, err = InRange(t)
	return origin{instant: t, day: day, clock: clock}, err
}

// atWallTime returns the origin at a time of day, on the day that lies step from a date.
func (m Moment) atWallTime(from Date, step Span, clock time.Duration) (origin, error) {
	day, err := m.Calendar.add(from, step)
	if err != nil {
		return origin{}, err
	}
	t, err := InRange(day.At(clock, m.zone()))
	return origin{instant: t, day: day, clock: clock}, err
}

// repeated returns the time count repeats after the first.
func (m Moment) repeated(first origin, count int64) (_ time.Time, err error) {
	step := Span{N: count * m.Repeat.N, Unit: m.Repeat.Unit}
	var later origin
	switch {
	case count == 0:
		later, err = first, first.unknown
	case m.Repeat.N > maxSpanCount:
		err = ErrRange
	case step.Unit.movesInstant():
		later.instant, err = m.addElapsed(first.instant, step)
	case m.movesAnchor():
		later, err = m.originAfter(step)
	default:
		later, err = m.atWallTime(first.day, step, first.clock)
	}
	if err != nil {
		return time.Time{}, err
	}
	return m.Open(later.instant)
}

// originAfter returns the origin that the moment would have if its anchor were a step later.
func (m Moment) originAfter(step Span) (origin, error) {
	if m.Offset.Unit.countsMonths() {
		// In two steps, a short month on the way would cut the day short.
		m.Offset = Span{N: m.Offset.months() + step.months(), Unit: Month}
		return m.origin()
	}
	day, clock := m.Anchor.date, time.Duration(0)
	if !m.Anchor.isDate {
		day, clock = Wall(m.Anchor.instant, m.zone())
	}
	day, err := step.AddToDate(day)
	switch {
	case err != nil:
		return origin{}, err
	case m.Anchor.isDate:
		m.Anchor = OnDate(day)
	case m.Offset.N != 0 && m.Offset.Unit.movesInstant():
		m.Anchor = AtInstant(day.At(clock, m.zone()))
	default:
		// The anchor's wall time counts even on a day whose clock change skips it.
		return m.atWallTime(day, m.Offset, m.clockOr(clock))
	}
	return m.origin()
}
