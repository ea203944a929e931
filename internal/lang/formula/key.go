package formula

import (
	"slices"

	"github.com/morrow-engine/morrow/internal/lang/value"
)

// KeyField returns a stored field of the row that a where expression requires to
// equal one value, or nil. Every Filter of the expression then has an Equal of that
// field and a value in All, or passes no row.
//
// Among several, it picks the field most likely to tell runs apart: see keyRank.
func (e *Expr) KeyField() *value.Field {
	if e == nil {
		return nil
	}
	var best *value.Field
	highest := -1
	for _, n := range conjuncts(e.root) {
		if n.form != comparisonForm || n.comparator.op != Equal {
			continue
		}
		for i, side := range n.args {
			f := ownField(side)
			other := n.args[1-i]
			// An instant can be the midnight of two dates.
			if f == nil || other.onRow || f.Type.Kind == value.Date && other.kind() == value.Datetime {
				continue
			}
			if rank := keyRank(f, other); rank > highest {
				best, highest = f, rank
			}
		}
	}
	return best
}

// conjuncts splits a condition at its top-level ands.
func conjuncts(n *node) []*node {
	if n.form == andForm {
		return append(conjuncts(n.args[0]), conjuncts(n.args[1])...)
	}
	return []*node{n}
}

// ownField returns the field if n reads an ordered field of the row itself, and otherwise nil.
func ownField(n *node) *value.Field {
	isRow := func(n *node) bool { return n.form == slotForm && n.slot == Row && n.kind() == value.Ref }
	switch {
	case isRow(n):
		return n.typ.Object.ID()
	case n.form == idForm:
		return ownField(n.args[0])
	case n.form == fieldForm && isRow(n.args[0]) && n.kind().Ordered():
		return n.field
	default:
		return nil
	}
}

// keyRank scores a candidate for KeyField. A value that is not a constant counts most, and
// then an index on the field.
func keyRank(f *value.Field, other *node) (rank int) {
	switch {
	case f.Name == value.IDField:
		rank = 3
	case f.Unique:
		rank = 2
	case f.Indexed || f.Type.Kind == value.Ref:
		rank = 1
	}
	if !other.constant {
		rank += 4
	}
	return rank
}

// hasKey reports whether the filter requires key to equal one value, or key is nil.
func (f Filter) hasKey(key *value.Field) bool {
	return key == nil || slices.ContainsFunc(f.All, func(c Cond) bool {
		return c.Op == Equal && c.Other == nil && slices.Equal(c.Field, Path{key})
	})
}
