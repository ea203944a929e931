package formula

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/expr-lang/expr/ast"

	"github.com/morrow-engine/morrow/internal/lang/value"
)

// A compiler checks the tree of one expression and turns it into nodes.
type compiler struct {
	*source
	scope Scope
	// locals mirrors Env.locals as it will be when the current node runs.
	locals []local
	// depth is the nesting of the current node, and count is the number of nodes so far.
	depth, count int
	// extraParts sums those of the nodes so far.
	extraParts int
}

// A local is a name bound inside the expression, by let or by a predicate's #.
type local struct {
	name string
	typ  value.Type
	// binders are the nodes that its value is taken from.
	binders []*node
}

// compile compiles one node of the syntax tree, within the limits on size.
func (c *compiler) compile(tree ast.Node) (*node, error) {
	c.depth++
	c.count++
	defer func() { c.depth-- }()
	switch {
	case c.depth > maxNesting:
		return nil, c.errorAt(tree, fmt.Errorf("the expression nests more than %d deep", maxNesting))
	case c.count > maxNodes:
		return nil, c.errorAt(tree, errors.New("the expression has too many parts"))
	}
	n, err := c.dispatch(tree)
	if err == nil {
		n.tree = tree
		c.extraParts += int(n.extraParts)
	}
	return n, c.errorAt(tree, err)
}

// errorAt positions err at a node of the syntax tree. It returns nil for nil.
func (c *compiler) errorAt(tree ast.Node, err error) error {
	return withOffset(c.offset(tree.Location().From), err)
}

func (c *compiler) compileAll(trees ...ast.Node) ([]*node, error) {
	nodes := make([]*node, len(trees))
	for i, tree := range trees {
		var err error
		if nodes[i], err = c.compile(tree); err != nil {
			return nil, err
		}
	}
	return nodes, nil
}

// dispatch compiles a node according to its kind of syntax.
func (c *compiler) dispatch(tree ast.Node) (*node, error) {
	switch t := tree.(type) {
	case *ast.NilNode:
		return constant(value.Value{}), nil
	case *ast.BoolNode:
		return constant(value.NewBoolean(t.Value)), nil
	case *ast.IntegerNode:
		return constant(value.NewInteger(int64(t.Value))), nil
	case *ast.FloatNode:
		// The parser has rounded it to a float, so the digits are read again.
		v, err := value.ParseDecimal(strings.ReplaceAll(c.between(t.Location().From, t.Location().To), "_", ""))
		return constant(v), err
	case *ast.StringNode:
		return constant(value.NewText(t.Value)), nil
	case *ast.IdentifierNode:
		return c.name(t.Value)
	case *ast.PointerNode:
		return c.name("#" + t.Name)
	case *ast.ArrayNode:
		items, err := c.compileAll(t.Nodes...)
		return listNode(items), err
	case *ast.MapNode:
		return c.mapLiteral(t)
	case *ast.ChainNode:
		return c.dispatch(t.Node) // Every access passes null on, so ?. is the same as a dot.
	case *ast.MemberNode:
		return c.member(t)
	case *ast.SliceNode:
		return c.slice(t)
	case *ast.UnaryNode:
		return c.unary(t)
	case *ast.BinaryNode:
		return c.binary(t)
	case *ast.ConditionalNode:
		return c.choice(t)
	case *ast.VariableDeclaratorNode:
		return c.let(t)
	case *ast.BuiltinNode:
		return c.call(t.Name, t.Arguments)
	case *ast.CallNode:
		if name, ok := t.Callee.(*ast.IdentifierNode); ok {
			return c.call(name.Value, t.Arguments)
		}
		return nil, errors.New("values have no methods; call a function, as in lower(x) or x | lower()")
	case *ast.SequenceNode:
		return nil, errors.New("only let can be followed by a semicolon and more")
	default:
		return nil, errors.New("this syntax is not supported")
	}
}

func (c *compiler) unary(t *ast.UnaryNode) (*node, error) {
	x, err := c.compile(t.Node)
	switch {
	case err != nil:
		return nil, err
	case slices.Contains(negations, t.Operator):
		return not(x), checkCondition(x)
	default:
		return signed(t.Operator, x)
	}
}

func (c *compiler) binary(t *ast.BinaryNode) (*node, error) {
	sides, err := c.compileAll(t.Left, t.Right)
	if err != nil {
		return nil, err
	}
	x, y := sides[0], sides[1]
	switch op := t.Operator; {
	case op == "and" || op == "&&":
		return andOr(andForm, x, y)
	case op == "or" || op == "||":
		return andOr(orForm, x, y)
	case op == "??":
		return withDefault(x, y)
	case op == "..":
		return rangeOf(x, y)
	case slices.Contains(comparisons, op):
		return comparison(op, x, y)
	default:
		return arithmetic(op, x, y)
	}
}

// name resolves an identifier: first among the locals, innermost first, and then in the scope.
func (c *compiler) name(name string) (*node, error) {
	if name == "null" {
		return constant(value.Value{}), nil
	}
	for i, l := range slices.Backward(c.locals) {
		if l.name == name {
			// Counting from the top lets a formula field run above its reader's locals.
			below := len(c.locals) - i
			n := newNode(localForm, l.typ, func(env *Env) (value.Value, error) {
				return env.locals[len(env.locals)-below], nil
			})
			n.binders = l.binders
			return n, nil
		}
	}
	if b, ok := c.scope.Names[name]; ok {
		return slotNode(b), nil
	}
	if message, ok := c.scope.Hidden[name]; ok {
		return nil, errors.New(message)
	}
	return nil, fmt.Errorf("unknown name %q%s", name, c.suggestName(name))
}

// suggestName returns advice to append to the error for an unknown name.
func (c *compiler) suggestName(name string) string {
	for _, owner := range [...]string{"row", "record"} {
		if t := c.scope.Names[owner].Type; t.Kind == value.Ref && t.Object.Field(name) != nil {
			return fmt.Sprintf("; did you mean %s.%s?", owner, name)
		}
	}
	var locals []string
	for _, l := range c.locals {
		locals = append(locals, l.name)
	}
	return value.SuggestKey(name, c.scope.Names, locals...)
}

// slotNode returns the node that reads a name of the scope.
func slotNode(b Binding) *node {
	n := newNode(slotForm, b.Type, func(env *Env) (value.Value, error) { return env.Vars[b.Slot], nil })
	n.slot = b.Slot
	n.onRecord = b.Slot == Record
	n.onRow = b.Slot == Row
	return n
}

// compileWithLocals compiles tree with additional locals in scope.
func (c *compiler) compileWithLocals(tree ast.Node, locals ...local) (*node, error) {
	outer := len(c.locals)
	c.locals = append(c.locals, locals...)
	defer func() { c.locals = c.locals[:outer] }()
	return c.compile(tree)
}

func (c *compiler) let(t *ast.VariableDeclaratorNode) (*node, error) {
	bound, err := c.compile(t.Value)
	if err != nil {
		return nil, err
	}
	body, err := c.compileWithLocals(t.Expr, local{name: t.Name, typ: bound.typ, binders: []*node{bound}})
	if err != nil {
		return nil, err
	}
	return newNode(opaque, body.typ, func(env *Env) (value.Value, error) {
		v, err := bound.eval(env)
		if err != nil {
			return v, err
		}
		env.locals = append(env.locals, v)
		v, err = body.eval(env)
		env.locals = env.locals[:len(env.locals)-1]
		return v, err
	}, bound, body), nil
}
