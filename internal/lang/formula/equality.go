package formula

import "github.com/morrow-engine/morrow/internal/lang/value"

// Equality looks for a conjunct of the form m.key == other, where m is the map in slot s, and
// other uses neither that map nor the clock. The condition can then hold only if the two sides
// have the same value.Key. If whole is set, the conjunct is the whole condition. The key is ""
// if there is no such conjunct.
//
// Among several, it prefers a conjunct whose other side is not a constant, since that is
// more likely to tell runs apart.
func (e *Expr) Equality(s Slot) (key string, other *Expr, whole bool) {
	if e == nil {
		return "", nil, false
	}
	for _, n := range conjuncts(e.root) {
		if n.form != comparisonForm || n.comparator.op != Equal || !keyedAlike(n.args[0].kind(), n.args[1].kind()) {
			continue
		}
		for i, side := range n.args {
			name := keyOf(side, s)
			if name == "" {
				continue
			}
			x, err := newExpr(e.src, n.args[1-i])
			if err != nil || x.Uses(s) || x.UsesClock() {
				continue
			}
			if other == nil || other.root.constant && !x.root.constant {
				key = name
				other = x
				whole = n == e.root
			}
		}
	}
	return key, other, whole
}

// keyOf returns the key of the map in slot s that n reads, or "".
func keyOf(n *node, s Slot) string {
	if n.form == idForm { // A ref and its id have one value.Key.
		n = n.args[0]
	}
	if n.form != keyForm || n.args[0].form != slotForm || n.args[0].slot != s {
		return ""
	}
	key, _ := n.args[1].literal()
	return key
}

// keyedAlike reports whether values of two kinds are equal exactly when their value.Keys are.
func keyedAlike(a, b value.Kind) bool {
	return a == b && ordered.has(a) || ids.has(a) && ids.has(b) || numbers.has(a) && numbers.has(b)
}
