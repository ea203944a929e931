package formula

import (
	"errors"
	"strings"
	"unicode/utf8"

	"github.com/expr-lang/expr/ast"
	"github.com/expr-lang/expr/file"
	"github.com/expr-lang/expr/parser"
	"github.com/expr-lang/expr/parser/lexer"
	lru "github.com/hashicorp/golang-lru/v2"
)

// The bounds on what compiles.
const (
	maxExpression = 10_000 // bytes
	maxTemplate   = 1 << 20
	maxNesting    = 200
	maxNodes      = 20_000
)

// A source is the text of one expression, and what the parser made of it.
type source struct {
	text string
	// offsets has the byte offset of each character, which is what expr counts in.
	offsets []int
	tokens  []token
	tree    ast.Node
}

type token struct {
	lexer.Token
	// depth counts the brackets around the token. A bracket is outside itself.
	depth int
}

func newSource(text string) *source {
	s := &source{text: text}
	for offset := range text {
		s.offsets = append(s.offsets, offset)
	}
	return s
}

// offset converts a position in characters to a position in bytes.
func (s *source) offset(character int) int {
	if character >= len(s.offsets) {
		return len(s.text)
	}
	return s.offsets[max(character, 0)]
}

// between returns the text from one character up to another.
func (s *source) between(from, to int) string { return s.text[s.offset(from):s.offset(to)] }

// parseCache keeps short expressions, since the same few make up most of any project, and each
// deploy compiles them all again. A source never changes once it is parsed.
var parseCache, _ = lru.New[string, *source](2048) // It refuses only a size below 1.

const maxCachedLength = 200 // bytes

func parse(text string) (*source, error) {
	if len(text) > maxCachedLength {
		return parseUncached(text)
	}
	if s, ok := parseCache.Get(text); ok {
		return s, nil
	}
	// The text may be a piece of a large document, which must not be kept with it.
	s, err := parseUncached(strings.Clone(text))
	if err == nil {
		parseCache.Add(s.text, s)
	}
	return s, err
}

func parseUncached(text string) (*source, error) {
	switch {
	case len(text) > maxExpression:
		return nil, errorAt(0, "the expression is longer than %d bytes", maxExpression)
	case !utf8.ValidString(text):
		return nil, errorAt(0, "the expression is not valid UTF-8")
	case strings.TrimSpace(text) == "":
		return nil, errorAt(0, "the expression is empty")
	case strings.HasPrefix(strings.TrimSpace(text), "${"):
		return nil, errorAt(strings.Index(text, "${"), "this is an expression already: leave out the ${ and }")
	}
	s := newSource(text)
	if err := s.scan(); err != nil {
		return nil, err
	}
	if err := s.checkTokens(); err != nil {
		return nil, err
	}
	tree, err := parser.Parse(text)
	if err != nil {
		return nil, s.syntaxError(err)
	}
	s.tree = tree.Node
	return s, nil
}

// scan sets the tokens, the last of which is the end of the text.
func (s *source) scan() error {
	tokens, err := lexer.Lex(file.NewSource(s.text))
	if err != nil {
		return s.syntaxError(err)
	}
	depth := 0
	for i, t := range tokens {
		if i > 0 && t.Kind == lexer.Operator && tokens[i-1].Is(lexer.Operator, ".", "?.") {
			t.Kind = lexer.Identifier // A field may be called "in" or "contains".
		}
		if t.Kind == lexer.EOF {
			t.From = len(s.offsets)
		}
		if t.Is(lexer.Bracket, ")", "]", "}") {
			depth--
		}
		s.tokens = append(s.tokens, token{t, depth})
		if t.Is(lexer.Bracket, "(", "[", "{") {
			depth++
		}
	}
	return nil
}

// syntaxError puts the parser's complaint in plainer words.
func (s *source) syntaxError(err error) error {
	e, ok := errors.AsType[*file.Error](err)
	if !ok {
		return withOffset(0, err)
	}
	at := s.offset(e.From)
	found := s.between(e.From, max(e.From, e.To))
	switch {
	case e.Message == "unexpected token EOF", e.Message == "unexpected end of expression":
		return errorAt(len(s.text), "the expression ends too soon")
	case e.Message == "literal not terminated":
		return errorAt(at, "the text has no closing quote")
	case e.Message == "invalid char escape":
		return errorAt(at, "this backslash starts no known escape: double it, or put the text in `backquotes`")
	case !strings.HasPrefix(e.Message, "unexpected token"):
		return errorAt(at, "%s", e.Message)
	case found == "=":
		return errorAt(at, "unexpected =; to compare, write ==")
	case found == "AND", found == "OR", found == "NOT", found == "IN":
		return errorAt(at, "unexpected %s; write %s", found, strings.ToLower(found))
	default:
		return errorAt(at, "unexpected %s", abbreviate(found))
	}
}
