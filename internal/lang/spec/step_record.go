package spec

import (
	"github.com/morrow-engine/morrow/internal/lang/formula"
	"github.com/morrow-engine/morrow/internal/lang/value"
)

const readOnly = "it cannot be written"

// Get reads the records of an object or a view.
type Get struct {
	Object *value.Object
	// Where and Limit may be nil.
	Where   *formula.Expr
	OrderBy []Order
	Limit   *formula.Expr
	First   bool
	As      formula.Slot
}

// An Order is one key of a sort.
type Order struct {
	Field      formula.Path
	Descending bool
}

func (g *Get) describe() Description {
	return Description{Expressions: []*formula.Expr{g.Where, g.Limit}, Subject: objectName(g.Object), Local: true}
}

// objectName returns "" for an object that could not be found.
func objectName(o *value.Object) string {
	if o == nil {
		return ""
	}
	return o.Name
}

var getStep = stepKind{
	form: stepForm([]string{"get", "as"}, "where", "order_by", "limit", "first"),
	read: (*bodyChecker).get,
	help: keyHelp{
		"step.get":   {stringSchema, "Reads records of this object or view."},
		"step.first": {booleanSchema, "Gives one record or null, and not a list."},
	},
}

func (b *bodyChecker) get(m mapping) Action {
	o := b.source(m["get"])
	get := &Get{
		Object:  o,
		OrderBy: b.order(m["order_by"], o),
		Limit:   b.limit(m["limit"]),
		First:   b.boolean(m["first"], false),
	}
	if get.First && m.has("limit") {
		b.problem(m["limit"].pos, "first takes one record, so there is nothing to limit")
	}
	b.withRow(o, func() { get.Where = b.condition(m["where"]) })
	if m["first"].is(brokenNode) {
		o = nil
	}
	get.As = b.assignRecords(m["as"], o, get.First)
	return get
}

// withRow calls read with row bound to a record of o.
func (b *bodyChecker) withRow(o *value.Object, read func()) {
	b.bindRecord("row", formula.Row, o)
	defer b.hide("row", onlyInWhere)
	read()
}

// Create makes one record.
type Create struct {
	Object *value.Object
	Fields []Assignment
	As     formula.Slot
}

// An Assignment is a field and what is written to it.
type Assignment struct {
	Field *value.Field
	Value *formula.Expr
	// In an update, FromClock is set if the value comes from now() or today() alone, and
	// FromItself if it is counted on from the field's own value or from run, without the clock.
	FromClock, FromItself bool
}

// SplitAssignments returns the fields of some assignments, and their values in the same order.
func SplitAssignments(assignments []Assignment) ([]*value.Field, []*formula.Expr) {
	fields := make([]*value.Field, len(assignments))
	values := make([]*formula.Expr, len(assignments))
	for i, a := range assignments {
		fields[i] = a.Field
		values[i] = a.Value
	}
	return fields, values
}

func (c *Create) describe() Description {
	name := objectName(c.Object)
	_, values := SplitAssignments(c.Fields)
	return Description{Expressions: values, Subject: name, effects: []Effect{{Kind: Creates, Name: name}}}
}

var createStep = stepKind{
	form: stepForm([]string{"create"}, "fields", "as"),
	read: (*bodyChecker).create,
	help: keyHelp{
		"step.create": {stringSchema, "Creates a record of this object."},
	},
}

func (b *bodyChecker) create(m mapping) Action {
	o := b.table(m["create"], readOnly)
	if o != nil {
		b.uses.objects[o] = true
	}
	fields := b.newRecord(o, b.at, m["fields"])
	b.traceAssignments(fields)
	return &Create{Object: o, Fields: fields, As: b.assignRecords(m["as"], o, true)}
}

// A Target is the records that a step changes: those that Records gives (one,
// a list or null), or if it is nil those that meet Where.
type Target struct {
	Object         *value.Object
	Records, Where *formula.Expr
}

// Update writes fields, whose values may use row.
type Update struct {
	Target
	Fields []Assignment
}

func (u *Update) describe() Description {
	name := objectName(u.Object)
	fields, values := SplitAssignments(u.Fields)
	effect := Effect{Kind: Updates, Name: name, Own: u.Records.Is(formula.Record), fields: fields}
	for _, a := range u.Fields {
		if a.mayMoveDate() {
			effect.moves = append(effect.moves, a.Field)
		}
	}
	return Description{Expressions: append(values, u.Records, u.Where), Subject: name, effects: []Effect{effect}}
}

var updateStep = stepKind{
	form: stepForm([]string{"update", "fields"}, "where"),
	read: (*bodyChecker).update,
	help: keyHelp{
		"step.update": {typed("string", "array"), "Updates the records in ${…}, or those of an object that meet where."},
	},
}

func (b *bodyChecker) update(m mapping) Action {
	update := &Update{Target: b.target(m["update"], m["where"])}
	b.withRow(update.Object, func() { update.Fields = b.assignments(update.Object, m["fields"], false) })
	b.traceAssignments(update.Fields)
	if n := m["fields"]; n.is(mapNode) && len(n.entries) == 0 {
		b.problem(n.pos, "an update needs at least one field")
	}
	return update
}

// Delete removes records.
type Delete struct{ Target }

func (d *Delete) describe() Description {
	name := objectName(d.Object)
	return Description{
		Expressions: []*formula.Expr{d.Records, d.Where},
		Subject:     name,
		effects:     []Effect{{Kind: Deletes, Name: name}},
	}
}

var deleteStep = stepKind{
	form: stepForm([]string{"delete"}, "where"),
	read: (*bodyChecker).delete,
	help: keyHelp{
		"step.delete": {typed("string", "array"), "Deletes the records in ${…}, or those of an object that meet where."},
	},
}

func (b *bodyChecker) delete(m mapping) Action {
	return &Delete{b.target(m["delete"], m["where"])}
}

// target reads which records an update or a delete changes.
func (b *bodyChecker) target(n, where *node) (t Target) {
	_, isVariable := b.names.Names[n.text]
	switch {
	case n.isTemplate() || n.is(listNode):
		t.Records = b.untyped(n)
		t.Object = b.objectOf(n, t.Records)
		if where != nil && !where.is(brokenNode) {
			b.problem(where.pos, "where goes with the name of an object; to narrow these records, use filter()")
		}
	case isVariable && where == nil:
		b.problem(n.pos, "for the records that %s holds, write ${%[1]s}", n.text)
	default:
		t.Object = b.table(n, readOnly)
		if t.Object != nil && where == nil {
			b.problem(n.pos, "say which records of %s with where; where: true takes them all", n.text)
		}
	}
	b.withRow(t.Object, func() { t.Where = b.condition(where) })
	return t
}

// objectOf returns the object whose records x gives.
func (b *bodyChecker) objectOf(n *node, x *formula.Expr) *value.Object {
	if x == nil {
		return nil
	}
	t := x.Type()
	if t.Kind == value.List {
		t = *t.Elem
	}
	if t.Kind != value.Ref {
		b.problemIn(n, "expected a record or a list of records, found %s", x.Type())
		return nil
	}
	return b.notView(n, t.Object, readOnly)
}
