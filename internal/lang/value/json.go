package value

import (
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/tidwall/gjson"
)

// MaxDepth is how deeply lists and maps may nest.
const MaxDepth = 64

var (
	errSyntax = errors.New("not valid JSON")
	errDepth  = fmt.Errorf("lists and maps nest more than %d deep", MaxDepth)
)

// ParseJSON reads JSON, with its numbers exact.
func ParseJSON(s string) (Value, error) {
	if !json.Valid([]byte(s)) {
		return Value{}, errSyntax
	}
	if err := surveyJSON(s).check(0); err != nil {
		return Value{}, err
	}
	return fromJSON(gjson.Parse(s)), nil
}

// ParseForeignJSON is ParseJSON for another system's message, which must not be refused for a part
// that no one wants. A number that no decimal can hold reads as text, and what nests too deep is
// refused only if Convert is given it.
func ParseForeignJSON(s string) (Value, error) {
	if !json.Valid([]byte(s)) {
		return Value{}, errSyntax
	}
	return fromJSON(gjson.Parse(quoteOddNumbers(s))), nil
}

// toJSON returns v as it would read back from a json field.
func toJSON(v Value, depth int) (_ Value, err error) {
	if depth > MaxDepth {
		return Value{}, errDepth
	}
	if lazy, ok := v.more.(*lazyJSON); ok {
		return v, checkStorableJSON(lazy.text, depth)
	}
	switch v.kind {
	case Null, Integer, Decimal, Boolean:
		return v, nil
	case List:
		items := make([]Value, len(v.List()))
		for i, item := range v.List() {
			if items[i], err = toJSON(item, depth+1); err != nil {
				return Value{}, err
			}
		}
		return NewList(items), nil
	case Map:
		entries := make(map[string]Value, len(v.Map()))
		for key, item := range v.Map() {
			if entries[key], err = toJSON(item, depth+1); err != nil {
				return Value{}, err
			}
			if err := checkStorable(key); err != nil {
				return Value{}, err
			}
		}
		return NewMap(entries), nil
	default:
		return NewText(v.String()), checkStorable(v.s)
	}
}

// AppendJSON appends the value as JSON. Numbers keep every digit, map keys are
// sorted, and what JSON lacks is text: a ref is its id, an instant is in UTC.
func (v Value) AppendJSON(b []byte) []byte { return v.AppendJSONUpTo(b, math.MaxInt) }

// AppendJSONUpTo is AppendJSON, but leaves out the items that would begin once b is longer than enough.
func (v Value) AppendJSONUpTo(b []byte, enough int) []byte {
	switch v.kind {
	case Null:
		return append(b, "null"...)
	case Integer:
		return strconv.AppendInt(b, v.n, 10)
	case Decimal, Boolean:
		return append(b, v.String()...)
	case List:
		return v.appendList(b, enough)
	case Map:
		return v.appendMap(b, enough)
	default:
		return appendQuoted(b, v.String())
	}
}

func (v Value) appendList(b []byte, enough int) []byte {
	b = append(b, '[')
	start := len(b)
	for item := range v.Items {
		if len(b) > enough {
			break
		}
		if len(b) > start {
			b = append(b, ',')
		}
		b = item.AppendJSONUpTo(b, enough)
	}
	return append(b, ']')
}

func (v Value) appendMap(b []byte, enough int) []byte {
	type entry struct {
		key  string
		item Value
	}
	entries := make([]entry, 0, v.entryCount())
	for key, item := range v.Entries {
		entries = append(entries, entry{key, item})
	}
	slices.SortStableFunc(entries, func(x, y entry) int { return strings.Compare(x.key, y.key) })
	b = append(b, '{')
	start := len(b)
	for i, e := range entries {
		if i+1 < len(entries) && entries[i+1].key == e.key {
			continue
		}
		if len(b) > enough {
			break
		}
		if len(b) > start {
			b = append(b, ',')
		}
		b = e.item.AppendJSONUpTo(append(appendQuoted(b, e.key), ':'), enough)
	}
	return append(b, '}')
}

// JSON returns what AppendJSON appends.
func (v Value) JSON() string { return string(v.AppendJSON(nil)) }

// Escaped returns text as it stands between the quotes of a JSON string.
func Escaped(text string) string {
	quoted := appendQuoted(nil, text)
	return string(quoted[1 : len(quoted)-1])
}

// appendQuoted escapes only what JSON requires, so that stored JSON reads as it was written.
func appendQuoted(b []byte, s string) []byte {
	b = append(b, '"')
	for _, r := range s {
		switch {
		case r == '"' || r == '\\':
			b = append(b, '\\', byte(r))
		case r == '\n':
			b = append(b, `\n`...)
		case r < ' ':
			b = fmt.Appendf(b, `\u%04x`, r)
		default:
			b = utf8.AppendRune(b, r)
		}
	}
	return append(b, '"')
}

// MarshalJSON implements json.Marshaler.
func (v Value) MarshalJSON() ([]byte, error) { return v.AppendJSON(nil), nil }

// UnmarshalJSON implements json.Unmarshaler.
func (v *Value) UnmarshalJSON(b []byte) (err error) {
	*v, err = ParseJSON(string(b))
	return err
}

// AppendJSON appends the row's stored fields as a JSON object.
func (r *Row) AppendJSON(b []byte) []byte {
	b = append(b, '{')
	for i, f := range r.Object.Fields {
		if r.Values[i].IsUnread() {
			continue
		}
		if i > 0 {
			b = append(b, ',')
		}
		b = r.Values[i].AppendJSON(append(appendQuoted(b, f.Name), ':'))
	}
	return append(b, '}')
}

// Image returns what AppendJSON appends, or "" for a nil row.
func (r *Row) Image() string {
	if r == nil {
		return ""
	}
	return string(r.AppendJSON(make([]byte, 0, 32*len(r.Values))))
}

// ReadImage reads a row that Row.AppendJSON or a database wrote as a JSON
// object, or returns nil for "". The object may have changed since, so a field
// that is missing, or no longer fits its type, is null. On an attached object, one that is missing is Unread.
func (o *Object) ReadImage(image string) *Row {
	if image == "" {
		return nil
	}
	row := o.NewRow()
	if o.Table != nil {
		row = o.UnreadRow()
	}
	gjson.Parse(image).ForEach(func(key, item gjson.Result) bool {
		f := o.Field(key.Str)
		if f == nil || f.Formula {
			return true
		}
		if item.Type == gjson.Null {
			row.Values[f.Index] = Value{}
			return true
		}
		text := item.Raw
		if item.Type == gjson.String && f.Type.Kind != JSON {
			text = item.Str
		}
		row.Values[f.Index] = ReadStored(text, f.Type)
		return true
	})
	return row
}

// ReadStored reads a value in the text form that a database gives it. What does
// not fit the type, which the table's constraints rule out, is null.
func ReadStored(text string, t Type) Value {
	if t.Kind == Text {
		return NewText(text)
	}
	v, err := Parse(text, t, time.UTC)
	if errors.Is(err, errGrowth) { // That limit is on what is written.
		v, err = ParseJSON(text)
	}
	if err != nil {
		return Value{}
	}
	return v
}

// MapTexts returns a value with rewrite applied to each text in it, and each key.
func MapTexts(v Value, rewrite func(string) string) Value {
	switch v.kind {
	case Text:
		return NewText(rewrite(v.s))
	case List:
		items := make([]Value, len(v.List()))
		for i, item := range v.List() {
			items[i] = MapTexts(item, rewrite)
		}
		return NewList(items)
	case Map:
		entries := make(map[string]Value, len(v.Map()))
		for key, item := range v.Map() {
			entries[rewrite(key)] = MapTexts(item, rewrite)
		}
		return NewMap(entries)
	default:
		return v
	}
}
