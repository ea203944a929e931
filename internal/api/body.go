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
		return gjson.Result{}, newProblem(http.StatusBadRequest, "the body is not valid JSON: %v, at byte %d", err, syntax.Offset)
	}
	return gjson.Result{}, err
}

// parseOptionalBody is parseBody, but reads an empty body as null.
func parseOptionalBody(content []byte) (gjson.Result, error) {
	if len(bytes.TrimSpace(content)) == 0 {
		return gjson.Result{}, nil
	}
	return parseBody(content)
}

// itemsOf returns the items of a bulk call.
func itemsOf(array gjson.Result, what string) (items []gjson.Result, err error) {
	if !array.IsArray() {
		return nil, newProblem(http.StatusUnprocessableEntity, "the body must be an array of %s", what)
	}
	array.ForEach(func(_, item gjson.Result) bool {
		items = append(items, item)
		return len(items) <= maxRecords
	})
	if len(items) > maxRecords {
		return nil, newProblem(http.StatusRequestEntityTooLarge, "one call takes at most %d %s; only an import has no limit", maxRecords, what)
	}
	return items, nil
}

// valuesOf reads a JSON object of an event's fields or a flow's inputs. Null counts as an empty
// object.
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

// inputOf reads a JSON object as a record to write. place is its position in the request, for errors.
func inputOf(item gjson.Result, place int) (records.Input, error) {
	if !item.IsObject() {
		return records.Input{}, &records.InputError{Place: place, Err: errors.New("a record must be a JSON object")}
	}
	in := records.Input{Place: place}
	seen := map[string]bool{}
	var err error
	item.ForEach(func(key, field gjson.Result) bool {
		var v value.Value
		v, err = value.ParseJSON(field.Raw)
		if seen[key.Str] {
			err = errors.New("is given twice")
		}
		if err != nil {
			err = &records.InputError{Place: place, Err: &value.FieldError{Field: key.Str, Err: err}}
		}
		in.Names = append(in.Names, key.Str)
		in.Values = append(in.Values, v)
		seen[key.Str] = true
		return err == nil
	})
	return in, err
}
