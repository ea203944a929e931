package timetable

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// A cronField validates one field of a cron line, and rewrites it for the library, which
// ignores some mistakes and does not say in which field it found the others.
type cronField struct {
	name     string
	min, max int
	// names stand for the numbers from min up.
	names []string
	// special matches the items that only this field has. Its group, if any, is a value.
	special *regexp.Regexp
	hint    string
}

var cronLayout = [...]cronField{
	{name: "second", max: 59},
	{name: "minute", max: 59},
	{name: "hour", max: 23},
	{name: "day", min: 1, max: 31, special: regexp.MustCompile(`^(?:L|LW|L-(?:[1-9]|[12]\d|30)|(\d+)W)$`), hint: ", L, L-3, LW or 15W"},
	{name: "month", min: 1, max: 12, names: strings.Fields("JAN FEB MAR APR MAY JUN JUL AUG SEP OCT NOV DEC"), hint: " or JAN to DEC"},
	{
		name: "weekday", max: 7, names: strings.Fields("SUN MON TUE WED THU FRI SAT"),
		special: regexp.MustCompile(`^(\d|[A-Z]{3})(?:#[1-5]|#?L)$`), hint: ", SUN to SAT, FRI#3 or FRIL",
	},
	{name: "year", min: 1970, max: 2199},
}

var (
	// ordinaryItem has three groups: the first value, the last, and the step.
	ordinaryItem    = regexp.MustCompile(`^(?:[*?]|(\w+)(?:-(\w+))?)(?:/(\d+))?$`)
	numberedWeekday = regexp.MustCompile(`(^|[,-])\d+`)
	year            = regexp.MustCompile(`^\d{4}`)
)

// translate checks each item of a field, and returns the field in the library's syntax.
func (f cronField) translate(text string, quartz bool) (string, error) {
	quartzWeek := quartz && f.name == "weekday"
	if quartzWeek {
		f.min = 1
	}
	items := strings.Split(text, ",")
	for i, item := range items {
		if quartzWeek && item == "L" {
			item = "SAT" // On its own it is the week's last day.
		}
		if err := f.check(item); err != nil {
			return "", err
		}
		items[i] = f.normalize(item, quartzWeek)
	}
	return strings.Join(items, ","), nil
}

func (f cronField) check(item string) error {
	if f.special != nil {
		if parts := f.special.FindStringSubmatch(item); parts != nil && f.inRange(parts[1]) {
			return nil
		}
	}
	parts := ordinaryItem.FindStringSubmatch(item)
	if parts == nil || !f.inRange(parts[1]) || !f.inRange(parts[2]) {
		return keyError("cron", "%q cannot be the %s; write *, %d to %d%s, or a list, range or step of those", item, f.name, f.min, f.max, f.hint)
	}
	step, err := strconv.Atoi(parts[3])
	validStep := err == nil && 1 <= step && step <= f.max-f.min+1
	if parts[3] != "" && !validStep {
		return keyError("cron", "the step in %q must be from 1 to %d, as it starts afresh whenever the %s does; for a true interval, use every in place of cron",
			item, f.max-f.min+1, f.name)
	}
	return nil
}

// inRange reports whether value is in the field's range, or was left out.
func (f cronField) inRange(value string) bool {
	n, err := strconv.Atoi(value)
	return value == "" || slices.Contains(f.names, value) || err == nil && f.min <= n && n <= f.max
}

// normalize rewrites one valid item in the library's syntax.
func (f cronField) normalize(item string, quartzWeek bool) string {
	if quartzWeek {
		item = numberedWeekday.ReplaceAllStringFunc(item, func(match string) string {
			digits := strings.TrimPrefix(match, "-")
			n, _ := strconv.Atoi(digits) // It has been checked.
			return strings.TrimSuffix(match, digits) + f.names[n-1]
		})
	}
	first, step, stepped := strings.Cut(item, "/")
	switch {
	case f.name == "weekday" && strings.HasSuffix(item, "L"):
		return strings.TrimRight(item, "#L") + "#L"
	// The library's years have no end, so a step through them needs one.
	case f.name == "year" && stepped && (first == "*" || first == "?"):
		return fmt.Sprintf("%d-%d/%s", f.min, f.max, step)
	case f.name == "year" && stepped && !strings.Contains(first, "-"):
		return fmt.Sprintf("%s-%d/%s", first, f.max, step)
	default:
		return item
	}
}
