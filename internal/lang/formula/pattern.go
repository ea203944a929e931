package formula

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"regexp/syntax"

	"github.com/morrow-engine/morrow/internal/lang/value"
)

// A pattern is a regular expression. Matching takes up to size steps for each byte.
type pattern struct {
	*regexp.Regexp
	size int
}

func matches(x, y *node) (*node, error) {
	if err := cmp.Or(need("matches", texts, x), need("matches", texts, y)); err != nil {
		return nil, err
	}
	var fixed *pattern
	if text, ok := y.literal(); ok {
		var err error
		if fixed, err = compilePattern(&Env{Budget: DefaultBudget}, text); err != nil {
			return nil, err
		}
	}
	return testNode(test{holds: func(env *Env, a, b value.Value) (bool, error) {
		if a.IsNull() || b.IsNull() {
			return false, nil
		}
		p, err := fixed, cmp.Or(check("matches", texts, a), check("matches", texts, b))
		if err == nil && p == nil {
			p, err = compilePattern(env, b.Text())
		}
		if err == nil {
			err = env.spendTimes(int64(len(a.Text())+1), p.size)
		}
		return err == nil && p.MatchString(a.Text()), err
	}}, x, y), nil
}

func compilePattern(env *Env, text string) (*pattern, error) {
	// A few bytes can name a Unicode class of hundreds of ranges.
	const byteCost, stepCost, largest = 100, 4, 10_000
	if err := env.spendItems(byteCost * len(text)); err != nil {
		return nil, err
	}
	tree, err := syntax.Parse(text, syntax.Perl)
	if e, ok := errors.AsType[*syntax.Error](err); ok {
		return nil, fmt.Errorf("the pattern is not valid: %s: %s", e.Code, brief(e.Expr))
	} else if err != nil {
		return nil, err
	}
	size := patternSize(tree)
	if size > largest {
		return nil, errors.New("the pattern is too large")
	}
	if err := env.spendItems(stepCost * size); err != nil {
		return nil, err
	}
	compiled, err := regexp.Compile(text)
	return &pattern{compiled, size}, err
}

// patternSize estimates the steps that a pattern compiles to, with repeats written out.
func patternSize(tree *syntax.Regexp) int {
	size := 1
	if tree.Op == syntax.OpLiteral {
		size = len(tree.Rune)
	}
	for _, sub := range tree.Sub {
		size += patternSize(sub)
	}
	return size * max(1, tree.Min, tree.Max)
}
