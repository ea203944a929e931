package spec

import (
	"fmt"
	"net/mail"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/morrow-engine/morrow/internal/lang/calendar"
	"github.com/morrow-engine/morrow/internal/lang/value"
)

// A reader reads nodes as Go values, and collects the problems.
//
// Its methods take a missing node without complaint, since a form has already
// said if the key was required.
type reader struct {
	problems Problems
	// errorCount counts the problems, and also the failures that follow from an earlier
	// problem and so are not reported.
	errorCount int
}

func (r *reader) problem(at Pos, format string, args ...any) {
	r.problems.add(at, format, args...)
	r.errorCount++
}

// expect reports whether n is of the kind, and otherwise says what should be there.
func (r *reader) expect(n *node, kind nodeKind, what string) bool {
	if n != nil && n.kind != kind && n.kind != brokenNode {
		r.problem(n.pos, "expected %s, found %s", what, n.kind)
	}
	return n.is(kind)
}

// A form lists the keys that a mapping takes.
type form struct {
	what               string
	required, optional []string
}

func (f form) with(optional ...string) form {
	f.optional = slices.Concat(f.optional, optional)
	return f
}

// documentForm adds the keys that every named document has.
func documentForm(what string, required, optional []string) form {
	return form{what: what, required: required, optional: optional}.with("kind", "name", "description")
}

// A mapping holds the values of a form's keys.
type mapping map[string]*node

// has reports whether the key is there, and spelt right.
func (m mapping) has(key string) bool { return m[key] != nil && m[key].kind != brokenNode }

// mapping reads n by a form. A key that seems to be misspelt is given a broken
// value, so that it is not missed as well; so is every key if n is no mapping.
func (r *reader) mapping(n *node, f form) mapping {
	m := mapping{}
	keys := slices.Concat(f.required, f.optional)
	if !r.expect(n, mapNode, f.what+" as a mapping") {
		for _, key := range keys {
			m[key] = &node{}
		}
		return m
	}
	var unknown []*node
	for _, e := range n.entries {
		if slices.Contains(keys, e.key.text) {
			m[e.key.text] = e.value
		} else {
			unknown = append(unknown, e.key)
		}
	}
	for _, key := range unknown {
		r.problem(key.pos, "unknown key %q in %s%s", key.text, f.what, value.Suggest(key.text, keys))
		if meant := value.Nearest(key.text, keys); meant != "" && m[meant] == nil {
			m[meant] = &node{cursor: key.cursor}
		}
	}
	for _, key := range f.required {
		if m[key] == nil {
			r.problem(n.pos, "%s needs the key %q", f.what, key)
			m[key] = &node{cursor: n.cursor}
		}
	}
	return m
}

// entries reads a mapping whose keys are the author's own.
func (r *reader) entries(n *node, what string) []entry {
	if !r.expect(n, mapNode, what) {
		return nil
	}
	return n.entries
}

func (r *reader) list(n *node, what string) []*node {
	if !r.expect(n, listNode, "a list of "+what) {
		return nil
	}
	return n.items
}

// oneOrMore reads a list, for which a lone value may stand.
func (r *reader) oneOrMore(n *node, what string) []*node {
	if n.is(scalarNode) {
		return []*node{n}
	}
	return r.list(n, what)
}

// parsed reads a scalar with parse, whose error becomes the problem. It reports whether that succeeded.
func parsed[T any](r *reader, n *node, what string, parse func(string) (T, error)) (T, bool) {
	var zero T
	if !r.expect(n, scalarNode, what) {
		return zero, false
	}
	v, err := parse(n.text)
	if err != nil {
		r.problem(n.pos, "%v", err)
		return zero, false
	}
	return v, true
}

func (r *reader) text(n *node) (string, bool) {
	return parsed(r, n, "text", func(s string) (string, error) {
		if strings.Trim(s, blanks) == "" || strings.ContainsRune(s, 0) {
			return "", fmt.Errorf("expected text, found %q", s)
		}
		return s, nil
	})
}

func (r *reader) optionalText(n *node) string {
	if n.is(nullNode) || n.is(scalarNode) && n.text == "" {
		return ""
	}
	text, _ := r.text(n)
	return text
}

// oneOf reads one of some words, or returns "".
func (r *reader) oneOf(n *node, what string, words []string) string {
	word, ok := r.text(n)
	if ok && !slices.Contains(words, word) {
		r.problem(n.pos, "unknown %s %q%s", what, word, value.Suggest(word, words))
		return ""
	}
	return word
}

func (r *reader) boolean(n *node, fallback bool) bool {
	b, ok := parsed(r, n, "true or false", func(s string) (bool, error) {
		v, err := value.Parse(s, value.TypeOf(value.Boolean), time.UTC)
		return v.True(), err
	})
	return b || !ok && fallback
}

func (r *reader) integer(n *node, least, most, fallback int) int {
	i, ok := parsed(r, n, "a whole number", func(s string) (int, error) {
		i, err := strconv.Atoi(s)
		if err != nil || i < least || i > most {
			return 0, fmt.Errorf("expected a whole number from %d to %d, found %q", least, most, s)
		}
		return i, nil
	})
	if !ok {
		return fallback
	}
	return i
}

func (r *reader) zone(n *node, fallback *time.Location) *time.Location {
	if zone, ok := parsed(r, n, "a time zone", calendar.LoadZone); ok {
		return zone
	}
	return fallback
}

// address reads an email address that stands for a person.
func (r *reader) address(n *node) (string, bool) {
	return parsed(r, n, "an email address", func(s string) (string, error) {
		if a, err := mail.ParseAddress(s); err != nil || a.Address != s {
			return "", fmt.Errorf("%q is not an email address, such as ops@example.com", s)
		}
		return s, nil
	})
}

// span reads a positive span where there is no calendar to count business time by.
func (r *reader) span(n *node) calendar.Span {
	span, ok := parsed(r, n, "a span, such as 3 days", calendar.ParseSpan)
	if ok && span.N <= 0 {
		r.problem(n.pos, spanNotPositive)
	}
	if span.Unit.Business() {
		r.problem(n.pos, noBusinessDays)
	}
	return span
}

// retry reads the spans between attempts.
func (r *reader) retry(n *node, fallback []calendar.Span) (spans []calendar.Span) {
	if n == nil {
		return slices.Clone(fallback)
	}
	for _, item := range r.oneOrMore(n, "spans") {
		spans = append(spans, r.span(item))
	}
	return spans
}

const (
	spanNotPositive = "the span must be longer than zero"
	noBusinessDays  = "business days, hours and minutes can only be counted in after, at, wait and repeat"
)
