package calendar

import (
	"strings"
	"sync"
	"testing"
	"time"
)

func TestLoadZone(t *testing.T) {
	cases := map[string]string{
		"europe/berlin": "Europe/Berlin", " AMERICA/NEW YORK ": "America/New_York", "utc": "UTC", "Z": "UTC", "us/eastern": "US/Eastern",

		"Amsterdam": "Europe/Amsterdam", "pacific time (us & canada)": "America/Los_Angeles", "Nuku’alofa": "Pacific/Tongatapu",
		"Kyiv": "Europe/Kyiv", "(GMT-05:00) Eastern Time (US & Canada)": "America/New_York", "(UTC+04:00) Baku": "Asia/Baku",

		"W. Europe Standard Time": "Europe/Berlin", "GMT Standard Time": "Europe/London", "india standard time": "Asia/Kolkata",

		"+05:30": "+05:30", "+0530": "+05:30", "-8": "-08:00", "−03:30": "-03:30", "UTC-11": "-11:00", "GMT +5:45": "+05:45",
		"+14:00": "+14:00", "-00:00": "UTC",
	}
	for _, name := range []string{"UTC", "Europe/Berlin", "Etc/GMT+5", "America/Port-au-Prince", "America/Argentina/La_Rioja", "CET"} {
		cases[name] = name
	}
	for _, name := range []string{
		"", "Local", "localtime", "right/UTC", "Europe", "Mars/Olympus", "../UTC", "IST", "5", "+14:01", "+05:60", "+05:3",
		"(UTC-07:00) La Paz, Mazatlan", "(GMT+01:00)", strings.Repeat(" ", 200) + "UTC",
	} {
		cases[name] = "!not a time zone"
	}
	var loaders sync.WaitGroup
	for range 4 {
		loaders.Go(func() { expectParses(t, LoadZone, cases) })
	}
	loaders.Wait()
}

func TestNineInTheMorning(t *testing.T) {
	for name, want := range map[string]string{
		"America/Vancouver": "16:00", "Canada/Pacific": "16:00", "Pacific Time (US & Canada)": "17:00", "Alberta": "15:00",
		"+05:30": "03:30", "GMT+2": "07:00", "Etc/GMT+2": "11:00", "-0330": "12:30",
	} {
		if got := date("2027-01-15").At(9*time.Hour, must(LoadZone(name))).Format("15:04"); got != want {
			t.Errorf("%s: got %s UTC; want %s", name, got, want)
		}
	}
}

func TestEveryAliasNamesItsZone(t *testing.T) {
	for alias, want := range zoneAliases() {
		if zone, err := LoadZone(alias); err != nil || zone.String() != want {
			t.Errorf("%s: got %v, %v; want %s", alias, zone, err, want)
		}
	}
}

// Zones are stored by their String.
func FuzzLoadZone(f *testing.F) {
	for _, name := range []string{"amsterdam", "utc -3:30", "(GMT+01:00) Paris", "+130"} {
		f.Add(name)
	}
	f.Fuzz(func(t *testing.T, name string) {
		zone, err := LoadZone(name)
		if err != nil {
			return
		}
		again, err := LoadZone(zone.String())
		if err != nil || again.String() != zone.String() || !date("2027-07-01").At(0, again).Equal(date("2027-07-01").At(0, zone)) {
			t.Errorf("%q is %v, which loads as %v, %v", name, zone, again, err)
		}
	})
}
