package calendar

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"sort"
	"time"
)

// A Calendar says which days are working days, and when it is open on them. A nil
// Calendar works all day, Monday to Friday. Calendars are immutable, and so safe for concurrent use.
type Calendar struct {
	// week[i] counts the workdays among the first i days of a week from Monday.
	week [8]int
	// off is the holidays that fall on workdays, in order, and listed is those of them that were given by date.
	off, listed []Date
	// extra is the days that it works outside its week, in order.
	extra []Date
	// known is the years for which it has the public holidays.
	known Coverage
	// hours is nil if it is open all day. They are in zone unless that is nil.
	hours *WeekHours
	zone  *time.Location
}

var mondayToFriday = Calendar{week: [8]int{0, 1, 2, 3, 4, 5, 5, 5}, known: allYears}

// New returns a calendar that works on workdays (Monday to Friday if nil), except
// on the given holidays and on the public holidays of country, which is an
// ISO 3166 code or "" for none.
func New(workdays []time.Weekday, country string, holidays []Date) (*Calendar, error) {
	c := mondayToFriday
	if workdays != nil {
		if len(workdays) == 0 {
			return nil, errors.New("a calendar needs at least one workday")
		}
		if slices.Min(workdays) < time.Sunday || slices.Max(workdays) > time.Saturday {
			return nil, fmt.Errorf("the workdays %d are not all days of the week", workdays)
		}
		for i := range 7 {
			c.week[i+1] = c.week[i]
			if slices.Contains(workdays, time.Weekday((i+1)%7)) {
				c.week[i+1]++
			}
		}
	}
	public, known, err := publicHolidays(country)
	if err != nil {
		return nil, err
	}
	c.known = known
	c.listed = c.onWorkdays(holidays)
	c.off = c.onWorkdays(slices.Concat(public, holidays))
	return &c, nil
}

// onWorkdays returns, in order and once each, those of some days that the calendar works as yet.
func (c *Calendar) onWorkdays(days []Date) []Date {
	days = slices.DeleteFunc(slices.Clone(days), func(d Date) bool {
		return d < MinDate || d > MaxDate || !c.works(d)
	})
	slices.Sort(days)
	return slices.Compact(days)
}

// WithExtraWorkdays returns a copy of the calendar that works on some more days, holidays or not.
func (c *Calendar) WithExtraWorkdays(days []Date) *Calendar {
	more := *cmp.Or(c, &mondayToFriday)
	days = slices.Compact(slices.Sorted(slices.Values(slices.Concat(more.extra, days))))
	isWorked := func(d Date) bool {
		_, found := slices.BinarySearch(days, d)
		return found
	}
	more.off = slices.DeleteFunc(slices.Clone(more.off), isWorked)
	more.listed = slices.DeleteFunc(slices.Clone(more.listed), isWorked)
	more.extra = slices.DeleteFunc(days, func(d Date) bool { return more.worksEvery(d.weekday()) })
	return &more
}

// worksEvery reports whether a day of the week is one of the calendar's workdays.
func (c *Calendar) worksEvery(day time.Weekday) bool {
	fromMonday := (day + 6) % 7
	return c.week[fromMonday+1] > c.week[fromMonday]
}

func (d Date) weekday() time.Weekday { return time.Weekday((d - MinDate + 1) % 7) }

// WithoutCountry returns a copy of the calendar that works on public holidays.
func (c *Calendar) WithoutCountry() *Calendar {
	if c == nil {
		return nil
	}
	own := *c
	own.off = c.listed
	own.known = allYears
	return &own
}

// Coverage returns the years for which the calendar has its public holidays.
func (c *Calendar) Coverage() Coverage { return c.known }

// AddBusinessDays returns the nth working day after d, or before it if n is
// negative. With n zero it returns d, working day or not. It fails with an
// UnknownYearError if it would count a day outside the calendar's coverage.
func (c *Calendar) AddBusinessDays(d Date, n int64) (Date, error) {
	const days = int(MaxDate-MinDate) + 1
	if d < MinDate || d > MaxDate || n > int64(days) || n < -int64(days) {
		return 0, ErrRange
	}
	if c == nil {
		c = &mondayToFriday
	}
	if n == 0 {
		return d, nil
	}
	firstCounted := d + Date(cmp.Compare(n, 0))
	if err := c.known.check(firstCounted); err != nil {
		return 0, err
	}
	// Working days are numbered from 1, and the one wanted is found by
	// bisection, so that a large n costs no more than a small one.
	wanted := c.workdaysBefore(d+1) + int(n)
	if n < 0 {
		wanted = c.workdaysBefore(d) + 1 + int(n)
	}
	i := sort.Search(days, func(i int) bool { return c.workdaysBefore(MinDate+Date(i)+1) >= wanted })
	if wanted < 1 || i == days {
		return 0, ErrRange
	}
	found := MinDate + Date(i)
	if err := c.known.check(found); err != nil {
		return 0, err
	}
	return found, nil
}

// workdaysBefore counts the working days from MinDate, a Monday, up to but not including d.
func (c *Calendar) workdaysBefore(d Date) int {
	days := int(d - MinDate)
	holidays, _ := slices.BinarySearch(c.off, d)
	extra, _ := slices.BinarySearch(c.extra, d)
	return days/7*c.week[7] + c.week[days%7] - holidays + extra
}

func (c *Calendar) works(d Date) bool { return c.workdaysBefore(d+1) > c.workdaysBefore(d) }

// add is Span.AddToDate with this calendar's business days.
func (c *Calendar) add(d Date, s Span) (Date, error) {
	if s.Unit == BusinessDay {
		return c.AddBusinessDays(d, s.N)
	}
	return s.AddToDate(d)
}
