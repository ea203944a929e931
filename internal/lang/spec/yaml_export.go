package spec

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// A Tree is a YAML value that a program can edit and write out again.
type Tree struct {
	Kind TreeKind
	// Key is set if the tree is a value in a mapping.
	Key string
	// Text is a scalar's value, and Quoted says that it is text whatever it looks like.
	Text   string
	Quoted bool
	// Children are the items of a list, or the values of a mapping.
	Children []*Tree
}

// A TreeKind is the sort of a Tree.
type TreeKind uint8

// The kinds. A null is a ScalarTree.
const (
	ScalarTree TreeKind = iota
	ListTree
	MappingTree
)

// Tree returns a copy of the document's YAML, with its aliases resolved.
func (d *Document) Tree() *Tree { return treeOf(d.root) }

func treeOf(n *node) *Tree {
	t := &Tree{}
	switch n.kind {
	case listNode:
		t.Kind = ListTree
		for _, item := range n.items {
			t.Children = append(t.Children, treeOf(item))
		}
	case mapNode:
		t.Kind = MappingTree
		for _, e := range n.entries {
			child := treeOf(e.value)
			child.Key = e.key.text
			t.Children = append(t.Children, child)
		}
	case scalarNode:
		t.Text = n.text
		t.Quoted = n.quote != 0
	default:
		t.Text = "null"
	}
	return t
}

// Document returns a mapping as a document, as Parse would from its YAML, but without
// the time that parsing takes. All of its positions are the start of the named file.
func (t *Tree) Document(file string) (*Document, error) {
	d := newDocument(t.node(Pos{File: file, Line: 1, Column: 1}), t.YAML(), nil)
	return d, d.problems.err()
}

func (t *Tree) node(pos Pos) *node {
	n := &node{cursor: cursor{pos, t.Text}, text: t.Text}
	switch {
	case t.Kind == ListTree:
		n.kind = listNode
		for _, child := range t.Children {
			n.items = append(n.items, child.node(pos))
		}
	case t.Kind == MappingTree:
		n.kind = mapNode
		for _, child := range t.Children {
			key := Tree{Text: child.Key}
			n.entries = append(n.entries, entry{key.node(pos), child.node(pos)})
		}
	case t.Quoted:
		n.kind = scalarNode
		n.quote = '|'
	case t.Text == "null":
		n.kind = nullNode
	default:
		n.kind = scalarNode
	}
	return n
}

// Get returns the value of a key, or nil. The tree may be nil.
func (t *Tree) Get(key string) *Tree {
	if t == nil {
		return nil
	}
	for _, child := range t.Children {
		if child.Key == key {
			return child
		}
	}
	return nil
}

// Set gives a mapping's key a value, in place of any that it has.
func (t *Tree) Set(key string, value *Tree) {
	value.Key = key
	if old := t.Get(key); old != nil {
		*old = *value
		return
	}
	t.Children = append(t.Children, value)
}

// Delete removes a key from a mapping.
func (t *Tree) Delete(key string) {
	t.Children = slices.DeleteFunc(t.Children, func(child *Tree) bool { return child.Key == key })
}

// lineWidth is the longest line on which YAML keeps a whole list or mapping.
const lineWidth = 130

// YAML writes a mapping as a document, laid out as a person would.
func (t *Tree) YAML() string {
	var b strings.Builder
	t.writeBlock(&b, "", "")
	return b.String()
}

// writeBlock writes each child on lines of its own. The first follows lead, and the others indent.
func (t *Tree) writeBlock(b *strings.Builder, lead, indent string) {
	for _, child := range t.Children {
		label := "- "
		if t.Kind == MappingTree {
			label = quoteIfNeeded(child.Key, false) + ": "
		}
		line := child.inline()
		isSteps := child.Kind == ListTree && len(child.Children) > 1 && child.Children[0].Kind == MappingTree
		switch {
		case len(child.Children) == 0 || !isSteps && len(lead)+len(label)+len(line) <= lineWidth:
			b.WriteString(lead + label + line + "\n")
		case t.Kind == ListTree:
			child.writeBlock(b, lead+label, indent+"  ")
		default:
			b.WriteString(lead + strings.TrimSpace(label) + "\n")
			child.writeBlock(b, indent+"  ", indent+"  ")
		}
		lead = indent
	}
}

func (t *Tree) inline() string {
	if t.Kind == ScalarTree {
		return quoteIfNeeded(t.Text, t.Quoted)
	}
	parts := make([]string, len(t.Children))
	for i, child := range t.Children {
		parts[i] = child.inline()
		if t.Kind == MappingTree {
			parts[i] = quoteIfNeeded(child.Key, false) + ": " + parts[i]
		}
	}
	if t.Kind == ListTree {
		return "[" + strings.Join(parts, ", ") + "]"
	}
	return "{" + strings.Join(parts, ", ") + "}"
}

// plainPattern matches the scalars that need no quotes, even between brackets.
var plainPattern = regexp.MustCompile(`^[-+.~]?\w([\w .@/()+=<>-]|:\w)*$`)

func quoteIfNeeded(text string, quoted bool) string {
	if quoted || !plainPattern.MatchString(text) {
		return strconv.Quote(text)
	}
	return text
}
