package timetable

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/morrow-engine/morrow/internal/lang/calendar"
)

// A Spec is a timetable as it was written. It has one of Every, Cron and Once.
type Spec struct {
	// Every is a span, with or without its number: "week", "13 hours".
	Every         string
	Cron, Dialect string
	Once          string
	Days, Months  []string
	At            string
	// Zone is UTC if nil.
	Zone *time.Location
	// Start and End, like Once, are wall times or RFC 3339. A firing can fall on either.
	Start, End string
	// Calendar, if there is one, has the days off.
	Calendar *calendar.Calendar
	Jitter   calendar.Span
}

// An Error is why a Spec was refused.
type Error struct {
	// Key is the YAML key at fault, and Message says what to write instead.
	Key, Message string
}

func (e *Error) Error() string { return e.Key + ": " + e.Message }

func keyError(key, format string, args ...any) error {
	return &Error{key, fmt.Sprintf(format, args...)}
}

// New refuses, with an *Error, a timetable that cannot be read, is ambiguous, mixes
// keys that do not go together, or never fires.
func New(s Spec) (*Timetable, error) {
	if err := s.checkKeys(); err != nil {
		return nil, err
	}
	// Public holidays change with their data, and must not keep a deployed timetable from loading.
	checked := s
	checked.Calendar = s.Calendar.WithoutCountry()
	t, err := parse(checked)
	if err == nil && s.Once == "" {
		err = t.checkFires(checked)
	}
	if err != nil {
		return nil, err
	}
	if s.Calendar == nil || s.Calendar.Coverage().Country == "" {
		return t, nil
	}
	withCountry, err := parse(s)
	if err != nil {
		return nil, err
	}
	withCountry.withoutCountry = t
	return withCountry, nil
}

func parse(s Spec) (*Timetable, error) {
	t := &Timetable{zone: cmp.Or(s.Zone, time.UTC), calendar: s.Calendar, jitter: s.Jitter}
	var ruleErr, startErr, endErr error
	switch {
	case s.Once != "":
		if t.start, startErr = parsePoint("once", s.Once, t.zone); startErr != nil {
			return nil, startErr
		}
		return t, nil
	case s.Cron != "":
		t.rule, ruleErr = parseCron(s.Cron, s.Dialect)
	default:
		t.rule, ruleErr = parseEvery(s)
	}
	t.start, startErr = parsePoint("start", s.Start, t.zone)
	t.end, endErr = parsePoint("end", s.End, t.zone)
	if err := cmp.Or(ruleErr, startErr, endErr); err != nil {
		return nil, err
	}
	return t, nil
}

// checkKeys refuses keys that do not go together.
func (s Spec) checkKeys() error {
	kind := ""
	for _, key := range []struct {
		name  string
		given bool
		// with lists the kinds of timetable that take the key. It is nil if the key names a kind.
		with []string
	}{
		{name: "every", given: s.Every != ""},
		{name: "cron", given: s.Cron != ""},
		{name: "once", given: s.Once != ""},
		{name: "dialect", given: s.Dialect != "", with: []string{"cron"}},
		{name: "days", given: s.Days != nil, with: []string{"every"}},
		{name: "months", given: s.Months != nil, with: []string{"every"}},
		{name: "at", given: s.At != "", with: []string{"every"}},
		{name: "start", given: s.Start != "", with: []string{"every", "cron"}},
		{name: "end", given: s.End != "", with: []string{"every", "cron"}},
		{name: "calendar", given: s.Calendar != nil, with: []string{"every", "cron"}},
	} {
		switch {
		case !key.given:
		case key.with == nil && kind == "":
			kind = key.name
		case key.with == nil:
			return keyError(key.name, "a timetable has only one of every, cron and once; remove %s or %s", kind, key.name)
		case kind != "" && !slices.Contains(key.with, kind):
			return keyError(key.name, "%s goes with %s, not with %s; remove it", key.name, strings.Join(key.with, " or "), kind)
		}
	}
	if kind == "" {
		return keyError("every", `say when it fires, as in every: day, cron: "10 8 * * MON" or once: 2027-03-01 09:00`)
	}
	if s.Jitter.N < 0 || s.Jitter.N > 0 && (s.Jitter.Unit < calendar.Second || s.Jitter.Unit > calendar.Week) {
		return keyError("jitter", `jitter is a delay in seconds, minutes, hours, days or weeks, such as "5 minutes"`)
	}
	return nil
}

// checkFires refuses a timetable that never fires. It finds the key at fault by trying the
// timetable without each.
func (t *Timetable) checkFires(s Spec) error {
	open := *t // The same timetable, with no end.
	open.end = nil
	if t.start != nil && t.fires(time.Time{}) {
		return nil
	}
	if t.start != nil && open.fires(time.Time{}) {
		return keyError("end", "it never fires, as it ends before its first firing; make end later")
	}
	deploys := t.sampleDeployTimes()
	if slices.ContainsFunc(deploys, open.fires) {
		if slices.ContainsFunc(deploys, func(deployed time.Time) bool { return !open.fires(deployed) }) {
			return keyError("every", "if it were deployed on some days it would never fire; add start, to say which day it counts from")
		}
		return nil
	}
	open.calendar = nil
	switch {
	case t.calendar != nil && slices.ContainsFunc(deploys, open.fires):
		return keyError("calendar", "it never fires, as all its days are the calendar's days off; choose other days, or remove calendar")
	case s.Cron != "":
		return keyError("cron", "%q never fires, as no date from its start on fits it; for the end of a month, write L", s.Cron)
	case s.Days != nil:
		return keyError("days", "it never fires, as none of its months has these days; for the end of a month, write last")
	default:
		return keyError("months", "it never fires in these months, counting from its start; change months or start")
	}
}

func (t *Timetable) fires(deployed time.Time) bool {
	_, ok := t.Next(time.Time{}, deployed)
	return ok
}

// sampleDeployTimes returns deploy times that cover every case that can affect whether the
// timetable fires: two years of month ends include every month, length of month and day of the
// week.
func (t *Timetable) sampleDeployTimes() []time.Time {
	if e, ok := t.rule.(*every); !ok || t.start != nil || !e.followsStart() {
		return []time.Time{time.Unix(0, 0)}
	}
	var deploys []time.Time
	for month := range time.Month(24) {
		deploys = append(deploys, calendar.NewDate(2027, month+2, 0).At(12*time.Hour, t.zone))
	}
	return deploys
}
