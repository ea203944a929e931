package tabular

import (
	"strconv"
	"strings"
	"time"

	"github.com/morrow-engine/morrow/internal/lang/calendar"
	"github.com/morrow-engine/morrow/internal/lang/value"
)

// readEpoch reads a Unix time, whose number of digits tells its unit. Seconds run from 1973 to
// 2286, and milliseconds from April 1970; before 1970 they go as far back.
func readEpoch(s string) (instant time.Time, unit string, ok bool) {
	whole, fraction, _ := strings.Cut(s, ".")
	digits := strings.TrimPrefix(whole, "-")
	if !isDigits(digits) || digits[0] == '0' || fraction != "" && !isDigits(fraction) {
		return instant, "", false
	}
	// Twelve digits may as well be a date and time with nothing between the parts.
	if compact, err := time.Parse("200601021504", s); err == nil && 1900 <= compact.Year() && compact.Year() < 2100 {
		return instant, "", false
	}
	n, _ := strconv.ParseInt(whole, 10, 64) // Only those of up to 16 digits are used.
	isWhole := strings.Trim(fraction, "0") == ""
	switch length := len(digits); {
	case length == 9 || length == 10:
		nanoseconds, _ := strconv.ParseInt((fraction + "000000000")[:9], 10, 64) // They are digits.
		if n < 0 {
			nanoseconds = -nanoseconds
		}
		return time.Unix(n, nanoseconds), "seconds", true
	case 11 <= length && length <= 13 && isWhole:
		return time.UnixMilli(n), "milliseconds", true
	case length == 16 && isWhole:
		return time.UnixMicro(n), "microseconds", true
	default:
		return instant, "", false
	}
}

// cleanInstant writes an instant for a field. A date takes one that is midnight in UTC or in zone.
func cleanInstant(instant time.Time, kind value.Kind, zone *time.Location) (string, error) {
	if kind == value.Datetime {
		return instant.UTC().Format(time.RFC3339Nano), nil
	}
	for _, z := range [...]*time.Location{time.UTC, zone} {
		if _, clock := calendar.Wall(instant, z); clock == 0 {
			return instant.In(z).Format(time.DateOnly), nil
		}
	}
	return "", errTimeOfDay
}
