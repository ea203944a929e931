package api

import (
	"context"
	"fmt"
	"mime"
	"net/http"
	"strings"
	"time"

	"github.com/danielgtaylor/huma/v2"
	"github.com/danielgtaylor/huma/v2/adapters/humago"

	"github.com/morrow-engine/morrow/internal/data/access"
	"github.com/morrow-engine/morrow/internal/data/query"
)

const (
	// FieldsHeader lists an export's fields, even if it has no records.
	FieldsHeader = "Morrow-Fields"
	// TypesHeader lists their types.
	TypesHeader = "Morrow-Types"
	// ErrorKey holds the problem on the last line of an export that failed. No field has such a name.
	ErrorKey = "$error"

	linesType     = "application/jsonl"
	streamDetails = "All come from one snapshot. If it fails midway, its last line has the problem under `" + ErrorKey + "`, and the connection is broken off."

	// maxExports leaves most of the database's connections to the rest, since an
	// export keeps one for as long as its client takes to read.
	maxExports = 4
)

// A Download chooses the form of streamed rows.
type Download struct {
	Format string `query:"format" enum:"jsonl,csv" default:"jsonl" doc:"With csv, the answer is a file to save."`
}

type exportInput struct {
	Selection
	Download
	Limit int `query:"limit" minimum:"1" doc:"The most records. By default all."`
}

func (s *Server) addExport() {
	describeLines(handle(s, route{
		id:      "exportRecords",
		pattern: "GET /export/{object}",
		needs:   access.RecordsView,
		audit:   "exported",
		tag:     "records",
		summary: "Stream records as JSON Lines",
		details: streamDetails,
	}, func(_ context.Context, in *exportInput) (*huma.StreamResponse, error) {
		return s.streamRows(in.Download, in.Object, func(ctx context.Context, each func(query.Table) error) error {
			_, err := s.recordSet(ctx, in.ObjectPath).List(ctx, in.query(in.Limit, ""), each)
			return err
		}), nil
	}))
}

// describeLines documents the answer of a route that responds with lines.
func describeLines(op *huma.Operation) {
	text := &huma.Schema{Type: huma.TypeString}
	op.Responses["200"] = &huma.Response{
		Description: "One record on each line.",
		Content:     map[string]*huma.MediaType{linesType: {Schema: recordSchema()}, "text/csv": {Schema: text}},
		Headers: map[string]*huma.Param{
			FieldsHeader: {Description: "The fields, with commas between.", Schema: text},
			TypesHeader:  {Description: "The type of each field, with commas between.", Schema: text},
		},
	}
}

// A rowSource calls each with successive pages of rows, and at least once.
type rowSource func(ctx context.Context, each func(query.Table) error) error

// streamRows responds with JSON Lines, or with a CSV file called name. If the rows fail over drift
// before any is sent, it starts again.
func (s *Server) streamRows(d Download, name string, rows rowSource) *huma.StreamResponse {
	return &huma.StreamResponse{Body: func(ctx huma.Context) {
		r, w := humago.Unwrap(ctx)
		s.export(r.Context(), w, d.Format == "csv", name, func(within context.Context, each func(query.Table) error) error {
			started := false
			err := rows(within, func(t query.Table) error {
				started = true
				return each(t)
			})
			if !started && s.repairedDrift(within, ctx.Param("env"), err) {
				return rows(within, each)
			}
			return err
		})
	}}
}

// export writes rows to the response as they come. If they fail after the first is sent, it breaks the
// connection, so that the client cannot take a part for the whole.
func (s *Server) export(ctx context.Context, w http.ResponseWriter, asFile bool, name string, rows rowSource) {
	select {
	case s.exports <- struct{}{}:
		defer func() { <-s.exports }()
	case <-time.After(s.options.ClientTimeout):
		newProblem(http.StatusServiceUnavailable, "%d exports are under way, which is the most at once", maxExports).write(w)
		return
	case <-ctx.Done():
		s.problemFor(ctx, ctx.Err()).write(w)
		return
	}
	var (
		keys     [][]byte
		lines    []byte
		writeErr error
		file     = query.NewCSVWriter(w)
	)
	err := rows(ctx, func(t query.Table) error {
		if keys == nil {
			keys = keysOf(t)
			announceFields(w.Header(), t)
			if asFile {
				offerAsFile(w.Header(), name+".csv")
			}
		}
		if asFile {
			return file.Write(t)
		}
		lines = lines[:0]
		for _, row := range t.Rows {
			lines = append(appendRecord(lines, keys, row), '\n')
		}
		_, writeErr = w.Write(lines)
		return writeErr
	})
	switch {
	case err == nil:
		return
	case keys == nil:
		s.problemFor(ctx, err).write(w)
		return
	case writeErr == nil && !asFile:
		// The line gives the cause, and marks the failure even if a proxy hides the broken connection.
		fmt.Fprintf(w, "{%q:%s}\n", ErrorKey, s.problemFor(ctx, err).json())
		_ = http.NewResponseController(w).Flush()
	}
	panic(http.ErrAbortHandler)
}

// offerAsFile has a browser save the answer as a CSV file.
func offerAsFile(header http.Header, name string) {
	header.Set("Content-Type", CSVType)
	header.Set("Content-Disposition", mime.FormatMediaType("attachment", map[string]string{"filename": name}))
}

func announceFields(header http.Header, t query.Table) {
	types := make([]string, len(t.Types))
	for i, fieldType := range t.Types {
		types[i] = fieldType.String()
	}
	header.Set("Content-Type", linesType)
	header.Set(FieldsHeader, strings.Join(t.Fields, ","))
	header.Set(TypesHeader, strings.Join(types, ","))
}
