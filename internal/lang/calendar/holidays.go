package calendar

import (
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/morrow-engine/morrow/internal/platform/holidays"
)

// A Coverage is the days, in whole years, for which a calendar has its country's public holidays.
type Coverage struct {
	// Country is "" for a calendar that has none, which covers all years.
	Country     string
	First, Last Date
}

var allYears = Coverage{First: MinDate, Last: MaxDate}

func (c Coverage) String() string {
	return fmt.Sprintf("the public holidays of %s are known only from %d to %d", c.Country, c.First.UTC().Year(), c.Last.UTC().Year())
}

// check returns an error unless a day is covered.
func (c Coverage) check(d Date) error {
	switch {
	case c.First <= d && d <= c.Last:
		return nil
	case c.Country == "":
		return ErrRange
	default:
		return &UnknownYearError{Coverage: c, Day: d}
	}
}

// An UnknownYearError reports a day that may or may not be a public holiday.
type UnknownYearError struct {
	Coverage Coverage
	Day      Date
}

func (e *UnknownYearError) Error() string {
	return fmt.Sprintf("%s; for other years, use a calendar that has no country and lists its holidays", e.Coverage)
}

// beforeCoverage reports whether err is about a day before a calendar's first year.
func beforeCoverage(err error) bool {
	unknown, ok := errors.AsType[*UnknownYearError](err)
	return ok && unknown.Day < unknown.Coverage.First
}

// publicHolidays returns the holidays of a country or a region, which is "" for none.
func publicHolidays(country string) ([]Date, Coverage, error) {
	if country == "" {
		return nil, allYears, nil
	}
	table := HolidayData.edition().holidays
	code := strings.ToUpper(country)
	found, err := table.Calendar(code)
	if errors.Is(err, holidays.ErrUnknown) {
		// Where the country is known, its regions are the useful choices.
		advice := "use an ISO 3166 code, such as GB or DE-BY"
		nation, _, _ := strings.Cut(code, "-")
		if choices := table.Codes(nation); len(choices) > 0 {
			advice = "choose from " + strings.Join(choices, ", ")
		}
		err = fmt.Errorf("no public holidays are known for %q; list them under holidays, or %s", country, advice)
	}
	if err != nil {
		return nil, Coverage{}, err
	}
	days := make([]Date, len(found.Days))
	for i, day := range found.Days {
		days[i] = Date(day)
	}
	known := Coverage{Country: code, First: NewDate(found.FirstYear, time.January, 1), Last: NewDate(found.LastYear, time.December, 31)}
	return days, known, nil
}

func firstHolidayEdition() *edition { return holidayEdition(holidays.BuiltIn()) }

func unpackHolidayEdition(packed []byte) (*edition, error) {
	table, err := holidays.Open(packed)
	if err != nil {
		return nil, err
	}
	return holidayEdition(table), nil
}

func holidayEdition(table *holidays.Table) *edition {
	return &edition{version: table.Version, pack: func() []byte { return table.Packed }, holidays: table}
}
