package spec

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/morrow-engine/morrow/internal/lang/calendar"
	"github.com/morrow-engine/morrow/internal/lang/formula"
	"github.com/morrow-engine/morrow/internal/lang/value"
)

var momentKeys = []string{"after", "at", "time", "zone", "calendar", "within"}

var (
	atPattern = regexp.MustCompile(`(?is)^\s*(?:(.+?)\s+(before|after)\s+)?([\w.]+)\s*$`)
	// computedSpanPattern matches a span whose number is an expression.
	computedSpanPattern = regexp.MustCompile(`(?s)^\s*(\$\{.*\})\s+([\w\s]*\w)\s*$`)
)

// moment reads the keys of a moment out of the mapping at owner. Paths and
// steps differ in what at may be, so they bring the function that reads it.
func (s *scope) moment(owner Pos, keys mapping, readAt func(*Moment, *node)) Moment {
	m := Moment{
		Time:     checkedText(s, keys["time"], calendar.ParseClock),
		Zone:     checkedText(s, keys["zone"], calendar.LoadZone),
		Calendar: s.calendarChoice(keys["calendar"]),
		Within:   s.calendarChoice(keys["within"]),
	}
	switch {
	case keys.has("after") && keys.has("at"):
		s.problem(keys["at"].pos, "use after or at, not both")
	case keys["after"] == nil && keys["at"] == nil:
		s.problem(owner, "say when, with after (such as 3 days) or at (such as 7 days before end_date)")
	case s.expect(keys["after"], scalarNode, "a span, such as 3 days"):
		m.Amount, m.Unit = s.offset(keys["after"])
	case keys["at"].is(listNode) || s.expect(keys["at"], scalarNode, "a date field, or a span before or after one"):
		readAt(&m, keys["at"])
	}
	return m
}

// atField reads the span out of an at that follows a field, and returns the
// name of the field. For any other at it returns nil.
func (s *scope) atField(m *Moment, n *node) *node {
	match := atPattern.FindStringSubmatchIndex(n.text)
	if match == nil {
		return nil
	}
	if match[2] >= 0 {
		m.Amount, m.Unit = s.offset(n.part(match[2], match[3]))
		m.Before = strings.EqualFold(n.text[match[4]:match[5]], "before")
	}
	return n.part(match[6], match[7])
}

// pathDate reads the at of a path on o, which is nil if it could not be found.
func (s *scope) pathDate(m *Moment, n *node, o *value.Object) {
	switch field := s.atField(m, n); {
	case field == nil && n.isTemplate():
		s.problem(n.pos, "a path follows a field, so name the field without ${…}, as in 7 days before end_date; a formula field can compute the date")
	case field == nil:
		s.problem(n.pos, "write at as a date field, or as a span before or after one, such as 7 days before end_date")
	case o != nil:
		m.Date = s.dateField(field, o)
	}
}

func (s *scope) dateField(n *node, o *value.Object) *formula.Expr {
	if rest, ok := strings.CutPrefix(n.text, "record."); ok && o.Field("record") == nil {
		s.problem(n.pos, "name the field alone: %s", rest)
		return nil
	}
	x := s.field(n, o, formula.Record)
	if x != nil && !isTime(x.Type()) {
		s.problemIn(n, "at needs a date or a datetime, but %s is %s", n.text, x.Type())
		return nil
	}
	return x
}

// offset reads a span whose number may be an expression.
func (s *scope) offset(n *node) (*formula.Expr, calendar.Unit) {
	if !n.isTemplate() {
		span, _ := parsed(&s.reader, n, "a span", calendar.ParseSpan)
		return formula.Constant(value.NewInteger(span.N)), span.Unit
	}
	match := computedSpanPattern.FindStringSubmatchIndex(n.text)
	if match == nil {
		s.problem(n.pos, "only the number of a span can be computed, as in ${record.notice} days")
		return nil, 0
	}
	amount := s.typed(n.part(match[2], match[3]), value.TypeOf(value.Integer))
	unit, _ := parsed(&s.reader, n.part(match[4], match[5]), "a unit", calendar.ParseUnit)
	return amount, unit
}

// checkedText reads text that parse will be given, and tries it now if it can.
func checkedText[T any](s *scope, n *node, parse func(string) (T, error)) *formula.Expr {
	x := s.typed(n, value.TypeOf(value.Text))
	v, ok := constantOf(x)
	if !ok {
		return x
	}
	if v.IsNull() {
		return nil
	}
	if _, err := parse(v.Text()); err != nil {
		s.problem(n.pos, "%v", err)
	}
	return x
}

// A momentPart is one of a moment's expressions, and where it was written.
type momentPart struct {
	role string
	expr *formula.Expr
	node *node
}

func (m Moment) parts(keys mapping) []momentPart {
	parts := []momentPart{
		{"date", m.Date, keys["at"]},
		{"amount", m.Amount, cmp.Or(keys["at"], keys["after"])},
		{"time", m.Time, keys["time"]},
		{"zone", m.Zone, keys["zone"]},
	}
	for _, x := range m.Calendar.Computed {
		parts = append(parts, momentPart{"calendar", x, cmp.Or(keys["calendar"], keys["within"])})
	}
	for _, x := range m.Within.Computed {
		parts = append(parts, momentPart{"within", x, keys["within"]})
	}
	return slices.DeleteFunc(parts, func(p momentPart) bool { return p.expr == nil })
}

// countHours gives a moment that counts business hours, and names no calendar, the
// one that it or its flow must fall within. n is where it counts them.
func (c *flowChecker) countHours(m *Moment, keys mapping, n *node) {
	if keys["calendar"] == nil || m.Calendar.Computed != nil {
		m.Calendar = m.Calendar.or(m.Within)
		if c.flow.Within != nil {
			m.Calendar = m.Calendar.or(CalendarChoice{Named: c.flow.Within, Name: c.keys["within"].text})
		}
	}
	if m.Calendar.Computed == nil && !m.Calendar.Named.HasHours() {
		c.warn(n.pos, "no calendar gives the hours here, so all 24 of each working day count; name one that has hours, with calendar or within")
	}
}
