package generate

import (
	"fmt"
	"time"
)

// A tempo is the scale of a history. All its spans are a few ticks, so that most timers come due,
// and nothing that repeats does so often.
type tempo struct {
	// unit is the name of a tick, in spans and as a function of expressions.
	unit string
	tick time.Duration
	// spans and businessSpans are ways to write about one tick.
	spans, businessSpans []span
}

type span struct {
	count int
	unit  string
}

func (s span) times(n int) string { return fmt.Sprintf("%d %s", s.count*n, s.unit) }

const day = 24 * time.Hour

var (
	hourly = tempo{"hours", time.Hour,
		[]span{{1, "hours"}, {1, "hours"}, {45, "minutes"}, {3600, "seconds"}},
		[]span{{1, "business hours"}, {30, "business minutes"}}}
	daily = tempo{"days", day,
		[]span{{1, "days"}, {1, "days"}, {1, "days"}, {24, "hours"}, {19, "hours"}},
		[]span{{1, "business days"}, {1, "business days"}, {4, "business hours"}}}
	monthly = tempo{"months", 30 * day,
		[]span{{1, "months"}, {1, "months"}, {1, "months"}, {4, "weeks"}, {30, "days"}},
		[]span{{20, "business days"}}}
	yearly = tempo{"years", 365 * day,
		[]span{{1, "years"}, {1, "years"}, {12, "months"}},
		[]span{{200, "business days"}}}
)

var zones = []string{"America/New_York", "Europe/London", "Eastern Standard Time", "berlin", "+09:00", "Australia/Lord_Howe"}

// clockChanges are when one of the zones changes its clocks.
var clockChanges = []time.Time{
	time.Date(2027, 3, 14, 7, 0, 0, 0, time.UTC),
	time.Date(2027, 3, 28, 1, 0, 0, 0, time.UTC),
	time.Date(2027, 10, 31, 1, 0, 0, 0, time.UTC),
	time.Date(2027, 11, 7, 6, 0, 0, 0, time.UTC),
}

// chooseTime picks the tempo, the start and the type of dates.
func (g *generator) chooseTime() {
	g.tempo = choose(g, []choice[tempo]{
		{1, true, hourly},
		{4, true, daily},
		{14, g.has(MonthEnds), monthly},
		{2, g.has(MonthEnds), yearly},
	})
	switch {
	case g.has(MonthEnds):
		g.start = time.Date(g.between(2027, 2028), time.Month(g.between(1, 2)), g.between(24, 28), 9, 0, 0, 0, time.UTC)
	case g.has(Zones):
		g.start = pick(g, clockChanges).Add(-time.Duration(g.between(2, 6)) * g.tempo.tick)
	default:
		g.start = time.Date(2027, 1, g.between(4, 15), pick(g, []int{0, 9, 9, 14, 23}), 0, 0, 0, time.UTC)
	}
	g.now = g.start
	g.dateType = "date"
	if !g.countsDays() || g.chance(30) {
		g.dateType = "datetime"
	}
}

// countsDays reports whether a tick is long enough for dates and times of day to be of use.
func (g *generator) countsDays() bool { return g.tempo.tick >= day }

// span returns a span of about so many ticks.
func (g *generator) span(least, most int) string {
	return pick(g, g.tempo.spans).times(g.between(least, most))
}

// businessSpan is span for the places that also take business time.
func (g *generator) businessSpan(least, most int) string {
	if g.sometimes(Calendars, 40) {
		return pick(g, g.tempo.businessSpans).times(g.between(least, most))
	}
	return g.span(least, most)
}

// spanExpression is span inside an expression.
func (g *generator) spanExpression(least, most int) string {
	return fmt.Sprintf("%s(%d)", g.tempo.unit, g.between(least, most))
}

// present is the expression for now, in the type of the date fields.
func (g *generator) present() string {
	if g.dateType == "date" {
		return "today()"
	}
	return "now()"
}

// instant returns a time so many ticks from now.
func (g *generator) instant(least, most int) time.Time {
	return g.now.Add(time.Duration(g.between(least, most)) * g.tempo.tick)
}

// date returns a value for a date field, about so many ticks from now.
func (g *generator) date(least, most int) string {
	t := g.instant(least, most)
	if g.tempo.tick > day && g.chance(70) {
		// Day 0 of the next month is the last of this one.
		t = time.Date(t.Year(), t.Month()+1, g.between(-1, 1), t.Hour(), 0, 0, 0, time.UTC)
	}
	if g.dateType == "date" {
		return t.Format(time.DateOnly)
	}
	return t.Format(time.RFC3339)
}

// wallTime returns a date and time without an offset, so many ticks from now.
func (g *generator) wallTime(least, most int) string {
	return g.instant(least, most).Format("2006-01-02 15:04")
}

// timeOfDay includes the times that a clock change skips or repeats.
func (g *generator) timeOfDay() string {
	if g.sometimes(Zones, 50) {
		return g.oneOf("01:30", "02:30")
	}
	return g.oneOf("09:00", "08:10", "5:30 pm", "noon", "23:59", "00:00")
}

// retrySpans are few and long, so that the history has time to act between two attempts.
func (g *generator) retrySpans() list {
	spans := list{}
	for range pick(g, []int{0, 1, 1, 2, 2, 3}) {
		spans = append(spans, scalar(g.span(1, 2)))
	}
	return spans
}
