package spec

import (
	"slices"
	"time"

	"github.com/morrow-engine/morrow/internal/lang/calendar"
	"github.com/morrow-engine/morrow/internal/lang/value"
)

var (
	calendarKeys = []string{"workdays", "extra_workdays", "country", "holidays", "hours", "zone"}
	calendarForm = documentForm("a calendar", nil, calendarKeys)
)

func (c *checker) calendar(d *Document) {
	var result *calendar.Calendar
	read := func() {
		c.name(d)
		result = c.readCalendar(d.Pos, c.mapping(d.root, calendarForm))
	}
	if !c.passes(d, read) {
		c.markBroken(d)
		return
	}
	c.project.Calendars[d.Name] = result
	c.project.calendars[d.Name] = d.Digest
}

// readCalendar reads the keys of the calendar at owner.
func (r *reader) readCalendar(owner Pos, m mapping) *calendar.Calendar {
	workdays := r.workdays(m["workdays"])
	var week calendar.WeekHours
	byWeekday := m["hours"].is(mapNode)
	if byWeekday {
		week, workdays = r.weekHours(m["hours"])
	}
	if byWeekday && m.has("workdays") {
		r.problem(m["workdays"].pos, "the days under hours are the working days, so leave out workdays")
	}
	country, ok := r.text(m["country"])
	if ok {
		owner = m["country"].pos
	}
	result, err := calendar.New(workdays, country, r.dates(m["holidays"]))
	if err != nil {
		r.problem(owner, "%v", err)
	}
	result = result.WithExtraWorkdays(r.dates(m["extra_workdays"]))
	zone := r.zone(m["zone"], nil)
	if byWeekday {
		result, err = result.WithWeekHours(week, zone)
	} else {
		result, err = result.WithHours(r.periods(m["hours"], "without it, a working day is open throughout"), zone)
	}
	if err != nil {
		r.problem(m["hours"].pos, "%v", err)
	}
	return result
}

func (r *reader) workdays(n *node) (days []time.Weekday) {
	for _, item := range r.oneOrMore(n, "weekdays") {
		if day, ok := parsed(r, item, "a weekday", calendar.ParseWeekday); ok {
			days = append(days, day)
		}
	}
	if n.is(listNode) && len(n.items) == 0 {
		r.problem(n.pos, "a calendar needs at least one workday")
	}
	return days
}

func (r *reader) dates(n *node) (days []calendar.Date) {
	for _, item := range r.oneOrMore(n, "dates") {
		if day, ok := parsed(r, item, "a date", parseDate); ok {
			days = append(days, day)
		}
	}
	return days
}

// periods reads the hours of a day. advice says what to write in place of none.
func (r *reader) periods(n *node, advice string) (periods []calendar.Period) {
	for _, item := range r.oneOrMore(n, "periods") {
		if p, ok := parsed(r, item, `a period, such as "09:00-17:00"`, calendar.ParsePeriod); ok {
			periods = append(periods, p)
		}
	}
	if n.is(listNode) && len(n.items) == 0 {
		r.problem(n.pos, "hours needs at least one period; %s", advice)
	}
	return periods
}

// weekHours reads hours that are given by weekday, and returns the days that have any.
func (r *reader) weekHours(n *node) (week calendar.WeekHours, workdays []time.Weekday) {
	if len(n.entries) == 0 {
		r.problem(n.pos, `hours needs at least one day, as in {mon-fri: "09:00-17:00"}`)
	}
	for _, e := range n.entries {
		days, _ := parsed(r, e.key, "weekdays, such as mon-fri", calendar.ParseWeekdays)
		periods := r.periods(e.value, "leave out a day that is closed")
		for _, day := range days {
			if slices.Contains(workdays, day) {
				r.problem(e.key.pos, "the hours of %s are given twice", day)
			}
			week[day] = periods
			workdays = append(workdays, day)
		}
	}
	return week, workdays
}

func parseDate(s string) (calendar.Date, error) {
	v, err := value.Parse(s, value.TypeOf(value.Date), time.UTC)
	return v.Date(), err
}

// calendarNamed returns nil if there is no such calendar.
func (c *checker) calendarNamed(n *node) *calendar.Calendar {
	if n.isTemplate() || n.is(mapNode) {
		c.problem(n.pos, "name a calendar here; only the moment of a path, a wait or a start can choose one for each record")
		return nil
	}
	name, ok := c.text(n)
	if !ok {
		return nil
	}
	found, err := c.project.calendarByName(name)
	if err != nil {
		c.unknownName(n, KindCalendar, err)
	}
	return found
}
