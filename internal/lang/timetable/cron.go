package timetable

import (
	"slices"
	"strings"
	"time"

	"github.com/netresearch/go-cron"

	"github.com/morrow-engine/morrow/internal/lang/calendar"
)

// crontab is the rule of a cron line. The library parses the line and picks its dates, in UTC
// only. The grid has the times of day, and handles the zone's clock changes.
type crontab struct {
	// midnights fires at the start of each of its dates.
	midnights *cron.SpecSchedule
	clock     grid
}

// Dialects are the ways to read a cron line.
var Dialects = []string{"unix", "quartz", "aws"}

var macros = map[string]string{
	"@YEARLY": "0 0 0 1 1 *", "@ANNUALLY": "0 0 0 1 1 *", "@MONTHLY": "0 0 0 1 * *", "@WEEKLY": "0 0 0 * * SUN",
	"@DAILY": "0 0 0 * * *", "@MIDNIGHT": "0 0 0 * * *", "@HOURLY": "0 0 * * * *",
}

func parseCron(line, dialect string) (*crontab, error) {
	fields, err := cronFields(line, dialect)
	if err != nil {
		return nil, err
	}
	quartz := dialect == "quartz" || dialect == "aws" // They number the weekdays alike.
	for i, field := range cronLayout {
		if fields[i], err = field.translate(fields[i], quartz); err != nil {
			return nil, err
		}
	}
	spec, err := libraryParse(fields, quartz)
	if err != nil {
		return nil, keyError("cron", "%q cannot be read: %v", line, err)
	}
	c := &crontab{midnights: spec, clock: grid{
		hours:   setBits[int](spec.Hour, 24),
		minutes: setBits[int](spec.Minute, 60),
		seconds: setBits[int](spec.Second, 60),
		// A wildcard, a step or a range means "at this interval", and not "at this time of day".
		firesTwice: strings.ContainsAny(strings.Join(fields[:3], ""), "*?/-"),
	}}
	// The library is left to pick only the dates. Each field is a bit set, so 1 selects zero.
	spec.Hour = 1
	spec.Minute = 1
	spec.Second = 1
	spec.Location = time.UTC
	return c, nil
}

// cronFields returns all seven fields, in upper case.
func cronFields(line, dialect string) ([]string, error) {
	if dialect != "" && !slices.Contains(Dialects, dialect) {
		return nil, keyError("dialect", "%q is not a dialect of cron; write unix (Sunday is 0 or 7), quartz (Sunday is 1) or aws (the same, and the year comes last)", dialect)
	}
	text := strings.ToUpper(strings.TrimSpace(line))
	if expansion, ok := macros[text]; ok {
		return strings.Fields(expansion + " *"), nil
	}
	inner, isWrapped := strings.CutPrefix(text, "CRON(")
	if isWrapped {
		text = strings.TrimSuffix(inner, ")")
	}
	fields := strings.Fields(text)
	switch n := len(fields); {
	case strings.HasPrefix(text, "@"):
		return nil, keyError("cron", "%q is not a macro; use @yearly, @monthly, @weekly, @daily or @hourly, or every in place of cron", line)
	case strings.Contains(text, "TZ="):
		return nil, keyError("cron", "a cron line cannot name its zone; put that under zone")
	case strings.HasPrefix(text, "RATE("):
		return nil, keyError("cron", "%q is an interval; write it under every, as in every: 5 minutes", line)
	case dialect == "aws" && n != 6:
		return nil, keyError("cron", `the aws dialect has six fields (minute, hour, day, month, weekday, year), as in "0 12 * * ? *"`)
	case dialect == "aws":
		return append([]string{"0"}, fields...), nil
	case isWrapped || dialect == "" && endsWithYear(fields):
		return nil, keyError("cron", "%q looks like a line of AWS's, which ends with the year; add dialect: aws, or if it begins with seconds, dialect: unix", line)
	case n < 5 || n > 7:
		return nil, keyError("cron", `%q is not a cron line; write five fields (minute, hour, day, month, weekday) as in "10 8 * * MON", or six with seconds first`, line)
	case n == 5 && dialect == "quartz":
		return nil, keyError("cron", "the quartz dialect has six or seven fields, with seconds first; write %q, or remove dialect", "0 "+line)
	case n == 7 && dialect != "quartz":
		return nil, keyError("cron", "only Quartz has a seventh field, the year; write dialect: quartz, in which Sunday is 1")
	case n == 6 && dialect == "" && numberedWeekday.MatchString(fields[5]):
		return nil, keyError("cron", "with six fields, the weekday %q could be counted in two ways; name it, as in MON, "+
			"or add dialect: unix (Monday is 1) or dialect: quartz (Sunday is 1)", fields[5])
	case n == 5:
		fields = append([]string{"0"}, fields...)
	}
	return append(fields, "*")[:len(cronLayout)], nil
}

// endsWithYear reports whether six fields look like AWS's, which has a ? for the day or the weekday. With seconds first, those are the hour and the month.
func endsWithYear(fields []string) bool {
	return len(fields) == 6 && (fields[2] == "?" || fields[4] == "?" || year.MatchString(fields[5]))
}

func libraryParse(fields []string, quartz bool) (*cron.SpecSchedule, error) {
	options := cron.Second | cron.Minute | cron.Hour | cron.Dom | cron.Month | cron.Dow | cron.Year |
		cron.Extended | cron.DowOrDom | cron.StepWildcard | cron.LenientSteps
	if quartz {
		options |= cron.DowStepToSaturday
	}
	schedule, err := cron.MustNewParser(options).WithMaxSearchYears(horizonYears).Parse(strings.Join(fields, " "))
	spec, _ := schedule.(*cron.SpecSchedule) // Only macros give anything else.
	return spec, err
}

// setBits lists the bits that are set, of those below limit.
func setBits[T ~int](bits uint64, limit T) []T {
	var list []T
	for n := range limit {
		if bits&(1<<n) != 0 {
			list = append(list, n)
		}
	}
	return list
}

func (c *crontab) from(point, *time.Location) (dates, times) {
	return func(from, until calendar.Date) (calendar.Date, bool) {
		next := c.midnights.Next(from.UTC().Add(-time.Second))
		day := calendar.NewDate(next.Date())
		return day, !next.IsZero() && day <= until
	}, c.clock
}
