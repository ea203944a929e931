package timetable

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/morrow-engine/morrow/internal/lang/calendar"
)

func everyText(span calendar.Span) string { return "Every " + strings.TrimPrefix(span.String(), "1 ") }

func clockText(clock int) string {
	return strings.TrimSuffix(instant(int64(clock)).Format(time.TimeOnly), ":00")
}

func weekdayText(weekdays []time.Weekday) string { return joinWithAnd(weekdayNames(weekdays)) }

// weekdayNames puts Sunday last, so that a weekend reads as one.
func weekdayNames(weekdays []time.Weekday) []string {
	var fromMonday []int
	for n := 1; n <= 7; n++ {
		if slices.Contains(weekdays, time.Weekday(n%7)) {
			fromMonday = append(fromMonday, n)
		}
	}
	return nameRanges(fromMonday, func(n int) string { return time.Weekday(n % 7).String() })
}

// fieldText words a choice of hours, minutes or seconds. all is how many the field has in
// total.
func fieldText(unit string, values []int, all int) string {
	switch len(values) {
	case all:
		return "every " + unit
	case 1:
		return unit + " " + strconv.Itoa(values[0])
	default:
		return unit + "s " + joinWithAnd(nameRanges(values, strconv.Itoa))
	}
}

// nameRanges names ascending values, and three or more in a row as "first to last".
func nameRanges[T ~int](values []T, name func(T) string) []string {
	var parts []string
	for len(values) > 0 {
		n := 1
		for n < len(values) && values[n] == values[n-1]+1 {
			n++
		}
		if n < 3 {
			parts = append(parts, name(values[0]))
			values = values[1:]
		} else {
			parts = append(parts, name(values[0])+" to "+name(values[n-1]))
			values = values[n:]
		}
	}
	return parts
}

func names[T fmt.Stringer](values []T) string {
	parts := make([]string, len(values))
	for i, v := range values {
		parts[i] = v.String()
	}
	return joinWithAnd(parts)
}

// joinWithAnd joins parts as in "a, b and c".
func joinWithAnd(parts []string) string {
	if last := len(parts) - 1; last > 0 {
		return strings.Join(parts[:last], ", ") + " and " + parts[last]
	}
	return strings.Join(parts, "")
}

// clause is text after its lead, or nothing if there is no text.
func clause(lead, text string) string {
	if text == "" {
		return ""
	}
	return lead + text
}
