package calendar

import (
	"errors"
	"math"
	"slices"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"
)

func TestAddBusinessDays(t *testing.T) {
	everyDay := []time.Weekday{0, 1, 2, 3, 4, 5, 6}
	for name, c := range map[string]struct {
		calendar *Calendar
		from     string
		n        int64
		want     string
	}{
		"none from a Saturday":       {nil, "2027-01-16", 0, "2027-01-16"},
		"one from a Saturday":        {nil, "2027-01-16", 1, "2027-01-18"},
		"a million":                  {nil, "2027-01-04", 1_000_000, (date("2027-01-04") + 1_400_000).String()},
		"to the first day":           {nil, "0001-01-02", -1, "0001-01-01"},
		"to the last day":            {nil, "9999-12-30", 1, "9999-12-31"},
		"over a listed holiday":      {must(New(nil, "", []Date{date("2027-01-18")})), "2027-01-15", 2, "2027-01-20"},
		"listed and public at once":  {must(New(nil, "US", []Date{date("2027-01-18")})), "2027-01-15", 2, "2027-01-20"},
		"observed in the year prior": {must(New(nil, "us", nil)), "2027-12-30", 1, "2028-01-03"},
		"back over Easter":           {must(New(nil, "GB", nil)), "2027-03-30", -1, "2027-03-25"},
		"a region's own":             {must(New(nil, "DE-BY", nil)), "2027-01-05", 1, "2027-01-07"},
		"Christmas on a Saturday":    {must(New(everyDay, "US", nil)), "2027-12-23", 1, "2027-12-26"},
	} {
		if got, err := c.calendar.AddBusinessDays(date(c.from), c.n); err != nil || got != date(c.want) {
			t.Errorf("%s: got %v, %v; want %s", name, got, err, c.want)
		}
	}
}

func TestBusinessDaysOutOfRange(t *testing.T) {
	weekdays := must(New(nil, "", nil))
	for _, c := range []struct {
		from Date
		n    int64
	}{{MinDate, -1}, {MaxDate, 1}, {0, 3_000_000}, {0, math.MaxInt64}, {0, math.MinInt64}, {MinDate - 1, 1}} {
		if got, err := weekdays.AddBusinessDays(c.from, c.n); !errors.Is(err, ErrRange) {
			t.Errorf("%v and %d gave %v, %v", c.from, c.n, got, err)
		}
	}
}

func TestNewRefuses(t *testing.T) {
	for _, c := range []struct {
		workdays      []time.Weekday
		country, want string
	}{
		{[]time.Weekday{}, "", "at least one workday"},
		{[]time.Weekday{7}, "", "days of the week"},
		{nil, "UK", "such as GB"},
		{nil, "AU-X", "choose from AU, AU-ACT, AU-NSW"},
	} {
		if _, err := New(c.workdays, c.country, nil); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("got %v; want %q", err, c.want)
		}
	}
}

func TestBusinessDaysMatchCountingThemOut(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		someDay := rapid.Map(rapid.Int32Range(-60, 60), func(n int32) Date { return Date(n) })
		someWeekday := rapid.Map(rapid.IntRange(0, 6), func(n int) time.Weekday { return time.Weekday(n) })
		workdays, holidays := rapid.SliceOfN(someWeekday, 1, 9).Draw(t, "workdays"), rapid.SliceOf(someDay).Draw(t, "holidays")
		from, n := someDay.Draw(t, "from"), rapid.Int64Range(-40, 40).Draw(t, "n")

		want, step := from, min(max(n, -1), 1)
		for left := n; left != 0; {
			want += Date(step)
			if slices.Contains(workdays, want.UTC().Weekday()) && !slices.Contains(holidays, want) {
				left -= step
			}
		}
		if got, err := must(New(workdays, "", holidays)).AddBusinessDays(from, n); err != nil || got != want {
			t.Fatalf("got %v, %v; want %v", got, err, want)
		}
	})
}
