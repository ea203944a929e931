package timetable

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/morrow-engine/morrow/internal/lang/calendar"
)

// A change is the first hour of a new offset.
type change struct {
	zone *time.Location
	at   time.Time
}

// clockChanges covers changes at midnight and across it, by half an hour, by two hours
// and by a whole day, and in years that come from a zone's rule and not its table.
func clockChanges(t *testing.T) [][]change {
	var byZone [][]change
	for name := range strings.FieldsSeq(`
		America/New_York America/Los_Angeles America/St_Johns America/Havana America/Santiago America/Asuncion
		America/Sao_Paulo America/Nuuk America/Scoresbysund America/Goose_Bay Atlantic/Azores Europe/London
		Europe/Dublin Europe/Berlin Europe/Chisinau Europe/Moscow Africa/Cairo Africa/Casablanca Asia/Beirut
		Asia/Jerusalem Asia/Gaza Asia/Tehran Asia/Amman Australia/Sydney Australia/Adelaide Australia/Lord_Howe
		Pacific/Auckland Pacific/Chatham Pacific/Apia Antarctica/Troll`) {
		zone := must(calendar.LoadZone(name))
		var changes []change
		for _, year := range []int{2010, 2011, 2027, 2028, 2040} {
			for hour := calendar.NewDate(year, 1, 1).UTC(); hour.Year() == year; hour = hour.Add(time.Hour) {
				if wall(hour, zone).Sub(wall(hour.Add(-time.Hour), zone)) != time.Hour {
					changes = append(changes, change{zone, hour})
				}
			}
		}
		if changes == nil {
			t.Fatalf("%s has no clock changes", name)
		}
		byZone = append(byZone, changes)
	}
	return byZone
}

// wall returns what the clock shows, as a time in UTC.
func wall(t time.Time, zone *time.Location) time.Time {
	_, offset := t.In(zone).Zone()
	return t.UTC().Add(time.Duration(offset) * time.Second)
}

// A model says when a timetable fires with none of its arithmetic.
type model struct {
	spec Spec
	// shows tests a wall time. If step is set it fires only that far apart, from the start.
	shows            func(wall time.Time) bool
	step             time.Duration
	twice, skipsGaps bool
}

// walk watches the clock minute by minute.
func (m model) walk(start, end time.Time) []time.Time {
	var firings []time.Time
	latest := wall(start.Add(-time.Minute), m.spec.Zone)
	for now := start; !now.After(end); now = now.Add(time.Minute) {
		shown := wall(now, m.spec.Zone)
		fires := m.shows(shown) && (m.twice || shown.After(latest)) && (m.step == 0 || now.Sub(start)%m.step == 0)
		for latest.Before(shown) {
			latest = latest.Add(time.Minute)
			fires = fires || !m.skipsGaps && m.shows(latest)
		}
		if fires {
			firings = append(firings, now)
		}
	}
	return firings
}

func drawModel(t *rapid.T, c change, start time.Time) model {
	// Times are drawn close to the change, where the trouble is.
	near := wall(c.at, c.zone).Add(time.Duration(rapid.IntRange(-12, 4).Draw(t, "quarters")) * 15 * time.Minute)
	onTime := func(w time.Time) bool { return w.Hour() == near.Hour() && w.Minute() == near.Minute() }
	m := model{spec: Spec{At: near.Format("15:04")}}
	switch rapid.SampledFrom([]string{"minutes", "hours", "days", "week", "cron"}).Draw(t, "kind") {
	case "minutes":
		n := rapid.IntRange(1, 1500).Draw(t, "n")
		m = model{Spec{Every: fmt.Sprint(n, " minutes")}, func(time.Time) bool { return true }, time.Duration(n) * time.Minute, true, true}
	case "hours":
		n := rapid.SampledFrom([]int{1, 2, 3, 6, 24}).Draw(t, "n")
		m.spec.Every, m.twice, m.skipsGaps = fmt.Sprint(n, " hours"), n == 1, n == 1
		m.shows = func(w time.Time) bool { return w.Minute() == near.Minute() && w.Hour()%n == near.Hour()%n }
	case "days":
		n, first := rapid.IntRange(1, 3).Draw(t, "n"), wall(start, c.zone).Truncate(24*time.Hour)
		m.spec.Every = fmt.Sprint(n, " days")
		m.shows = func(w time.Time) bool { return onTime(w) && int(w.Sub(first).Hours())/24%n == 0 }
	case "week":
		day := near.AddDate(0, 0, rapid.IntRange(-1, 1).Draw(t, "day")).Weekday()
		m.spec.Every, m.spec.Days = "week", []string{day.String()}
		m.shows = func(w time.Time) bool { return onTime(w) && w.Weekday() == day }
	default:
		m = drawCron(t, near)
	}
	m.spec.Zone, m.spec.Start = c.zone, start.Format(time.RFC3339)
	if shows := m.shows; rapid.Bool().Draw(t, "day off") {
		off := calendar.NewDate(near.Date()) + calendar.Date(rapid.IntRange(-1, 1).Draw(t, "which"))
		m.spec.Calendar = must(calendar.New([]time.Weekday{0, 1, 2, 3, 4, 5, 6}, "", []calendar.Date{off}))
		m.shows = func(w time.Time) bool { return shows(w) && calendar.NewDate(w.Date()) != off }
	}
	return m
}

func drawCron(t *rapid.T, near time.Time) model {
	field := func(name string, value, size int) (text string, holds func(int) bool) {
		other := rapid.IntRange(0, size-1).Draw(t, name)
		low, high := min(value, other), max(value, other)
		switch rapid.IntRange(0, 4).Draw(t, name+" form") {
		case 0:
			return fmt.Sprint(value), func(n int) bool { return n == value }
		case 1:
			return fmt.Sprint(value, ",", other), func(n int) bool { return n == value || n == other }
		case 2:
			return fmt.Sprint(low, "-", high), func(n int) bool { return low <= n && n <= high }
		case 3:
			return fmt.Sprint("*/", other+1), func(n int) bool { return n%(other+1) == 0 }
		default:
			return "*", func(int) bool { return true }
		}
	}
	minutes, minute := field("minute", near.Minute(), 60)
	hours, hour := field("hour", near.Hour(), 24)
	weekdays, weekday := field("weekday", int(near.Weekday()), 7)
	return model{
		spec:  Spec{Cron: minutes + " " + hours + " * * " + weekdays},
		shows: func(w time.Time) bool { return minute(w.Minute()) && hour(w.Hour()) && weekday(int(w.Weekday())) },
		twice: strings.ContainsAny(minutes+hours, "*-"),
	}
}

func TestAgainstWatchingTheClock(t *testing.T) {
	byZone := clockChanges(t)
	rapid.Check(t, func(t *rapid.T) {
		c := rapid.SampledFrom(rapid.SampledFrom(byZone).Draw(t, "zone")).Draw(t, "change")
		start, end := c.at.Add(-time.Duration(rapid.IntRange(240, 3000).Draw(t, "lead"))*time.Minute), c.at.Add(30*time.Hour)
		m := drawModel(t, c, start)
		tt, want := must(New(m.spec)), m.walk(start, end)

		after := start.Add(-time.Nanosecond)
		for _, firing := range want {
			if after, _ = tt.Next(after, deployed); !after.Equal(firing) {
				t.Fatalf("%s: got %s; want %s", tt.Describe(), after.In(c.zone), firing.In(c.zone))
			}
		}
		if extra, ok := tt.Next(after, deployed); !ok || !extra.After(end) {
			t.Fatalf("%s: after the last, got %s, %t", tt.Describe(), extra.In(c.zone), ok)
		}

		// Any window gives the same firings, wherever it cuts the change.
		from := c.at.Add(time.Duration(rapid.IntRange(-480, 360).Draw(t, "from")) * 30 * time.Second)
		until := from.Add(time.Duration(rapid.IntRange(0, 3000).Draw(t, "until")) * 30 * time.Second)
		want = slices.DeleteFunc(want, func(firing time.Time) bool { return !firing.After(from) || firing.After(until) })
		next, _ := tt.Next(from, deployed)
		last, count := tt.Last(from, until, deployed)
		if count != len(want) || count > 0 && (!next.Equal(want[0]) || !last.Equal(want[count-1])) || count == 0 && !next.After(until) {
			t.Fatalf("%s: from %s to %s got %d, %s to %s; want %s", tt.Describe(), from, until, count, next, last, want)
		}
	})
}
