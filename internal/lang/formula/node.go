package formula

import (
	"slices"

	"github.com/expr-lang/expr/ast"

	"github.com/morrow-engine/morrow/internal/lang/value"
)

type evaluator func(*Env) (value.Value, error)

// A node is a checked part of an expression. Evaluation needs only eval and
// cost; the rest tells the usage analyzer and the planner what eval does.
type node struct {
	typ  value.Type
	eval evaluator
	// cost counts the operators at and below the node. Charging them at once is
	// faster than charging each as it runs.
	cost int64

	// constant is set if the node always gives value.
	value    value.Value
	constant bool

	form form
	// onRecord and onRow are set if the node depends on that slot.
	onRecord, onRow bool
	// extraParts is how many more nodes would take the memory that this one holds.
	extraParts int32

	args []*node
	// tree is the syntax that the node was compiled from, or nil if the compiler added it.
	tree ast.Node

	slot       Slot         // of a slotForm
	binders    []*node      // of a localForm: the nodes that its value is taken from
	field      *value.Field // of a fieldForm, idForm or formulaForm
	formula    *Expr        // of a formulaForm
	comparator comparator   // of a comparisonForm
}

// A form marks the kinds of node that the planner, the usage analyzer or Unmet must recognise.
// All other nodes are opaque.
type form uint8

const (
	opaque       form = iota
	slotForm          // a name from the Scope
	localForm         // a name from let, or #
	clockForm         // now() or today()
	calendarForm      // a function that is given a calendar
	secretForm        // secret(args[0])
	joinForm          // the texts args[0] + args[1]
	keyForm           // what the map or json args[0] has under the constant args[1]
	fieldForm         // a stored field of args[0]
	idForm            // the id in the ref args[0]
	formulaForm       // a formula field of args[0]
	andForm
	orForm
	notForm
	comparisonForm // args[0] compared with args[1]
	defaultForm    // args[0] ?? args[1]
	choiceForm     // args[0] ? args[1] : args[2]
	widenForm      // args[0] as a decimal, a datetime or text, from an integer, a date or a ref
	listForm       // a list of args, before they were given one type
)

// newNode returns a node that takes on the cost and the dependencies of its args.
func newNode(f form, t value.Type, eval evaluator, args ...*node) *node {
	n := &node{form: f, typ: t, eval: eval, args: args, cost: 1}
	for _, arg := range args {
		n.cost += arg.cost
		n.onRecord = n.onRecord || arg.onRecord
		n.onRow = n.onRow || arg.onRow
	}
	return n
}

// unary returns a node that applies f to the value of x.
func unary(t value.Type, x *node, f func(*Env, value.Value) (value.Value, error)) *node {
	return newNode(opaque, t, func(env *Env) (value.Value, error) {
		v, err := x.eval(env)
		if err != nil {
			return v, err
		}
		return f(env, v)
	}, x)
}

// binary returns a node that applies f to the values of x and y, or is null if either is.
func binary(t value.Type, x, y *node, f func(env *Env, a, b value.Value) (value.Value, error)) *node {
	return newNode(opaque, t, func(env *Env) (value.Value, error) {
		a, err := x.eval(env)
		if err != nil {
			return a, err
		}
		b, err := y.eval(env)
		if err != nil || a.IsNull() || b.IsNull() {
			return value.Value{}, err
		}
		return f(env, a, b)
	}, x, y).folded()
}

// constant returns the node that always gives v.
func constant(v value.Value) *node {
	switch v.Kind() {
	case value.List:
		items := make([]*node, len(v.List()))
		for i, item := range v.List() {
			items[i] = constant(item)
		}
		return listNode(items)
	case value.Map:
		entries := make(map[string]*node, len(v.Map()))
		for key, item := range v.Map() {
			entries[key] = constant(item)
		}
		return mapNode(entries)
	case value.Ref:
		return (&node{typ: value.RefType(v.Object())}).setConstant(v)
	case value.Span:
		return (&node{typ: spanType(v.Span().Unit)}).setConstant(v)
	default:
		return (&node{typ: value.TypeOf(v.Kind())}).setConstant(v)
	}
}

// setConstant makes the node the constant v.
func (n *node) setConstant(v value.Value) *node {
	n.constant = true
	n.value = v
	n.cost = 1
	n.eval = func(*Env) (value.Value, error) { return v, nil }
	return n
}

func (n *node) withForm(f form) *node {
	n.form = f
	return n
}

// folded does constant folding: it computes the node now if it is cheap and has only constant
// parts. Two cases are left for run time. A datetime may depend on the zone, and a node that
// fails might never be reached.
func (n *node) folded() *node {
	const budget = 100
	varies := func(arg *node) bool { return !arg.constant || mayHold(arg.typ, value.Datetime) }
	if mayHold(n.typ, value.Datetime) || slices.ContainsFunc(n.args, varies) {
		return n
	}
	if v, err := n.eval(&Env{Budget: budget}); err == nil {
		n.setConstant(v)
	}
	return n
}

// run charges for the node and evaluates it.
func (n *node) run(env *Env) (value.Value, error) {
	if err := env.spend(n.cost); err != nil {
		return value.Value{}, err
	}
	return n.eval(env)
}

func (n *node) kind() value.Kind { return n.typ.Kind }

// literal returns the text of a constant text.
func (n *node) literal() (string, bool) {
	return n.value.Text(), n.constant && n.kind() == value.Text && !n.value.IsNull()
}
