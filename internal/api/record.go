package api

import (
	"context"
	"net/url"
	"strings"

	"github.com/danielgtaylor/huma/v2"

	"github.com/morrow-engine/morrow/internal/data/query"
	"github.com/morrow-engine/morrow/internal/lang/value"
	"github.com/morrow-engine/morrow/internal/ops/records"
)

// maxRecords bounds a bulk call, which commits whole and is answered in full.
const maxRecords = 10000

// An ObjectPath names an object or a view.
type ObjectPath struct {
	EnvPath
	Object string `path:"object" example:"contract" doc:"An object, or for reading a system view such as morrow.pending."`
}

// A RecordPath names a record.
type RecordPath struct {
	ObjectPath
	ID string `path:"id" doc:"The record's id, percent-encoded."`
}

// recordSet returns the records of an object, as the caller.
func (s *Server) recordSet(ctx context.Context, p ObjectPath) records.Set {
	return records.Set{Catalog: s.catalog, Env: p.Env, Object: p.Object, User: callerOf(ctx).user, Queues: &s.saves}
}

// Segment escapes a name or an id for a path, where dots alone would mean a folder.
func Segment(s string) string {
	if s == "." || s == ".." {
		return strings.Repeat("%2E", len(s))
	}
	return url.PathEscape(s)
}

// A record is an encoded JSON object. Keeping it encoded preserves the order of its fields and every
// digit of its numbers.
type record []byte

func (r record) MarshalJSON() ([]byte, error) { return r, nil }

// UnmarshalJSON lets a client read an answer that has records in it.
func (r *record) UnmarshalJSON(content []byte) error {
	*r = append((*r)[:0], content...)
	return nil
}

func (record) Schema(huma.Registry) *huma.Schema { return recordSchema() }

func recordSchema() *huma.Schema {
	return &huma.Schema{
		Type:                 huma.TypeObject,
		AdditionalProperties: true,
		Description:          "A record, by field. Its numbers are exact, and may not fit a float.",
	}
}

func recordsSchema() *huma.Schema {
	return &huma.Schema{Type: huma.TypeArray, Items: recordSchema(), MaxItems: new(maxRecords)}
}

// recordsOf writes each row of a table as a record.
func recordsOf(t query.Table) []record {
	keys := keysOf(t)
	written := make([]record, len(t.Rows))
	for i, row := range t.Rows {
		written[i] = appendRecord(make([]byte, 0, 32*len(row)), keys, row)
	}
	return written
}

// keysOf returns the JSON that precedes each value of a row: a brace or a comma, the key and a colon.
func keysOf(t query.Table) [][]byte {
	keys := make([][]byte, len(t.Fields))
	for i, name := range t.Fields {
		keys[i] = append(value.NewText(name).AppendJSON([]byte{','}), ':')
	}
	keys[0][0] = '{'
	return keys
}

func appendRecord(b []byte, keys [][]byte, row []value.Value) []byte {
	for i, v := range row {
		b = v.AppendJSON(append(b, keys[i]...))
	}
	return append(b, '}')
}
