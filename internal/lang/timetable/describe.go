package timetable

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/netresearch/go-cron"

	"github.com/morrow-engine/morrow/internal/lang/calendar"
)

// Describe returns the timetable in plain English, as in "Every Monday at 08:10
// (Europe/London)".
func (t *Timetable) Describe() string {
	var text string
	if t.rule == nil {
		text = fmt.Sprintf("Once, on %s (%s)", t.start, t.zone)
	} else {
		text = fmt.Sprintf("%s (%s)", t.rule.describe(t.start), t.zone)
		if t.start != nil {
			text += ", from " + t.start.String()
		}
	}
	if t.end != nil {
		text += ", until " + t.end.String()
	}
	if e, _ := t.rule.(*every); t.calendar != nil && (e == nil || !e.onBusinessDays()) {
		text += ", except on the calendar's days off"
	}
	if t.jitter.N > 0 {
		text += ", up to " + t.jitter.String() + " later"
	}
	return text
}

func (p point) String() string { return p.day.UTC().Format("2 January 2006 at ") + clockText(p.clock) }

func (e *every) describe(start *point) string {
	if start != nil {
		e = e.withDefaults(*start)
	}
	months := clause(", only in ", names(e.months))
	if e.followsWallClock() {
		return everyHours(int(e.span.N), e.at).describe("", "") + months
	}
	text := everyText(e.span) + clause(" on ", weekdayText(e.weekdays)) + clause(" on ", names(e.monthDays))
	if e.span.N == 1 && e.weekdays != nil {
		text = "Every " + weekdayText(e.weekdays)
	}
	if e.span.Unit == calendar.Year {
		text += clause(" in ", names(e.months))
		months = ""
	}
	switch {
	case !e.hasAt:
		return text + months
	case e.span.Unit.Elapsed():
		return text + months + ", first at " + clockText(e.at)
	default:
		return text + " at " + clockText(e.at) + months
	}
}

func (c *crontab) describe(*point) string {
	const wildcard = 1 << 63 // The library's mark on a field that begins with * or ?.
	spec := c.midnights
	var ofMonth, weekdays, nthWeekdays []string
	if days := setBits[int](spec.Dom, 32); len(days) < 31 {
		ofMonth = nameRanges(days, func(n int) string { return monthDay{n: n}.String() })
		for _, day := range spec.DomConstraints {
			ofMonth = append(ofMonth, constraintText(day))
		}
	}
	if days := setBits[time.Weekday](spec.Dow, 7); len(days) < 7 {
		weekdays = weekdayNames(days)
		for _, day := range spec.DowConstraints {
			nthWeekdays = append(nthWeekdays, monthDay{n: day.N, counts: oneWeekday, weekday: time.Weekday(day.Weekday)}.String())
		}
	}
	needsBoth := (spec.Dom|spec.Dow)&wildcard != 0
	picksBoth := ofMonth != nil && len(weekdays)+len(nthWeekdays) > 0
	var text string
	switch {
	case needsBoth && picksBoth:
		text = c.clock.describe("", joinWithAnd(ofMonth)) + ", if that is " + strings.Join(append(weekdays, nthWeekdays...), " or ")
	case needsBoth || picksBoth:
		text = c.clock.describe(joinWithAnd(weekdays), joinWithAnd(append(ofMonth, nthWeekdays...)))
	default:
		text = c.clock.describe("", "") // Either is enough, and one of them has every day.
	}
	if months := setBits[time.Month](spec.Month, 13); len(months) < 12 {
		text += ", only in " + joinWithAnd(nameRanges(months, time.Month.String))
	}
	return text + clause(", only in ", joinWithAnd(nameRanges(slices.Sorted(maps.Keys(spec.Year)), strconv.Itoa)))
}

func constraintText(day cron.DomConstraint) string {
	switch day.Type {
	case cron.DomLastOffset:
		return "the " + ordinal(day.N+1) + " day from the end"
	case cron.DomLastWeekday:
		return "the last weekday"
	case cron.DomNearestWeekday:
		return "the weekday nearest the " + ordinal(day.N)
	default:
		return "the last day"
	}
}

// describe starts with the days if there are few enough times to list, and otherwise with the
// frequency. The timetable fires on both weekdays and ofMonth, and on all days if neither is
// given.
func (g grid) describe(weekdays, ofMonth string) string {
	const mostListed = 6
	if g.size() > mostListed {
		if weekdays != "" && ofMonth != "" {
			weekdays += ", and also"
		}
		return g.describeFrequency() + clause(" on ", weekdays) + clause(" on ", ofMonth)
	}
	clocks := make([]string, g.size())
	for i := range clocks {
		clocks[i] = clockText(g.nth(i))
	}
	days := "day"
	switch {
	case weekdays != "" && ofMonth != "":
		days = weekdays + ", and every month on " + ofMonth + ","
	case weekdays != "":
		days = weekdays
	case ofMonth != "":
		days = "month on " + ofMonth
	}
	return "Every " + days + " at " + joinWithAnd(clocks)
}

// describeFrequency words a grid of many times: as an interval if they are evenly spaced, and
// otherwise field by field.
func (g grid) describeFrequency() string {
	first, last := g.nth(0), g.nth(g.size()-1)
	step := g.nth(1) - first
	for i := range g.size() {
		if g.nth(i) != first+i*step {
			text := fieldText("minute", g.minutes, 60) + " of " + fieldText("hour", g.hours, 24)
			if !slices.Equal(g.seconds, []int{0}) {
				text = fieldText("second", g.seconds, 60) + " of " + text
			}
			return "At " + text
		}
	}
	var span calendar.Span
	for _, unit := range []calendar.Unit{calendar.Second, calendar.Minute, calendar.Hour} {
		if int64(step)%unitSeconds[unit] == 0 {
			span = calendar.Span{N: int64(step) / unitSeconds[unit], Unit: unit}
		}
	}
	if first == 0 && last+step == secondsPerDay {
		return everyText(span)
	}
	return everyText(span) + " from " + clockText(first) + " to " + clockText(last)
}
