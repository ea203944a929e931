package formula

import "github.com/morrow-engine/morrow/internal/value"

// Nullable reports whether the path can lead to null.
func (p Path) Nullable() bool {
	return len(p) > 1 || !p[0].Required && !p[0].Stamp && p[0].Name != value.IDField
}

// Is reports whether the expression is just the name in a slot.
func (e *Expr) Is(s Slot) bool { return e != nil && e.root.form == slotForm && e.root.slot == s }
