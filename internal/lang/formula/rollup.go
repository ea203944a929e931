package formula

import (
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/morrow-engine/morrow/internal/lang/value"
)

// RollupOf returns the formula of a rollup field, which asks Env.Rows for the record's total.
func RollupOf(f *value.Field) (*Expr, error) {
	r := f.Rollup
	record := slotNode(Binding{Record, value.RefType(r.Parent)})
	n := unary(r.Type(), record, func(env *Env, ref value.Value) (value.Value, error) {
		total := ref.Row().Get(f)
		if total.IsUnread() {
			live := env.row(r.Totals, value.NewRef(r.Totals, ref.Text()))
			if live == nil {
				return value.Value{}, nil
			}
			total = live.Values[1]
		}
		return env.convert(total, r.Type())
	}).withForm(fieldForm)
	n.field = f
	return newExpr(r.Definition, n)
}

// A ChildFilter is the where of a rollup. It means the same in memory as to a database, at any time.
type ChildFilter struct {
	// All must hold for a child.
	All   []Cond
	where *Expr
	zone  *time.Location
}

// NewChildFilter checks that a condition on row, which may be nil, can be the where of a rollup.
func NewChildFilter(where *Expr, zone *time.Location) (*ChildFilter, error) {
	if where.UsesClock() {
		return nil, errors.New("the where of a rollup cannot use the clock, since time alone would change the total")
	}
	for _, p := range where.Reads(Row) {
		if len(p) > 1 {
			return nil, fmt.Errorf("the where of a rollup reads only the child's own fields, so it cannot follow %s", p[0].Name)
		}
		if p[0].Rollup != nil {
			return nil, fmt.Errorf("the where of a rollup cannot read another rollup, and %s is one", p[0].Name)
		}
	}
	env := NewEnv(time.Time{}, zone, nil)
	filter, err := where.Filter(&env)
	if err != nil {
		return nil, err
	}
	if filter.Partial {
		return nil, errors.New("the database must be able to answer the where of a rollup, so compare fields with values or with each other, with no arithmetic or functions")
	}
	return &ChildFilter{All: filter.All, where: where, zone: zone}, nil
}

// Passes implements value.RowFilter.
func (f *ChildFilter) Passes(child *value.Row) bool {
	if f.where == nil {
		return true
	}
	env := NewEnv(time.Time{}, f.zone, nil)
	env.Vars[Row] = value.NewRecord(child)
	holds, _ := f.where.Holds(&env) // What a database can answer does not fail.
	return holds
}

// Rollups returns the rollups that the expression may read, of any record.
func (e *Expr) Rollups() []*value.Field {
	return slices.DeleteFunc(e.Fields(), func(f *value.Field) bool { return f.Rollup == nil })
}
