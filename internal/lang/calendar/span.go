package calendar

import (
	"fmt"
	"time"
)

// Tick is the smallest step in time, since both databases keep microseconds.
const Tick = time.Microsecond

// A Unit is what a Span counts.
type Unit uint8

// Units up to Hour are elapsed time, and those up to BusinessDay move the calendar.
// The last two are elapsed time while a calendar is open.
const (
	Second Unit = iota + 1
	Minute
	Hour
	Day
	Week
	Month
	Year
	BusinessDay
	BusinessMinute
	BusinessHour
)

var unitNames = [...]string{"", "second", "minute", "hour", "day", "week", "month", "year", "business day", "business minute", "business hour"}

func (u Unit) String() string { return unitNames[u] }

// Elapsed reports whether the unit is a fixed length of time.
func (u Unit) Elapsed() bool { return u <= Hour }

// Business reports whether the unit is counted by a calendar.
func (u Unit) Business() bool { return u >= BusinessDay }

// OpenTime reports whether the unit is counted by a calendar's hours.
func (u Unit) OpenTime() bool { return u > BusinessDay }

// A Span is a number of units, negative to count backwards. The zero Span is no span.
type Span struct {
	N    int64
	Unit Unit
}

func (s Span) String() string {
	if s.N == 1 || s.N == -1 {
		return fmt.Sprintf("%d %s", s.N, s.Unit)
	}
	return fmt.Sprintf("%d %ss", s.N, s.Unit)
}

// Negated returns the span that counts the other way.
func (s Span) Negated() Span { return Span{-s.N, s.Unit} }

var unitLengths = [...]time.Duration{
	Second: time.Second, Minute: time.Minute, Hour: time.Hour,
	Day: 24 * time.Hour, Week: 7 * 24 * time.Hour, Month: 30 * 24 * time.Hour, Year: 365 * 24 * time.Hour,
	BusinessDay: 24 * time.Hour, BusinessMinute: time.Minute, BusinessHour: time.Hour,
}

// Approximately returns about how long a positive span is, up to a century. Business time counts as if it were never closed.
func (s Span) Approximately() time.Duration {
	length := unitLengths[s.Unit]
	return time.Duration(min(s.N, int64(100*unitLengths[Year]/length))) * length
}

// maxSpanCount is more than any count of seconds between two dates, and small enough
// that no multiplication below overflows.
const maxSpanCount = 1 << 40

// AddToDate moves d by a span of days or longer. A month step stops at the
// month's end. Business days are Monday to Friday; see Calendar for others.
func (s Span) AddToDate(d Date) (Date, error) {
	if s.N == 0 {
		return d, nil
	}
	if s.N > maxSpanCount || s.N < -maxSpanCount {
		return 0, ErrRange
	}
	switch s.Unit {
	case Day:
		return addDays(d, s.N)
	case Week:
		return addDays(d, 7*s.N)
	case Month:
		return addMonths(d, s.N)
	case Year:
		return addMonths(d, 12*s.N)
	case BusinessDay:
		return mondayToFriday.AddBusinessDays(d, s.N)
	default:
		return 0, fmt.Errorf("%s cannot be added to a date", s)
	}
}

// AddTo moves t by the span. Days and longer keep the wall clock in zone.
func (s Span) AddTo(t time.Time, zone *time.Location) (time.Time, error) {
	if s.N == 0 {
		return t, nil
	}
	if !s.Unit.Elapsed() {
		day, clock := Wall(t, zone)
		day, err := s.AddToDate(day)
		if err != nil {
			return time.Time{}, err
		}
		return InRange(day.At(clock, zone))
	}
	if s.N > maxSpanCount || s.N < -maxSpanCount {
		return time.Time{}, ErrRange
	}
	seconds := s.N * [...]int64{Second: 1, Minute: 60, Hour: 3600}[s.Unit]
	return InRange(time.Unix(t.Unix()+seconds, int64(t.Nanosecond())).UTC())
}

// InRange returns t, or ErrRange if it lies outside the years 1 to 9999 in UTC.
func InRange(t time.Time) (time.Time, error) {
	if s := t.Unix(); s < int64(MinDate)*secondsPerDay || s >= int64(MaxDate+1)*secondsPerDay {
		return time.Time{}, ErrRange
	}
	return t, nil
}

func addDays(d Date, n int64) (Date, error) {
	sum := int64(d) + n
	if sum < int64(MinDate) || sum > int64(MaxDate) {
		return 0, ErrRange
	}
	return Date(sum), nil
}

func addMonths(d Date, n int64) (Date, error) {
	year, month, day := d.UTC().Date()
	months := int64(year)*12 + int64(month-1) + n
	if months < 12 || months >= 10000*12 {
		return 0, ErrRange
	}
	year, month = int(months/12), time.Month(months%12+1)
	return min(NewDate(year, month, day), NewDate(year, month+1, 0)), nil
}
