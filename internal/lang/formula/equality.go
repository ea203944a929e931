package formula

import "github.com/morrow-engine/morrow/internal/lang/value"

// Equality finds a key of the map in slot s that a condition holds to one value,
// which other gives without that map or the clock. The condition can then hold
// only if the two values have the same value.Key, and if whole is set it holds
// exactly then. The key is "" if there is none.
//
// Of several it prefers one whose other side is not a constant, since that is
// more likely to tell runs apart.
func (e *Expr) Equality(s Slot) (key string, other *Expr, whole bool) {
	if e == nil {
		return "", nil, false
	}
	for _, n := range conjuncts(e.root) {
		if n.form != testForm || n.test.op != Equal || !keyedAlike(n.args[0].kind(), n.args[1].kind()) {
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
				key, other, whole = name, x, n == e.root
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

// keyedAlike reports whether values of two kinds are equal just when their keys are.
func keyedAlike(a, b value.Kind) bool {
	return a == b && ordered.has(a) || ids.has(a) && ids.has(b) || numbers.has(a) && numbers.has(b)
}
