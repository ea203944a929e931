package match

import (
	"testing"
	"time"

	"github.com/morrow-engine/morrow/internal/data/catalog"
	"github.com/morrow-engine/morrow/internal/engine/worklog"
	"github.com/morrow-engine/morrow/internal/lang/calendar"
	"github.com/morrow-engine/morrow/internal/lang/spec"
	"github.com/morrow-engine/morrow/internal/lang/value"
	"github.com/morrow-engine/morrow/internal/store"
)

const project = `
kind: object
name: item
fields: {status: text, moment: datetime}
---
kind: flow
name: remind
object: item
trigger: {change: [created, updated], becomes: record.status == "open"}
paths:
  - {name: at, at: moment, steps: [{update: "${record}", fields: {status: done}}]}
  - {name: before, at: 2 hours before moment, steps: [{update: "${record}", fields: {status: done}}]}
  - {name: strict, at: moment, skip_if_late: 1 hour, steps: [{update: "${record}", fields: {status: done}}]}
  - {name: repeat, at: moment, repeat: 4 hours, steps: [{update: "${record}", fields: {status: done}}]}
`

var noon = time.Date(2027, 1, 4, 12, 0, 0, 0, time.UTC)

// hour returns the time n hours after noon. Every test happens at noon.
func hour(n int) time.Time { return noon.Add(time.Duration(n) * time.Hour) }

// noDate is an empty moment.
var noDate time.Time

// A fixture is the project, deployed in memory.
type fixture struct{ *catalog.Deployed }

func newFixture(t *testing.T) fixture {
	t.Helper()
	_, loaded, err := spec.Load([]spec.File{{Name: "project.yaml", Text: project}})
	if err != nil {
		t.Fatal(err)
	}
	return fixture{catalog.Sketch(loaded)}
}

func (f fixture) lane(path string) *catalog.Lane { return f.FirstLane("remind", path) }

// item returns a row of the record "a".
func (f fixture) item(status string, moment time.Time) *value.Row {
	o := f.Objects["item"]
	row := o.NewRow()
	row.Values[o.ID().Index] = value.NewText("a")
	row.Values[o.Field("status").Index] = value.NewText(status)
	if !moment.IsZero() {
		row.Values[o.Field("moment").Index] = value.NewDatetime(moment)
	}
	return row
}

// timer returns a path's timer for the record "a".
func (f fixture) timer(path string, due time.Time) *store.Work {
	w := worklog.FirstAttempt("a", due, "", nil)
	w.Lane = f.lane(path).ID
	w.ArmedAt = hour(-24)
	return &w
}

func TestWhatAChangeDoesToAPath(t *testing.T) {
	f := newFixture(t)
	open := func(moment time.Time) *value.Row { return f.item("open", moment) }
	closed := func(moment time.Time) *value.Row { return f.item("closed", moment) }
	armed := store.Tally{Armed: 1}
	cancelled := store.Tally{Cancelled: 1}
	tests := []struct {
		name, path    string
		before, after *value.Row
		// timer and want are when the record's timer is due before and after, or zero for no timer.
		timer, want time.Time
		tally       store.Tally
		onlyAhead   bool
		spent       *store.Spent
	}{
		{name: "a matching record is armed", path: "at", after: open(hour(3)), want: hour(3), tally: armed},
		{name: "another is not", path: "at", after: closed(hour(3))},
		{name: "an empty date arms nothing", path: "at", after: open(noDate)},
		{name: "a past date is due at once", path: "at", after: open(hour(-3)), want: hour(-3), tally: armed},
		{name: "but not in an import", path: "at", after: open(hour(-3)), onlyAhead: true},
		{name: "coming to match arms", path: "at", before: closed(hour(3)), after: open(hour(3)), want: hour(3), tally: armed},
		{name: "filling in the date arms", path: "at", before: open(noDate), after: open(hour(-3)), want: hour(-3), tally: armed},
		{name: "a date set ahead again arms", path: "at", before: open(hour(-3)), after: open(hour(3)), want: hour(3), tally: armed},
		{name: "a date moved within the past does not", path: "at", before: open(hour(-3)), after: open(hour(-2))},
		{name: "the same date does not", path: "at", before: open(hour(3)), after: open(hour(3))},
		{name: "the same date leaves a timer", path: "at", before: open(hour(3)), after: open(hour(3)), timer: hour(3), want: hour(3)},
		{name: "a new date moves it", path: "at", before: open(hour(3)), after: open(hour(5)), timer: hour(3), want: hour(5), tally: store.Tally{Moved: 1}},
		{name: "emptying the date cancels it", path: "at", before: open(hour(3)), after: open(noDate), timer: hour(3), tally: cancelled},
		{name: "ceasing to match cancels it", path: "at", before: open(hour(3)), after: closed(hour(3)), timer: hour(3), tally: cancelled},
		{name: "deleting the record cancels it", path: "at", before: open(hour(3)), timer: hour(3), tally: cancelled},
		{name: "a late reminder runs before its date", path: "before", after: open(hour(1)), want: hour(-1), tally: armed},
		{name: "and is skipped after it", path: "before", after: open(hour(-1)), tally: store.Tally{Skipped: 1}},
		{name: "a repeat is armed for its next time", path: "repeat", after: open(hour(-9)), want: hour(3), tally: armed},
		{
			name: "a spent date is not armed again", path: "at", before: closed(hour(3)), after: open(hour(3)),
			spent: &store.Spent{Due: hour(3), Date: calendar.AtInstant(hour(3)).String()},
		},
		{
			name: "but a new date is", path: "at", before: open(hour(3)), after: open(hour(5)), want: hour(5), tally: armed,
			spent: &store.Spent{Due: hour(3), Date: calendar.AtInstant(hour(3)).String()},
		},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			lane := f.lane(test.path)
			var work []*store.Work
			if !test.timer.IsZero() {
				work = append(work, f.timer(test.path, test.timer))
			}
			spent := store.SpentTimers{{Lane: lane.ID, Record: "a"}: test.spent}
			r := newRules(lane, worklog.NewWriter(f.Deployed), nil, work, spent)
			r.onlyAhead = test.onlyAhead
			r.apply(store.Change{Edit: value.Edit{Old: test.before, New: test.after}, ID: 1, At: noon})

			timers := r.pending("a")
			if len(timers) > 1 {
				t.Fatalf("the record has %d timers", len(timers))
			}
			var due time.Time
			if len(timers) == 1 {
				due = timers[0].Due
			}
			if !due.Equal(test.want) {
				t.Errorf("the timer is due at %v, not %v", due, test.want)
			}
			if r.writer.Tally != test.tally {
				t.Errorf("the tally is %+v, not %+v", r.writer.Tally, test.tally)
			}
		})
	}
}

func TestASpentTimerWithoutADateEndsWithAnotherDate(t *testing.T) {
	f := newFixture(t)
	lane := f.lane("at")
	for refilled, want := range map[time.Time]int{hour(3): 0, hour(5): 1} {
		spent := store.SpentTimers{{Lane: lane.ID, Record: "a"}: {Due: hour(3), Version: lane.Version + 1}}
		r := newRules(lane, worklog.NewWriter(f.Deployed), nil, nil, spent)
		r.apply(store.Change{Edit: value.Edit{Old: f.item("open", hour(3)), New: f.item("open", noDate)}, ID: 1, At: noon})
		r.apply(store.Change{Edit: value.Edit{Old: f.item("open", noDate), New: f.item("open", refilled)}, ID: 2, At: noon})
		if got := len(r.pending("a")); got != want {
			t.Errorf("refilled with %v, the record has %d timers, not %d", refilled, got, want)
		}
	}
}
