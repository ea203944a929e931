package calendar

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"time"
	"unicode"
)

// ParseSpan reads a count and a unit, such as "3 days", "30min" or "2 business days".
func ParseSpan(s string) (Span, error) {
	s = strings.TrimSpace(s)
	words := strings.Fields(s)
	// The unit may follow the number with no space, as in "30min".
	if unit := strings.TrimLeft(s, "0123456789"); unit != s && strings.IndexFunc(unit, unicode.IsLetter) == 0 {
		words = strings.Fields(s[:len(s)-len(unit)] + " " + unit)
	}
	if len(words) < 2 {
		return Span{}, fmt.Errorf(`%q is not a span; write a number and a unit, such as "3 days"`, s)
	}
	n, err := strconv.ParseUint(words[0], 10, 63)
	if errors.Is(err, strconv.ErrRange) {
		return Span{}, fmt.Errorf("%q is too long a span", s)
	}
	if err != nil {
		return Span{}, fmt.Errorf(`%q is not a span; it must start with a whole number, 0 or more, as in "3 days"`, s)
	}
	unit, err := ParseUnit(strings.Join(words[1:], " "))
	if err != nil {
		return Span{}, err
	}
	return Span{N: int64(n), Unit: unit}, nil
}

// ParseUnit reads the name of a unit, singular or plural, or its usual short form.
// There is no m, which could be minutes or months.
func ParseUnit(s string) (Unit, error) {
	name := strings.Replace(strings.ToLower(strings.Join(strings.Fields(s), " ")), "working ", "business ", 1)
	singular := strings.TrimSuffix(name, "s")
	for unit := Second; unit <= BusinessHour; unit++ {
		if singular == unit.String() {
			return unit, nil
		}
	}
	switch name {
	case "s", "sec", "secs":
		return Second, nil
	case "min", "mins":
		return Minute, nil
	case "h", "hr", "hrs":
		return Hour, nil
	case "d":
		return Day, nil
	case "w", "wk", "wks":
		return Week, nil
	case "mo", "mos":
		return Month, nil
	case "y", "yr", "yrs":
		return Year, nil
	}
	return 0, fmt.Errorf("%q is not a unit of time; use seconds, minutes, hours, days, weeks, months, years, or business days, hours or minutes", s)
}

var clockPattern = regexp.MustCompile(`^(\d\d?)(?::([0-5]\d)(?::([0-5]\d))?)? ?(?:([ap])\.?m\.?)?$`)

// ParseClock reads a time of day, such as "09:00", "09:00:30", "5:30 pm" or "noon", as
// what the clock shows past midnight.
func ParseClock(s string) (time.Duration, error) {
	given := strings.ToLower(strings.Join(strings.Fields(s), " "))
	switch given {
	case "midnight":
		return 0, nil
	case "noon":
		return 12 * time.Hour, nil
	}
	if parts := clockPattern.FindStringSubmatch(given); parts != nil {
		number := func(digits string) int {
			n, _ := strconv.Atoi(cmp.Or(digits, "0")) // The pattern admits only digits.
			return n
		}
		at := func(hour int) time.Duration {
			return time.Duration(hour*3600+number(parts[2])*60+number(parts[3])) * time.Second
		}
		hour := number(parts[1])
		half := parts[4] // "a" for am, "p" for pm, or "".
		switch {
		case half == "" && parts[2] != "" && hour < 24:
			return at(hour), nil
		case half == "a" && 1 <= hour && hour <= 12:
			return at(hour % 12), nil
		case half == "p" && 1 <= hour && hour <= 12:
			return at(hour%12 + 12), nil
		}
	}
	return 0, fmt.Errorf(`%q is not a time of day; write "00:00" to "23:59", or as in "5:30 pm"`, s)
}

// ParseWeekday reads a day's English name, singular or plural, or its first three letters or more.
func ParseWeekday(s string) (time.Weekday, error) {
	given := strings.TrimSuffix(strings.ToLower(strings.TrimSpace(s)), ".")
	for day := time.Sunday; day <= time.Saturday; day++ {
		if len(given) >= 3 && strings.HasPrefix(strings.ToLower(day.String())+"s", given) {
			return day, nil
		}
	}
	return 0, fmt.Errorf("%q is not a day of the week; use mon, tue, wed, thu, fri, sat or sun", s)
}

// ParseWeekdays reads days of the week and ranges of them, such as "sat", "mon-fri" or "mon, wed, fri-sun".
func ParseWeekdays(s string) (days []time.Weekday, err error) {
	for part := range strings.SplitSeq(strings.ReplaceAll(s, "–", "-"), ",") {
		from, to, isRange := strings.Cut(part, "-")
		if !isRange {
			to = from
		}
		first, firstErr := ParseWeekday(from)
		last, lastErr := ParseWeekday(to)
		if err := cmp.Or(firstErr, lastErr); err != nil {
			return nil, err
		}
		for day := first; day != last; day = (day + 1) % 7 {
			days = append(days, day)
		}
		days = append(days, last)
	}
	return days, nil
}

// ParseMonth reads a month's number, or its English name or the first three letters or more of that.
func ParseMonth(s string) (time.Month, error) {
	given := strings.TrimSuffix(strings.ToLower(strings.TrimSpace(s)), ".")
	for month := time.January; month <= time.December; month++ {
		byName := len(given) >= 3 && strings.HasPrefix(strings.ToLower(month.String()), given)
		byNumber := strings.TrimPrefix(given, "0") == strconv.Itoa(int(month))
		if byName || byNumber {
			return month, nil
		}
	}
	return 0, fmt.Errorf("%q is not a month; write jan to dec, or 1 to 12", s)
}
