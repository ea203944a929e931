package calendar

import (
	"errors"
	"slices"
	"testing"
	"time"

	"pgregory.net/rapid"
)

// A shop is opening hours as plainly as they can be put.
type shop struct {
	workdays []time.Weekday
	holidays []Date
	extra    []Date
	hours    WeekHours
	zone     *time.Location
}

// open goes by the latest wall time that has been shown, so a repeated hour opens and closes nothing twice.
func (s shop) open(t time.Time) bool {
	wall := func(t time.Time) time.Time {
		day, clock := Wall(t, s.zone)
		return day.UTC().Add(clock)
	}
	latest := wall(t)
	if latest.Sub(wall(t.Add(-time.Hour))) < time.Hour {
		for back := range 60 {
			if w := wall(t.Add(-time.Duration(back) * time.Minute)); w.After(latest) {
				latest = w
			}
		}
	}
	today, _ := Wall(latest, time.UTC)
	for day := today - 1; day <= today; day++ {
		clock := latest.Sub(day.UTC())
		weekday := day.UTC().Weekday()
		works := slices.Contains(s.workdays, weekday) && !slices.Contains(s.holidays, day) || slices.Contains(s.extra, day)
		if works && slices.ContainsFunc(s.hours[weekday], func(p Period) bool { return p.From <= clock && clock < p.To }) {
			return true
		}
	}
	return false
}

func (s shop) add(t time.Time, minutes int64) time.Time {
	for ; minutes > 0; t = t.Add(time.Minute) {
		if s.open(t) {
			minutes--
		}
	}
	for minutes < 0 {
		if t = t.Add(-time.Minute); s.open(t) {
			minutes++
		}
	}
	return t
}

func drawShop(t *rapid.T, around Date) (shop, *Calendar) {
	var s shop
	zones := []string{"Europe/Berlin", "America/New_York", "Australia/Lord_Howe", "America/Santiago", "America/Havana", "Asia/Kolkata"}
	s.zone, _ = LoadZone(rapid.SampledFrom(zones).Draw(t, "zone"))
	for _, day := range rapid.SliceOfN(rapid.IntRange(0, 6), 4, 12).Draw(t, "workdays") {
		s.workdays = append(s.workdays, time.Weekday(day))
	}
	for _, offset := range rapid.SliceOfN(rapid.IntRange(-20, 20), 0, 5).Draw(t, "holidays") {
		s.holidays = append(s.holidays, around+Date(offset))
	}
	for _, offset := range rapid.SliceOfN(rapid.IntRange(-20, 20), 0, 5).Draw(t, "extra workdays") {
		s.extra = append(s.extra, around+Date(offset))
	}
	var hours []Period
	for _, text := range rapid.SampledFrom([][]string{
		{"09:00-17:00"}, {"00:00-24:00"}, {"22:00-06:00"}, {"13:00-17:30", "08:00-12:00"}, {"00:00-02:30", "02:45-09:00"}, {"02:15-08:00", "18:00-01:30"},
	}).Draw(t, "hours") {
		p, err := ParsePeriod(text)
		if err != nil {
			t.Fatal(err)
		}
		hours = append(hours, p)
	}
	s.hours = everyDay(hours)
	for _, day := range rapid.SliceOfN(rapid.IntRange(0, 6), 0, 3).Draw(t, "short days") {
		s.hours[day] = []Period{{10 * time.Hour, 13 * time.Hour}}
	}
	c, err := New(s.workdays, "", s.holidays)
	if err == nil {
		c, err = c.WithExtraWorkdays(s.extra).WithWeekHours(s.hours, s.zone)
	}
	if err != nil {
		t.Fatal(err)
	}
	return s, c
}

func TestOpenTimeAgreesWithAWalkByTheMinute(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		// Clocks change in these months, and 2040 is a leap year in which zones follow a rule.
		month := rapid.SampledFrom([]time.Month{3, 4, 9, 10, 11, 12}).Draw(t, "month")
		day := NewDate(rapid.SampledFrom([]int{2027, 2040}).Draw(t, "year"), month, rapid.IntRange(1, 31).Draw(t, "day"))
		s, c := drawShop(t, day)
		from := day.UTC().Add(time.Duration(rapid.IntRange(0, 95).Draw(t, "quarter")) * 15 * time.Minute)
		minutes := rapid.Int64Range(-200, 200).Draw(t, "steps") * rapid.SampledFrom([]int64{1, 15, 60}).Draw(t, "step")
		got, err := Moment{Anchor: AtInstant(from), Offset: Span{minutes, BusinessMinute}, Calendar: c}.First()
		if want := s.add(from, minutes); err != nil || !got.Equal(want) {
			t.Fatalf("%d minutes from %s: got %s (%v), want %s", minutes, from, got, err, want)
		}
		if open, err := c.OpenMicroseconds(from, got, nil); err != nil || open != minutes*time.Minute.Microseconds() {
			t.Fatalf("from %s to %s it is open for %d µs (%v), want %d minutes", from, got, open, err, minutes)
		}
		got, err = c.NextOpen(from, nil)
		if want := s.add(from, 1).Add(-time.Minute); err != nil || !got.Equal(want) {
			t.Fatalf("after %s it opens at %s (%v), want %s", from, got, err, want)
		}
	})
}

func TestHugeCountsOfBusinessHours(t *testing.T) {
	berlin, _ := LoadZone("Europe/Berlin")
	c, err := (*Calendar)(nil).WithHours([]Period{{9 * time.Hour, 17 * time.Hour}}, berlin)
	if err != nil {
		t.Fatal(err)
	}
	monday := NewDate(2027, 1, 4)
	m := Moment{Anchor: AtInstant(monday.At(10*time.Hour, berlin)), Offset: Span{40 * 300_000, BusinessHour}, Calendar: c}
	if got, err := m.First(); err != nil || !got.Equal((monday+7*300_000).At(10*time.Hour, berlin)) {
		t.Errorf("300,000 working weeks end at %s (%v)", got, err)
	}
	for _, n := range []int64{80_000_000, -80_000_000, 1 << 62} {
		m.Offset.N = n
		if _, err := m.First(); !errors.Is(err, ErrRange) {
			t.Errorf("%d hours gave %v", n, err)
		}
	}
}

func TestBusinessDaysBetween(t *testing.T) {
	// Friday 8 January 2027 is followed by a weekend, and a holiday on Tuesday.
	c := must(New(nil, "", []Date{NewDate(2027, 1, 12)}))
	at := func(day, hour int) time.Time { return time.Date(2027, 1, day, hour, 0, 0, 0, time.UTC) }
	for _, test := range []struct {
		a, b time.Time
		want int64
	}{
		{at(8, 9), at(8, 17), 0},
		{at(8, 17), at(8, 9), 0},
		{at(8, 16), at(11, 15), 0},
		{at(8, 16), at(11, 16), 1},
		{at(8, 16), at(13, 16), 2},
		{at(9, 12), at(11, 12), 1},
		{at(13, 16), at(8, 16), -2},
		{at(13, 15), at(8, 16), -1},
	} {
		if got, err := c.BusinessDaysBetween(test.a, test.b, time.UTC); err != nil || got != test.want {
			t.Errorf("from %s to %s: got %d (%v), want %d", test.a, test.b, got, err, test.want)
		}
	}
}
