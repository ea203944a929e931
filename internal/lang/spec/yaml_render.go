package spec

import (
	"crypto/sha256"
	"encoding/hex"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/morrow-engine/morrow/internal/lang/value"
)

// A renderer writes a tree as YAML in one fixed layout.
type renderer struct {
	strings.Builder
	// canonical sorts the keys whose order means nothing.
	canonical bool
	// fields is an object's fields or a query's totals, whose order is that of its columns.
	fields *node
}

// render returns YAML that reads back as the same tree.
func render(root *node) string {
	var r renderer
	r.write(root, "", false)
	return strings.TrimPrefix(r.String(), "\n") + "\n"
}

// digestOf returns a digest that two trees share only if they mean the same.
func digestOf(root *node, kind string) string {
	r := renderer{canonical: true}
	switch kind {
	case KindObject:
		r.fields = root.get("fields")
	case KindQuery:
		r.fields = root.get("totals")
	}
	r.write(root, "", false)
	return digest(r.String())
}

func digest(text string) string {
	sum := sha256.Sum256([]byte(text))
	return hex.EncodeToString(sum[:])
}

func (r *renderer) write(n *node, indent string, ordered bool) {
	switch {
	case len(n.items) > 0:
		for _, item := range n.items {
			r.WriteString("\n" + indent + "-")
			r.write(item, indent+"  ", false)
		}
	case len(n.entries) > 0:
		entries := n.entries
		if r.canonical && !ordered && n != r.fields {
			entries = slices.SortedFunc(slices.Values(entries), func(a, b entry) int { return strings.Compare(a.key.text, b.key.text) })
		}
		for _, e := range entries {
			r.WriteString("\n" + indent + renderText(e.key.text) + ":")
			r.write(e.value, indent+"  ", e.key.text == "set")
		}
	case n.is(listNode):
		r.WriteString(" []")
	case n.is(mapNode):
		r.WriteString(" {}")
	case !n.is(scalarNode):
		r.WriteString(" null")
	case n.ownKind() != value.Text:
		r.WriteString(" " + n.text)
	default:
		r.WriteString(" " + renderText(n.text))
	}
}

var (
	wordPattern     = regexp.MustCompile(`^[a-z][a-z0-9_.]*$`)
	wordsWithAValue = []string{"null", "true", "false"}
)

// renderText quotes all but the simplest text. Go's escapes are also YAML's.
func renderText(s string) string {
	if wordPattern.MatchString(s) && !slices.Contains(wordsWithAValue, s) {
		return s
	}
	return strconv.Quote(s)
}
