package flow

import (
	"encoding/json"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/morrow-engine/morrow/internal/lang/value"
)

// The bounds of a trace's values.
const (
	maxTextBytes    = 500
	maxErrorBytes   = 1000
	maxValueBytes   = 4 << 10
	maxSegmentBytes = 64 << 10
	maxItems        = 20
)

// An excerptWriter writes one segment's values as JSON, each cut to size, for as long as there is room.
type excerptWriter struct{ room int }

func newExcerptWriter() *excerptWriter { return &excerptWriter{room: maxSegmentBytes} }

const ellipsis = "…"

func truncate(text string, maxBytes int) string {
	if len(text) > maxBytes {
		text = text[:maxBytes] + ellipsis
	}
	return strings.ToValidUTF8(text, "")
}

func (w *excerptWriter) value(name string, v value.Value) TraceValue {
	return w.record(name, v, valuesOf(v.Row()))
}

// record writes a value. If the value is a record, row has what its fields held at the time.
func (w *excerptWriter) record(name string, v value.Value, row []value.Value) TraceValue {
	if w.room <= 0 {
		return TraceValue{name, json.RawMessage(`"` + ellipsis + `"`)}
	}
	b := appendExcerpt(nil, v, 0)
	if row != nil {
		fields := map[string]value.Value{}
		for i, f := range v.Object().Fields {
			if f.Name != value.IDField && !f.Formula && !row[i].IsUnread() {
				fields[f.Name] = row[i]
			}
		}
		// The fields go inside the record's closing brace.
		b = append(b[:len(b)-1], `,"fields":`...)
		b = appendExcerpt(b, value.NewMap(fields), 1)
		b = append(b, '}')
	}
	w.room -= len(name) + len(b)
	return TraceValue{name, b}
}

// appendNonNull adds each value that is not null to list, under the name at the same index.
func (w *excerptWriter) appendNonNull(list []TraceValue, names []string, values ...value.Value) []TraceValue {
	for i, v := range values {
		if !v.IsNull() && w.room > 0 {
			list = append(list, w.value(names[i], v))
		}
	}
	return list
}

// writes describes the first records of a write.
func (w *excerptWriter) writes(traced *tracedWrite) (writes []TraceWrite) {
	object := traced.write.Object
	for i := 0; i < len(traced.rows)/2 && w.room > 0; i++ {
		write := TraceWrite{Object: object.Name, ID: traced.write.Edits[i].Row().ID()}
		w.room -= len(write.Object) + len(write.ID)
		write.Fields = w.changedFields(object, traced.rows[2*i], traced.rows[2*i+1])
		writes = append(writes, write)
	}
	return writes
}

// changedFields lists what a write filled or changed. before is nil for a create, and after for a delete.
func (w *excerptWriter) changedFields(object *value.Object, before, after []value.Value) (fields []TraceField) {
	if after == nil {
		return nil
	}
	for i, f := range object.Fields {
		if f.Name == value.IDField || f.Stamp || f.Formula || after[i].IsUnread() || w.room <= 0 {
			continue
		}
		switch {
		case before == nil && !after[i].IsNull():
			fields = append(fields, TraceField{TraceValue: w.record(f.Name, after[i], nil)})
		case before != nil && !value.Equal(before[i], after[i]):
			field := TraceField{TraceValue: w.record(f.Name, after[i], nil)}
			field.Was = w.record("", before[i], nil).Value
			fields = append(fields, field)
		}
	}
	return fields
}

// appendExcerpt writes a value as JSON, cut to size. A record is written as its object
// and id, which is how store.Forget finds it.
func appendExcerpt(b []byte, v value.Value, depth int) []byte {
	const maxDepth = 8
	text := func(s string) { b = value.NewText(s).AppendJSON(b) }
	switch kind := v.Kind(); {
	case kind == value.Text:
		text(truncate(v.Text(), maxTextBytes))
	case kind == value.Ref:
		b = append(b, `{"object":`...)
		text(v.Object().Name)
		b = append(b, `,"id":`...)
		text(v.Text())
		b = append(b, '}')
	case kind != value.List && kind != value.Map:
		if whole := v.AppendJSON(nil); len(whole) <= maxTextBytes {
			return append(b, whole...)
		}
		text(truncate(v.String(), maxTextBytes))
	case depth == maxDepth, kind == value.Map && v.IsLong():
		text(ellipsis)
	case kind == value.List:
		b = append(b, '[')
		i := 0
		for item := range v.Items {
			if i > 0 {
				b = append(b, ',')
			}
			if i == maxItems || len(b) > maxValueBytes {
				text(strconv.Itoa(v.Len()-i) + " more" + ellipsis)
				break
			}
			b = appendExcerpt(b, item, depth+1)
			i++
		}
		b = append(b, ']')
	default:
		b = append(b, '{')
		entries := v.Map()
		for i, key := range slices.Sorted(maps.Keys(entries)) {
			if i > 0 {
				b = append(b, ',')
			}
			if len(b) > maxValueBytes {
				b = append(b, `"`+ellipsis+`":"`+strconv.Itoa(len(entries)-i)+" more"+ellipsis+`"`...)
				break
			}
			text(truncate(key, maxTextBytes))
			b = appendExcerpt(append(b, ':'), entries[key], depth+1)
		}
		b = append(b, '}')
	}
	return b
}
