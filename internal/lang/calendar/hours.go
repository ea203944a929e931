package calendar

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"
)

const wholeDay = 24 * time.Hour

// A Period is a stretch of open time on the wall clock, from the midnight that
// begins a working day. It excludes To, which is past 24 hours for a night shift.
type Period struct{ From, To time.Duration }

// WeekHours has the open periods of each day of the week, by time.Weekday.
type WeekHours [7][]Period

// everyDay returns a week whose days all have the same periods.
func everyDay(periods []Period) (week WeekHours) {
	for day := range week {
		week[day] = periods
	}
	return week
}

var allDay = everyDay([]Period{{0, wholeDay}})

// ParsePeriod reads two times of day, such as "09:00-17:00" or "22:00-06:00".
func ParsePeriod(s string) (p Period, err error) {
	from, to, ok := strings.Cut(strings.NewReplacer("–", "-", " to ", "-").Replace(s), "-")
	if !ok {
		return p, fmt.Errorf(`%q is not a period; write when it opens and closes, as in "09:00-17:00"`, s)
	}
	if p.From, err = ParseClock(from); err != nil {
		return p, err
	}
	if strings.TrimSpace(to) == "24:00" {
		return Period{p.From, wholeDay}, nil
	}
	if p.To, err = ParseClock(to); err != nil {
		return p, err
	}
	if p.To == p.From {
		return p, fmt.Errorf(`%q closes as it opens; for the whole day, write "00:00-24:00"`, s)
	}
	if p.To < p.From {
		p.To += wholeDay
	}
	return p, nil
}

// WithHours returns a copy of the calendar that is open for the given periods of each working
// day, or all day if there are none. If zone is nil, the periods are in the zone passed to
// each later call.
func (c *Calendar) WithHours(hours []Period, zone *time.Location) (*Calendar, error) {
	return c.WithWeekHours(everyDay(hours), zone)
}

// WithWeekHours is WithHours for periods that differ by weekday. An extra workday whose
// weekday has none gets those of the first day from Monday that has any.
func (c *Calendar) WithWeekHours(week WeekHours, zone *time.Location) (*Calendar, error) {
	open := *cmp.Or(c, &mondayToFriday)
	open.zone = zone
	open.hours = nil
	var usual []Period
	for day := time.Monday; day <= time.Monday+6 && len(usual) == 0; day++ {
		usual = week[day%7]
	}
	if len(usual) == 0 {
		return &open, nil
	}
	for _, day := range open.extra {
		if len(week[day.weekday()]) == 0 {
			week[day.weekday()] = usual
		}
	}
	for day, periods := range week {
		week[day] = slices.SortedFunc(slices.Values(periods), func(a, b Period) int { return cmp.Compare(a.From, b.From) })
	}
	if err := week.checkOverlaps(); err != nil {
		return nil, err
	}
	open.hours = &week
	return &open, nil
}

// checkOverlaps refuses a period that runs into the next, which may be on the next day.
func (w *WeekHours) checkOverlaps() error {
	for day, periods := range w {
		tomorrow := w[(day+1)%7]
		for i, p := range periods {
			next := p.To
			if i+1 < len(periods) {
				next = periods[i+1].From
			} else if len(tomorrow) > 0 {
				next = tomorrow[0].From + wholeDay
			}
			if p.To > next {
				return fmt.Errorf("the period from %s overlaps the next", Date(0).UTC().Add(p.From).Format("15:04"))
			}
		}
	}
	return nil
}

// HasHours reports whether the calendar names its open hours.
func (c *Calendar) HasHours() bool { return c != nil && c.hours != nil }

// NextOpen returns t if the calendar is open then, and otherwise when it next opens.
func (c *Calendar) NextOpen(t time.Time, zone *time.Location) (time.Time, error) {
	end, err := c.resolve(zone).walk(t, 1, forward)
	if err != nil {
		return time.Time{}, err
	}
	if open := end.Add(-Tick); open.After(t) {
		return open, nil
	}
	return t, nil
}

// addOpen moves t by a span of business hours or minutes, which are elapsed time
// while the calendar is open. A count that runs out at closing time ends there.
func (c *Calendar) addOpen(t time.Time, s Span, zone *time.Location) (time.Time, error) {
	unitMicros := time.Minute.Microseconds()
	if s.Unit == BusinessHour {
		unitMicros = time.Hour.Microseconds()
	}
	maxCount := int64(MaxDate-MinDate+1) * wholeDay.Microseconds() / unitMicros
	switch {
	case s.N > maxCount || s.N < -maxCount:
		return time.Time{}, ErrRange
	case s.N > 0:
		return c.resolve(zone).walk(t, s.N*unitMicros, forward)
	case s.N < 0:
		return c.resolve(zone).walk(t, -s.N*unitMicros, backward)
	default:
		return t, nil
	}
}

// A resolvedCalendar is a calendar whose hours and zone are never empty.
type resolvedCalendar Calendar

// resolve fills in the defaults: open all day, and in zone.
func (c *Calendar) resolve(zone *time.Location) *resolvedCalendar {
	o := resolvedCalendar(*cmp.Or(c, &mondayToFriday))
	o.zone = cmp.Or(o.zone, zone, time.UTC)
	o.hours = cmp.Or(o.hours, &allDay)
	return &o
}

// The directions of a walk.
const (
	forward  = 1
	backward = -1
)

// walk counts off left microseconds of open time from t, and returns where they run out. They
// are not a Duration, which ends at 292 years.
func (o *resolvedCalendar) walk(t time.Time, left, direction int64) (time.Time, error) {
	start := t.UnixMicro()
	today, _ := Wall(t, o.zone)
	// Yesterday's night shift may still be on, and in a repeated hour tomorrow may have begun.
	day := min(max(today-Date(2*direction), MinDate), MaxDate)
	for {
		var err error
		if day, err = (*Calendar)(o).AddBusinessDays(day, direction); err != nil {
			return time.Time{}, err
		}
		periods := o.hours[day.weekday()]
		for i := range periods {
			if direction == backward {
				i = len(periods) - 1 - i
			}
			opens := day.At(periods[i].From, o.zone).UnixMicro()
			closes := day.At(periods[i].To, o.zone).UnixMicro()
			from, to := max(opens, start), closes
			if direction == backward {
				from, to = min(closes, start), opens
			}
			length := max(0, (to-from)*direction)
			if length >= left {
				return InRange(time.UnixMicro(from + left*direction).UTC())
			}
			left -= length
		}
		if int64(day-today)*direction > 0 {
			day, left = o.skipWholeDays(day, left, direction)
		}
	}
}

// skipWholeDays skips the working days beyond day that the walk would use up whole, as far as
// the next clock change. It returns the day reached and the microseconds still left. So a walk
// takes a few steps a year, however long it is.
func (o *resolvedCalendar) skipWholeDays(day Date, left, direction int64) (Date, int64) {
	var daily [7]int64
	for weekday, periods := range o.hours {
		for _, p := range periods {
			daily[weekday] += (p.To - p.From).Microseconds()
		}
	}
	days := (left - 1) / slices.Max(daily[:])
	if days == 0 {
		return day, left
	}
	// The days from first up to last are well clear of any change.
	const margin = 3
	first, last := MinDate, MaxDate
	since, until := day.UTC().In(o.zone).ZoneBounds()
	if !since.IsZero() {
		first, _ = Wall(since.Add(margin*wholeDay), time.UTC)
	}
	if !until.IsZero() {
		last, _ = Wall(until.Add(-margin*wholeDay), time.UTC)
	}
	first = max(first, o.known.First)
	last = min(last, o.known.Last)
	if day < first || day >= last {
		return day, left
	}
	c := (*Calendar)(o)
	available := c.workdaysBefore(last) - c.workdaysBefore(day+1)
	if direction == backward {
		available = c.workdaysBefore(day) - c.workdaysBefore(first)
	}
	days = min(days, int64(max(0, available)))
	reached, _ := c.AddBusinessDays(day, days*direction) // They were counted within the range.
	if direction == backward {
		return reached, left - c.sumOverWorkdays(daily, reached, day)
	}
	return reached, left - c.sumOverWorkdays(daily, day+1, reached+1)
}

// sumOverWorkdays adds up an amount for each weekday, over the working days from first up to but not including end.
func (c *Calendar) sumOverWorkdays(amounts [7]int64, first, end Date) (sum int64) {
	for day := first; day < min(first+7, end); day++ {
		if c.worksEvery(day.weekday()) {
			weeks := int64(end-day+6) / 7
			sum += weeks * amounts[day.weekday()]
		}
	}
	for _, day := range daysIn(c.off, first, end) {
		sum -= amounts[day.weekday()]
	}
	for _, day := range daysIn(c.extra, first, end) {
		sum += amounts[day.weekday()]
	}
	return sum
}

// daysIn returns those of some sorted days that lie from first up to but not including end.
func daysIn(days []Date, first, end Date) []Date {
	from, _ := slices.BinarySearch(days, first)
	to, _ := slices.BinarySearch(days, end)
	return days[from:to]
}
