package holidays

import (
	"errors"
	"testing"
	"time"
)

func TestEveryCalendarHasPlausibleYears(t *testing.T) {
	table, err := Open(packed)
	if err != nil || len(table.Countries()) < 240 {
		t.Fatal(err)
	}
	for _, country := range table.Countries() {
		for _, code := range table.Codes(country) {
			c, err := table.Calendar(code)
			if err != nil || c.FirstYear > 2023 || c.LastYear < 2032 {
				t.Fatalf("%s: %d to %d, %v", code, c.FirstYear, c.LastYear, err)
			}
			inYear := map[int]int{}
			for _, day := range c.Days {
				inYear[time.Unix(int64(day)*86400, 0).UTC().Year()]++
			}
			// Ukraine has had no days off under martial law.
			for year := 2027; year <= c.LastYear && code != "UA"; year++ {
				if inYear[year] < 1 || inYear[year] > 50 {
					t.Fatalf("%s has %d holidays in %d", code, inYear[year], year)
				}
			}
		}
	}
}

func TestUnknownCodes(t *testing.T) {
	for _, code := range []string{"", ".", "UK", "DE-", "DE-XX", "DE-BY 1991", "de"} {
		if _, err := BuiltIn().Calendar(code); !errors.Is(err, ErrUnknown) {
			t.Errorf("%q gave %v", code, err)
		}
	}
}

func TestVersionsAreComparedAsNumbers(t *testing.T) {
	inOrder := []string{"", "0.93", "0.93.1", "0.100", "1.0"}
	for i, a := range inOrder {
		for j, b := range inOrder {
			if Newer(a, b) != (i > j) {
				t.Errorf("Newer(%q, %q) is %t", a, b, Newer(a, b))
			}
		}
	}
}

func FuzzParseLine(f *testing.F) {
	f.Add("DE 1991 2100 7670 87 3\n")
	f.Fuzz(func(t *testing.T, line string) {
		if c, err := parseLine(line); err == nil && len(inOnlyOne(c.Days, nil)) != len(c.Days) {
			t.Errorf("days were lost from %v", c.Days)
		}
	})
}

func BenchmarkCalendar(b *testing.B) {
	for b.Loop() {
		if _, err := BuiltIn().Calendar("US-CA"); err != nil {
			b.Fatal(err)
		}
	}
}
