package formula

import (
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/expr-lang/expr/ast"

	"github.com/morrow-engine/morrow/internal/lang/value"
)

// arguments is an array so that a call allocates nothing. Those left out are null.
type arguments [3]value.Value

// A function is one that evaluates each of its arguments once. Reading the text
// among them is charged for it.
type function struct {
	// params has the kinds that each argument may have. A null argument makes the
	// result null, unless its kinds include null or it is optional.
	params   []kinds
	optional int
	// variadic is set if several arguments stand for one list of them.
	variadic bool
	// zoned is set if the result may depend on the zone though no type shows it.
	zoned bool
	// converts is set if a lone argument of the result's type is the result.
	converts bool
	// result checks what params cannot say, and may replace arguments.
	result func(args []*node) (value.Type, error)
	call   func(env *Env, a arguments) (value.Value, error)
}

var functions = func() map[string]function {
	all := map[string]function{}
	for _, group := range [...]map[string]function{textFunctions, numberFunctions, listFunctions, timeFunctions} {
		maps.Copy(all, group)
	}
	return all
}()

var functionNames = slices.Concat(sortedKeys(functions), sortedKeys(predicates), []string{"changed", "get", "reduce", "secret"})

// replaced has the way to do here what these functions of expr-lang do.
var replaced = map[string]string{
	"float":    "numbers are exact here; write decimal(…)",
	"duration": "write a span such as hours(2) or days(3)",
	"timezone": `give the zone to format, as in format(t, "HH:mm", "Europe/Berlin")`,
}

func (c *compiler) call(name string, trees []ast.Node) (*node, error) {
	if p, ok := predicates[name]; ok {
		return c.predicate(name, p, trees)
	}
	switch name {
	case "changed":
		return c.changed(trees)
	case "reduce":
		return c.reduce(trees)
	case "secret":
		return c.secret(trees)
	}
	args, err := c.compileAll(trees...)
	f, known := functions[name]
	switch {
	case err != nil:
		return nil, err
	case known:
		return f.apply(name, args)
	case name == "get" && len(args) == 2:
		return c.scope.index(args[0], args[1])
	case name == "get":
		return nil, errors.New("get takes 2 arguments")
	case replaced[name] != "":
		return nil, fmt.Errorf("unknown function %q; %s", name, replaced[name])
	}
	return nil, fmt.Errorf("unknown function %q%s", name, value.Suggest(name, functionNames))
}

func (f function) apply(name string, args []*node) (*node, error) {
	if f.variadic && len(args) > 1 {
		args = []*node{listNode(args)}
	}
	required := len(f.params) - f.optional
	if len(args) < required || len(args) > len(f.params) {
		return nil, fmt.Errorf("%s takes %s, not %d", name, f.arity(), len(args))
	}
	for i, arg := range args {
		if err := need(name, f.params[i], arg); err != nil {
			return nil, err
		}
	}
	t, err := f.result(args)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	if f.converts && len(args) == 1 && args[0].kind() == t.Kind {
		return args[0], nil
	}
	n := newNode(opaque, t, func(env *Env) (value.Value, error) {
		var a arguments
		for i, arg := range args {
			v, err := arg.eval(env)
			switch {
			case err != nil:
				return v, err
			case v.IsNull() && i < required && f.params[i]&nulls == 0:
				return v, nil
			case arg.kind() == value.JSON:
				if err := check(name, f.params[i], v); err != nil {
					return v, err
				}
			}
			if err := env.spendBytes(len(v.Text())); err != nil {
				return v, err
			}
			a[i] = v
		}
		return f.call(env, a)
	}, args...)
	switch {
	case len(f.params) == 0: // Only the clock gives something for nothing.
		return n.as(clockForm), nil
	case f.zoned:
		return n, nil
	default:
		return n.folded(), nil
	}
}

func (f function) arity() string {
	switch most := len(f.params); {
	case f.variadic:
		return "1 or more arguments"
	case f.optional > 0:
		return fmt.Sprintf("%d to %d arguments", most-f.optional, most)
	case most == 1:
		return "1 argument"
	default:
		return fmt.Sprintf("%d arguments", most)
	}
}

// need refuses an operand whose type rules out the kinds that user takes.
func need(user string, s kinds, n *node) error {
	switch {
	case s.admits(n.typ):
		return nil
	case n.kind() == value.Decimal && s&integers != 0:
		return fmt.Errorf("%s takes %s, not decimal; use round(…) or int(…)", user, s)
	case n.kind() == value.Ref && s&texts != 0:
		return fmt.Errorf("%s takes %s, not %s; add .id or another field", user, s, n.typ)
	default:
		return fmt.Errorf("%s takes %s, not %s", user, s, n.typ)
	}
}

// check is need for a json value, whose kind shows only now.
func check(user string, s kinds, v value.Value) error {
	if (s | nulls).has(v.Kind()) {
		return nil
	}
	return fmt.Errorf("%s takes %s, not %s", user, s, value.Describe(v))
}

func returns(t value.Type) func([]*node) (value.Type, error) {
	return func([]*node) (value.Type, error) { return t, nil }
}

func likeFirst(args []*node) (value.Type, error) { return args[0].typ, nil }

// needItems refuses a list whose items cannot be of the kinds wanted.
func needItems(s kinds, list *node) error {
	if t := itemType(list.typ); !s.admits(t) {
		return fmt.Errorf("each item must be %s, not %s", s, t)
	}
	return nil
}
