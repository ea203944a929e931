package timetable

import (
	"cmp"
	"slices"
	"sort"
	"strings"
	"time"

	"github.com/morrow-engine/morrow/internal/lang/calendar"
)

// every is the rule of a timetable that recurs by a span.
type every struct {
	span calendar.Span
	// at is in seconds past midnight, if hasAt.
	at    int
	hasAt bool
	// A span of weeks uses weekdays. A span of months or years uses monthDays.
	weekdays  []time.Weekday
	monthDays []monthDay
	months    []time.Month
	// hasStart is false if the time of deploying stands in for it.
	hasStart bool
	// calendar counts business days.
	calendar *calendar.Calendar
}

// unitSeconds is exact for the elapsed units. For the others it only bounds a span.
var unitSeconds = map[calendar.Unit]int64{
	calendar.Second: 1, calendar.Minute: 60, calendar.Hour: 3600,
	calendar.Day: secondsPerDay, calendar.BusinessDay: secondsPerDay, calendar.Week: 7 * secondsPerDay,
	calendar.Month: 30 * secondsPerDay, calendar.Year: 365 * secondsPerDay,
}

func parseEvery(s Spec) (*every, error) {
	span, err := parseSpan(s.Every)
	if err != nil {
		return nil, err
	}
	e := &every{span: span, hasStart: s.Start != "", calendar: s.Calendar}
	var daysErr, monthsErr error
	switch {
	case s.Days == nil:
	case span.Unit == calendar.Week:
		e.weekdays, daysErr = parseList("days", s.Days, calendar.ParseWeekday)
	case span.Unit == calendar.Month || span.Unit == calendar.Year:
		e.monthDays, daysErr = parseList("days", s.Days, parseMonthDay)
	case span.Unit.Elapsed():
		daysErr = keyError("days", `days goes with weeks, months or years; to keep to some days, name a calendar, or write a cron such as "*/15 * * * MON-FRI"`)
	default:
		daysErr = keyError("days", "days goes with weeks, months or years; for some days of each week, write every: week")
	}
	e.months, monthsErr = parseList("months", s.Months, calendar.ParseMonth)
	return e, cmp.Or(daysErr, monthsErr, e.parseAt(s.At))
}

var adverbs = map[string]string{"hourly": "hour", "daily": "day", "weekly": "week", "monthly": "month", "yearly": "year"}

func parseSpan(text string) (calendar.Span, error) {
	unit, err := calendar.ParseUnit(cmp.Or(adverbs[strings.ToLower(text)], text))
	span := calendar.Span{N: 1, Unit: unit}
	if err != nil && strings.ContainsAny(text, "0123456789") {
		span, err = calendar.ParseSpan(text)
	}
	const century = 100 * 365 * secondsPerDay
	switch {
	case err != nil:
		return span, keyError("every", "%v", err)
	case unitSeconds[span.Unit] == 0:
		return span, keyError("every", "a timetable cannot count %ss; use seconds, minutes, hours, days, business days, weeks, months or years", span.Unit)
	case span.N < 1 || span.N > century/unitSeconds[span.Unit]:
		return span, keyError("every", "%q is no interval to repeat at; write one from 1 second to 100 years", text)
	}
	return span, nil
}

func (e *every) parseAt(text string) error {
	if text == "" {
		return nil
	}
	if e.span.Unit == calendar.Second || e.span.Unit == calendar.Minute {
		return keyError("at", "at goes with hours or longer; %ss count from start, so put the time there", e.span.Unit)
	}
	clock, err := calendar.ParseClock(text)
	if err != nil {
		return keyError("at", "%v", err)
	}
	e.at = int(clock / time.Second)
	e.hasAt = true
	return nil
}

// followsStart reports whether the day of the start can decide which days fire.
func (e *every) followsStart() bool {
	switch e.span.Unit {
	case calendar.Week, calendar.Month:
		return e.span.N > 1 || e.weekdays == nil && e.monthDays == nil
	case calendar.Year:
		return e.span.N > 1 || e.monthDays == nil || e.months == nil
	default:
		return e.span.N*unitSeconds[e.span.Unit] > secondsPerDay
	}
}

// withDefaults returns a copy of the rule that takes its missing time, days and months from
// start.
func (e *every) withDefaults(start point) *every {
	full := *e
	date := start.day.UTC()
	if !e.hasAt && !e.span.Unit.Elapsed() {
		full.at = start.clock
		full.hasAt = true
	}
	if e.weekdays == nil && e.span.Unit == calendar.Week {
		full.weekdays = []time.Weekday{date.Weekday()}
	}
	if e.monthDays == nil && (e.span.Unit == calendar.Month || e.span.Unit == calendar.Year) {
		isEveryMonthLongEnough := date.Day() <= 28 || e.span.Unit == calendar.Year && e.months == nil && date.Month() != time.February
		full.monthDays = []monthDay{{n: date.Day(), orLast: !isEveryMonthLongEnough}}
	}
	if e.months == nil && e.span.Unit == calendar.Year {
		full.months = []time.Month{date.Month()}
	}
	return &full
}

// onBusinessDays reports whether the rule picks its days among the business days of a month.
func (e *every) onBusinessDays() bool {
	return e.monthDays != nil && !slices.ContainsFunc(e.monthDays, func(d monthDay) bool { return d.counts != businessDay })
}

// followsWallClock reports whether the rule is a span of hours that falls on the same wall
// times each day.
func (e *every) followsWallClock() bool {
	return e.span.Unit == calendar.Hour && e.hasAt && 24%e.span.N == 0
}

func (e *every) from(start point, zone *time.Location) (dates, times) {
	e = e.withDefaults(start)
	days := datesWhere(func(day calendar.Date) bool { return e.matchesDay(day) && e.inStep(start.day, day) })
	if !e.span.Unit.Elapsed() {
		return days, everyHours(24, e.at)
	}
	if e.followsWallClock() {
		return days, everyHours(int(e.span.N), e.at)
	}
	v := interval{first: start.unix, step: e.span.N * unitSeconds[e.span.Unit]}
	switch {
	case e.hasAt:
		v.first = pointOn(start.day, e.at, zone).unix
		if v.first < start.unix {
			v.first = pointOn(start.day+1, e.at, zone).unix
		}
	case !e.hasStart && e.span.Unit != calendar.Hour:
		v.first += v.step
	}
	return days, v
}

// matchesDay reports whether day is among the rule's days and months.
func (e *every) matchesDay(day calendar.Date) bool {
	date := day.UTC()
	return (e.months == nil || slices.Contains(e.months, date.Month())) &&
		(e.weekdays == nil || slices.Contains(e.weekdays, date.Weekday())) &&
		(e.monthDays == nil || slices.ContainsFunc(e.monthDays, func(d monthDay) bool { return d.is(day, e.calendar) }))
}

// inStep reports whether the day, week, month or year of day is a whole number of spans from that of first.
func (e *every) inStep(first, day calendar.Date) bool {
	var number func(calendar.Date) int
	switch e.span.Unit {
	case calendar.Day:
		number = func(d calendar.Date) int { return int(d) }
	case calendar.Week:
		number = func(d calendar.Date) int { return int(d-calendar.MinDate) / 7 } // MinDate is a Monday.
	case calendar.Month:
		number = func(d calendar.Date) int { return d.UTC().Year()*12 + int(d.UTC().Month()) }
	case calendar.Year:
		number = func(d calendar.Date) int { return d.UTC().Year() }
	case calendar.BusinessDay:
		return e.inBusinessStep(first, day)
	default:
		return true
	}
	return int64(number(day)-number(first))%e.span.N == 0
}

// inBusinessStep is inStep for business days. It counts from the first working day that is not
// before first.
func (e *every) inBusinessStep(first, day calendar.Date) bool {
	if e.span.N == 1 {
		// Every working day is in step, even with a start for which the calendar has no holidays.
		first = day
	}
	first, err := e.calendar.AddBusinessDays(first-1, 1)
	back := int(max(first-day, 0))
	_, found := sort.Find(int(max(day-first, 0))+back+1, func(steps int) int {
		reached, err := e.calendar.AddBusinessDays(first, int64(steps-back)*e.span.N)
		if err != nil {
			return cmp.Compare(back, steps) // It went too far, in one direction or the other.
		}
		return cmp.Compare(day, reached)
	})
	return err == nil && found
}
