package model

import (
	"slices"
	"strings"

	"github.com/morrow-engine/morrow/internal/lang/formula"
	"github.com/morrow-engine/morrow/internal/lang/value"
)

// meetsWhere tests one row. A where does not fail on a row that its plain comparisons rule out.
func (m *Morrow) meetsWhere(where *formula.Expr, row *value.Row, env *formula.Env) (bool, error) {
	env.Vars[formula.Row] = value.NewRecord(row)
	holds, err := where.Holds(env)
	if err == nil {
		return holds, nil
	}
	filter, filterErr := where.Filter(env)
	if filterErr == nil && !m.passes(row, formula.Cond{Op: formula.And, Args: filter.All}) {
		return false, nil
	}
	return false, err
}

// passes evaluates the plain comparisons of a where.
func (m *Morrow) passes(row *value.Row, c formula.Cond) bool {
	passes := func(arg formula.Cond) bool { return m.passes(row, arg) }
	switch c.Op {
	case formula.And:
		return !slices.ContainsFunc(c.Args, func(arg formula.Cond) bool { return !passes(arg) })
	case formula.Or:
		return slices.ContainsFunc(c.Args, passes)
	case formula.Not:
		return !passes(c.Args[0])
	default:
		right := c.Value
		if c.Other != nil {
			right = m.valueAt(row, c.Other)
		}
		return compares(m.valueAt(row, c.Field), c.Op, right)
	}
}

func compares(left value.Value, op formula.Op, right value.Value) bool {
	if op != formula.Equal && (left.IsNull() || right.IsNull()) {
		return false
	}
	switch op {
	case formula.Less:
		return value.Compare(left, right) < 0
	case formula.LessOrEqual:
		return value.Compare(left, right) <= 0
	case formula.Greater:
		return value.Compare(left, right) > 0
	case formula.GreaterOrEqual:
		return value.Compare(left, right) >= 0
	case formula.In:
		return slices.ContainsFunc(right.List(), func(item value.Value) bool { return value.Equal(left, item) })
	case formula.Has:
		return compares(right, formula.In, left)
	case formula.Contains:
		return strings.Contains(left.Text(), right.Text())
	case formula.StartsWith:
		return strings.HasPrefix(left.Text(), right.Text())
	case formula.EndsWith:
		return strings.HasSuffix(left.Text(), right.Text())
	default:
		return value.Equal(left, right)
	}
}
