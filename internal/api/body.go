package api

import (
	"bytes"
	"encoding/json"
	"errors"
	"net/http"

	"github.com/tidwall/gjson"

	"github.com/morrow-engine/morrow/internal/lang/value"
	"github.com/morrow-engine/morrow/internal/ops/records"
)

// parseBody checks that a body is JSON, and leaves its numbers as they were written.
func parseBody(content []byte) (gjson.Result, error) {
	if json.Valid(content) {
		return gjson.ParseBytes(content), nil
	}
	err := json.Unmarshal(content, new(json.RawMessage))
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		return gjson.Result{}, refusal(http.StatusBadRequest, "the body is not valid JSON: %v, at byte %d", err, syntax.Offset)
	}
	return gjson.Result{}, err
}

// parseOptionalBody takes an empty body for null.
func parseOptionalBody(content []byte) (gjson.Result, error) {
	if len(bytes.TrimSpace(content)) == 0 {
		return gjson.Result{}, nil
	}
	return parseBody(content)
}

// itemsOf returns the items of a bulk call.
func itemsOf(array gjson.Result, what string) (items []gjson.Result, err error) {
	if !array.IsArray() {
		return nil, refusal(http.StatusUnprocessableEntity, "the body must be an array of %s", what)
	}
	array.ForEach(func(_, item gjson.Result) bool {
		items = append(items, item)
		return len(items) <= mostRecords
	})
	if len(items) > mostRecords {
		return nil, refusal(http.StatusRequestEntityTooLarge, "one call takes at most %d %s; only an import has no limit", mostRecords, what)
	}
	return items, nil
}

// valuesOf reads an object of an event's fields or a flow's inputs, for which null is none.
func valuesOf(object gjson.Result, place int, what string) (map[string]value.Value, error) {
	values := map[string]value.Value{}
	if object.Type == gjson.Null {
		return values, nil
	}
	if !object.IsObject() {
		return nil, &records.InputError{Place: place, Err: errors.New(what + " must be a JSON object")}
	}
	in, err := inputOf(object, place)
	for i, name := range in.Names {
		values[name] = in.Values[i]
	}
	return values, err
}

func inputOf(item gjson.Result, place int) (records.Input, error) {
	if !item.IsObject() {
		return records.Input{}, &records.InputError{Place: place, Err: errors.New("a record must be a JSON object")}
	}
	in := records.Input{Place: place}
	seen := map[string]bool{}
	var err error
	item.ForEach(func(key, field gjson.Result) bool {
		var v value.Value
		if v, err = value.ParseJSON(field.Raw); seen[key.Str] {
			err = errors.New("is given twice")
		}
		if err != nil {
			err = &records.InputError{Place: place, Err: &value.FieldError{Field: key.Str, Err: err}}
		}
		in.Names, in.Values, seen[key.Str] = append(in.Names, key.Str), append(in.Values, v), true
		return err == nil
	})
	return in, err
}
