package store

import (
	"strconv"

	"github.com/morrow-engine/morrow/internal/lang/formula"
	"github.com/morrow-engine/morrow/internal/lang/value"
)

func (tx *Tx) where(all []formula.Cond) sql { return tx.cond(formula.Cond{Op: formula.And, Args: all}) }

// cond may be null where the Cond is false. Only Not can tell the two apart,
// and it is spelled so as not to.
func (tx *Tx) cond(c formula.Cond) sql {
	switch c.Op {
	case formula.And:
		return tx.connect(c.Args, " AND ", "1 = 1")
	case formula.Or:
		return tx.connect(c.Args, " OR ", "1 = 0")
	case formula.Not:
		return compose(`(%s) IS NOT TRUE`, tx.cond(c.Args[0]))
	default:
		return tx.test(c)
	}
}

func (tx *Tx) connect(args []formula.Cond, operator, empty string) sql {
	if len(args) == 0 {
		return raw(empty)
	}
	parts := make([]sql, len(args))
	for i, arg := range args {
		parts[i] = compose(`(%s)`, tx.cond(arg))
	}
	return join(operator, parts)
}

var comparisons = map[formula.Op]string{
	formula.Equal: "=", formula.Less: "<", formula.LessOrEqual: "<=", formula.Greater: ">", formula.GreaterOrEqual: ">=",
}

func (tx *Tx) test(c formula.Cond) sql {
	if test, keyed := tx.workTest(c); keyed {
		return test
	}
	if c.Field[0].Key == nil && c.Field[0].Column == nil {
		return tx.exprTest(c)
	}
	switch native, exact := tx.nativeTest(c); {
	case exact:
		return native
	case native.text != "":
		return compose(`%s AND %s`, native, tx.exprTest(c))
	default:
		return tx.exprTest(c)
	}
}

func (tx *Tx) exprTest(c formula.Cond) sql {
	left, kind := tx.operand(c.Field), c.Field.Last().Type.Kind
	var right sql
	switch {
	case c.Op == formula.In:
		return tx.in(left, kind, c.Value.List())
	case c.Op == formula.Has:
		return tx.has(left, tx.param(c.Value, value.Text))
	case c.Other != nil && c.Op == formula.Equal:
		return compose(`%s IS NOT DISTINCT FROM %s`, left, tx.operand(c.Other))
	case c.Other != nil:
		right = tx.operand(c.Other)
	case c.Value.IsNull() && c.Op == formula.Equal:
		return compose(`%s IS NULL`, left)
	default:
		right = tx.param(c.Value, kind)
	}
	switch c.Op {
	case formula.Contains:
		return tx.contains(left, right)
	case formula.StartsWith:
		return compose(`substr(%s, 1, length(%s)) = %s`, left, right, right)
	case formula.EndsWith:
		return compose(`length(%s) >= length(%s) AND substr(%s, length(%s) - length(%s) + 1) = %s`, left, right, left, left, right, right)
	default:
		return compose(`%s `+comparisons[c.Op]+` %s`, left, right)
	}
}

// operand reads a field of the row t, or of a record that its refs lead to.
func (tx *Tx) operand(path formula.Path) sql {
	operand, last := tx.fieldOperand("t", path[0]), path.Last()
	for i, f := range path[1:] {
		alias, o := "r"+strconv.Itoa(i), path[i].Type.Object
		operand = compose(`(SELECT %s FROM %s AS %s WHERE %s)`, tx.fieldOperand(alias, f), tx.tableOf(o), raw(alias), tx.pointedTo(alias, o, operand))
	}
	if last.Key != nil || last.Column != nil && last.Type.Kind != value.Decimal {
		return tx.bytewise(operand)
	}
	return tx.ordered(operand, last.Type.Kind)
}
