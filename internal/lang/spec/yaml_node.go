package spec

import (
	"regexp"
	"strings"
	"time"

	"github.com/morrow-engine/morrow/internal/lang/value"
)

type nodeKind uint8

const (
	// A broken node stands where a problem has already been reported. Whatever
	// reads one gives up without a word.
	brokenNode nodeKind = iota
	nullNode
	scalarNode
	listNode
	mapNode
)

func (k nodeKind) String() string {
	return [...]string{"an unreadable value", "nothing", "a single value", "a list", "a mapping"}[k]
}

// A node is a YAML value with its aliases resolved. Nodes are immutable, and
// shared between an anchor and its aliases.
type node struct {
	cursor
	// text is the value of a scalar, and how a null was spelt.
	text string
	kind nodeKind
	// quote is the character that set a scalar off (' " or |), or 0 if it is plain.
	quote   byte
	items   []*node
	entries []entry
	// size, depth and values, which are those below it, count what aliases stand for, each time that they do.
	size, depth, values int
}

type entry struct{ key, value *node }

// is may be asked of a node that is missing.
func (n *node) is(kind nodeKind) bool { return n != nil && n.kind == kind }

// get returns the value of a key, or nil.
func (n *node) get(key string) *node {
	for _, e := range n.entries {
		if e.key.text == key {
			return e.value
		}
	}
	return nil
}

// posAt returns where the byte at offset in a scalar's text was written.
func (n *node) posAt(offset int) Pos {
	offset = min(max(offset, 0), len(n.text))
	if n.quote == '"' || n.quote == '\'' {
		return n.skipQuotedText(n.quote, n.text[:offset]).pos
	}
	c := n.skipText(n.text[:offset])
	if strings.Trim(n.text[offset:], blanks) != "" {
		c = c.skipBlanks()
	}
	return c.pos
}

// part returns a piece of a scalar as a scalar of its own.
func (n *node) part(from, to int) *node {
	text := n.text[from:to]
	return &node{kind: scalarNode, cursor: cursor{n.posAt(from), text}, text: text}
}

// isTemplate reports whether a scalar holds an expression.
func (n *node) isTemplate() bool { return n.is(scalarNode) && strings.Contains(n.text, "${") }

// A number with a leading zero is left as text, since it is far more often a
// code than a quantity.
var (
	integerPattern = regexp.MustCompile(`^[-+]?(0|[1-9]\d*)$`)
	decimalPattern = regexp.MustCompile(`^[-+]?((0|[1-9]\d*)(\.\d+)?|\.\d+)([eE][-+]?\d+)?$`)
	datePattern    = regexp.MustCompile(`^\d{4}-\d\d-\d\d$`)
	instantPattern = regexp.MustCompile(`^\d{4}-\d\d-\d\d[T ]\d\d:\d\d(:\d\d(\.\d+)?)?(Z|[-+]\d\d:\d\d)?$`)
)

// ownKind returns the kind that a scalar has where none is expected of it.
func (n *node) ownKind() value.Kind {
	switch s := n.text; {
	case n.quote != 0 || s == "":
		return value.Text
	case s == "true" || s == "True" || s == "TRUE" || s == "false" || s == "False" || s == "FALSE":
		return value.Boolean
	case s[0] > '9':
		return value.Text
	case integerPattern.MatchString(s):
		if _, err := value.Parse(s, value.TypeOf(value.Integer), time.UTC); err != nil {
			return value.Decimal
		}
		return value.Integer
	case decimalPattern.MatchString(s):
		return value.Decimal
	case datePattern.MatchString(s):
		return value.Date
	case instantPattern.MatchString(s):
		return value.Datetime
	default:
		return value.Text
	}
}
