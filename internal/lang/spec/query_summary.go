package spec

import (
	"regexp"
	"slices"

	"github.com/morrow-engine/morrow/internal/lang/formula"
	"github.com/morrow-engine/morrow/internal/lang/value"
)

// A Summary gives a row for each group of records: the query's Columns, and then
// its Totals. Without Columns all the records are one group.
type Summary struct {
	Totals  []Aggregate
	OrderBy []ColumnOrder
}

// An Aggregate is one figure for each group.
type Aggregate struct {
	Name     string
	Function Function
	// Of is nil for a count of the records themselves.
	Of *formula.Expr
}

// A Function turns the values of a group into one. It passes over nulls.
type Function string

// The functions.
const (
	Count   Function = "count"
	Sum     Function = "sum"
	Min     Function = "min"
	Max     Function = "max"
	Average Function = "average"
)

// Type returns the type of the figure.
func (a Aggregate) Type() value.Type {
	switch a.Function {
	case Count:
		return value.TypeOf(value.Integer)
	case Sum, Average:
		// A sum of integers can be more than an integer holds.
		return value.TypeOf(value.Decimal)
	default:
		return a.Of.Type()
	}
}

// A ColumnOrder is one key of the sort of a Summary.
type ColumnOrder struct {
	// Index is a place in its rows.
	Index      int
	Descending bool
}

func (s *scope) summary(q *Query, m mapping) {
	if m.has("fields") && (m.has("group_by") || m.has("totals")) {
		s.problem(m["fields"].pos, "with group_by or totals a row stands for many records, so it has no other fields; remove fields")
	}
	q.Columns = s.columns(m["group_by"], q.Object)
	q.Summary = &Summary{}
	var names []string
	for _, column := range q.Columns {
		names = append(names, column.Name)
		if column.Value != nil && !column.Value.Type().Kind.Ordered() {
			s.problem(m["group_by"].pos, "cannot group by %s: it is a %s field", column.Name, column.Value.Type())
		}
	}
	for _, e := range s.entries(m["totals"], "a mapping from names to totals, as in total: sum(amount)") {
		switch name := e.key.text; {
		case !totalNamePattern.MatchString(name):
			s.problem(e.key.pos, "the name of a total is a letter and then up to 63 letters, digits and _")
		case slices.Contains(names, name):
			s.problem(e.key.pos, "%s is in group_by, so a total needs another name", name)
		}
		names = append(names, e.key.text)
		q.Summary.Totals = append(q.Summary.Totals, s.aggregate(e, q.Object))
	}
	if n := m["totals"]; n.is(mapNode) && len(n.entries) == 0 {
		s.problem(n.pos, "totals is empty; add one, as in n: count")
	}
	if !m["group_by"].is(brokenNode) && !m["totals"].is(brokenNode) {
		q.Summary.OrderBy = s.columnOrder(m["order_by"], names)
	}
}

var (
	totalNamePattern = regexp.MustCompile(`^[A-Za-z]\w{0,63}$`)
	aggregatePattern = regexp.MustCompile(`^\s*(\w+)\s*(?:\(\s*([\w.]*)\s*\))?\s*$`)
	functions        = []string{string(Count), string(Sum), string(Min), string(Max), string(Average)}
)

func (s *scope) aggregate(e entry, o *value.Object) Aggregate {
	a := Aggregate{Name: e.key.text}
	n := e.value
	if !s.expect(n, scalarNode, "a total, such as count or sum(amount)") {
		return a
	}
	match := aggregatePattern.FindStringSubmatchIndex(n.text)
	if match == nil {
		s.problem(n.pos, "write count, or count, sum, min, max or average of one field, as in sum(amount); a formula field can compute it")
		return a
	}
	a.Function = Function(s.oneOf(n.part(match[2], match[3]), "total", functions))
	if match[4] == match[5] {
		if a.Function != "" && a.Function != Count {
			s.problem(n.pos, "%s needs a field, as in %[1]s(amount)", a.Function)
		}
		return a
	}
	field := n.part(match[4], match[5])
	a.Of = s.field(field, o, formula.Row)
	if a.Of == nil {
		return a
	}
	switch t := a.Of.Type(); {
	case (a.Function == Sum || a.Function == Average) && !t.Kind.Number():
		s.problem(field.pos, "%s needs a number, but %s is %s", a.Function, field.text, t)
	case (a.Function == Min || a.Function == Max) && !t.Kind.Ordered():
		s.problem(field.pos, "%s needs values that can be sorted, but %s is %s", a.Function, field.text, t)
	}
	return a
}

func (s *scope) columnOrder(n *node, names []string) (orders []ColumnOrder) {
	for _, item := range s.oneOrMore(n, "columns") {
		keys, _ := parsed(&s.reader, item, "a column", parseSortKeys)
		for _, key := range keys {
			i := slices.Index(names, key.name)
			if i < 0 {
				s.problem(item.pos, "cannot sort by %s: it is not in group_by or totals%s", key.name, value.Suggest(key.name, names))
			}
			orders = append(orders, ColumnOrder{i, key.descending})
		}
	}
	return orders
}
