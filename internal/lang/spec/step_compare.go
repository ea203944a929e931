package spec

import "slices"

// sideKeys hold the steps inside a step, or bear only on what comes after it.
var sideKeys = []string{"label", "retry", "on_error", "then", "else", "do"}

// SameAs reports whether two steps do the same thing themselves. It leaves
// aside their labels, their retries and the steps inside them.
func (s *Step) SameAs(other *Step) bool {
	if s.source == nil || other.source == nil {
		return s.source == other.source
	}
	return digestOf(ownKeys(s.source), KindFlow) == digestOf(ownKeys(other.source), KindFlow)
}

// ownKeys returns a step, a case of a switch or an arm of a wait without its sideKeys.
func ownKeys(n *node) *node {
	own := *n
	own.entries = nil
	for _, e := range n.entries {
		if slices.Contains(sideKeys, e.key.text) {
			continue
		}
		if e.key.text == "switch" || e.key.text == "wait" {
			list := *e.value
			list.items = nil
			for _, item := range e.value.items {
				list.items = append(list.items, ownKeys(item))
			}
			e.value = &list
		}
		own.entries = append(own.entries, e)
	}
	return &own
}
