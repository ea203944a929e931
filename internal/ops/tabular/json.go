package tabular

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"slices"

	"github.com/tidwall/gjson"

	"github.com/morrow-engine/morrow/internal/lang/value"
	"github.com/morrow-engine/morrow/internal/ops/records"
)

// A jsonSource reads objects from one array, or one after another as in JSON Lines.
type jsonSource struct {
	text    text
	tracker *lineTracker
	decoder *json.Decoder
	columns *columns
	array   bool
	raw     json.RawMessage
	// keys are the last record's. Most records have the same, and so share its layout.
	keys   []string
	layout layout
}

func openJSON(t text, c *columns, array bool) source {
	tracker := &lineTracker{from: t, line: 1}
	return &jsonSource{text: t, tracker: tracker, decoder: json.NewDecoder(tracker), columns: c, array: array}
}

func (j *jsonSource) next() (row, error) {
	if j.array {
		if err := j.stepInArray(); err != nil {
			return row{}, err
		}
	}
	if err := j.decoder.Decode(&j.raw); errors.Is(err, io.EOF) && !j.array {
		return row{}, err
	} else if err != nil {
		return row{}, j.explain(err)
	}
	end := j.decoder.InputOffset()
	j.tracker.advance(end - int64(len(j.raw)))
	line, record := j.tracker.line, string(j.raw)
	j.tracker.advance(end)
	if err := j.text.check(record, line); err != nil {
		return row{}, err
	}
	return j.row(gjson.Parse(record), line)
}

// stepInArray takes the brackets around the records, and gives io.EOF after the last.
func (j *jsonSource) stepInArray() error {
	for j.decoder.InputOffset() == 0 || !j.decoder.More() {
		bracket, err := j.decoder.Token()
		if err != nil {
			return j.explain(err)
		}
		j.tracker.advance(j.decoder.InputOffset())
		if bracket == json.Delim('[') {
			continue
		}
		if _, err = j.decoder.Token(); errors.Is(err, io.EOF) {
			return err
		} else if j.tracker.err != nil {
			return j.tracker.err
		}
		j.tracker.skip(blanks)
		return refuse(j.tracker.line, "there is more after the end of the array")
	}
	return nil
}

const blanks = " \t\r\n"

// explain gives a decoder's error its line. The decoder's own offsets leave out the array's
// punctuation.
func (j *jsonSource) explain(err error) error {
	if j.tracker.err != nil {
		return j.tracker.err
	}
	j.tracker.skip(blanks + ",")
	if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		return refuse(j.tracker.line, "the JSON is cut short: the file ends before all that it opens is closed")
	}
	rest := j.tracker.kept.Bytes()
	if syntax, ok := errors.AsType[*json.SyntaxError](json.NewDecoder(bytes.NewReader(rest)).Decode(&j.raw)); ok {
		before := string(rest[:syntax.Offset-1])
		j.tracker.advance(j.tracker.offset + int64(len(before)))
		if rest[len(before)] == 0 {
			return j.text.check("\x00", j.tracker.line)
		}
	}
	return refuse(j.tracker.line, "this is not valid JSON: %w", err)
}

func (j *jsonSource) row(record gjson.Result, line int) (_ row, err error) {
	if !record.IsObject() {
		return row{}, refuse(line, `a record must be an object, such as {"id": "a1"}, and this is %s`, show(record.Raw))
	}
	keys := make([]string, 0, len(j.keys))
	items := make([]gjson.Result, 0, len(j.keys))
	record.ForEach(func(key, item gjson.Result) bool {
		if !j.columns.ignores(key.Str) {
			keys = append(keys, key.Str)
			items = append(items, item)
		}
		return true
	})
	if !slices.Equal(keys, j.keys) {
		if j.layout, err = j.columns.layout(keys, line, false); err != nil {
			return row{}, err
		}
		j.keys = keys
	}
	values := make([]value.Value, len(items))
	for i, c := range j.layout.columns {
		if values[i], err = itemValue(items[i], c.field.Type.Kind); err != nil {
			return row{}, refuse(line, "%w", &value.FieldError{Field: c.field.Name, Err: err})
		}
	}
	input := records.Input{Names: j.layout.names, Values: values, Place: line}
	return row{Input: input, columns: j.layout.columns, size: len(record.Raw)}, nil
}

func itemValue(item gjson.Result, kind value.Kind) (value.Value, error) {
	switch {
	case item.Type == gjson.String && (kind == value.Text || kind == value.JSON):
		return value.NewText(item.Str), nil
	case item.Type == gjson.String:
		return value.NewTextOrNull(item.Str), nil
	case item.Type == gjson.Number && !kind.Number() && kind != value.JSON:
		// A postcode or a 1 for true means what it would in a cell.
		return value.NewText(item.Raw), nil
	default:
		return value.ParseJSON(item.Raw)
	}
}
