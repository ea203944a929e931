package formula

import (
	"errors"
	"fmt"

	"github.com/expr-lang/expr/ast"

	"github.com/morrow-engine/morrow/internal/lang/value"
)

// UsesSecrets reports whether the expression calls secret().
func (e *Expr) UsesSecrets() bool { return e != nil && e.secrets }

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
	}), nil
}

// A lookupError says why a secret could not be read. It cannot quote the secret, so it is safe
// to show.
type lookupError struct{ error }

func (e *lookupError) Unwrap() error { return e.error }

var errWithheld = errors.New("the expression failed, for a reason that is withheld because it could show a secret")

// withhold replaces an error that may quote a secret, or something made from one.
func withhold(err error) error {
	if _, ok := errors.AsType[*lookupError](err); ok || errors.Is(err, ErrBudget) {
		return err
	}
	return errWithheld
}
