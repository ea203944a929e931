package api

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"slices"

	"github.com/danielgtaylor/huma/v2"
	"github.com/tidwall/gjson"

	"github.com/morrow-engine/morrow/internal/data/access"
	"github.com/morrow-engine/morrow/internal/data/query"
	"github.com/morrow-engine/morrow/internal/lang/value"
	"github.com/morrow-engine/morrow/internal/ops/records"
)

// The bodies are raw because huma would read their numbers as floats.
type (
	bulkInput struct {
		ObjectPath
		RawBody []byte
	}
	singleInput struct {
		RecordPath
		RawBody []byte
	}
)

type createOutput struct {
	Location string `header:"Location" doc:"Where the record is, if the body was one."`
	Body     oneOrMany
}

// oneOrMany is a record, or an array of them.
type oneOrMany struct{ json.RawMessage }

func (oneOrMany) Schema(huma.Registry) *huma.Schema {
	return &huma.Schema{OneOf: []*huma.Schema{recordSchema(), recordsSchema()}}
}

func (s *Server) addWriting() {
	const (
		tag     = "records"
		bulk    = "All are written, or none. The answer has them in the order given."
		partial = "Fields that are not named stay as they are."
	)
	takes := func(schema *huma.Schema, op *huma.Operation) {
		op.RequestBody = &huma.RequestBody{Required: true, Content: map[string]*huma.MediaType{jsonType: {Schema: schema}}}
	}
	takes(oneOrMany{}.Schema(nil), handle(s, route{
		id:      "createRecords",
		pattern: "POST /records/{object}",
		needs:   access.RecordsEdit,
		audit:   unaudited,
		tag:     tag,
		summary: "Create a record, or an array of them",
		details: bulk,
		status:  http.StatusCreated,
	}, s.create))
	takes(recordsSchema(), handle(s, route{
		id:      "updateRecords",
		pattern: "PATCH /records/{object}",
		needs:   access.RecordsEdit,
		audit:   unaudited,
		tag:     tag,
		summary: "Update records by their ids",
		details: bulk + " " + partial,
	}, s.saveMany(records.Update)))
	takes(recordsSchema(), handle(s, route{
		id:      "upsertRecords",
		pattern: "PUT /records/{object}",
		needs:   access.RecordsEdit,
		audit:   unaudited,
		tag:     tag,
		summary: "Update records, and create those that are missing",
		details: bulk + " " + partial,
	}, s.saveMany(records.Upsert)))
	takes(recordSchema(), handle(s, route{
		id:      "updateRecord",
		pattern: "PATCH /records/{object}/{id}",
		needs:   access.RecordsEdit,
		audit:   unaudited,
		tag:     tag,
		summary: "Update a record",
		details: partial,
	}, s.saveOne(records.Update)))
	takes(recordSchema(), handle(s, route{
		id:      "upsertRecord",
		pattern: "PUT /records/{object}/{id}",
		needs:   access.RecordsEdit,
		audit:   unaudited,
		tag:     tag,
		summary: "Update a record, or create it",
		details: partial,
	}, s.saveOne(records.Upsert)))
	takes(&huma.Schema{Type: huma.TypeArray, Items: &huma.Schema{Type: huma.TypeString}, MaxItems: new(maxRecords)}, handle(s, route{
		id:      "deleteRecords",
		pattern: "POST /delete/{object}",
		needs:   access.RecordsEdit,
		audit:   unaudited,
		tag:     tag,
		summary: "Delete records by their ids",
		details: "All are deleted, or none.",
	}, s.deleteMany))
	handle(s, route{
		id:      "deleteRecord",
		pattern: "DELETE /records/{object}/{id}",
		needs:   access.RecordsEdit,
		audit:   unaudited,
		tag:     tag,
		summary: "Delete a record",
	}, s.deleteOne)
}

func (s *Server) create(ctx context.Context, in *bulkInput) (*createOutput, error) {
	content, err := parseBody(in.RawBody)
	if err != nil {
		return nil, err
	}
	set := s.recordSet(ctx, in.ObjectPath)
	if content.IsArray() {
		saved, err := saveArray(ctx, set, records.Create, content)
		if err != nil {
			return nil, err
		}
		array := []byte{'['}
		for i, r := range saved {
			if i > 0 {
				array = append(array, ',')
			}
			array = append(array, r...)
		}
		return &createOutput{Body: oneOrMany{append(array, ']')}}, nil
	}
	saved, err := saveObject(ctx, set, records.Create, content, "")
	if err != nil {
		return nil, err
	}
	location := fmt.Sprintf("%s/%s/records/%s/%s", Prefix, in.Env, in.Object, Segment(saved.Rows[0][0].Text()))
	return &createOutput{location, oneOrMany{json.RawMessage(recordsOf(saved)[0])}}, nil
}

func (s *Server) saveMany(mode records.Mode) func(context.Context, *bulkInput) (*body[[]record], error) {
	return func(ctx context.Context, in *bulkInput) (*body[[]record], error) {
		content, err := parseBody(in.RawBody)
		if err != nil {
			return nil, err
		}
		return respond(saveArray(ctx, s.recordSet(ctx, in.ObjectPath), mode, content))
	}
}

func (s *Server) saveOne(mode records.Mode) func(context.Context, *singleInput) (*body[record], error) {
	return func(ctx context.Context, in *singleInput) (*body[record], error) {
		content, err := parseBody(in.RawBody)
		if err != nil {
			return nil, err
		}
		saved, err := saveObject(ctx, s.recordSet(ctx, in.ObjectPath), mode, content, in.ID)
		if err != nil {
			return nil, err
		}
		return respond(recordsOf(saved)[0], nil)
	}
}

func saveArray(ctx context.Context, set records.Set, mode records.Mode, array gjson.Result) ([]record, error) {
	items, err := itemsOf(array, "records")
	if err != nil {
		return nil, err
	}
	inputs := make([]records.Input, len(items))
	for i, item := range items {
		if inputs[i], err = inputOf(item, i); err != nil {
			return nil, locateError(err, byIndex)
		}
	}
	saved, err := set.Save(ctx, mode, inputs)
	if err != nil {
		return nil, locateError(err, byIndex)
	}
	return recordsOf(saved), nil
}

// saveObject saves one record. id is the id in the request's path, or "" if the path has none.
func saveObject(ctx context.Context, set records.Set, mode records.Mode, object gjson.Result, id string) (query.Table, error) {
	in, err := inputOf(object, 0)
	if err != nil {
		return query.Table{}, locateError(err, noPlace)
	}
	i := slices.Index(in.Names, value.IDField)
	switch {
	case id == "":
	case i < 0:
		in.Names = append(in.Names, value.IDField)
		in.Values = append(in.Values, value.NewText(id))
	case in.Values[i].String() != id:
		return query.Table{}, faultProblem(http.StatusUnprocessableEntity, Fault{Field: value.IDField, Message: fmt.Sprintf("is %q, and cannot be changed", id)})
	}
	saved, err := set.Save(ctx, mode, []records.Input{in})
	return saved, locateError(err, noPlace)
}

func (s *Server) deleteMany(ctx context.Context, in *bulkInput) (*struct{}, error) {
	content, err := parseBody(in.RawBody)
	if err != nil {
		return nil, err
	}
	items, err := itemsOf(content, "ids")
	if err != nil {
		return nil, err
	}
	ids := make([]string, len(items))
	for i, item := range items {
		switch item.Type {
		case gjson.String:
			ids[i] = item.Str
		case gjson.Number:
			ids[i] = item.Raw
		default:
			return nil, faultProblem(http.StatusUnprocessableEntity, Fault{Index: &i, Message: "an id must be text"})
		}
	}
	return nil, locateError(s.recordSet(ctx, in.ObjectPath).Delete(ctx, ids), byIndex)
}

func (s *Server) deleteOne(ctx context.Context, in *RecordPath) (*struct{}, error) {
	return nil, locateError(s.recordSet(ctx, in.ObjectPath).Delete(ctx, []string{in.ID}), noPlace)
}
