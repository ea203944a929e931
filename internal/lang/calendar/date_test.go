package calendar

import (
	"flag"
	"os"
	"testing"
	"time"

	"pgregory.net/rapid"
)

// The properties are seeded so that a failure is the change's and not the day's.
// Pass -rapid.seed=0 to explore.
func TestMain(m *testing.M) {
	must(0, flag.Set("rapid.seed", "1"))
	must(0, flag.Set("rapid.checks", "1000"))
	os.Exit(m.Run())
}

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func date(s string) Date { return NewDate(must(time.Parse(time.DateOnly, s)).Date()) }

func instant(s string) time.Time { return must(time.Parse(time.RFC3339, s)) }

func TestAt(t *testing.T) {
	for _, c := range []struct{ zone, day, clock, want string }{
		{"America/New_York", "2027-03-14", "02:30", "2027-03-14T03:00:00-04:00"},
		{"America/New_York", "2027-11-07", "01:30", "2027-11-07T01:30:00-04:00"},
		{"Europe/Berlin", "2027-10-31", "02:30", "2027-10-31T02:30:00+02:00"},
		{"Europe/Berlin", "9999-03-28", "02:30", "9999-03-28T03:00:00+02:00"},
		{"Australia/Lord_Howe", "2027-10-03", "02:15", "2027-10-03T02:30:00+11:00"},
		{"Australia/Lord_Howe", "2027-04-04", "01:45", "2027-04-04T01:45:00+11:00"},
		{"Pacific/Apia", "2011-12-30", "12:00", "2011-12-31T00:00:00+14:00"},
		{"America/Sao_Paulo", "2017-10-15", "00:00", "2017-10-15T01:00:00-02:00"},
		{"Australia/Sydney", "2040-12-31", "23:30", "2040-12-31T23:30:00+11:00"},
		{"UTC", "0001-01-01", "00:00", "0001-01-01T00:00:00Z"},
	} {
		if got := date(c.day).At(must(ParseClock(c.clock)), must(LoadZone(c.zone))); !got.Equal(instant(c.want)) {
			t.Errorf("%s %s in %s is %v; want %s", c.day, c.clock, c.zone, got, c.want)
		}
	}
}

// nearChange draws a zone, and an instant within two days of a change of its
// clocks. All the offsets in these years are whole quarters of an hour.
func nearChange(t *rapid.T) (*time.Location, time.Time) {
	place := rapid.SampledFrom([]struct {
		zone     string
		from, to int
	}{
		{"Pacific/Apia", 2011, 2011},
		{"Australia/Lord_Howe", 1990, 2100},
		{"America/Sao_Paulo", 1990, 2018},
		{"America/New_York", 2020, 9900},
		{"Australia/Sydney", 2030, 9900},
		{"Europe/Dublin", 1990, 2100},
		{"America/Havana", 2010, 2100},
		{"America/Santiago", 2016, 2100},
		{"America/St_Johns", 1988, 2011},
		{"America/Nuuk", 2020, 2100},
		{"Africa/Cairo", 2010, 2010},
		{"Africa/Casablanca", 2012, 2025},
		{"Antarctica/Troll", 2010, 2100},
		{"Pacific/Chatham", 1990, 2100},
		{"Pacific/Kwajalein", 1993, 1993},
	}).Draw(t, "place")
	zone := must(LoadZone(place.zone))
	year := rapid.IntRange(place.from, place.to).Draw(t, "year")
	var changes []time.Time
	for day := NewDate(year, 1, 1); day < NewDate(year+1, 1, 1); day++ {
		_, today := day.UTC().In(zone).Zone()
		if _, tomorrow := (day + 1).UTC().In(zone).Zone(); tomorrow != today {
			changes = append(changes, day.UTC())
		}
	}
	if len(changes) == 0 {
		t.Skip("the clocks did not change that year")
	}
	change := rapid.SampledFrom(changes).Draw(t, "change")
	for _, before := change.In(zone).Zone(); ; change = change.Add(time.Minute) {
		if _, offset := change.In(zone).Zone(); offset != before {
			break
		}
	}
	distance := rapid.OneOf(rapid.IntRange(-12, 12), rapid.IntRange(-192, 192)).Draw(t, "quarters")
	return zone, change.Truncate(quarter).Add(time.Duration(distance) * quarter)
}

const quarter = 15 * time.Minute

// wallOf returns what the clock in zone shows at t, written as if in UTC.
func wallOf(t time.Time, zone *time.Location) time.Time {
	_, offset := t.In(zone).Zone()
	return t.UTC().Add(time.Duration(offset) * time.Second)
}

// watchClock finds the first minute at which the clock in zone has reached wall, by watching it.
func watchClock(wall time.Time, zone *time.Location) time.Time {
	t := wall.Add(-15 * time.Hour)
	for wallOf(t, zone).Before(wall) {
		t = t.Add(time.Minute)
	}
	return t
}

func TestAtIsWhenTheClockFirstGetsThere(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		zone, near := nearChange(t)
		// The shift reaches the wall times that no instant has.
		wall := wallOf(near, zone).Add(time.Duration(rapid.IntRange(-120, 120).Draw(t, "minutes")) * time.Minute)
		day, clock := Wall(wall, time.UTC)
		if got, want := day.At(clock, zone), watchClock(wall, zone); !got.Equal(want) {
			t.Fatalf("%v in %v is %v; want %v", wall, zone, got, want)
		}
		if day, clock := Wall(near, zone); !day.UTC().Add(clock).Equal(wallOf(near, zone)) {
			t.Fatalf("%v in %v shows %v %v", near, zone, day, clock)
		}
	})
}
