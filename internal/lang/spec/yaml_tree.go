package spec

import (
	"strings"

	"github.com/goccy/go-yaml/ast"
	"github.com/goccy/go-yaml/token"

	"github.com/morrow-engine/morrow/internal/lang/value"
)

// maxExpansion is how many times its own length aliases may make a document.
const maxExpansion = 50

// A treeBuilder turns the parser's tree into nodes.
type treeBuilder struct {
	*scan
	anchors map[string]*node
	// room is how much more aliases may add.
	room int
}

// readTree returns a nil node for a document that is empty.
func readTree(start cursor, stored bool) (*node, Problems) {
	if len(start.rest) > maxDocumentSize {
		var problems Problems
		problems.add(start.pos, "a document is at most %d KB long", maxDocumentSize>>10)
		return &node{cursor: start}, problems
	}
	b := treeBuilder{scan: newScan(start), anchors: map[string]*node{}, room: maxExpansion * len(start.rest)}
	body := b.parse(stored)
	switch {
	case len(b.problems) > 0:
		return &node{cursor: start}, b.problems
	case body == nil:
		return nil, nil
	}
	root := b.build(body, start)
	return root, b.problems
}

func (b *treeBuilder) broken(at cursor, format string, args ...any) *node {
	b.problems.add(at.pos, format, args...)
	return &node{cursor: at}
}

// build places a value that was left out at outer, which is its key or its list.
func (b *treeBuilder) build(from ast.Node, outer cursor) *node {
	at := b.place(from.GetToken(), outer)
	switch from := from.(type) {
	case *ast.MappingNode:
		return b.mapping(from, at)
	case *ast.SequenceNode:
		n := &node{kind: listNode, cursor: at}
		for _, item := range from.Values {
			n.items = append(n.items, n.countChild(b.build(item, at)))
			n.values++ // An item takes as much as an entry does with its key.
		}
		return n
	case *ast.MappingKeyNode:
		return b.build(from.Value, at)
	case *ast.AnchorNode:
		n := b.build(from.Value, at)
		b.anchors[from.Name.GetToken().Value] = n
		return n
	case *ast.AliasNode:
		return b.alias(from.Value.GetToken().Value, at)
	case *ast.TagNode:
		return b.broken(at, noTags, from.Start.Value)
	case *ast.LiteralNode:
		text := from.Value.Value
		return &node{kind: scalarNode, cursor: b.place(from.Value.Token, at), text: text, quote: '|', size: len(text)}
	case ast.ScalarNode:
		return b.scalar(from.GetToken(), at)
	default:
		return b.broken(at, "invalid YAML: a value is expected here")
	}
}

// countChild counts a child towards the size and depth of n, and returns the child.
func (n *node) countChild(child *node) *node {
	n.size += child.size + 1
	n.values += child.values + 1
	n.depth = max(n.depth, child.depth+1)
	return child
}

func (b *treeBuilder) alias(name string, at cursor) *node {
	n, ok := b.anchors[name]
	switch {
	case !ok:
		return b.broken(at, "no anchor &%s comes before this in the document%s", name, value.SuggestKey(name, b.anchors))
	case b.room < 0:
		return &node{cursor: at}
	case n.depth >= maxDepth:
		return b.broken(at, tooDeep, maxDepth)
	}
	b.room -= n.size
	if b.room < 0 {
		return b.broken(at, "aliases make this document more than %d times as long", maxExpansion)
	}
	return n
}

func (b *treeBuilder) scalar(t *token.Token, at cursor) *node {
	n := &node{kind: scalarNode, cursor: at, text: t.Value, quote: quoteOf(t), size: len(t.Value)}
	var end cursor
	switch {
	case n.quote != 0:
		return n
	case b.tags[at.pos] != "":
		return b.broken(at, noTags, b.tags[at.pos])
	case t.Type == token.ImplicitNullType:
		n.kind = nullNode
		n.text = ""
		end = at.skip(strings.IndexByte(at.line(), ':') + 1)
	case t.Type == token.NullType:
		n.kind = nullNode
		fallthrough
	default:
		end = at.skipText(n.text)
	}
	hash := end.skipBlanks()
	commentFollows := hash.pos.Line == end.pos.Line && strings.HasPrefix(hash.rest, "#")
	if commentFollows && cutsShort(n.text, hash.line()[1:], hash.pos.Column-end.pos.Column) {
		return b.broken(hash, "YAML takes this # for a comment and drops the rest of the value; "+
			"put the value in quotes, or set a comment off with two spaces before # and one after")
	}
	return n
}

// cutsShort reports whether a comment, gap spaces after some text, reads like
// more of that text.
func cutsShort(text, comment string, gap int) bool {
	tight := comment != "" && !strings.ContainsAny(comment[:1], blanks+"#")
	if strings.HasPrefix(comment, "${") || gap == 1 && (tight || strings.Contains(comment, "${")) {
		return true
	}
	for _, pair := range [...]string{"()", "[]", "{}"} {
		if strings.Count(text, pair[:1]) > strings.Count(text, pair[1:]) && strings.Contains(comment, pair[1:]) {
			return true
		}
	}
	return strings.Count(text, `"`)%2 == 1 && strings.Count(comment, `"`)%2 == 1
}

func (b *treeBuilder) mapping(from *ast.MappingNode, at cursor) *node {
	n := &node{kind: mapNode, cursor: at}
	seen := make(map[string]Pos, len(from.Values))
	var merged []entry
	for i, pair := range from.Values {
		key := b.build(pair.Key, at)
		if i == 0 && !from.IsFlowStyle {
			n.cursor = key.cursor
		}
		if pair.Start.Type != token.MappingValueType && from.IsFlowStyle {
			b.problems.add(key.pos, "%q has no value; inside {…} a comma ends a value, unless the value is in quotes", key.text)
			continue
		}
		e := entry{key, b.build(pair.Value, key.cursor)}
		first, repeated := seen[key.text]
		switch {
		case key.is(brokenNode):
		case key.is(listNode) || key.is(mapNode):
			b.problems.add(key.pos, "a key must be a name, not %s", key.kind)
		case repeated:
			b.problems.add(key.pos, "the key %q is already set on line %d", key.text, first.Line)
		case pair.Key.IsMergeKey():
			merged = append(merged, b.merge(e.value)...)
		default:
			seen[key.text] = key.pos
			n.entries = append(n.entries, e)
		}
	}
	for _, e := range merged {
		if _, overridden := seen[e.key.text]; !overridden {
			seen[e.key.text] = e.key.pos
			n.entries = append(n.entries, e)
		}
	}
	for _, e := range n.entries {
		n.countChild(e.key)
		n.countChild(e.value)
	}
	return n
}

// merge returns the entries that a << key brings in.
func (b *treeBuilder) merge(n *node) (entries []entry) {
	sources := []*node{n}
	if n.is(listNode) {
		sources = n.items
	}
	for _, source := range sources {
		if !source.is(mapNode) && !source.is(brokenNode) {
			b.problems.add(source.pos, "<< merges a mapping, not %s", source.kind)
		}
		entries = append(entries, source.entries...)
	}
	return entries
}
