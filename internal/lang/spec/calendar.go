package spec

import (
	"fmt"
	"time"

	"github.com/morrow-engine/morrow/internal/lang/calendar"
	"github.com/morrow-engine/morrow/internal/lang/value"
)

var calendarForm = documentForm("a calendar", nil, []string{"workdays", "country", "holidays", "hours", "zone"})

func (c *checker) calendar(d *Document) {
	var result *calendar.Calendar
	if !c.passes(d, func() { result = c.readCalendar(d) }) {
		c.markBroken(d)
		return
	}
	c.project.Calendars[d.Name] = result
	c.project.calendars[d.Name] = d.Digest
}

func (c *checker) readCalendar(d *Document) *calendar.Calendar {
	c.name(d)
	m := c.mapping(d.root, calendarForm)
	var workdays []time.Weekday
	for _, n := range c.oneOrMore(m["workdays"], "weekdays") {
		if day, ok := parsed(&c.reader, n, "a weekday", calendar.ParseWeekday); ok {
			workdays = append(workdays, day)
		}
	}
	if n := m["workdays"]; n.is(listNode) && len(n.items) == 0 {
		c.problem(n.pos, "a calendar needs at least one workday")
	}
	var holidays []calendar.Date
	for _, n := range c.oneOrMore(m["holidays"], "dates") {
		if day, ok := parsed(&c.reader, n, "a date", parseDate); ok {
			holidays = append(holidays, day)
		}
	}
	at := d.Pos
	country, ok := c.text(m["country"])
	if ok {
		at = m["country"].pos
	}
	result, err := calendar.New(workdays, country, holidays)
	if err != nil {
		c.problem(at, "%v", err)
	}
	return c.withHours(result, m)
}

func (c *checker) withHours(days *calendar.Calendar, m mapping) *calendar.Calendar {
	var hours []calendar.Period
	for _, n := range c.oneOrMore(m["hours"], "periods") {
		if p, ok := parsed(&c.reader, n, `a period, such as "09:00-17:00"`, calendar.ParsePeriod); ok {
			hours = append(hours, p)
		}
	}
	if n := m["hours"]; n.is(listNode) && len(n.items) == 0 {
		c.problem(n.pos, "hours needs at least one period; without it, a working day is open throughout")
	}
	open, err := days.WithHours(hours, c.zone(m["zone"], nil))
	if err != nil {
		c.problem(m["hours"].pos, "%v", err)
	}
	return open
}

func parseDate(s string) (calendar.Date, error) {
	v, err := value.Parse(s, value.TypeOf(value.Date), time.UTC)
	return v.Date(), err
}

// calendarNamed returns nil if there is no such calendar.
func (c *checker) calendarNamed(n *node) *calendar.Calendar {
	name, ok := c.text(n)
	found := c.project.Calendars[name]
	if ok && found == nil {
		hint := value.SuggestKey(name, c.project.Calendars)
		c.unknownName(n, KindCalendar, fmt.Errorf("unknown calendar %q%s", name, hint))
	}
	return found
}
