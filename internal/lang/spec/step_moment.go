package spec

import (
	"cmp"
	"slices"
	"time"

	"github.com/morrow-engine/morrow/internal/lang/calendar"
	"github.com/morrow-engine/morrow/internal/lang/formula"
	"github.com/morrow-engine/morrow/internal/lang/value"
)

// A StepMoment is the moment of an arm or of a start step. Its expressions see
// the run's variables, and may use the clock.
type StepMoment struct {
	// Its Date is nil for after and for a moment that follows a Field. Otherwise
	// it gives a fixed date or instant.
	Moment
	// Field is the dotted name of the field that it follows, or "".
	Field string
	// Of gives the record that has Field, which is of Object. It is never nil if
	// there is a Field: where the step names none, it is the default record.
	Of     *formula.Expr
	Object *value.Object
	// Reads are the stored fields of Object that Field depends on.
	Reads []*value.Field
}

// expressions takes nil for a step or an arm that has no moment.
func (m *StepMoment) expressions() []*formula.Expr {
	if m == nil {
		return nil
	}
	return append([]*formula.Expr{m.Of}, m.Expressions()...)
}

var stepMomentKeys = slices.Concat(momentKeys, []string{"of"})

// A defaultRecord is the record that a step is about unless it names another.
type defaultRecord struct {
	// record is nil if there is none, or if a problem has hidden it and broken is set.
	record *formula.Expr
	broken bool
}

func (b *bodyChecker) ownRecord() defaultRecord {
	if b.owner.flow.Object == nil {
		return defaultRecord{broken: b.owner.keys["object"] != nil}
	}
	return defaultRecord{record: b.compile(&node{text: "record"}, formula.Compile)}
}

// stepMoment reads the keys of a moment out of the mapping at owner.
func (b *bodyChecker) stepMoment(owner Pos, keys mapping, about defaultRecord) *StepMoment {
	sm := &StepMoment{}
	follows := false
	sm.Moment = b.moment(owner, keys, func(m *Moment, n *node) {
		if n.is(listNode) {
			b.problem(n.pos, "only a path takes a list in at; write a step for each time")
			return
		}
		field := b.atField(m, n)
		follows = field != nil
		if follows {
			b.follow(sm, field, keys["of"], about)
		} else {
			b.fixedDate(m, n)
		}
	})
	if keys.has("of") && !follows && (keys.has("after") || keys["at"].is(scalarNode)) {
		b.problem(keys["of"].pos, "of says whose field to follow, so it goes with an at that names a field")
	}
	if sm.Unit.OpenTime() {
		b.owner.countHours(&sm.Moment, keys, cmp.Or(keys["after"], keys["at"]))
	}
	return sm
}

// follow reads the field of a moment, and the record that has it.
func (b *bodyChecker) follow(sm *StepMoment, field, of *node, about defaultRecord) {
	sm.Of = about.record
	switch {
	case of != nil:
		sm.Of = b.oneRecord(of)
	case sm.Of == nil && !about.broken:
		b.problem(field.pos, "there is no record here to have the field %s; name one with of, or for an expression write ${%[1]s}", field.text)
	}
	if sm.Of == nil {
		return
	}
	sm.Field = field.text
	sm.Object = sm.Of.Type().Object
	b.uses.objects[sm.Object] = true
	date := b.dateField(field, sm.Object)
	if date.UsesClock() {
		b.problem(field.pos, "%s depends on now() or today(), so it cannot be followed; to compute the date once, use ${…}", field.text)
	}
	for _, path := range date.Reads(formula.Record) {
		if !slices.Contains(sm.Reads, path[0]) {
			sm.Reads = append(sm.Reads, path[0])
		}
	}
}

func (b *bodyChecker) oneRecord(n *node) *formula.Expr {
	if n.is(scalarNode) && !n.isTemplate() {
		b.problem(n.pos, "of needs a record; for an expression, write ${%s}", n.text)
		return nil
	}
	x := b.untyped(n)
	if x != nil && x.Type().Kind != value.Ref {
		b.problemIn(n, "of needs a record, but this is %s", x.Type())
		return nil
	}
	if x == nil || b.notView(n, x.Type().Object, "its fields cannot be followed") == nil {
		return nil
	}
	return x
}

// fixedDate reads an at that names no field.
func (b *bodyChecker) fixedDate(m *Moment, n *node) {
	const day = len(time.DateOnly)
	switch {
	case n.isTemplate():
		m.Date = b.computedDate(n)
	case datePattern.MatchString(n.text):
		m.Date = b.literal(n, value.TypeOf(value.Date))
	case !instantPattern.MatchString(n.text):
		b.problem(n.pos, "write at as a date field, a span before or after one, a date such as 2027-03-31, or ${…}")
	case m.Time == nil && isClock(n.text[day+1:]):
		// A wall time is kept as its day and its time, since the moment's zone may be computed.
		m.Date = b.literal(n.part(0, day), value.TypeOf(value.Date))
		m.Time = formula.Constant(value.NewText(n.text[day+1:]))
	default:
		m.Date = b.literal(n, value.TypeOf(value.Datetime))
	}
}

func isClock(s string) bool {
	_, err := calendar.ParseClock(s)
	return err == nil
}

func (b *bodyChecker) computedDate(n *node) *formula.Expr {
	switch x := b.untyped(n); {
	case x == nil || isTime(x.Type()):
		return x
	case x.Type().Kind == value.JSON || x.Type().Kind == value.Null:
		return b.convert(n, x, value.TypeOf(value.Datetime))
	default:
		b.problemIn(n, "at needs a date or a datetime, but this is %s; compute it in one ${…}, as in ${today() + days(3)}", x.Type())
		return nil
	}
}
