package spec

import (
	"fmt"
	"slices"
	"strings"

	"github.com/morrow-engine/morrow/internal/lang/formula"
	"github.com/morrow-engine/morrow/internal/lang/value"
)

var (
	// computedKeys are the keys that make a field a formula or a rollup. A field has at most one.
	computedKeys = []string{"formula", "count", "sum", "min", "max"}

	numberKinds  = []value.Kind{value.Integer, value.Decimal}
	extremeKinds = []value.Kind{value.Integer, value.Decimal, value.Date, value.Datetime}
)

// computedKey returns the key by which a field is computed, or "" if it is stored.
func computedKey(field *node) string {
	for _, key := range computedKeys {
		if field.is(mapNode) && field.get(key) != nil {
			return key
		}
	}
	return ""
}

// rollup gives a field its Rollup, and returns the formula that reads it, or nil.
func (c *checker) rollup(f *value.Field, p *formulaField) *formula.Expr {
	r := &value.Rollup{Function: value.RollupFunction(p.key), Parent: p.object}
	if !c.rolledUp(r, p.source) {
		return nil
	}
	if p.typed && f.Type.Kind != r.Type().Kind {
		c.problem(p.keys["type"].pos, "this rollup is %s; leave out its type", r.Type())
		return nil
	}
	r.By = c.parentRef(r, p)
	where, usable := c.childFilter(r, p.keys["where"])
	if r.By == nil || !usable {
		return nil
	}
	r.Inputs = []*value.Field{r.By}
	if r.Of != nil {
		r.Inputs = append(r.Inputs, r.Of)
	}
	for _, read := range where.Reads(formula.Row) {
		if !slices.Contains(r.Inputs, read[0]) {
			r.Inputs = append(r.Inputs, read[0])
		}
	}
	r.Definition = c.rollupDefinition(r, p.source.text, where)
	r.Totals = value.NewTotals(p.object.Name+"."+f.Name, r)
	f.Rollup = r
	f.Type = r.Type()
	x, err := formula.RollupOf(f)
	if err != nil {
		c.problem(p.source.pos, "%v", err)
	}
	return x
}

// rolledUp reads the OBJECT of a count, or the OBJECT.FIELD of another function, and reports whether it could.
func (c *checker) rolledUp(r *value.Rollup, n *node) bool {
	if !c.expect(n, scalarNode, "the name of an object or of its field") {
		return false
	}
	object, _, hasField := strings.Cut(n.text, ".")
	switch isCount := r.Function == value.RollupCount; {
	case isCount && hasField:
		c.problem(n.pos, "count takes an object, as in count: %s; pick among its records with where", object)
		return false
	case !isCount && !hasField:
		c.problem(n.pos, "%s takes a field of the children, as in %[1]s: %s.FIELD", r.Function, object)
		return false
	}
	r.Child = c.table(n.part(0, len(object)), "its rows are no record's children")
	if r.Child == nil || !hasField {
		return r.Child != nil
	}
	kinds, wanted := extremeKinds, "a number, a date or a datetime"
	if r.Function == value.RollupSum {
		kinds, wanted = numberKinds, "a number"
	}
	r.Of = c.childField(r, n.part(len(object)+1, len(n.text)))
	if r.Of != nil && !slices.Contains(kinds, r.Of.Type.Kind) {
		c.problem(n.pos, "%s takes %s, and %s is %s", r.Function, wanted, n.text, r.Of.Type)
		return false
	}
	return r.Of != nil
}

// childField reads the name of a stored field of a rollup's child, or returns nil.
func (c *checker) childField(r *value.Rollup, n *node) *value.Field {
	f, err := r.Child.Lookup(n.text)
	switch {
	case err != nil && c.brokenFields[n.text]:
		c.errorCount++
	case err != nil:
		c.problem(n.pos, "%v", err)
	case f.Formula:
		c.problem(n.pos, "%s.%s is computed, and a rollup takes only stored fields", r.Child.Name, f.Name)
	default:
		return f
	}
	return nil
}

// parentRef returns the child's ref that by names, or else its only ref to the parent.
func (c *checker) parentRef(r *value.Rollup, p *formulaField) *value.Field {
	var names []string
	for _, f := range r.Child.Fields {
		if f.Type.Kind == value.Ref && f.Type.Object == r.Parent {
			names = append(names, f.Name)
		}
	}
	by := p.keys["by"]
	switch {
	case by != nil:
		if !c.expect(by, scalarNode, "the name of a ref") {
			return nil
		}
		f := c.childField(r, by)
		if f == nil || slices.Contains(names, f.Name) {
			return f
		}
		c.problem(by.pos, "by names a field of type ref(%s), and %s.%s is %s", r.Parent.Name, r.Child.Name, f.Name, f.Type)
	case len(names) == 1:
		return r.Child.Field(names[0])
	case len(names) == 0:
		c.problem(p.source.pos, "%s has no field of type ref(%s), so its records are not children of %[2]s", r.Child.Name, r.Parent.Name)
	default:
		c.problem(p.source.pos, "%s has several refs to %s; name one under by: %s", r.Child.Name, r.Parent.Name, strings.Join(names, ", "))
	}
	return nil
}

// childFilter gives a rollup its Where, and returns that as it was written, or nil if there is none.
func (c *checker) childFilter(r *value.Rollup, n *node) (where *formula.Expr, usable bool) {
	if n != nil {
		s := c.newScope(c.project.Settings.Zone)
		s.bindRecord("row", formula.Row, r.Child)
		s.hide("record", "the where of a rollup sees only the child, which it calls row")
		if where = s.condition(n); where == nil {
			return nil, false
		}
	}
	filter, err := formula.NewChildFilter(where, c.project.Settings.Zone)
	if err != nil {
		c.problem(n.pos, "%v", err)
		return nil, false
	}
	r.Where = filter
	return where, true
}

// rollupDefinition spells a rollup out, with the formulas that its where reads.
func (c *checker) rollupDefinition(r *value.Rollup, source string, where *formula.Expr) string {
	text := fmt.Sprintf("the %s %s of %s by %s", r.Type(), r.Function, source, r.By.Name)
	if where == nil {
		return text
	}
	text += fmt.Sprintf(" where %s in %s", where.Source(), c.project.Settings.Zone)
	for _, f := range where.Fields() {
		if f.Formula {
			text += fmt.Sprintf(", %s being %s", f.Name, c.project.Formulas[f].Source())
		}
	}
	return text
}
