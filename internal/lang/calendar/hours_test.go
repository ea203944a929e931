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
	hours    []Period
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
		if slices.Contains(s.workdays, day.UTC().Weekday()) && !slices.Contains(s.holidays, day) &&
			slices.ContainsFunc(s.hours, func(p Period) bool { return p.From <= clock && clock < p.To }) {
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
	for _, text := range rapid.SampledFrom([][]string{
		{"09:00-17:00"}, {"00:00-24:00"}, {"22:00-06:00"}, {"13:00-17:30", "08:00-12:00"}, {"00:00-02:30", "02:45-09:00"}, {"02:15-08:00", "18:00-01:30"},
	}).Draw(t, "hours") {
		p, err := ParsePeriod(text)
		if err != nil {
			t.Fatal(err)
		}
		s.hours = append(s.hours, p)
	}
	c, err := New(s.workdays, "", s.holidays)
	if err == nil {
		c, err = c.WithHours(s.hours, s.zone)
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
