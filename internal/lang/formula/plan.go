package formula

import (
	"errors"
	"slices"

	"github.com/morrow-engine/morrow/internal/lang/value"
)

// Filter returns the part of a where expression that a database can answer. The
// Row slot is not read. A nil Expr gives the Filter that passes every row.
//
// A part that does not depend on the row may fail where no row would have reached
// it, so it is left to be tested in memory, unless the KeyField needs its value.
func (e *Expr) Filter(env *Env) (Filter, error) {
	if e == nil {
		return Filter{}, nil
	}
	if err := env.spend(e.root.cost); err != nil {
		return Filter{}, e.withSource(err)
	}
	p := planner{env: env, branches: maxBranches}
	c := p.cond(e.root, frame{}, true)
	f := Filter{All: []Cond{c}, Partial: p.partial && !c.never()}
	if c.Op == And {
		f.All = c.Args
	}
	if p.err != nil {
		lostKey := !c.never() && !f.hasKey(e.KeyField())
		if lostKey || errors.Is(p.err, ErrBudget) {
			return Filter{}, e.withSource(p.err)
		}
	}
	return f, nil
}

// maxBranches bounds a Filter, which can double with each ?? and formula field.
const maxBranches = 200

// A planner turns nodes into Conds. Where it cannot be exact, it errs in the direction
// that the superset argument gives: if set, the Cond holds for more rows than its node
// does, and otherwise for fewer. The direction flips under a not, so that the whole
// Filter always passes a superset of the matching rows.
type planner struct {
	env *Env
	// branches is how many more alternatives may be expanded.
	branches int
	// partial is set once any Cond is inexact.
	partial bool
	// err is the first error in evaluating a part, or ErrBudget if that occurred.
	err error
}

// A frame says how a node refers to the row: as row, or inside a formula field
// as record, which stands for the end of path.
type frame struct {
	formula bool
	path    Path
}

// varies reports whether the value of n depends on the row.
func (f frame) varies(n *node) bool {
	if f.formula {
		return n.onRecord
	}
	return n.onRow
}

// An operand is a field of the row, or if it has no path, a value. The row
// itself is its id.
type operand struct {
	path  Path
	value value.Value
	// midnight is set for a date field that stands for its first instant.
	midnight bool
}

// A continuation builds the rest of a Cond, once an operand is known.
type continuation func(operand) Cond

// inexact returns the stand-in for a condition that a database cannot answer, and marks the
// Filter as partial.
func (p *planner) inexact(superset bool) Cond {
	p.partial = true
	return constCond(superset)
}

// fail records an error in evaluating a part, and treats that part as inexact.
func (p *planner) fail(err error, superset bool) Cond {
	if p.err == nil || errors.Is(err, ErrBudget) {
		p.err = err
	}
	return p.inexact(superset)
}

// cond plans n as a condition.
func (p *planner) cond(n *node, f frame, superset bool) Cond {
	switch {
	case !f.varies(n): // split evaluates it, below.
	case n.form == notForm:
		return negate(p.cond(n.args[0], f, !superset))
	case n.form == andForm || n.form == orForm:
		op := And
		if n.form == orForm {
			op = Or
		}
		left := p.cond(n.args[0], f, superset)
		if left.decides(op) {
			return left
		}
		return combine(op, left, p.cond(n.args[1], f, superset))
	case n.form == comparisonForm:
		return p.split(n.args[0], f, superset, func(a operand) Cond { return p.compareLeft(a, n, f, superset) })
	}
	return p.split(n, f, superset, func(x operand) Cond {
		if x.path != nil {
			if x.path.Last().Type.Kind != value.Boolean {
				return p.inexact(superset)
			}
			return Cond{Op: Equal, Field: x.path, Value: value.NewBoolean(true)}
		}
		if err := checkTruth(x.value); err != nil {
			return p.fail(err, superset)
		}
		return constCond(x.value.True())
	})
}

// compareLeft plans the comparison n, given its left operand.
func (p *planner) compareLeft(a operand, n *node, f frame, superset bool) Cond {
	right := n.args[1]
	compareWith := func(t comparator) continuation {
		return func(b operand) Cond { return p.compare(t, a, b, superset) }
	}
	// A list literal that reads the row becomes one equality for each item. A list of json
	// does not, since converting its items to json changes them.
	itemByItem := n.comparator.op == In && right.form == listForm && f.varies(right) && ordered.has(right.typ.Elem.Kind)
	if !itemByItem {
		return p.split(right, f, superset, compareWith(n.comparator))
	}
	found := constCond(false)
	for _, item := range right.args {
		found = combine(Or, found, p.split(coerce(item, *right.typ.Elem), f, superset, compareWith(comparators["=="])))
	}
	return combine(And, negate(a.isNull()), found)
}

// split resolves n to an operand, and returns the Cond that next builds from it. Where n has
// alternatives, as ?? and ? : do, it calls next for each, and guards each result with the
// condition under which that alternative is taken.
func (p *planner) split(n *node, f frame, superset bool, next continuation) Cond {
	if !f.varies(n) {
		v, err := n.eval(p.env)
		if err != nil {
			return p.fail(err, superset)
		}
		return next(operand{value: v})
	}
	switch n.form {
	case slotForm:
		if n.kind() != value.Ref {
			return p.inexact(superset)
		}
		if len(f.path) == 0 {
			return next(operand{path: Path{n.typ.Object.ID()}})
		}
		return next(operand{path: f.path})
	case idForm:
		return p.split(n.args[0], f, superset, next)
	case widenForm:
		return p.split(n.args[0], f, superset, func(x operand) Cond {
			var err error
			if x.value, err = p.env.convert(x.value, n.typ); err != nil {
				return p.fail(err, superset)
			}
			x.midnight = x.path != nil && n.kind() == value.Datetime
			return next(x)
		})
	case fieldForm, formulaForm:
		return p.split(n.args[0], f, superset, func(ref operand) Cond { return p.field(n, ref, superset, next) })
	default:
	}
	p.branches--
	if p.branches < 0 {
		return p.inexact(superset)
	}
	branch := func(n *node) func() Cond { return func() Cond { return p.split(n, f, superset, next) } }
	switch n.form {
	case defaultForm:
		return p.split(n.args[0], f, superset, func(x operand) Cond {
			return either(x.isNull(), negate(x.isNull()), branch(n.args[1]), func() Cond { return next(x) })
		})
	case choiceForm:
		return p.choose(n.args[0], f, superset, branch(n.args[1]), branch(n.args[2]))
	case andForm, orForm, notForm, comparisonForm:
		return p.choose(n, f, superset, branch(constant(value.NewBoolean(true))), branch(constant(value.NewBoolean(false))))
	default:
		return p.inexact(superset)
	}
}

// choose plans a branch: then where the condition holds, and otherwise where it does not.
func (p *planner) choose(condition *node, f frame, superset bool, then, otherwise func() Cond) Cond {
	return either(p.cond(condition, f, superset), negate(p.cond(condition, f, !superset)), then, otherwise)
}

// MostRefs is how many refs a database is asked to follow to one field. Each nests a
// query, and SQLite gives up before 30.
const MostRefs = 10

// field is split for a node that reads a field of the record behind ref.
func (p *planner) field(n *node, ref operand, superset bool, next continuation) Cond {
	o := n.args[0].typ.Object
	if ref.path == nil {
		if ref.value.IsNull() {
			return next(ref)
		}
		return p.inexact(superset)
	}
	path := ref.path
	if path.Last() == o.ID() {
		path = path[:len(path)-1]
	}
	if len(path) > MostRefs {
		return p.inexact(superset)
	}
	if n.form == fieldForm {
		return next(operand{path: slices.Concat(path, Path{n.field})})
	}
	p.branches--
	if p.branches < 0 {
		return p.inexact(superset)
	}
	if err := p.env.spend(n.formula.root.cost); err != nil {
		return p.fail(err, superset)
	}
	// A formula field of no record is null, whatever the formula makes of nulls.
	missing := constCond(false)
	if len(path) > 0 {
		missing = operand{path: slices.Concat(path, Path{o.ID()})}.isNull()
	}
	return either(missing, negate(missing),
		func() Cond { return next(operand{}) },
		func() Cond { return p.split(n.formula.root, frame{formula: true, path: path}, superset, next) })
}

func (x operand) isNull() Cond {
	if x.path == nil {
		return constCond(x.value.IsNull())
	}
	return Cond{Op: Equal, Field: x.path}
}
