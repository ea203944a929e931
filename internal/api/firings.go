package api

import (
	"context"
	"io"
	"net/http"

	"github.com/danielgtaylor/huma/v2"
	"github.com/danielgtaylor/huma/v2/adapters/humago"

	"github.com/morrow-engine/morrow/internal/data/access"
	"github.com/morrow-engine/morrow/internal/lang/view"
	"github.com/morrow-engine/morrow/internal/ops/schedules"
)

// CSVType is the media type of an export's file.
const CSVType = "text/csv; charset=utf-8"

// A FiringPath names a firing.
type FiringPath struct {
	EnvPath
	ID string `path:"id" doc:"The firing's id in morrow.firings."`
}

func (s *Server) addFirings() {
	const tag = "schedules"
	handle(s, route{
		id:      "stopFiring",
		pattern: "POST /firings/{id}/stop",
		needs:   access.SchedulesEdit,
		audit:   "stopped",
		tag:     tag,
		summary: "Stop a running firing, or cancel a waiting one",
		details: "Its unfinished runs are cancelled, and what they committed stays. The answer is its row of morrow.firings.",
	}, s.stopFiring)
	op := handle(s, route{
		id:      "downloadExport",
		pattern: "GET /firings/{id}/export",
		needs:   access.QueriesView,
		audit:   "exported",
		tag:     tag,
		summary: "Download the file that a firing exported",
		details: "If it fails midway, the connection is broken off.",
	}, func(_ context.Context, in *FiringPath) (*huma.StreamResponse, error) {
		return &huma.StreamResponse{Body: func(ctx huma.Context) {
			r, w := humago.Unwrap(ctx)
			s.download(r.Context(), w, in)
		}}, nil
	})
	op.Responses["200"] = &huma.Response{Description: "The file.", Content: map[string]*huma.MediaType{"text/csv": {Schema: &huma.Schema{Type: huma.TypeString}}}}
}

func (s *Server) stopFiring(ctx context.Context, in *FiringPath) (*body[record], error) {
	if err := schedules.Stop(ctx, s.catalog, in.Env, in.ID); err != nil {
		return nil, err
	}
	return s.firing(ctx, *in)
}

func (s *Server) firing(ctx context.Context, p FiringPath) (*body[record], error) {
	return s.get(ctx, &getInput{RecordPath: RecordPath{ObjectPath{p.EnvPath, view.Firings.Name}, p.ID}})
}

func (s *Server) download(ctx context.Context, w http.ResponseWriter, in *FiringPath) {
	started := false
	err := schedules.Download(ctx, s.catalog, in.Env, in.ID, func(name string) io.Writer {
		started = true
		offerAsFile(w.Header(), name)
		return w
	})
	if err == nil {
		return
	}
	problem := s.problemFor(ctx, err)
	if started {
		// CSV has no place for an error, so break the connection: a file that simply ended would look complete.
		panic(http.ErrAbortHandler)
	}
	problem.write(w)
}
