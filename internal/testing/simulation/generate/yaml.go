package generate

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// A node is a YAML value: a scalar, a list or a *mapping.
type node interface {
	// inline writes it on one line.
	inline() string
	clone() node
}

type (
	scalar string
	list   []node
	// A mapping keeps its keys in order. It is edited in place, which is how a flow gets a new version.
	mapping struct{ entries []entry }
	entry   struct {
		key   string
		value node
	}
)

// pairs returns a mapping of keys and their scalars, which alternate.
func pairs(keysAndValues ...string) *mapping {
	m := &mapping{}
	for pair := range slices.Chunk(keysAndValues, 2) {
		m.set(pair[0], pair[1])
	}
	return m
}

// nest returns a mapping with one key.
func nest(key string, value node) *mapping { return pairs().put(key, value) }

func scalars(texts ...string) list {
	items := list{}
	for _, text := range texts {
		items = append(items, scalar(text))
	}
	return items
}

func (m *mapping) set(key, text string) *mapping { return m.put(key, scalar(text)) }

// put adds a key, or replaces its value.
func (m *mapping) put(key string, value node) *mapping {
	for i := range m.entries {
		if m.entries[i].key == key {
			m.entries[i].value = value
			return m
		}
	}
	m.entries = append(m.entries, entry{key, value})
	return m
}

func (m *mapping) merge(other *mapping) *mapping {
	for _, e := range other.entries {
		m.put(e.key, e.value)
	}
	return m
}

func (m *mapping) has(key string) bool { return m.get(key) != nil }

// get returns the value of a key, or nil.
func (m *mapping) get(key string) node {
	for _, e := range m.entries {
		if e.key == key {
			return e.value
		}
	}
	return nil
}

func (m *mapping) remove(key string) {
	m.entries = slices.DeleteFunc(m.entries, func(e entry) bool { return e.key == key })
}

func (s scalar) clone() node { return s }

func (l list) clone() node {
	items := list{}
	for _, item := range l {
		items = append(items, item.clone())
	}
	return items
}

func (m *mapping) clone() node { return m.copy() }

func (m *mapping) copy() *mapping {
	copied := &mapping{}
	for _, e := range m.entries {
		copied.put(e.key, e.value.clone())
	}
	return copied
}

var needsNoQuotes = regexp.MustCompile(`^-?\w[\w .@/()-]*$`)

func (s scalar) inline() string {
	switch text := string(s); {
	case needsNoQuotes.MatchString(text):
		return text
	case strings.Contains(text, `"`):
		return "'" + strings.ReplaceAll(text, "'", "''") + "'"
	default:
		return strconv.Quote(text)
	}
}

func (l list) inline() string {
	var items []string
	for _, item := range l {
		items = append(items, item.inline())
	}
	return "[" + strings.Join(items, ", ") + "]"
}

func (m *mapping) inline() string {
	var entries []string
	for _, e := range m.entries {
		entries = append(entries, e.key+": "+e.value.inline())
	}
	return "{" + strings.Join(entries, ", ") + "}"
}

// lineWidth is the longest value that is written on one line, if it can be broken.
const lineWidth = 110

// document writes the mapping with a line or more for each key.
func (m *mapping) document() string { return m.block("", "") }

// block begins its first line with first, and the others with indent.
func (m *mapping) block(first, indent string) string {
	var b strings.Builder
	prefix := first
	for _, e := range m.entries {
		b.WriteString(prefix + e.key + ":" + afterKey(e.value, indent+"  "))
		prefix = indent
	}
	return b.String()
}

func (l list) block(indent string) string {
	var b strings.Builder
	for _, item := range l {
		line := item.inline()
		if m, ok := item.(*mapping); ok && len(line) > lineWidth {
			b.WriteString(m.block(indent+"- ", indent+"  "))
		} else {
			b.WriteString(indent + "- " + line + "\n")
		}
	}
	return b.String()
}

// afterKey writes a value on the line of its key if it fits there, and otherwise below it.
func afterKey(value node, indent string) string {
	line := value.inline()
	if len(line) > lineWidth {
		switch v := value.(type) {
		case *mapping:
			return "\n" + v.block(indent, indent)
		case list:
			return "\n" + v.block(indent)
		}
	}
	return " " + line + "\n"
}
