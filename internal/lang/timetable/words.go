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

// weekdayText puts Sunday last, so that a weekend reads as one.
func weekdayText(weekdays []time.Weekday) string {
	var fromMonday []int
	for n := 1; n <= 7; n++ {
		if slices.Contains(weekdays, time.Weekday(n%7)) {
			fromMonday = append(fromMonday, n)
		}
	}
	return list(runs(fromMonday, func(n int) string { return time.Weekday(n % 7).String() }))
}

// fieldText names some of the hours, minutes or seconds, of which there are all.
func fieldText(unit string, values []int, all int) string {
	switch len(values) {
	case all:
		return "every " + unit
	case 1:
		return unit + " " + strconv.Itoa(values[0])
	default:
		return unit + "s " + list(runs(values, strconv.Itoa))
	}
}

// runs names ascending values, and three or more in a row as "first to last".
func runs[T ~int](values []T, name func(T) string) []string {
	var parts []string
	for len(values) > 0 {
		n := 1
		for n < len(values) && values[n] == values[n-1]+1 {
			n++
		}
		if n < 3 {
			parts, values = append(parts, name(values[0])), values[1:]
		} else {
			parts, values = append(parts, name(values[0])+" to "+name(values[n-1])), values[n:]
		}
	}
	return parts
}

func names[T fmt.Stringer](values []T) string {
	parts := make([]string, len(values))
	for i, v := range values {
		parts[i] = v.String()
	}
	return list(parts)
}

func list(parts []string) string {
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
