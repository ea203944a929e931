package value

import "slices"

// Unread stands in a row of an attached object for a field that was not logged or loaded.
// It is null to code that only carries it along, but it equals only itself, an image leaves
// it out, and an expression that reads it fails.
var Unread = Value{unit: unreadMark}

// unreadMark is in a part of a Value that null has no other use for.
const unreadMark = 1

// IsUnread reports whether the value is Unread.
func (v Value) IsUnread() bool { return v.kind == Null && v.unit == unreadMark }

// UnreadRow returns a row in which every field is Unread.
func (o *Object) UnreadRow() *Row {
	return &Row{Object: o, Values: slices.Repeat([]Value{Unread}, len(o.Fields))}
}

// IsPartial reports whether any of the row's fields is Unread.
func (r *Row) IsPartial() bool { return slices.ContainsFunc(r.Values, Value.IsUnread) }
