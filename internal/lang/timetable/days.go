package timetable

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/morrow-engine/morrow/internal/lang/calendar"
)

// A monthDay is the nth of a month's days, of its business days, or of one of its weekdays.
type monthDay struct {
	n       int
	counts  dayKind
	weekday time.Weekday
	// orLast has a month with fewer than n days take its last.
	orLast bool
}

// A dayKind is the days that a monthDay counts.
type dayKind uint8

const (
	anyDay dayKind = iota
	businessDay
	oneWeekday
)

// lastInMonth is the n of a monthDay that counts from the month's end.
const lastInMonth = -1

// is reports whether a day is this one of its month. workdays says which are business days.
func (d monthDay) is(day calendar.Date, workdays *calendar.Calendar) bool {
	date := day.UTC()
	lastOfMonth := calendar.NewDate(date.Year(), date.Month()+1, 0)
	switch {
	case d.counts == businessDay && d.n == lastInMonth:
		found, err := workdays.AddBusinessDays(lastOfMonth+1, -1)
		return err == nil && found == day
	case d.counts == businessDay:
		found, err := workdays.AddBusinessDays(day-calendar.Date(date.Day()), int64(d.n))
		return err == nil && found == day
	case d.counts == oneWeekday && d.n == lastInMonth:
		return date.Weekday() == d.weekday && day+7 > lastOfMonth
	case d.counts == oneWeekday:
		return date.Weekday() == d.weekday && (date.Day()-1)/7+1 == d.n
	case day == lastOfMonth && (d.n == lastInMonth || d.orLast && d.n > date.Day()):
		return true
	default:
		return date.Day() == d.n
	}
}

func (d monthDay) String() string {
	switch {
	case d.counts == oneWeekday:
		return "the " + ordinal(d.n) + " " + d.weekday.String()
	case d.counts == businessDay:
		return "the " + ordinal(d.n) + " business day"
	case d.n == lastInMonth:
		return "the last day"
	case d.orLast:
		return "the " + ordinal(d.n) + " (or a shorter month's last day)"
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
	if known && slices.Contains([]string{"business day", "working day", "workday"}, name) {
		return monthDay{n: n, counts: businessDay}, nil
	}
	if weekday, err := calendar.ParseWeekday(name); known && n <= 5 && err == nil {
		return monthDay{n: n, counts: oneWeekday, weekday: weekday}, nil
	}
	return monthDay{}, fmt.Errorf(`%q is not a day of the month; write 1 to 31, last, or as in "2nd tue", "last fri" or "1st business day"`, text)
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
