package formula

import (
	"errors"
	"slices"
	"strconv"
	"strings"

	"github.com/expr-lang/expr/parser/lexer"
)

// Operators by how loosely they bind.
var (
	junctions   = []string{"and", "&&", "or", "||"}
	connectives = append([]string{"?", ":", ",", ";", "|", "=", "if", "else"}, junctions...)
	comparisons = []string{"==", "!=", "<", "<=", ">", ">=", "in", "contains", "startsWith", "endsWith", "matches"}
	arithmetics = []string{"+", "-", "*", "/", "%", "**", "^", ".."}
	negations   = []string{"not", "!"}
)

// checkTokens refuses syntax that the expr-lang parser reads differently from most people. It
// works on tokens because the tree forgets parentheses and comments.
func (s *source) checkTokens() error {
	end := 0
	for i, t := range s.tokens {
		if gap := s.between(min(end, t.From), t.From); strings.HasPrefix(strings.TrimSpace(gap), "//") {
			return errorAt(s.offset(end)+strings.Index(gap, "//"), "// does not divide: write floor(a / b), or /* … */ for a comment")
		}
		end = t.To
		var err error
		switch {
		case t.Kind == lexer.Number:
			err = checkNumber(t.Value)
		case t.is(negations):
			err = s.checkNot(i)
		case t.Is(lexer.Operator, "??"):
			err = s.checkDefault(i)
		}
		if err != nil {
			return withOffset(s.offset(t.From), err)
		}
	}
	return nil
}

func checkNumber(digits string) error {
	_, err := strconv.ParseInt(strings.ReplaceAll(digits, "_", ""), 10, 64)
	if errors.Is(err, strconv.ErrRange) && !strings.ContainsAny(digits, ".eE") {
		return errors.New("the number is too large for an integer; end it in .0 to make it a decimal")
	}
	return nil
}

// checkNot refuses not a == b, which expr reads as (not a) == b.
func (s *source) checkNot(i int) error {
	if s.tokens[i+1].is(comparisons) {
		return nil // a not in b
	}
	end := s.scanTo(i, +1, connectives)
	if s.scanTo(i, +1, connectives, comparisons) == end {
		return nil
	}
	not := s.tokens[i].Value
	rest := s.span(i+1, end)
	return errors.New(not + " applies only to the value next to it; write " + not + " (" + rest + ")")
}

// checkDefault refuses x * 2 ?? 7, which expr reads as x * (2 ?? 7), and gives
// the remedy for x ?? 2 * 7, which expr refuses itself.
func (s *source) checkDefault(i int) error {
	first := s.scanTo(i, -1, connectives, comparisons, negations) + 1
	near := s.scanTo(i, -1, connectives, comparisons, negations, arithmetics) + 1
	operand := i + 1
	for s.tokens[operand].Is(lexer.Operator, "-", "+") {
		operand++
	}
	end := s.scanTo(operand-1, +1, connectives, comparisons, negations, arithmetics)
	if end <= operand || near == i {
		return nil // An operand is missing, which the parser reports.
	}
	switch next := s.tokens[end]; {
	case near != first:
		return errors.New("?? needs parentheses here; write (" + s.span(first, i) + ") " + s.span(i, end) +
			" or " + s.span(first, near) + " (" + s.span(near, end) + ")")
	case next.is(comparisons, negations, arithmetics, junctions):
		return errors.New("?? needs parentheses here; write (" + s.span(near, end) + ") " + next.Value + " …")
	default:
		return nil
	}
}

// is reports whether t is an operator in any of the sets.
func (t token) is(operators ...[]string) bool {
	return t.Kind == lexer.Operator && slices.ContainsFunc(operators, func(set []string) bool {
		return slices.Contains(set, t.Value)
	})
}

// scanTo steps from token i to the first token that is one of stops at the same
// depth, or lies outside the brackets around i.
func (s *source) scanTo(i, step int, stops ...[]string) int {
	depth := s.tokens[i].depth
	for i += step; i >= 0 && i < len(s.tokens)-1; i += step {
		if t := s.tokens[i]; t.depth < depth || t.depth == depth && t.is(stops...) {
			break
		}
	}
	return i
}

// span returns the text from one token up to another.
func (s *source) span(from, to int) string {
	return abbreviate(s.between(s.tokens[from].From, s.tokens[to].From))
}
