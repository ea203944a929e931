package spec

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/morrow-engine/morrow/internal/lang/formula"
)

// probeMark is an expression that no file can hold, since it has a control character.
const probeMark = "${\x01}"

// probeTexts are the shapes that a value with an expression may need in order to be compiled at all.
// The blank keeps the first from being taken for a bare expression that was wrongly put in ${…}.
var probeTexts = []string{" " + probeMark, probeMark, probeMark + " days", probeMark + " days after created_at"}

// ScopeAt returns the names that an expression could use at a place in one of the documents: the keys
// and list positions that lead to it. The last of those need not exist yet. It reports false if no
// expression can stand there.
//
// It puts a mark at that place and has the checker come upon it, so the answer cannot differ from a check's.
func ScopeAt(docs []*Document, tables Tables, d *Document, place []string) (formula.Scope, bool) {
	for _, text := range probeTexts {
		marked := *d
		marked.root = d.root.with(place, &node{kind: scalarNode, text: text})
		all := slices.Clone(docs)
		all[slices.Index(all, d)] = &marked
		if c := check(all, tables); c.probed != nil {
			return *c.probed, true
		}
	}
	return formula.Scope{}, false
}

// probe notes the scope if n has the mark. The last pass over a loop knows the most.
func (s *scope) probe(n *node) {
	if strings.Contains(n.text, probeMark) {
		names := s.names
		names.Names = maps.Clone(names.Names)
		s.probed = &names
	}
}

// with returns a copy of n, which may be missing, that has leaf at a place.
func (n *node) with(place []string, leaf *node) *node {
	if len(place) == 0 {
		return leaf
	}
	if i, err := strconv.Atoi(place[0]); n.is(listNode) && err == nil && i >= 0 {
		changed := *n
		changed.items = append(slices.Clone(n.items), nil)
		i = min(i, len(n.items))
		changed.items[i] = changed.items[i].with(place[1:], leaf)
		changed.items = changed.items[:max(i+1, len(n.items))]
		return &changed
	}
	changed := node{kind: mapNode}
	if n.is(mapNode) {
		changed = *n
	}
	changed.entries = slices.Clone(changed.entries)
	i := slices.IndexFunc(changed.entries, func(e entry) bool { return e.key.text == place[0] })
	if i < 0 {
		i = len(changed.entries)
		changed.entries = append(changed.entries, entry{key: &node{kind: scalarNode, text: place[0]}})
	}
	changed.entries[i].value = changed.entries[i].value.with(place[1:], leaf)
	return &changed
}
