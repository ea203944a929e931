package calendar

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/rickar/cal/v2"
	"github.com/rickar/cal/v2/nz"
)

// The library builds its dates in the process's zone unless told otherwise, and
// there a skipped midnight can move a holiday to the day before.
func init() {
	cal.DefaultLoc = time.UTC
	nz.DefaultLoc = time.UTC
}

// holidayDates has a country's holidays for all years, worked out on first use.
var holidayDates = func() map[string]func() []Date {
	dates := make(map[string]func() []Date, len(countries))
	for code, rules := range countries {
		dates[code] = sync.OnceValue(func() []Date { return daysOff(rules) })
	}
	return dates
}()

// publicHolidays returns a country's holidays. The list is shared, and must not be changed.
func publicHolidays(country string) ([]Date, error) {
	if country == "" {
		return nil, nil
	}
	code := strings.ToUpper(country)
	if dates, ok := holidayDates[code]; ok {
		return dates(), nil
	}
	// Where the country is known, its regions are the useful choices.
	nation, _, _ := strings.Cut(code, "-")
	codes := slices.Sorted(maps.Keys(countries))
	choices := slices.DeleteFunc(slices.Clone(codes), func(c string) bool { return c[:2] != nation })
	if len(choices) == 0 {
		choices = slices.DeleteFunc(codes, func(c string) bool { return len(c) > 2 && countries[c[:2]] != nil })
	}
	return nil, fmt.Errorf("no public holidays are known for %q; list them under holidays, or choose from %s",
		country, strings.Join(choices, ", "))
}

// daysOff applies the holiday rules to every year, and returns the dates in order.
func daysOff(rules []*cal.Holiday) []Date {
	var dates []Date
	for year := 1; year <= 9999; year++ {
		for _, rule := range rules {
			actual, observed := rule.Calc(year)
			if observed.IsZero() {
				continue
			}
			dates = append(dates, NewDate(observed.Date()))
			// A day off in lieu does not make Christmas a working day for those who work weekends.
			if day := actual.Weekday(); day == time.Saturday || day == time.Sunday {
				dates = append(dates, NewDate(actual.Date()))
			}
		}
	}
	slices.Sort(dates)
	return slices.Compact(dates)
}
