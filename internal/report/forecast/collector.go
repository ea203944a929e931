package forecast

import (
	"cmp"
	"maps"
	"slices"
	"time"

	"github.com/morrow-engine/morrow/internal/lang/calendar"
)

// A collector adds up figures by flow and period.
type collector struct {
	Forecast
	// hours are the starts of the clock hours, whatever the periods are.
	hours  []time.Time
	cells  map[cell]*Figures
	totals map[string]*FlowTotal
}

type cell struct {
	period int
	flow   string
}

func newCollector(now time.Time, days int, by string, zone *time.Location) *collector {
	today, _ := calendar.Wall(now, zone)
	c := &collector{cells: map[cell]*Figures{}, totals: map[string]*FlowTotal{}}
	c.From = now.In(zone)
	c.Zone = zone.String()
	c.By = by
	for day := range calendar.Date(days) {
		start, end := (today+day).At(0, zone).In(zone), (today+day+1).At(0, zone).In(zone)
		c.Until = end
		if start.Before(end) {
			c.Periods = append(c.Periods, start)
		}
		for hour := start; hour.Before(end); hour = hour.Add(time.Hour) {
			if hour.Add(time.Hour).After(now) {
				c.hours = append(c.hours, hour)
			}
		}
	}
	if by == Hour {
		c.Periods = c.hours
	}
	return c
}

// ends returns the end of each period, or with fine of each hour.
func (c *collector) ends(fine bool) []time.Time {
	starts := c.Periods
	if fine {
		starts = c.hours
	}
	return append(slices.Clone(starts[1:]), c.Until)
}

func (c *collector) total(flow string) *FlowTotal {
	if c.totals[flow] == nil {
		c.totals[flow] = &FlowTotal{Flow: flow, Figures: Figures{Limits: []string{}}}
	}
	return c.totals[flow]
}

func (c *collector) add(flow string, at time.Time, f Figures) {
	period, starts := slices.BinarySearchFunc(c.Periods, at, time.Time.Compare)
	if !starts {
		period = max(0, period-1)
	}
	key := cell{period, flow}
	if c.cells[key] == nil {
		c.cells[key] = &Figures{Limits: []string{}}
	}
	c.cells[key].add(f)
	c.total(flow).add(f)
}

// cutShort ends the forecast at a time that nothing has been added after.
func (c *collector) cutShort(at time.Time) {
	c.Until = at.In(c.Until.Location())
	c.CutShort = true
	c.Periods = slices.DeleteFunc(slices.Clone(c.Periods), func(start time.Time) bool { return start.After(at) })
}

// forecast returns what has been collected for one flow, or with "" for all.
func (c *collector) forecast(only string) *Forecast {
	f := c.Forecast
	f.Flows, f.Rows = []FlowTotal{}, []FlowPeriod{}
	for _, flow := range slices.Sorted(maps.Keys(c.totals)) {
		if only == "" || flow == only {
			f.Flows = append(f.Flows, *c.totals[flow])
		}
	}
	inOrder := func(a, b cell) int { return cmp.Or(cmp.Compare(a.period, b.period), cmp.Compare(a.flow, b.flow)) }
	for _, key := range slices.SortedFunc(maps.Keys(c.cells), inOrder) {
		if only == "" || key.flow == only {
			f.Rows = append(f.Rows, FlowPeriod{Start: c.Periods[key.period], Flow: key.flow, Figures: *c.cells[key]})
		}
	}
	return &f
}
