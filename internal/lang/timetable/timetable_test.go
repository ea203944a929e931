package timetable

import (
	"flag"
	"fmt"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/morrow-engine/morrow/internal/lang/calendar"
)

// Pass -rapid.seed=0 to explore.
func TestMain(m *testing.M) {
	must(0, flag.Set("rapid.seed", "1"))
	must(0, flag.Set("rapid.checks", "1500"))
	m.Run()
}

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func at(text string) time.Time { return must(time.Parse(time.RFC3339, text)) }

// deployed is a Monday.
var (
	deployed = at("2027-01-04T09:00:00Z")
	newYork  = must(calendar.LoadZone("America/New_York"))
	us       = must(calendar.New(nil, "US", nil))
)

// spec reads "every=week; days=mon,fri".
func spec(text string) Spec {
	keys := map[string]string{}
	for pair := range strings.SplitSeq(text, "; ") {
		key, value, _ := strings.Cut(pair, "=")
		keys[key] = value
	}
	items := func(key string) []string {
		if value, ok := keys[key]; ok {
			return append([]string{}, strings.FieldsFunc(value, func(c rune) bool { return c == ',' })...)
		}
		return nil
	}
	s := Spec{
		Every: keys["every"], Cron: keys["cron"], Dialect: keys["dialect"], Once: keys["once"],
		Days: items("days"), Months: items("months"), At: keys["at"], Start: keys["start"], End: keys["end"],
	}
	s.Zone, _ = calendar.LoadZone(keys["zone"])
	s.Jitter, _ = calendar.ParseSpan(keys["jitter"])
	if keys["calendar"] != "" {
		s.Calendar = us
	}
	return s
}

func table(text string) *Timetable { return must(New(spec(text))) }

func TestCronCases(t *testing.T) {
	lines := strings.Split(strings.TrimSpace(string(must(os.ReadFile("testdata/cron.tsv")))), "\n")
	for _, line := range lines[1:] {
		columns := strings.Split(line, "\t")
		tt := must(New(Spec{Cron: columns[0], Dialect: "unix", Zone: must(calendar.LoadZone(columns[1]))}))
		after := at(columns[2])
		for want := range strings.FieldsSeq(columns[3]) {
			if after, _ = tt.Next(after, at(columns[2])); !after.Equal(at(want)) {
				t.Errorf("%s in %s: got %s; want %s", columns[0], columns[1], after, want)
			}
		}
	}
}

// Each case lists the first firings on the zone's clock, in 2027 unless it says otherwise.
func TestFirings(t *testing.T) {
	const ny, spring, autumn = "; zone=America/New_York", "; start=2027-03-14 00:00", "; start=2027-11-07 00:00"
	for text, want := range map[string]string{
		"every=30 seconds":                                             "01-04 09:00:30, 01-04 09:01",
		"every=90 minutes":                                             "01-04 10:30, 01-04 12:00",
		"every=90 minutes; start=2027-02-01":                           "02-01 00:00, 02-01 01:30",
		"every=13 hours":                                               "01-04 09:00, 01-04 22:00, 01-05 11:00",
		"every=13 hours; at=08:05":                                     "01-05 08:05, 01-05 21:05, 01-06 10:05",
		"every=6 hours; at=08:05":                                      "01-04 14:05, 01-04 20:05, 01-05 02:05, 01-05 08:05",
		"every=hour; at=00:05":                                         "01-04 09:05, 01-04 10:05",
		"every=12 hours; months=mar":                                   "03-01 09:00, 03-01 21:00",
		"every=day":                                                    "01-04 09:00, 01-05 09:00",
		"every=3 days; at=08:00":                                       "01-07 08:00, 01-10 08:00",
		"every=day; at=12:00; end=2027-01-05 12pm":                     "01-04 12:00, 01-05 12:00, none",
		"every=week; days=mon; at=08:10":                               "01-11 08:10, 01-18 08:10",
		"every=2 weeks; days=sun,tue":                                  "01-05 09:00, 01-10 09:00, 01-19 09:00, 01-24 09:00",
		"every=week; start=2027-02-03T07:30:00Z":                       "02-03 07:30, 02-10 07:30",
		"every=week; days=mon; calendar=us":                            "01-04 09:00, 01-11 09:00, 01-25 09:00",
		"every=business day; start=1960-01-04 09:00; calendar=us":      "1970-01-02 09:00, 1970-01-05 09:00",
		"every=year; start=1960-01-04 09:00; calendar=us":              "1971-01-04 09:00, 1972-01-04 09:00",
		"every=5 business days; calendar=us":                           "01-04 09:00, 01-11 09:00, 01-19 09:00, 01-26 09:00",
		"every=business day; start=2027-01-09":                         "01-11 00:00, 01-12 00:00",
		"every=month; days=31":                                         "01-31 09:00, 03-31 09:00, 05-31 09:00",
		"every=month; start=2027-01-30":                                "01-30 00:00, 02-28 00:00, 03-30 00:00",
		"every=6 months; start=2027-03-31":                             "03-31 00:00, 09-30 00:00, 2028-03-31 00:00",
		"every=month; days=1st business day; calendar=us":              "01-04 09:00, 02-01 09:00, 03-01 09:00, 04-01 09:00, 05-03 09:00",
		"every=month; days=third working day; calendar=us":             "01-06 09:00, 02-03 09:00",
		"every=month; days=last business day; months=may; calendar=us": "05-28 09:00, 2028-05-31 09:00",
		"every=month; days=last business day":                          "01-29 09:00, 02-26 09:00",
		"cron=0 0 1-7 * */7":                                           "02-07 00:00, 03-07 00:00, 04-04 00:00",
		"cron=0 0 */2 * MON":                                           "01-11 00:00, 01-25 00:00, 02-01 00:00",
		"cron=0 0 1-31/2 * MON":                                        "01-05 00:00, 01-07 00:00",
		"cron=0 12 * * ? *; dialect=aws":                               "01-04 12:00, 01-05 12:00",
		"cron=cron(15 10 ? 1 6L 2028); dialect=aws":                    "2028-01-28 10:15, none",
		"cron=0/20 8 ? * 2 *; dialect=aws":                             "01-11 08:00, 01-11 08:20",
		"cron=@daily; dialect=aws":                                     "01-05 00:00",
		"every=month; days=last,31":                                    "01-31 09:00, 02-28 09:00, 03-31 09:00",
		"every=month; days=2nd tue,last fri":                           "01-12 09:00, 01-29 09:00, 02-09 09:00, 02-26 09:00",
		"every=month; days=fifth monday":                               "03-29 09:00, 05-31 09:00",
		"every=5 months":                                               "01-04 09:00, 06-04 09:00, 11-04 09:00, 2028-04-04 09:00",
		"every=year; months=jan,7; days=1":                             "07-01 09:00, 2028-01-01 09:00",
		"every=2 years":                                                "01-04 09:00, 2029-01-04 09:00",
		"every=year; start=2096-02-29":                                 "2096-02-29 00:00, 2097-02-28 00:00",
		"every=day; start=9999-12-30":                                  "9999-12-30 00:00, 9999-12-31 00:00, none",
		"once=2020-03-01 09:00":                                        "2020-03-01 09:00, none",

		"once=2027-03-14 02:30" + ny:             "03-14 03:00, none",
		"every=day; start=2027-03-14 02:30" + ny: "03-14 03:00, 03-15 02:30",
		"every=6 hours" + spring + ny:            "03-14 00:00, 03-14 07:00, 03-14 13:00",
		"every=6 hours; at=08:05" + spring + ny:  "03-14 03:00, 03-14 08:05",
		"every=6 hours; at=07:05" + autumn + ny:  "11-07 01:05, 11-07 07:05",
		"every=hour; at=00:05" + spring + ny:     "03-14 00:05, 03-14 01:05, 03-14 03:05",
		"every=hour; at=00:05" + autumn + ny:     "11-07 00:05, 11-07 01:05, 11-07 01:05, 11-07 02:05",
		"cron=30 1-2 * * *" + autumn + ny:        "11-07 01:30, 11-07 01:30, 11-07 02:30",

		"cron=30/30 9 * * *":                         "01-04 09:30, 01-05 09:30",
		"cron=0 0 l-2 * *":                           "01-29 00:00, 02-26 00:00",
		"cron=0 0 0 * * fril,mon#2":                  "01-11 00:00, 01-29 00:00",
		"cron=0 0 * * SAT-MON":                       "01-09 00:00, 01-10 00:00, 01-11 00:00, 01-16 00:00",
		"cron=@weekly; dialect=quartz":               "01-10 00:00",
		"cron=0 0 8 ? * 1,3-4; dialect=quartz":       "01-05 08:00, 01-06 08:00, 01-10 08:00",
		"cron=0 0 8 ? * 2/2; dialect=quartz":         "01-06 08:00, 01-08 08:00, 01-11 08:00",
		"cron=0 0 8 ? * 6L,2#2; dialect=quartz":      "01-11 08:00, 01-29 08:00",
		"cron=0 0 8 ? * L; dialect=quartz":           "01-09 08:00",
		"cron=0 0 8 1 1 ? 2030,2099; dialect=quartz": "2030-01-01 08:00, 2099-01-01 08:00, none",
		"cron=0 0 8 1 1 ? 2029/10; dialect=quartz":   "2029-01-01 08:00, 2039-01-01 08:00",
		"cron=0 0 8 1 1 ? */20; dialect=quartz":      "2030-01-01 08:00, 2050-01-01 08:00",
		"cron=0 12 15-19 1 *; calendar=us":           "01-15 12:00, 01-19 12:00",
		"cron=*/10 * * * *; start=2027-01-04 09:01":  "01-04 09:10",
	} {
		tt, after := table(text), time.Time{}
		var got []string
		for range strings.SplitSeq(want, ", ") {
			next, ok := tt.Next(after, deployed.Add(400*time.Millisecond))
			shown := strings.TrimSuffix(strings.TrimPrefix(next.In(tt.zone).Format(time.DateTime), "2027-"), ":00")
			if after = next; !ok {
				shown = "none"
			}
			got = append(got, shown)
		}
		if got := strings.Join(got, ", "); got != want {
			t.Errorf("%s: got %s; want %s", text, got, want)
		}
	}
}

func TestDefaultLateness(t *testing.T) {
	for want, texts := range map[string][]string{
		"1 day":   {"every=second", "every=23 hours", "every=12 hours; at=09:00", "cron=0 9,10 1 1 *"},
		"1 week":  {"every=24 hours", "every=day; zone=America/New_York", "every=week; days=mon,fri", "every=month; days=1,last", "cron=0 9 * * 1-5"},
		"1 month": {"every=week", "every=27 days", "cron=0 9 1,15 * *"},
		"1 year":  {"every=4 weeks", "every=month", "every=month; days=2nd tue", "cron=@yearly", "once=2027-03-01"},
	} {
		for _, text := range texts {
			if got := table(text).DefaultLateness().String(); got != want {
				t.Errorf("%s: got %s; want %s", text, got, want)
			}
		}
	}
}

func TestLast(t *testing.T) {
	yearLater := deployed.AddDate(1, 0, 0)
	for text, want := range map[string]string{
		"every=second; zone=America/New_York":     "2028-01-04T09:00:00Z 31536000",
		"cron=* * * * * *; zone=America/New_York": "2028-01-04T09:00:00Z 31536000",
		"every=day; at=12:00; end=2027-01-07":     "2027-01-06T12:00:00Z 3",
		"once=2027-03-01":                         "2027-03-01T00:00:00Z 1",
		"once=2027-01-04 09:00":                   "0001-01-01T00:00:00Z 0",
		"once=2029-01-01":                         "0001-01-01T00:00:00Z 0",
	} {
		last, count := table(text).Last(deployed, yearLater, deployed)
		if got := fmt.Sprint(last.Format(time.RFC3339), " ", count); got != want {
			t.Errorf("%s: got %s; want %s", text, got, want)
		}
	}
}

func TestOnceAndEnd(t *testing.T) {
	once, recurring := table("once=2027-03-01 09:00; zone=America/New_York"), table("every=day; end=2027-03-01T14:00Z")
	for _, ask := range []func() (time.Time, bool){once.Once, recurring.End} {
		if got, ok := ask(); !ok || !got.Equal(at("2027-03-01T14:00:00Z")) {
			t.Errorf("got %s, %t", got, ok)
		}
	}
	for _, ask := range []func() (time.Time, bool){once.End, recurring.Once} {
		if got, ok := ask(); ok {
			t.Errorf("got %s; want none", got)
		}
	}
}

func TestJitter(t *testing.T) {
	for text, room := range map[string]time.Duration{
		"every=day; jitter=5 minutes": 5 * time.Minute, "every=minute; jitter=1 day": time.Minute, "once=2027-01-04 09:00; jitter=1 hour": time.Hour,
	} {
		tt, quarters := table(text), map[time.Duration]bool{}
		for i := range 100 {
			seed := fmt.Sprint("schedule ", i)
			got := tt.Jittered(deployed, deployed, seed)
			if got.Before(deployed) || got.Sub(deployed) >= room || !got.Equal(tt.Jittered(deployed.In(newYork), deployed, seed)) {
				t.Fatalf("%s: got %s", text, got)
			}
			quarters[got.Sub(deployed)*4/room] = true
		}
		if len(quarters) != 4 {
			t.Errorf("%s: the delays are bunched in the quarters %v", text, quarters)
		}
	}
	if got := table("every=day").Jittered(deployed, deployed, "a"); !got.Equal(deployed) {
		t.Errorf("with no jitter, got %s", got)
	}
}

func TestNoFiringIsGuessedPastTheLastKnownYear(t *testing.T) {
	deployed := calendar.NewDate(2027, time.January, 1).UTC()
	nz := must(calendar.New(nil, "NZ", nil))
	tt := must(New(Spec{Every: "month", Days: []string{"last business day"}, Calendar: nz}))
	got := tt.Coming(calendar.NewDate(2052, time.December, 1).UTC(), deployed, 2)
	if len(got) != 1 || got[0].Format(time.DateOnly) != "2052-12-31" {
		t.Errorf("got %v; want only the last day of 2052", got)
	}
}

func TestPublicHolidaysKeepNoTimetableFromLoading(t *testing.T) {
	if _, err := New(Spec{Cron: "0 9 25 12 *", Calendar: us}); err != nil {
		t.Error(err)
	}
}
