package calendar

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"time"
)

// ParseSpan reads a count and a unit, such as "3 days" or "2 business days".
func ParseSpan(s string) (Span, error) {
	words := strings.Fields(s)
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

// ParseUnit reads the name of a unit, singular or plural.
func ParseUnit(s string) (Unit, error) {
	name := strings.TrimSuffix(strings.ToLower(strings.Join(strings.Fields(s), " ")), "s")
	for unit := Second; unit <= BusinessHour; unit++ {
		if name == unit.String() {
			return unit, nil
		}
	}
	return 0, fmt.Errorf("%q is not a unit of time; use seconds, minutes, hours, days, weeks, months, years, or business days, hours or minutes", s)
}

var clockPattern = regexp.MustCompile(`^(\d\d?)(?::([0-5]\d)(?::([0-5]\d))?)? ?([ap]m)?$`)

// ParseClock reads a time of day, such as "09:00", "09:00:30" or "5:30 pm", as
// what the clock shows past midnight.
func ParseClock(s string) (time.Duration, error) {
	if parts := clockPattern.FindStringSubmatch(strings.ToLower(strings.TrimSpace(s))); parts != nil {
		number := func(digits string) int {
			n, _ := strconv.Atoi(cmp.Or(digits, "0")) // The pattern admits only digits.
			return n
		}
		at := func(hour int) time.Duration {
			return time.Duration(hour*3600+number(parts[2])*60+number(parts[3])) * time.Second
		}
		switch hour, half := number(parts[1]), parts[4]; {
		case half == "" && parts[2] != "" && hour < 24:
			return at(hour), nil
		case half == "am" && 1 <= hour && hour <= 12:
			return at(hour % 12), nil
		case half == "pm" && 1 <= hour && hour <= 12:
			return at(hour%12 + 12), nil
		}
	}
	return 0, fmt.Errorf(`%q is not a time of day; write "00:00" to "23:59", or as in "5:30 pm"`, s)
}

// ParseWeekday reads a day's English name or its first three letters.
func ParseWeekday(s string) (time.Weekday, error) {
	given := strings.ToLower(strings.TrimSpace(s))
	for day := time.Sunday; day <= time.Saturday; day++ {
		if name := strings.ToLower(day.String()); given == name || given == name[:3] {
			return day, nil
		}
	}
	return 0, fmt.Errorf("%q is not a day of the week; use mon, tue, wed, thu, fri, sat or sun", s)
}
