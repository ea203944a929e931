package value

import (
	"maps"
	"slices"
)

// MaxItems is the most items of one list or map that are worth building. JSON can have more,
// and every accessor here but List and Map reads those where they are.
const MaxItems = 1_000_000

// ItemSize is the size of a Value itself, which each item of a list takes.
const ItemSize = 48

// List returns the items of a List.
func (v Value) List() []Value {
	if lazy, ok := v.more.(*lazyJSON); ok && v.kind == List {
		return lazy.items()
	}
	items, _ := v.more.([]Value)
	return items
}

// Map returns the entries of a Map.
func (v Value) Map() map[string]Value {
	if lazy, ok := v.more.(*lazyJSON); ok && v.kind == Map {
		return lazy.entries()
	}
	entries, _ := v.more.(map[string]Value)
	return entries
}

// Texts returns the items of a List of text.
func (v Value) Texts() (texts []string) {
	for item := range v.Items {
		texts = append(texts, item.Text())
	}
	return texts
}

// Len counts the items of a List, or the entries of a Map.
func (v Value) Len() int {
	if v.kind == Map && !v.IsLong() {
		return len(v.Map()) // Its JSON may repeat a key.
	}
	return v.entryCount()
}

// IsLong reports whether a List or a Map is JSON with more than MaxItems.
func (v Value) IsLong() bool {
	lazy, ok := v.more.(*lazyJSON)
	return ok && len(lazy.text) > MaxItems && lazy.length() > MaxItems
}

// Unbuilt counts the items that List or Map would have to build, and that the value would then keep.
func (v Value) Unbuilt() int {
	if lazy, ok := v.more.(*lazyJSON); ok && lazy.kept != nil && !lazy.kept.isBuilt.Load() {
		return lazy.length()
	}
	return 0
}

// entryCount counts what Items or Entries yields.
func (v Value) entryCount() int {
	if lazy, ok := v.more.(*lazyJSON); ok {
		return lazy.length()
	}
	return len(v.List()) + len(v.Map())
}

// Item returns the item at a position that a List has.
func (v Value) Item(position int) Value {
	if lazy, ok := v.more.(*lazyJSON); ok {
		return lazy.item(position)
	}
	return v.List()[position]
}

// Entry returns what a Map has under a key, and whether it has the key.
func (v Value) Entry(key string) (Value, bool) {
	if lazy, ok := v.more.(*lazyJSON); ok && v.kind == Map {
		return lazy.entry(key)
	}
	entry, ok := v.Map()[key]
	return entry, ok
}

// Items yields the items of a List, for one pass that keeps nothing.
func (v Value) Items(yield func(Value) bool) {
	if lazy, ok := v.more.(*lazyJSON); ok && v.kind == List {
		lazy.all(func(_ string, item Value) bool { return yield(item) })
		return
	}
	slices.Values(v.List())(yield)
}

// Entries is Items for a Map. If its JSON repeats a key, so does this, and the last counts.
func (v Value) Entries(yield func(string, Value) bool) {
	if lazy, ok := v.more.(*lazyJSON); ok && v.kind == Map {
		lazy.all(yield)
		return
	}
	maps.All(v.Map())(yield)
}

// Size returns about how many bytes the value's text takes, with its items once they are built.
func (v Value) Size() int {
	size := len(v.s)
	switch more := v.more.(type) {
	case *lazyJSON:
		size += len(more.text) + ItemSize*min(CountJSON(more.text), MaxItems)
	case []Value:
		for _, item := range more {
			size += ItemSize + item.Size()
		}
	case map[string]Value:
		for key, item := range more {
			size += ItemSize + len(key) + item.Size()
		}
	}
	return size
}
