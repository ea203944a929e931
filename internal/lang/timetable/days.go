package timetable

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/morrow-engine/morrow/internal/lang/calendar"
)

// A monthDay is a month's nth day or, if ofWeek, its nth such weekday.
type monthDay struct {
	n       int
	ofWeek  bool
	weekday time.Weekday
}

// lastInMonth is the n of a monthDay that counts from the month's end.
const lastInMonth = -1

func (d monthDay) is(date time.Time) bool {
	period := 1
	if d.ofWeek {
		period = 7
	}
	switch {
	case d.ofWeek && date.Weekday() != d.weekday:
		return false
	case d.n == lastInMonth:
		return date.AddDate(0, 0, period).Month() != date.Month()
	default:
		return (date.Day()-1)/period+1 == d.n
	}
}

func (d monthDay) String() string {
	switch {
	case d.ofWeek:
		return "the " + ordinal(d.n) + " " + d.weekday.String()
	case d.n == lastInMonth:
		return "the last day"
	default:
		return "the " + ordinal(d.n)
	}
}

func ordinal(n int) string {
	switch {
	case n == lastInMonth:
		return "last"
	case n/10 != 1 && 1 <= n%10 && n%10 <= 3:
		return strconv.Itoa(n) + [...]string{"st", "nd", "rd"}[n%10-1]
	default:
		return strconv.Itoa(n) + "th"
	}
}

// ordinals has every way to write the n of a monthDay.
var ordinals = func() map[string]int {
	spellings := map[string]int{"last": lastInMonth, "first": 1, "second": 2, "third": 3, "fourth": 4, "fifth": 5}
	for n := 1; n <= 31; n++ {
		spellings[strconv.Itoa(n)] = n
		spellings[fmt.Sprintf("%02d", n)] = n
		spellings[ordinal(n)] = n
	}
	return spellings
}()

func parseMonthDay(text string) (monthDay, error) {
	number, name, _ := strings.Cut(strings.Join(strings.Fields(strings.ToLower(text)), " "), " ")
	n, known := ordinals[number]
	if known && (name == "" || name == "day") {
		return monthDay{n: n}, nil
	}
	if weekday, err := calendar.ParseWeekday(name); known && n <= 5 && err == nil {
		return monthDay{n: n, ofWeek: true, weekday: weekday}, nil
	}
	return monthDay{}, fmt.Errorf(`%q is not a day of the month; write 1 to 31, last, or as in "2nd tue" or "last fri"`, text)
}

// parseList returns each item once, in the order given, and nil for a key that was left out.
func parseList[T comparable](key string, texts []string, parse func(string) (T, error)) ([]T, error) {
	if texts != nil && len(texts) == 0 {
		return nil, keyError(key, "with no %s it never fires; list one or more, or leave %[1]s out", key)
	}
	var list []T
	for _, text := range texts {
		item, err := parse(text)
		if err != nil {
			return nil, keyError(key, "%v", err)
		}
		if !slices.Contains(list, item) {
			list = append(list, item)
		}
	}
	return list, nil
}
