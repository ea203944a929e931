package spec

import (
	"github.com/morrow-engine/morrow/internal/lang/formula"
	"github.com/morrow-engine/morrow/internal/lang/value"
)

const readOnly = "it cannot be written"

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

func (b *bodyChecker) withRow(o *value.Object, read func()) {
	b.bindRecord("row", formula.Row, o)
	defer b.hide("row", onlyInWhere)
	read()
}

func (b *bodyChecker) create(m mapping) Action {
	o := b.table(m["create"], readOnly)
	if o != nil {
		b.uses.objects[o] = true
	}
	return &Create{Object: o, Fields: b.newRecord(o, b.at, m["fields"]), As: b.assignRecords(m["as"], o, true)}
}

func (b *bodyChecker) update(m mapping) Action {
	update := &Update{Target: b.target(m["update"], m["where"])}
	b.withRow(update.Object, func() { update.Fields = b.assignments(update.Object, m["fields"], false) })
	if n := m["fields"]; n.is(mapNode) && len(n.entries) == 0 {
		b.problem(n.pos, "an update needs at least one field")
	}
	return update
}

func (b *bodyChecker) delete(m mapping) Action {
	return &Delete{b.target(m["delete"], m["where"])}
}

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
		if t.Object = b.table(n, readOnly); t.Object != nil && where == nil {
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
		b.blame(n, "expected a record or a list of records, found %s", x.Type())
		return nil
	}
	return b.notView(n, t.Object, readOnly)
}
