package value

import (
	"iter"
	"maps"
	"strconv"
	"sync"
	"sync/atomic"

	"github.com/tidwall/gjson"
)

// A lazyJSON is a list or a map that is still the JSON that it was read from. Built, it would take
// up to a hundred times that size, and most of a large value is only ever stored or passed on. So
// each level is built when it is asked for.
type lazyJSON struct {
	// text is valid JSON.
	text string
	// kept is nil for a short text, which is read anew each time. Keeping what those build would
	// let one walk over a large value hold all of it.
	kept *keptJSON
}

// keptJSON has what was worked out from a long lazyJSON, which goroutines may share.
type keptJSON struct {
	counted, built sync.Once
	isBuilt        atomic.Bool
	length         int
	items          []Value
	entries        map[string]Value
}

// shortJSON is the length up to which reading a list or a map again costs about as much as a few operators.
const shortJSON = 256

// fromJSON returns the value of valid JSON that has no odd number.
func fromJSON(r gjson.Result) Value {
	switch r.Type {
	case gjson.String:
		return NewText(r.Str)
	case gjson.Number:
		if n, err := strconv.ParseInt(r.Raw, 10, 64); err == nil {
			return NewInteger(n)
		}
		v, _ := ParseDecimal(r.Raw) // The survey has read every number that could fail.
		return v
	case gjson.True, gjson.False:
		return NewBoolean(r.Type == gjson.True)
	case gjson.JSON:
		lazy := &lazyJSON{text: r.Raw}
		if len(r.Raw) > shortJSON {
			lazy.kept = &keptJSON{}
		}
		if r.IsArray() {
			return Value{kind: List, more: lazy}
		}
		return Value{kind: Map, more: lazy}
	default:
		return Value{}
	}
}

// raw yields each item of a list with a key that has no Str, or each entry of a map.
func (l *lazyJSON) raw(yield func(key, item gjson.Result) bool) {
	gjson.Result{Type: gjson.JSON, Raw: l.text}.ForEach(yield)
}

// all is raw with the items as values. It keeps none of them.
func (l *lazyJSON) all(yield func(string, Value) bool) {
	l.raw(func(key, item gjson.Result) bool { return yield(key.Str, fromJSON(item)) })
}

func (l *lazyJSON) count() (n int) {
	for range l.raw {
		n++
	}
	return n
}

// length counts the items, or the entries with any repeated keys.
func (l *lazyJSON) length() int {
	if l.kept == nil {
		return l.count()
	}
	l.kept.counted.Do(func() { l.kept.length = l.count() })
	return l.kept.length
}

func (l *lazyJSON) buildItems() []Value {
	items := make([]Value, 0, l.length())
	for _, item := range l.all {
		items = append(items, item)
	}
	return items
}

func (l *lazyJSON) buildEntries() map[string]Value { return maps.Collect(l.all) }

func (l *lazyJSON) items() []Value {
	if l.kept == nil {
		return l.buildItems()
	}
	l.kept.built.Do(func() {
		l.kept.items = l.buildItems()
		l.kept.isBuilt.Store(true)
	})
	return l.kept.items
}

func (l *lazyJSON) entries() map[string]Value {
	if l.kept == nil {
		return l.buildEntries()
	}
	l.kept.built.Do(func() {
		l.kept.entries = l.buildEntries()
		l.kept.isBuilt.Store(true)
	})
	return l.kept.entries
}

// isSearched reports whether one item is found by reading the text, and not by building them all.
func (l *lazyJSON) isSearched() bool { return l.kept == nil || l.length() > MaxItems }

// item returns the item at a position that the list has.
func (l *lazyJSON) item(position int) Value {
	if !l.isSearched() {
		return l.items()[position]
	}
	for _, item := range l.raw {
		if position == 0 {
			return fromJSON(item)
		}
		position--
	}
	return Value{}
}

// entry returns what a map has under a key. Of a repeated key, the last counts.
func (l *lazyJSON) entry(key string) (Value, bool) {
	if !l.isSearched() {
		v, ok := l.entries()[key]
		return v, ok
	}
	var found gjson.Result
	for k, item := range l.raw {
		if k.Str == key {
			found = item
		}
	}
	return fromJSON(found), found.Exists()
}

// equal compares two lists, or two maps, and keeps nothing that it builds.
func (l *lazyJSON) equal(other *lazyJSON, kind Kind) bool {
	switch {
	case l.text == other.text:
		return true
	case kind == Map:
		return equalEntries(l.buildEntries(), other.buildEntries())
	case l.length() != other.length():
		return false
	}
	next, stop := iter.Pull2(other.all)
	defer stop()
	for _, item := range l.all {
		if _, theirs, _ := next(); !Equal(item, theirs) {
			return false
		}
	}
	return true
}
