package formula

import (
	"errors"
	"fmt"
	"slices"

	"github.com/expr-lang/expr/ast"

	"github.com/morrow-engine/morrow/internal/lang/value"
)

// UsesSecrets reports whether the expression calls secret().
func (e *Expr) UsesSecrets() bool { return len(e.Secrets()) > 0 }

// Secrets returns the names of the secrets that the expression may read.
func (e *Expr) Secrets() []string {
	if e == nil {
		return nil
	}
	return slices.Clone(e.secrets)
}

// ExaminesSecrets reports whether the expression does more with a secret than put it in its value whole,
// encoded at most once. It could then give the secret away piece by piece, if only by failing or not.
func (e *Expr) ExaminesSecrets() bool { return e != nil && e.examines }

// encoders are the functions that never fail on a text, and keep all of it.
var encoders = []string{"toBase64", "urlEscape", "toJSON"}

// examinesSecrets is ExaminesSecrets for some syntax. encoded is set inside an encoder.
func examinesSecrets(tree ast.Node, encoded bool) bool {
	var passed []ast.Node
	switch t := tree.(type) {
	case *ast.ArrayNode:
		passed = t.Nodes
	case *ast.MapNode:
		passed = t.Pairs
	case *ast.PairNode:
		passed = []ast.Node{t.Value}
	case *ast.ConditionalNode:
		if !mentionsSecret(t.Cond) {
			passed = []ast.Node{t.Exp1, t.Exp2}
		}
	case *ast.BinaryNode:
		if t.Operator == "+" || t.Operator == "??" {
			passed = []ast.Node{t.Left, t.Right}
		}
	default:
		name, args := callOf(tree)
		if name == "secret" {
			return false
		}
		if !encoded && slices.Contains(encoders, name) {
			passed = args
			encoded = true
		}
	}
	if passed == nil {
		return mentionsSecret(tree)
	}
	return slices.ContainsFunc(passed, func(part ast.Node) bool { return examinesSecrets(part, encoded) })
}

func mentionsSecret(tree ast.Node) bool {
	return ast.Find(tree, func(part ast.Node) bool {
		name, _ := callOf(part)
		return name == "secret"
	}) != nil
}

// callOf returns the function that some syntax calls, or "".
func callOf(tree ast.Node) (name string, args []ast.Node) {
	switch t := tree.(type) {
	case *ast.BuiltinNode:
		return t.Name, t.Arguments
	case *ast.CallNode:
		if callee, ok := t.Callee.(*ast.IdentifierNode); ok {
			return callee.Value, t.Arguments
		}
	}
	return "", nil
}

// secret compiles secret("name"). The name is a constant, so that no record can
// choose which secret is sent.
func (c *compiler) secret(trees []ast.Node) (*node, error) {
	if !c.scope.Secrets {
		return nil, errors.New("secret() can only be used in an http step, so that no secret is ever stored")
	}
	args, err := c.compileAll(trees...)
	if err != nil {
		return nil, err
	}
	var name string
	if len(args) == 1 {
		name, _ = args[0].literal()
	}
	if name == "" {
		return nil, errors.New(`secret takes the name of a secret as constant text, as in secret("api_key")`)
	}
	return newNode(secretForm, textType, func(env *Env) (value.Value, error) {
		if env.Secret == nil {
			return value.Value{}, &lookupError{fmt.Errorf("the secret %q is not set", name)}
		}
		secret, err := env.Secret(name)
		if err != nil {
			return value.Value{}, &lookupError{err}
		}
		return value.NewText(secret), env.spendBytes(len(secret))
	}, args[0]), nil
}

// secretName returns the name in a secretForm.
func (n *node) secretName() string { return n.args[0].value.Text() }

// A lookupError says why a secret could not be read. It cannot quote the secret, so it is safe
// to show.
type lookupError struct{ error }

func (e *lookupError) Unwrap() error { return e.error }

var errWithheld = errors.New("the expression failed, for a reason that is withheld because it could show a secret")

// withhold replaces an error that may quote a secret, or something made from one.
func withhold(err error) error {
	if _, ok := errors.AsType[*lookupError](err); ok || errors.Is(err, ErrBudget) || errors.Is(err, ErrTooLarge) {
		return err
	}
	return errWithheld
}
