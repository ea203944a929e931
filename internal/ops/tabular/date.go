package tabular

import (
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"time"
	"unicode"

	"github.com/morrow-engine/morrow/internal/lang/calendar"
	"github.com/morrow-engine/morrow/internal/lang/value"
)

// These match text in lower case, with single spaces.
const (
	weekdayPattern = `(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,? )?`
	partPattern    = `(\d{1,4}|[a-z]{3,9})(?:st|nd|rd|th)?`
	betweenPattern = `(?:[-/]|[.,] ?| | of )`
	dayPattern     = `(?:` + partPattern + betweenPattern + partPattern + betweenPattern + partPattern + `|(\d{4})(\d\d)(\d\d))`
	clockPattern   = `(?:(?:t|,? | at )(\d\d?(?::\d\d){1,2})(?:[.,](\d+))? ?(?:([ap])\.?m\b\.?)?`
	offsetPattern  = ` ?(?:(z|utc|gmt)\b)? ?(?:([-+])(\d\d?):?(\d\d)?)?`
	zonePattern    = `( ?[a-z(\[].*)?)?`
)

var (
	moment = regexp.MustCompile(`^` + weekdayPattern + dayPattern + clockPattern + offsetPattern + zonePattern + `$`)
	// offsetName is what may follow an offset, and says it again: "(Eastern Daylight Time)", "EDT" or "US/Eastern".
	offsetName = regexp.MustCompile(`^([(\[].*[)\]]|[a-z]{3,5}|\S+/\S+)$`)
	// yearLast is how Java and the date command write a time: "Fri May 14 15:29:24 EDT 2027".
	yearLast = regexp.MustCompile(`^([a-z]{3} [a-z]{3} \d\d?)( \d\d:\d\d:\d\d.*)( \d{4})$`)
)

var (
	errShortYear = dateOrder.errorf("has a year of two digits; write four, or give --date-order to have it read as 1969 to 2068")
	errSerial    = errors.New("is not a date; if it is a spreadsheet's count of days, format the column as dates there")
	errTimeOfDay = errors.New("has a time of day, which a date field cannot keep")
)

// readDate returns the readings of a date or a datetime by the order of day and
// month. A short year could be any of the three parts, so it needs that order given.
// zone is what follows a time that has no offset, in lower case.
func readDate(s string, kind value.Kind, orderGiven bool) (r readings, zone string, _ error) {
	if isCleanDate(s, kind) {
		return readings{s, s}, "", nil
	}
	a, b, c, ok := splitDigits(s)
	clock := ""
	midnight := true
	if !ok {
		if parts := matchMoment(s); parts != nil {
			a = parts[1] + parts[4]
			b = parts[2] + parts[5]
			c = parts[3] + parts[6]
			clock, midnight, ok = readClock(parts[7:])
			zone = strings.TrimSpace(parts[14])
			if offset := parts[10] + parts[11]; offset != "" {
				ok = ok && (zone == "" || offsetName.MatchString(zone))
				zone = ""
			}
		}
	}
	if days, _, _ := strings.Cut(s, "."); !ok && len(days) == len("46477") && isDigits(days) {
		return r, "", errSerial
	} else if !ok {
		return r, "", nil
	}
	yearFirst := len(a) == 4 && isDigits(a)
	shortYear := !yearFirst && len(c) == 2
	if shortYear && c < "69" {
		c = "20" + c
	} else if shortYear {
		c = "19" + c
	}
	switch {
	case yearFirst:
		r = readings{day(a, b, c), day(a, b, c)}
	case !isDigits(a):
		r = readings{day(c, a, b), day(c, a, b)}
	case !isDigits(b):
		r = readings{day(c, b, a), day(c, b, a)}
	default:
		r = readings{dayFirst: day(c, b, a), monthFirst: day(c, a, b)}
	}
	switch {
	case r == readings{}:
	case shortYear && !orderGiven:
		return r, "", errShortYear
	case kind == value.Date && !midnight:
		return r, "", errTimeOfDay
	case kind == value.Datetime:
		for way := range r {
			if r[way] != "" {
				r[way] += clock
			}
		}
	}
	return r, zone, nil
}

// matchMoment returns the parts of a date and time, or nil.
func matchMoment(s string) []string {
	s = strings.Join(strings.Fields(strings.ToLower(s)), " ")
	// This name of Windows's has summer time, unlike the GMT with which it begins.
	if clock, ok := strings.CutSuffix(s, " gmt standard time"); ok {
		s = clock + " europe/london"
	}
	if s != "" && unicode.IsLetter(rune(s[0])) {
		s = yearLast.ReplaceAllString(s, "$1$3$2")
	}
	return moment.FindStringSubmatch(s)
}

// hasOffset reports whether a datetime in its clean form ends in Z or an offset.
func hasOffset(clean string) bool { return strings.ContainsAny(clean[len(time.DateOnly):], "Z+-") }

// isZeroDate reports whether s is what MySQL stores for no date.
func isZeroDate(s string) bool {
	return strings.HasPrefix(s, "0000-00-00") && strings.Trim(s, "0-: .TZ") == ""
}

// isCleanDate is the fast path for a value that is already in ISO form, as most are.
func isCleanDate(s string, kind value.Kind) bool {
	const shape = "0000-00-00T00:00:00"
	if len(s) != len(time.DateOnly) && (kind == value.Date || len(s) < len(shape)) {
		return false
	}
	for i := range min(len(s), len(shape)) {
		digit := '0' <= s[i] && s[i] <= '9'
		if s[i] != shape[i] && (shape[i] != '0' || !digit) && (shape[i] != 'T' || s[i] != ' ') {
			return false
		}
	}
	return len(s) <= len(shape) || strings.TrimLeft(s[len(shape):], "0123456789.:+-Z") == ""
}

// splitDigits splits a date such as 31/03/2027 without the regular expression, which is slow.
func splitDigits(s string) (a, b, c string, ok bool) {
	first, last := strings.IndexAny(s, "-/."), strings.LastIndexAny(s, "-/.")
	if first == last || len(s) > len(time.DateOnly) {
		return "", "", "", false
	}
	a = s[:first]
	b = s[first+1 : last]
	c = s[last+1:]
	return a, b, c, isDigits(a) && isDigits(b) && isDigits(c)
}

// day returns the clean form of a day, or "" if there is no such day.
func day(year, month, dayOfMonth string) string {
	y := number(year)
	m := time.Month(number(month))
	d := number(dayOfMonth)
	if m == 0 {
		m, _ = calendar.ParseMonth(month) // It stays 0, which no day has.
	}
	t := time.Date(y, m, d, 0, 0, 0, 0, time.UTC)
	if len(year) != 4 || y == 0 || t.Month() != m || t.Day() != d {
		return ""
	}
	return t.Format(time.DateOnly)
}

// number parses digits. For anything else it returns 0, which is no valid year, month or day.
func number(s string) int {
	if !isDigits(s) {
		return 0
	}
	n, _ := strconv.Atoi(s) // No part has more than a few digits.
	return n
}

// readClock takes what clockPattern and offsetPattern matched, and returns the
// clean form of all that follows a day.
func readClock(parts []string) (clean string, midnight, ok bool) {
	clock := parts[0]
	fraction := parts[1]
	half := parts[2] // "a" or "p"
	utc := parts[3]
	sign := parts[4]
	hours, minutes := parts[5], parts[6]
	if clock == "" {
		return "", true, true
	}
	if half != "" {
		clock += half + "m"
	}
	sinceMidnight, err := calendar.ParseClock(clock)
	if err != nil || fraction != "" && strings.Count(clock, ":") < 2 {
		return "", false, false
	}
	clean = time.Time{}.Add(sinceMidnight).Format("T15:04:05") + strings.TrimSuffix("."+fraction, ".")
	if sign != "" {
		clean += fmt.Sprintf("%s%02d:%02d", sign, number(hours), number(minutes))
	} else if utc != "" {
		clean += "Z"
	}
	return clean, sinceMidnight == 0 && strings.Trim(fraction, "0") == "", true
}
