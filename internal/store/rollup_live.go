package store

import (
	"slices"

	"github.com/morrow-engine/morrow/internal/lang/formula"
	"github.com/morrow-engine/morrow/internal/lang/value"
)

// Whoever reads a rollup has the database compute it from the children as they are, so it is
// never behind. Only the matcher, which needs it as it was at each change, keeps totals.

// childrenOf returns the conditions for the children that count towards a rollup.
func childrenOf(r *value.Rollup) []formula.Cond {
	filter, _ := r.Where.(*formula.ChildFilter) // There is no other kind.
	return filter.All
}

// aggregate computes a rollup's total over the rows t. It is null for a sum of nothing.
func (tx *Tx) aggregate(r *value.Rollup) sql {
	switch r.Function {
	case value.RollupCount:
		return raw(`count(*)`)
	case value.RollupSum:
		return tx.exactSum(tx.operand(formula.Path{r.Of}))
	default:
		return compose(string(r.Function)+`(%s)`, tx.operand(formula.Path{r.Of}))
	}
}

// fieldOperand reads a stored field or a rollup from the row with a given alias.
func (tx *Tx) fieldOperand(row string, f *value.Field) sql {
	r := f.Rollup
	if r == nil {
		return fieldExpr(tx.dialect, row, f)
	}
	if r.Lost() != "" {
		return tx.param(value.Value{}, f.Type.Kind)
	}
	total := tx.aggregate(r)
	if r.Function == value.RollupSum {
		total = tx.sumAs(total, r.Type().Kind)
	}
	// Conditions call the child t, which may be the parent's name too, so its id goes by another.
	return compose(`(SELECT (SELECT %s FROM %s WHERE %s AND %s) FROM (SELECT %s AS id) AS parent)`,
		total, tx.from(r.Child), tx.pointsTo(r.By, raw("parent.id")), tx.where(childrenOf(r)), fieldExpr(tx.dialect, row, r.Parent.ID()))
}

// pointsTo tests whether a ref of the row t has an id, in a way that its index can answer.
func (tx *Tx) pointsTo(ref *value.Field, id sql) sql {
	test := compose(`%s = %s`, tx.operand(formula.Path{ref}), id)
	if c := ref.Column; c != nil {
		if probe := tx.probe(id, c); probe.text != "" {
			return compose(`%s = %s AND %s`, tx.searchable(columnIn("t", c.Name), c), probe, test)
		}
	}
	return test
}

// liveTotals returns the row of a rollup's Totals for each of some parents.
func (tx *Tx) liveTotals(r *value.Rollup, parents []string) (map[string]*value.Row, error) {
	rows := make(map[string]*value.Row, len(parents))
	if r.Lost() != "" {
		return rows, nil // It reads as null, like a lost column.
	}
	for _, id := range parents {
		rows[id] = r.TotalRow(id, r.Empty())
	}
	add := func(parent string, v value.Value) {
		if row := rows[parent]; row != nil {
			row.Values[1] = r.Add(row.Values[1], v)
		}
	}
	ofParents := formula.Cond{Op: formula.In, Field: formula.Path{r.By}, Value: value.NewTextList(parents)}
	if tx.stored(r.Child) != r.Child {
		return rows, tx.reshapedContributions(r, ofParents, add)
	}
	defer tx.planByCost()()
	var (
		parent string
		total  value.Value
	)
	kind := r.TotalType().Kind
	q := compose(`SELECT %s, %s FROM %s WHERE %s GROUP BY 1`, tx.output(tx.operand(ofParents.Field), value.Text), tx.output(tx.aggregate(r), kind),
		tx.from(r.Child), tx.where(slices.Concat(childrenOf(r), []formula.Cond{ofParents})))
	return rows, tx.scanEach(q, func() { add(parent, total) }, into(&parent), intoValue(&total, kind))
}

// reshapedContributions calls add for the children that a dry run's deploy would give some parents.
func (tx *Tx) reshapedContributions(r *value.Rollup, ofParents formula.Cond, add func(parent string, v value.Value)) error {
	stored := tx.stored(r.Child)
	if stored == nil {
		return nil
	}
	q := Query{Object: stored}
	if by := stored.Stored(r.By.Name); by != nil && by.Type.Kind == value.Ref {
		ofParents.Field = formula.Path{by}
		q.Filter = []formula.Cond{ofParents}
	}
	return tx.Scan(q, func(children []*value.Row) error {
		for _, child := range children {
			c := r.ContributionOf(tx.reshape(child, r.Child))
			add(c.Parent, c.Value)
		}
		return nil
	})
}
