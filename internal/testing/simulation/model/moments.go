package model

import (
	"cmp"
	"errors"
	"time"

	"github.com/morrow-engine/morrow/internal/lang/calendar"
	"github.com/morrow-engine/morrow/internal/lang/formula"
	"github.com/morrow-engine/morrow/internal/lang/spec"
	"github.com/morrow-engine/morrow/internal/lang/value"
)

// An instant is a time, with a serial number that orders all that happens at it.
type instant struct {
	time   time.Time
	serial int
}

// instant returns a new instant, which comes after all so far.
func (m *Morrow) instant() instant { return instant{m.now, m.nextSerial()} }

// latest returns the instant of the last thing that happened, so that arms which it meets tie.
func (m *Morrow) latest() instant { return instant{m.now, m.serial} }

func (i instant) compare(other instant) int {
	return cmp.Or(i.time.Compare(other.time), cmp.Compare(i.serial, other.serial))
}

func laterOf(a, b time.Time) time.Time {
	if b.After(a) {
		return b
	}
	return a
}

// errEmptyDate reports a moment whose date, or the number of whose span, is null.
var errEmptyDate = errors.New("the date is empty")

// choiceOf returns the name, or the map of keys, by which a moment chooses a calendar. It is null for none.
func choiceOf(choice spec.CalendarChoice, env *formula.Env) (value.Value, error) {
	for _, expr := range choice.Computed {
		v, err := expr.Eval(env)
		if err != nil || v.Kind() == value.Map || v.String() != "" {
			return v, err
		}
	}
	return value.NewTextOrNull(choice.Name), nil
}

// chosenCalendar returns the calendar that a moment chooses, or nil.
func (m *Morrow) chosenCalendar(choice spec.CalendarChoice, env *formula.Env) (*calendar.Calendar, error) {
	v, err := choiceOf(choice, env)
	if err != nil {
		return nil, err
	}
	return m.project.Calendar(v)
}

// evalMoment computes a moment. One that has no date counts from the given time.
func (m *Morrow) evalMoment(moment *spec.Moment, from time.Time, env *formula.Env) (calendar.Moment, error) {
	result := calendar.Moment{Anchor: calendar.AtInstant(from), Zone: env.Zone}
	parts := map[*formula.Expr]value.Value{}
	for _, expr := range []*formula.Expr{moment.Date, moment.Amount, moment.Time, moment.Zone} {
		if expr == nil {
			continue
		}
		v, err := expr.Eval(env)
		if err != nil {
			return result, err
		}
		if v.IsNull() && (expr == moment.Date || expr == moment.Amount) {
			return result, errEmptyDate
		}
		parts[expr] = v
	}
	if moment.Date != nil {
		result.Anchor = anchorOf(parts[moment.Date])
	}
	if moment.Amount != nil {
		result.Offset = calendar.Span{N: parts[moment.Amount].Integer(), Unit: moment.Unit}
	}
	if moment.Before {
		result.Offset = result.Offset.Negated()
	}
	var err error
	if clock := parts[moment.Time]; !clock.IsNull() {
		result.HasClock = true
		result.Clock, err = calendar.ParseClock(clock.Text())
	}
	if zone := parts[moment.Zone]; err == nil && !zone.IsNull() {
		result.Zone, err = calendar.LoadZone(zone.Text())
	}
	if err == nil {
		result.Calendar, err = m.chosenCalendar(moment.Calendar, env)
	}
	if err == nil {
		result.Within, err = m.chosenCalendar(moment.Within, env)
	}
	return result, err
}

func anchorOf(date value.Value) calendar.Anchor {
	if date.Kind() == value.Date {
		return calendar.OnDate(date.Date())
	}
	return calendar.AtInstant(date.Datetime())
}

// A stepMoment is the moment of an arm or of a start step. All of it is computed
// at the step, except for the field that it may follow.
type stepMoment struct {
	calendar.Moment
	before bool
	// record has the field that it follows, and is nil if it follows none.
	record *record
	field  string
	// flowZone is the zone in which the field is read.
	flowZone *time.Location

	calendarChoice, withinChoice value.Value
}

// stepMoment computes a moment at the present step.
func (in *interpreter) stepMoment(moment *spec.StepMoment) (*stepMoment, error) {
	result := &stepMoment{before: moment.Before, field: moment.Field, flowZone: in.flow().Zone}
	if moment.Field != "" {
		of, err := in.eval(moment.Of)
		if err != nil {
			return nil, err
		}
		result.record = in.recordOf(moment.Object, of)
		if result.record == nil {
			return nil, errEmptyDate
		}
		if _, err := in.m.followedDate(result); err != nil {
			return nil, err
		}
	}
	var err error
	result.Moment, err = in.m.evalMoment(&moment.Moment, in.m.now, in.env())
	if err != nil {
		return nil, err
	}
	if result.calendarChoice, err = choiceOf(moment.Calendar, in.env()); err != nil {
		return nil, err
	}
	result.withinChoice, err = choiceOf(moment.Within, in.env())
	return result, err
}

// followedDate reads the field that a moment follows.
func (m *Morrow) followedDate(moment *stepMoment) (value.Value, error) {
	date, err := m.followedField(moment).Eval(m.recordEnv(moment.flowZone, moment.record.row))
	if err == nil && date.IsNull() {
		return date, errEmptyDate
	}
	return date, err
}

// followedField returns the expression that reads the field that a moment follows.
func (m *Morrow) followedField(moment *stepMoment) *formula.Expr {
	object := m.project.Objects[moment.record.object()]
	expr, err := formula.FieldOf(object, moment.field, formula.Record, m.project.RowScope(object))
	if err != nil {
		panic("a deploy took away a field that is followed: " + err.Error())
	}
	return expr
}

// follows reports whether a change may have moved a moment.
func (m *Morrow) follows(moment *stepMoment, c *change) bool {
	if moment == nil || moment.record == nil {
		return false
	}
	return m.concerns(c, moment.record, m.followedField(moment))
}

// timeOf reads afresh the field that a moment follows, if any, and returns the moment's time.
func (m *Morrow) timeOf(moment *stepMoment) (time.Time, error) {
	if moment.record != nil {
		date, err := m.followedDate(moment)
		if err != nil {
			return time.Time{}, err
		}
		moment.Anchor = anchorOf(date)
		if moment.Calendar, err = m.project.Calendar(moment.calendarChoice); err != nil {
			return time.Time{}, err
		}
		if moment.Within, err = m.project.Calendar(moment.withinChoice); err != nil {
			return time.Time{}, err
		}
	}
	return moment.First()
}

// nextOpen returns the first time from t on at which a calendar is open. A nil one always is.
func nextOpen(within *calendar.Calendar, t time.Time, zone *time.Location) time.Time {
	if within == nil {
		return t
	}
	open, err := within.NextOpen(t, zone)
	if err != nil {
		return never
	}
	return open
}

// plus returns the time a span after t.
func plus(t time.Time, span calendar.Span, zone *time.Location) time.Time {
	sum, err := span.AddTo(t, zone)
	if err != nil {
		return never
	}
	return sum
}
