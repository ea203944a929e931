package calendar

import (
	"fmt"
	"strings"
	"testing"
	"time"
)

// expectParses checks what parse gives for each text. A want that starts with "!" is part of an error.
func expectParses[T fmt.Stringer](t *testing.T, parse func(string) (T, error), cases map[string]string) {
	t.Helper()
	for text, want := range cases {
		got, err := parse(text)
		if complaint, fails := strings.CutPrefix(want, "!"); fails {
			if err == nil || !strings.Contains(err.Error(), complaint) {
				t.Errorf("%q gave the error %v; want one with %q", text, err, complaint)
			}
		} else if err != nil || got.String() != want {
			t.Errorf("%q gave %v, %v; want %s", text, got, err, want)
		}
	}
}

func TestParseSpan(t *testing.T) {
	expectParses(t, ParseSpan, map[string]string{
		"3 days": "3 days", "1 Day": "1 day", "0 seconds": "0 seconds", "2 week": "2 weeks",
		" 2  BUSINESS\tdays ": "2 business days", "90 minutes": "90 minutes", "1 years": "1 year",
		"3days": "3 days", "30min": "30 minutes", "2 Hrs": "2 hours", "7d": "7 days", "3 s": "3 seconds", "2 working days": "2 business days",

		"": "!a number and a unit", "3": "!a number and a unit",
		"-1 day": "!0 or more", "+1 day": "!whole number", "1.5 hours": "!whole number",
		"3 dayz": `!"dayz" is not a unit`, "3m": "!not a unit", "1 day 2 hours": "!not a unit",
		"9223372036854775808 days": "!too long",
	})
}

func TestParseUnit(t *testing.T) {
	expectParses(t, ParseUnit, map[string]string{
		"days": "day", "Business Day": "business day", "MONTHS": "month", "": "!not a unit", "dayss": "!not a unit",
	})
}

func TestParseClock(t *testing.T) {
	cases := map[string]string{
		"09:00": "9h0m0s", "9:00": "9h0m0s", "09:00:30": "9h0m30s", "00:00": "0s", "23:59:59": "23h59m59s",
		"9am": "9h0m0s", "5:30 pm": "17h30m0s", "12 AM": "0s", "12:15pm": "12h15m0s",
		"9 A.M.": "9h0m0s", "9:00\u202fPM": "21h0m0s", "Noon": "12h0m0s", "midnight": "0s",
	}
	for _, bad := range []string{"", "9", "24:00", "9:5", "09:60", "09:00:60", "0am", "13 pm", "-1:00", "09:00Z"} {
		cases[bad] = "!not a time of day"
	}
	expectParses(t, ParseClock, cases)
}

func TestParseWeekday(t *testing.T) {
	expectParses(t, ParseWeekday, map[string]string{
		"mon": "Monday", "Sunday": "Sunday", "SAT": "Saturday", "": "!not a day", "mo": "!not a day",
		"Tues": "Tuesday", "thurs.": "Thursday", "Fridays": "Friday", "month": "!not a day",
	})
}

func TestParseMonth(t *testing.T) {
	expectParses(t, ParseMonth, map[string]string{
		"jan": "January", "Sept.": "September", "JULY": "July", "03": "March", "12": "December",
		"": "!not a month", "ju": "!not a month", "0": "!not a month", "13": "!not a month",
	})
}

func FuzzParseSpan(f *testing.F) {
	f.Add("3 days")
	f.Add("9223372036854775807 Business  Days")
	f.Fuzz(func(t *testing.T, text string) {
		span, err := ParseSpan(text)
		if err != nil {
			return
		}
		if again, err := ParseSpan(span.String()); err != nil || again != span || span.N < 0 {
			t.Fatalf("%q gave %v, and that gave %v, %v", text, span, again, err)
		}
		start := time.Unix(0, 0)
		if end, err := span.AddTo(start, time.UTC); err == nil && end.Before(start) {
			t.Fatalf("%v overflowed to %v", span, end)
		}
	})
}

func FuzzParseClock(f *testing.F) {
	f.Add("09:00:30")
	f.Add("12:30 AM")
	f.Fuzz(func(t *testing.T, text string) {
		clock, err := ParseClock(text)
		if err != nil {
			return
		}
		for _, layout := range []string{time.TimeOnly, "3:04:05 PM"} {
			if again, err := ParseClock(time.Time{}.Add(clock).Format(layout)); err != nil || again != clock {
				t.Fatalf("%q gave %v, and that gave %v, %v", text, clock, again, err)
			}
		}
	})
}
