package flow

import (
	"encoding/json"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/morrow-engine/morrow/internal/lang/value"
)

// The bounds of a trace's values, in bytes but for mostItems.
const (
	longestText  = 500
	longestError = 1000
	longestValue = 4 << 10
	allValues    = 64 << 10
	mostItems    = 20
)

// excerpts writes one segment's values as JSON, each cut to size, for as long as there is room.
type excerpts struct{ room int }

func newExcerpts() *excerpts { return &excerpts{room: allValues} }

const ellipsis = "…"

func cut(text string, longest int) string {
	if len(text) > longest {
		text = text[:longest] + ellipsis
	}
	return strings.ToValidUTF8(text, "")
}

func (w *excerpts) value(name string, v value.Value) TraceValue {
	return w.record(name, v, valuesOf(v.Row()))
}

// record is value for one that may be a record, whose fields held row.
func (w *excerpts) record(name string, v value.Value, row []value.Value) TraceValue {
	if w.room <= 0 {
		return TraceValue{name, json.RawMessage(`"` + ellipsis + `"`)}
	}
	b := appendExcerpt(nil, v, 0)
	if row != nil {
		fields := map[string]value.Value{}
		for i, f := range v.Object().Fields {
			if f.Name != value.IDField && !f.Formula {
				fields[f.Name] = row[i]
			}
		}
		b = append(appendExcerpt(append(b[:len(b)-1], `,"fields":`...), value.NewMap(fields), 1), '}')
	}
	w.room -= len(name) + len(b)
	return TraceValue{name, b}
}

func (w *excerpts) unlessNull(list []TraceValue, names []string, values ...value.Value) []TraceValue {
	for i, v := range values {
		if !v.IsNull() && w.room > 0 {
			list = append(list, w.value(names[i], v))
		}
	}
	return list
}

func (w *excerpts) writes(c *change) (writes []TraceWrite) {
	for i := 0; i < len(c.rows)/2 && w.room > 0; i++ {
		write, before, after := TraceWrite{Object: c.write.Object.Name, ID: c.write.Edits[i].Row().ID()}, c.rows[2*i], c.rows[2*i+1]
		w.room -= len(write.Object) + len(write.ID)
		for n, f := range c.write.Object.Fields {
			switch {
			case after == nil || f.Name == value.IDField || f.Stamp || f.Formula || w.room <= 0:
			case before == nil && !after[n].IsNull():
				write.Fields = append(write.Fields, TraceField{TraceValue: w.record(f.Name, after[n], nil)})
			case before != nil && !value.Equal(before[n], after[n]):
				write.Fields = append(write.Fields, TraceField{w.record(f.Name, after[n], nil), w.record("", before[n], nil).Value})
			}
		}
		writes = append(writes, write)
	}
	return writes
}

// appendExcerpt writes a record as its object and id. store.Forget finds it by that.
func appendExcerpt(b []byte, v value.Value, depth int) []byte {
	const deepest = 8
	text := func(s string) { b = value.NewText(s).AppendJSON(b) }
	switch kind := v.Kind(); {
	case kind == value.Text:
		text(cut(v.Text(), longestText))
	case kind == value.Ref:
		b = append(b, `{"object":`...)
		text(v.Object().Name)
		b = append(b, `,"id":`...)
		text(v.Text())
		b = append(b, '}')
	case kind != value.List && kind != value.Map:
		if whole := v.AppendJSON(nil); len(whole) <= longestText {
			return append(b, whole...)
		}
		text(cut(v.String(), longestText))
	case depth == deepest:
		text(ellipsis)
	case kind == value.List:
		b = append(b, '[')
		for i, item := range v.List() {
			if i > 0 {
				b = append(b, ',')
			}
			if i == mostItems || len(b) > longestValue {
				text(strconv.Itoa(len(v.List())-i) + " more" + ellipsis)
				break
			}
			b = appendExcerpt(b, item, depth+1)
		}
		b = append(b, ']')
	default:
		b = append(b, '{')
		for i, key := range slices.Sorted(maps.Keys(v.Map())) {
			if i > 0 {
				b = append(b, ',')
			}
			if len(b) > longestValue {
				b = append(b, `"`+ellipsis+`":"`+strconv.Itoa(len(v.Map())-i)+" more"+ellipsis+`"`...)
				break
			}
			text(cut(key, longestText))
			b = appendExcerpt(append(b, ':'), v.Map()[key], depth+1)
		}
		b = append(b, '}')
	}
	return b
}
