package spec

import (
	"errors"
	"slices"
	"strings"

	"github.com/goccy/go-yaml"
	"github.com/goccy/go-yaml/ast"
	"github.com/goccy/go-yaml/lexer"
	"github.com/goccy/go-yaml/parser"
	"github.com/goccy/go-yaml/token"
)

// The YAML parser recurses, and its work grows with the square of a mapping's
// keys and with their length, so these are checked before it runs.
const (
	maxDocumentSize = 512 << 10
	maxDepth        = 64
	maxKeys         = 1000
	maxKeyLength    = 256
	// maxPathBytes bounds the paths, such as $.steps[0].set, that the parser spells out for each value.
	maxPathBytes = 64 << 20
)

// A scan is the tokens of one document, and where each was written.
type scan struct {
	start    cursor
	tokens   token.Tokens
	places   map[*token.Token]cursor
	tags     map[Pos]string
	problems Problems
}

func newScan(start cursor) *scan {
	s := &scan{start: start, tags: map[Pos]string{}}
	s.tokenize(start.rest)
	// What looks like a tag is nearly always an expression that begins with !. It
	// is read again as plain text, so that the rest of the document can be checked.
	source := []byte(start.rest)
	for _, t := range s.tokens {
		if at := s.places[t]; t.Type == token.TagType && strings.HasPrefix(at.rest, "!") {
			s.tags[at.pos] = t.Value
			source[len(source)-len(at.rest)] = '_'
		}
	}
	if len(s.tags) > 0 {
		s.tokenize(string(source))
	}
	return s
}

const noTags = "YAML reads %s as a tag, and tags are not allowed; put the value in quotes, or write not in place of !"

// tokenize finds each token in the source again, because the lexer's own columns
// are off after a tab or a tag, before trailing spaces, and in block scalars.
func (s *scan) tokenize(source string) {
	s.tokens = lexer.Tokenize(source)
	s.places = make(map[*token.Token]cursor, len(s.tokens))
	c := cursor{s.start.pos, source}
	for _, t := range s.tokens {
		c = c.skipBlanks()
		s.places[t] = c
		switch quote := quoteOf(t); {
		case t.Type == token.CommentType:
			c = c.skip(len(c.line()))
		case quote != 0:
			c = c.skipQuoted(quote)
		default:
			c = c.skipText(t.Value)
		}
	}
}

func quoteOf(t *token.Token) byte {
	switch t.Type {
	case token.SingleQuoteType:
		return '\''
	case token.DoubleQuoteType:
		return '"'
	default:
		return 0
	}
}

// place returns where a token is, or fallback for one that the parser made up.
func (s *scan) place(t *token.Token, fallback cursor) cursor {
	if c, ok := s.places[t]; ok {
		return c
	}
	return fallback
}

// parse returns nil if the document is empty or cannot be read.
func (s *scan) parse(stored bool) ast.Node {
	s.checkBounds()
	if len(s.problems) == 0 && !stored {
		s.checkPaths()
	}
	s.checkMisreadings()
	if len(s.problems) > 0 {
		return nil
	}
	file, err := parser.Parse(s.tokens, 0, parser.AllowDuplicateMapKey())
	switch {
	case err != nil:
		s.explain(err)
	case len(file.Docs) > 1:
		s.problems.add(s.start.pos, "--- must be on a line of its own, and directives are not supported")
	case len(file.Docs) == 1:
		return file.Docs[0].Body
	}
	return nil
}

func (s *scan) checkBounds() {
	type level struct{ column, keys int }
	var levels []level
	brackets := 0
	for _, t := range s.tokens {
		at := s.places[t].pos
		isKey := t.NextType() == token.MappingValueType
		switch {
		case t.Type == token.MappingStartType || t.Type == token.SequenceStartType:
			brackets++
		case t.Type == token.MappingEndType || t.Type == token.SequenceEndType:
			brackets = max(0, brackets-1)
		case isKey && len(t.Value) > maxKeyLength:
			s.problems.add(at, "a key is at most %d bytes long", maxKeyLength)
			return
		case brackets == 0 && (isKey || t.Type == token.SequenceEntryType):
			for len(levels) > 0 && levels[len(levels)-1].column > at.Column {
				levels = levels[:len(levels)-1]
			}
			if len(levels) == 0 || levels[len(levels)-1].column < at.Column {
				levels = append(levels, level{column: at.Column})
			}
			if isKey {
				levels[len(levels)-1].keys++
			}
			if levels[len(levels)-1].keys > maxKeys {
				s.problems.add(at, "a mapping has at most %d keys", maxKeys)
				return
			}
		}
		if len(levels)+brackets > maxDepth {
			s.problems.add(at, tooDeep, maxDepth)
			return
		}
	}
}

// checkPaths refuses a document that has very many values under very long keys.
func (s *scan) checkPaths() {
	// A key is open until the next one that is no deeper, in brackets and then by its column.
	type openKey struct{ brackets, column, path int }
	open := []openKey{{brackets: -1}}
	brackets, total := 0, 0
	for _, t := range s.tokens {
		switch {
		case t.Type == token.MappingStartType || t.Type == token.SequenceStartType:
			brackets++
		case t.Type == token.MappingEndType || t.Type == token.SequenceEndType:
			brackets = max(0, brackets-1)
		case t.NextType() == token.MappingValueType:
			key := openKey{brackets: brackets}
			if brackets == 0 {
				key.column = s.places[t].pos.Column
			}
			open = slices.DeleteFunc(open, func(k openKey) bool {
				return k.brackets > key.brackets || k.brackets == key.brackets && k.column >= key.column
			})
			key.path = open[len(open)-1].path + len(t.Value)
			open = append(open, key)
		}
		total += open[len(open)-1].path
		if total > maxPathBytes {
			s.problems.add(s.places[t].pos, "the document has too many values under such long keys; shorten the keys")
			return
		}
	}
}

// checkMisreadings refuses two things that the YAML library gets wrong without
// an error: it drops a tab inside a value, and takes the key that follows an
// empty list item for that item.
func (s *scan) checkMisreadings() {
	var previous *token.Token
	for _, t := range s.tokens {
		if t.Type == token.CommentType {
			continue
		}
		at := s.places[t]
		before := s.places[previous]
		written := ""
		switch {
		case previous == nil:
		case previous.Type == token.SequenceEntryType && t.Type != token.SequenceEntryType && at.pos.Column <= before.pos.Column:
			s.problems.add(before.pos, "this list item is empty")
		case previous.Type == token.LiteralType || previous.Type == token.FoldedType:
		case t.Type == token.DoubleQuoteType:
			written = at.upTo(at.skipQuoted('"'))
		case t.Type == token.StringType:
			written = at.upTo(at.skipText(t.Value))
		}
		if tab := strings.IndexByte(written, '\t'); tab >= 0 {
			s.problems.add(at.skip(tab).pos, `a tab cannot stand inside this value; use a space, or \t in double quotes`)
			return
		}
		previous = t
	}
}

const tooDeep = "lists and mappings nest more than %d deep"

// explain reports a syntax error in terms of what the author most likely meant.
func (s *scan) explain(err error) {
	for at, tag := range s.tags {
		s.problems.add(at, noTags, tag)
	}
	for _, t := range s.tokens {
		if quoteOf(t) == 0 && t.Type != token.CommentType && strings.HasSuffix(t.Value, "$") && t.NextType() == token.MappingStartType {
			s.problems.add(s.places[t].pos, `inside {…} or […], a value with ${…} must be in quotes: "${…}"`)
		}
	}
	if len(s.problems) > 0 {
		return
	}
	at := s.start
	message := err.Error()
	if syntax, ok := errors.AsType[*yaml.SyntaxError](err); ok {
		t := syntax.Token
		at = s.place(t, at)
		message = syntax.Message
		line := s.lineOf(at)
		switch {
		case t == nil:
		case strings.Contains(message, "'\t'"):
			// The library may blame the value on the line above.
			if !strings.HasPrefix(strings.TrimLeft(line, " "), "\t") {
				at = at.skip(len(at.line())).skipBlanks()
			}
			message = "the line is indented with a tab; indent with spaces"
		case strings.Contains(line, ":\u00a0"), strings.HasPrefix(strings.TrimLeft(line, " -"), "\u00a0"):
			message = "the line has a no-break space (U+00A0) where YAML needs a plain one"
		case strings.HasPrefix(message, "mapping value is not allowed"):
			message = `a value that holds ": " must be in quotes; if this is a key, check its indentation`
		case t.Prev != nil && quoteOf(t.Prev) != 0 && s.places[t.Prev].pos.Line == at.pos.Line:
			message = "text follows the closing quote; put the whole value in quotes of the other sort"
		}
	}
	s.problems.add(at.pos, "invalid YAML: %s", message)
}

// lineOf returns the whole line that a cursor is on.
func (s *scan) lineOf(c cursor) string {
	before := s.start.upTo(c)
	return before[strings.LastIndexByte(before, '\n')+1:] + c.line()
}
