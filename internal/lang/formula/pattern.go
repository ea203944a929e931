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
	// parts is how many nodes would take the same memory.
	parts int32
}

// matches compiles x matches y. A constant pattern is compiled once, and any other on each
// evaluation.
func matches(x, y *node) (*node, error) {
	if err := cmp.Or(requireKinds("matches", texts, x), requireKinds("matches", texts, y)); err != nil {
		return nil, err
	}
	var precompiled *pattern
	if text, ok := y.literal(); ok {
		var err error
		if precompiled, err = compilePattern(&Env{Budget: DefaultBudget}, text); err != nil {
			return nil, err
		}
	}
	n := comparisonNode(comparator{holds: func(env *Env, a, b value.Value) (bool, error) {
		if a.IsNull() || b.IsNull() {
			return false, nil
		}
		p := precompiled
		err := cmp.Or(checkKinds("matches", texts, a), checkKinds("matches", texts, b))
		if err == nil && p == nil {
			p, err = compilePattern(env, b.Text())
		}
		if err == nil {
			err = env.spendRepeated(int64(len(a.Text())+1), p.size)
		}
		return err == nil && p.MatchString(a.Text()), err
	}}, x, y)
	if precompiled != nil {
		n.extraParts = precompiled.parts
	}
	return n, nil
}

// compilePattern compiles a regular expression, charging the budget before each costly step.
func compilePattern(env *Env, text string) (*pattern, error) {
	// A few bytes can name a Unicode class of hundreds of ranges.
	const byteCost = 100
	const stepCost = 4
	const largest = 10_000
	if err := env.spendItems(byteCost * len(text)); err != nil {
		return nil, err
	}
	tree, err := syntax.Parse(text, syntax.Perl)
	if e, ok := errors.AsType[*syntax.Error](err); ok {
		return nil, fmt.Errorf("the pattern is not valid: %s: %s", e.Code, abbreviate(e.Expr))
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
	const stepsPerPart, runesPerPart = 3, 50
	return &pattern{compiled, size, int32(size/stepsPerPart + countRunes(tree)/runesPerPart)}, err
}

// countRunes counts the characters that a pattern's literals and classes hold.
func countRunes(tree *syntax.Regexp) int {
	n := len(tree.Rune)
	for _, sub := range tree.Sub {
		n += countRunes(sub)
	}
	return n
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
