package api

import (
	"context"
	"maps"
	"net/http"
	"slices"

	"github.com/danielgtaylor/huma/v2"

	"github.com/morrow-engine/morrow/internal/data/access"
	"github.com/morrow-engine/morrow/internal/data/catalog"
	"github.com/morrow-engine/morrow/internal/data/query"
	"github.com/morrow-engine/morrow/internal/lang/value"
	"github.com/morrow-engine/morrow/internal/store"
)

type queryInput struct {
	EnvPath
	Download
	Name   string `path:"name" example:"open_cases"`
	Inputs string `query:"inputs" example:"{\"status\": \"open\"}" doc:"The query's inputs, as a JSON object."`
}

func (s *Server) addQueries() {
	describeLines(handle(s, route{
		id:      "runQuery",
		pattern: "GET /queries/{name}/rows",
		needs:   access.QueriesView,
		audit:   "exported",
		tag:     "queries",
		summary: "Stream a saved query's rows as JSON Lines",
		details: streamDetails,
	}, s.runQuery))
}

func (s *Server) runQuery(_ context.Context, in *queryInput) (*huma.StreamResponse, error) {
	content, err := parseOptionalBody([]byte(in.Inputs))
	if err != nil {
		return nil, faultProblem(http.StatusBadRequest, Fault{Location: "query.inputs", Message: "is not JSON"})
	}
	inputs, err := valuesOf(content, 0, "inputs")
	if err != nil {
		return nil, locateError(err, noPlace)
	}
	return s.streamRows(in.Download, in.Name, func(ctx context.Context, each func(query.Table) error) error {
		return s.catalog.Transact(ctx, store.Read, in.Env, func(tx *store.Tx, deployed *catalog.Deployed) error {
			q := deployed.Queries[in.Name]
			if q == nil {
				return newProblem(http.StatusNotFound, "there is no query %q in %s%s", in.Name, in.Env, value.Suggest(in.Name, slices.Sorted(maps.Keys(deployed.Queries))))
			}
			if err := access.Check(ctx, access.ToRun(q)...); err != nil {
				return err
			}
			return query.Run(tx, deployed, q, inputs, each)
		})
	}), nil
}
