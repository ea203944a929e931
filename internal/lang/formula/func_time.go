package formula

import (
	"cmp"
	"errors"
	"fmt"
	"time"

	"github.com/morrow-engine/morrow/internal/lang/calendar"
	"github.com/morrow-engine/morrow/internal/lang/value"
)

var timeFunctions = map[string]function{
	"now": {result: returns(datetimeType), call: func(env *Env, _ arguments) (value.Value, error) {
		return value.NewDatetime(env.Now), nil
	}},
	"today": {result: returns(dateType), call: func(env *Env, _ arguments) (value.Value, error) {
		return env.dateOf(value.NewDatetime(env.Now))
	}},
	"date": {
		params: []kinds{texts | times | integers, integers, integers}, optional: 2,
		zoned: true, converts: true, result: dateResult, call: date,
	},
	"datetime": {params: []kinds{texts | times, texts, texts}, optional: 2, converts: true, result: datetimeResult, call: datetime},
	"format":   {params: []kinds{times, texts, texts}, optional: 1, zoned: true, result: formatResult, call: format},

	"seconds": spanOf(calendar.Second),
	"minutes": spanOf(calendar.Minute),
	"hours":   spanOf(calendar.Hour),
	"days":    spanOf(calendar.Day),
	"weeks":   spanOf(calendar.Week),
	"months":  spanOf(calendar.Month),
	"years":   spanOf(calendar.Year),

	"year":    timePart(time.Time.Year),
	"month":   timePart(func(t time.Time) int { return int(t.Month()) }),
	"day":     timePart(time.Time.Day),
	"weekday": timePart(func(t time.Time) int { return cmp.Or(int(t.Weekday()), 7) }),
	"hour":    timePart(time.Time.Hour),
	"minute":  timePart(time.Time.Minute),

	"seconds_between": elapsedBetween(time.Second),
	"minutes_between": elapsedBetween(time.Minute),
	"hours_between":   elapsedBetween(time.Hour),

	"days_between": {params: []kinds{times, times}, result: returns(integerType), call: func(env *Env, a arguments) (value.Value, error) {
		return value.NewInteger(int64(env.day(a[1]) - env.day(a[0]))), nil
	}},
}

// instant returns a datetime's instant, or a date's midnight.
func (env *Env) instant(v value.Value) time.Time {
	if v.Kind() == value.Date {
		return v.Date().At(0, env.Zone)
	}
	return v.Datetime()
}

// day returns a date, or the date that a datetime falls on.
func (env *Env) day(v value.Value) calendar.Date {
	if v.Kind() == value.Date {
		return v.Date()
	}
	day, _ := calendar.Wall(v.Datetime(), env.Zone)
	return day
}

// dateOf returns env.day(v) as a value, or an error if it is outside the range of dates.
func (env *Env) dateOf(v value.Value) (value.Value, error) {
	day := env.day(v)
	if day < calendar.MinDate || day > calendar.MaxDate {
		return value.Value{}, calendar.ErrRange
	}
	return value.NewDate(day), nil
}

// zoneNamed returns the zone that name gives, or the Env's for null.
func (env *Env) zoneNamed(name value.Value) (*time.Location, error) {
	const cost = 20 // A name may have to be respelled, and looked for in several places.
	if name.IsNull() {
		return env.Zone, nil
	}
	if err := env.spend(cost); err != nil {
		return nil, err
	}
	return calendar.LoadZone(name.Text())
}

// checkZone refuses a constant third argument that names no zone.
func checkZone(args []*node) (err error) {
	if len(args) == 3 {
		if name, ok := args[2].literal(); ok {
			_, err = calendar.LoadZone(name)
		}
	}
	return err
}

func spanOf(unit calendar.Unit) function {
	return function{params: []kinds{integers}, result: returns(spanType(unit)), call: func(_ *Env, a arguments) (value.Value, error) {
		return value.NewSpan(calendar.Span{N: a[0].Integer(), Unit: unit}), nil
	}}
}

// elapsedBetween returns a function that counts the whole units from one time to another.
func elapsedBetween(unit time.Duration) function {
	return function{params: []kinds{times, times}, zoned: true, result: returns(integerType), call: func(env *Env, a arguments) (value.Value, error) {
		// A Duration would end at 292 years.
		micros := env.instant(a[1]).UnixMicro() - env.instant(a[0]).UnixMicro()
		return value.NewInteger(micros / unit.Microseconds()), nil
	}}
}

// timePart returns a function that gives one part of a date or datetime, such as its year.
func timePart(of func(time.Time) int) function {
	return function{params: []kinds{times}, result: returns(integerType), call: func(env *Env, a arguments) (value.Value, error) {
		t := a[0].Date().UTC()
		if a[0].Kind() == value.Datetime {
			t = a[0].Datetime().In(env.Zone)
		}
		return value.NewInteger(int64(of(t))), nil
	}}
}

// dateResult checks the arguments of date(), and parses constant text at once.
func dateResult(args []*node) (_ value.Type, err error) {
	switch {
	case len(args) == 1 && args[0].kind() == value.JSON:
		args[0] = coerce(args[0], textType)
	case len(args) == 1 && args[0].kind() != value.Integer:
		args[0], err = timeLiteral(args[0], dateType)
	case len(args) == 3 && integers.admits(args[0].typ):
		args[0] = coerce(args[0], integerType)
	default:
		err = errors.New("give it text, a datetime, or a year, a month and a day")
	}
	return dateType, err
}

func date(env *Env, a arguments) (value.Value, error) {
	switch v := a[0]; v.Kind() {
	case value.Integer:
		if a[1].IsNull() || a[2].IsNull() {
			return value.Value{}, nil
		}
		return value.Parse(fmt.Sprintf("%04d-%02d-%02d", v.Integer(), a[1].Integer(), a[2].Integer()), dateType, env.Zone)
	case value.Text:
		day, err := value.Parse(v.Text(), dateType, env.Zone)
		if err == nil {
			return day, nil
		}
		if instant, other := value.Parse(v.Text(), datetimeType, env.Zone); other == nil {
			return env.dateOf(instant)
		}
		return day, err
	default:
		return env.dateOf(v)
	}
}

// datetimeResult checks the constant arguments of datetime(), so that a mistake shows on
// loading.
func datetimeResult(args []*node) (_ value.Type, err error) {
	if text, ok := args[0].literal(); ok {
		instant, err := parseLiteral(text, datetimeType)
		if err != nil {
			return datetimeType, err
		}
		if len(args) == 1 { // Otherwise it may be a wall time in another zone.
			args[0] = instant
		}
	}
	if len(args) > 1 {
		if clock, ok := args[1].literal(); ok {
			_, err = calendar.ParseClock(clock)
		}
	}
	return datetimeType, cmp.Or(err, checkZone(args))
}

// datetime reads an instant, or with a time of day, sets the clock on that date.
func datetime(env *Env, a arguments) (value.Value, error) {
	zone, err := env.zoneNamed(a[2])
	if err != nil {
		return value.Value{}, err
	}
	v, err := value.Convert(a[0], datetimeType, zone)
	if err != nil || a[1].IsNull() {
		return v, err
	}
	clock, err := calendar.ParseClock(a[1].Text())
	if err != nil {
		return value.Value{}, err
	}
	day, _ := calendar.Wall(v.Datetime(), zone)
	instant, err := calendar.InRange(day.At(clock, zone))
	return value.NewDatetime(instant), err
}
