package formula

import "slices"

// constCond returns the Cond that holds for every row, or for none.
func constCond(holds bool) Cond {
	if holds {
		return Cond{Op: And}
	}
	return Cond{Op: Or}
}

func (c Cond) always() bool { return c.Op == And && len(c.Args) == 0 }

func (c Cond) never() bool { return c.Op == Or && len(c.Args) == 0 }

// decides reports whether c alone decides an And or an Or that it is part of.
func (c Cond) decides(op Op) bool { return op == And && c.never() || op == Or && c.always() }

func negate(c Cond) Cond {
	switch {
	case c.always() || c.never():
		return constCond(c.never())
	case c.Op == Not:
		return c.Args[0]
	default:
		return Cond{Op: Not, Args: []Cond{c}}
	}
}

// combine joins a and b with And or Or, keeping the result flat.
func combine(op Op, a, b Cond) Cond {
	parts := func(c Cond) []Cond {
		if c.Op == op {
			return c.Args
		}
		return []Cond{c}
	}
	switch {
	case a.decides(op):
		return a
	case b.decides(op):
		return b
	}
	args := slices.Concat(parts(a), parts(b))
	if len(args) == 1 {
		return args[0]
	}
	return Cond{Op: op, Args: args}
}

// either returns (when and then) or (unless and otherwise). It calls then and otherwise only
// if their side can be reached.
func either(when, unless Cond, then, otherwise func() Cond) Cond {
	if !when.never() {
		when = combine(And, when, then())
	}
	if !unless.never() {
		unless = combine(And, unless, otherwise())
	}
	return combine(Or, when, unless)
}
