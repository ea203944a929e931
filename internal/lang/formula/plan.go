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
		return Filter{}, e.blame(err)
	}
	p := planner{env: env, branches: maxBranches}
	c := p.cond(e.root, frame{}, true)
	f := Filter{All: []Cond{c}, Partial: p.partial && !c.never()}
	if c.Op == And {
		f.All = c.Args
	}
	if p.failure != nil && (errors.Is(p.failure, ErrBudget) || !c.never() && !f.hasKey(e.KeyField())) {
		return Filter{}, e.blame(p.failure)
	}
	return f, nil
}

// maxBranches bounds a Filter, which can double with each ?? and formula field.
const maxBranches = 200

// A planner turns nodes into Conds. Where it cannot be exact it errs one way: if
// loose is set, a Cond holds for more rows than its node does, else for fewer.
// The way flips under a not, so that the whole is always loose.
type planner struct {
	env      *Env
	branches int
	partial  bool
	failure  error
}

// A frame says how a node refers to the row: as row, or inside a formula field
// as record, which stands for the end of path.
type frame struct {
	formula bool
	path    Path
}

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

// A sequel makes a Cond from what an operand has turned out to be.
type sequel func(operand) Cond

func (p *planner) unknown(loose bool) Cond {
	p.partial = true
	return fixed(loose)
}

func (p *planner) failed(err error, loose bool) Cond {
	if p.failure == nil || errors.Is(err, ErrBudget) {
		p.failure = err
	}
	return p.unknown(loose)
}

// cond plans n as a condition.
func (p *planner) cond(n *node, f frame, loose bool) Cond {
	switch {
	case !f.varies(n):
	case n.form == notForm:
		return negate(p.cond(n.args[0], f, !loose))
	case n.form == andForm || n.form == orForm:
		op := And
		if n.form == orForm {
			op = Or
		}
		left := p.cond(n.args[0], f, loose)
		if left.settles(op) {
			return left
		}
		return combine(op, left, p.cond(n.args[1], f, loose))
	case n.form == testForm:
		return p.split(n.args[0], f, loose, func(a operand) Cond { return p.against(a, n, f, loose) })
	}
	return p.split(n, f, loose, func(x operand) Cond {
		if x.path != nil {
			if x.path.Last().Type.Kind != value.Boolean {
				return p.unknown(loose)
			}
			return Cond{Op: Equal, Field: x.path, Value: value.NewBoolean(true)}
		}
		if err := checkTruth(x.value); err != nil {
			return p.failed(err, loose)
		}
		return fixed(x.value.True())
	})
}

// against plans the test n, given its left side.
func (p *planner) against(a operand, n *node, f frame, loose bool) Cond {
	right := n.args[1]
	compareWith := func(t test) sequel {
		return func(b operand) Cond { return p.compare(t, a, b, loose) }
	}
	// In a list of json, the items are no longer what they were.
	if n.test.op != In || right.form != listForm || !f.varies(right) || !ordered.has(right.typ.Elem.Kind) {
		return p.split(right, f, loose, compareWith(n.test))
	}
	found := fixed(false)
	for _, item := range right.args {
		found = combine(Or, found, p.split(widen(item, *right.typ.Elem), f, loose, compareWith(tests["=="])))
	}
	return combine(And, negate(a.isNull()), found)
}

// split works out the operands that n can be, and returns the Cond that holds
// if next holds of the one that it is.
func (p *planner) split(n *node, f frame, loose bool, next sequel) Cond {
	if !f.varies(n) {
		v, err := n.eval(p.env)
		if err != nil {
			return p.failed(err, loose)
		}
		return next(operand{value: v})
	}
	switch n.form {
	case slotForm:
		if n.kind() != value.Ref {
			return p.unknown(loose)
		}
		if len(f.path) == 0 {
			return next(operand{path: Path{n.typ.Object.ID()}})
		}
		return next(operand{path: f.path})
	case idForm:
		return p.split(n.args[0], f, loose, next)
	case widenForm:
		return p.split(n.args[0], f, loose, func(x operand) Cond {
			var err error
			if x.value, err = p.env.convert(x.value, n.typ); err != nil {
				return p.failed(err, loose)
			}
			x.midnight = x.path != nil && n.kind() == value.Datetime
			return next(x)
		})
	case fieldForm, formulaForm:
		return p.split(n.args[0], f, loose, func(ref operand) Cond { return p.field(n, ref, loose, next) })
	default:
	}
	if p.branches--; p.branches < 0 {
		return p.unknown(loose)
	}
	is := func(n *node) func() Cond { return func() Cond { return p.split(n, f, loose, next) } }
	switch n.form {
	case defaultForm:
		return p.split(n.args[0], f, loose, func(x operand) Cond {
			return either(x.isNull(), negate(x.isNull()), is(n.args[1]), func() Cond { return next(x) })
		})
	case choiceForm:
		return p.choose(n.args[0], f, loose, is(n.args[1]), is(n.args[2]))
	case andForm, orForm, notForm, testForm:
		return p.choose(n, f, loose, is(constant(value.NewBoolean(true))), is(constant(value.NewBoolean(false))))
	default:
		return p.unknown(loose)
	}
}

func (p *planner) choose(condition *node, f frame, loose bool, then, otherwise func() Cond) Cond {
	return either(p.cond(condition, f, loose), negate(p.cond(condition, f, !loose)), then, otherwise)
}

// MostRefs is how many refs a database is asked to follow to one field. Each nests a
// query, and SQLite gives up before 30.
const MostRefs = 10

// field goes on with the field n of the record that ref stands for.
func (p *planner) field(n *node, ref operand, loose bool, next sequel) Cond {
	o := n.args[0].typ.Object
	if ref.path == nil {
		if ref.value.IsNull() {
			return next(ref)
		}
		return p.unknown(loose)
	}
	path := ref.path
	if path.Last() == o.ID() {
		path = path[:len(path)-1]
	}
	if len(path) > MostRefs {
		return p.unknown(loose)
	}
	if n.form == fieldForm {
		return next(operand{path: slices.Concat(path, Path{n.field})})
	}
	if p.branches--; p.branches < 0 {
		return p.unknown(loose)
	}
	if err := p.env.spend(n.formula.root.cost); err != nil {
		return p.failed(err, loose)
	}
	// A formula field of no record is null, whatever the formula makes of nulls.
	missing := fixed(false)
	if len(path) > 0 {
		missing = operand{path: slices.Concat(path, Path{o.ID()})}.isNull()
	}
	return either(missing, negate(missing),
		func() Cond { return next(operand{}) },
		func() Cond { return p.split(n.formula.root, frame{true, path}, loose, next) })
}

func (x operand) isNull() Cond {
	if x.path == nil {
		return fixed(x.value.IsNull())
	}
	return Cond{Op: Equal, Field: x.path}
}
