package api

import (
	"context"
	"net/http"
	"strconv"
	"strings"

	"github.com/morrow-engine/morrow/internal/catalog"
	"github.com/morrow-engine/morrow/internal/runs"
	"github.com/morrow-engine/morrow/internal/view"
)

// A RunFilter chooses runs.
type RunFilter struct {
	Where string `json:"where" example:"row.flow == \"renewal\"" doc:"A condition on a row of morrow.runs. Write true to take all."`
}

type (
	runInput struct {
		EnvPath
		ID string `path:"id" doc:"The run's id in morrow.runs."`
	}
	runsInput struct {
		EnvPath
		Body RunFilter
	}
)

// A runAction is what is done to the failed and retrying runs that meet a condition.
type runAction func(ctx context.Context, c *catalog.Catalog, env, where string) (int, error)

func (s *Server) addRuns() {
	const tag, others = "runs", "Runs that are neither failed nor retrying are left alone, and not counted."
	handle(s, route{id: "retryRun", pattern: "POST /runs/{id}/retry", tag: tag, summary: "Try a failed or retrying run again now"}, s.onRun(runs.Retry))
	handle(s, route{id: "cancelRun", pattern: "POST /runs/{id}/cancel", tag: tag, summary: "Give up a failed or retrying run"}, s.onRun(runs.Cancel))
	handle(s, route{id: "retryRuns", pattern: "POST /runs/retry", tag: tag, summary: "Try runs again now", details: others}, s.onRuns(runs.Retry))
	handle(s, route{id: "cancelRuns", pattern: "POST /runs/cancel", tag: tag, summary: "Give runs up", details: others}, s.onRuns(runs.Cancel))
}

func (s *Server) onRun(act runAction) func(context.Context, *runInput) (*body[Count], error) {
	return func(ctx context.Context, in *runInput) (*body[Count], error) {
		run, err := s.set(ctx, ObjectPath{in.EnvPath, view.Runs.Name}).Get(ctx, in.ID, []string{"status"})
		if err != nil {
			return nil, err
		}
		n, err := act(ctx, s.catalog, in.Env, "row.id == "+strconv.Quote(in.ID))
		if err == nil && n == 0 {
			err = refusal(http.StatusConflict, "the run is %s, and only one that is failed or retrying can be retried or cancelled", run.Rows[0][0])
		}
		return respond(Count{int64(n)}, err)
	}
}

func (s *Server) onRuns(act runAction) func(context.Context, *runsInput) (*body[Count], error) {
	return func(ctx context.Context, in *runsInput) (*body[Count], error) {
		if strings.TrimSpace(in.Body.Where) == "" {
			return nil, refusalOf(http.StatusUnprocessableEntity, Fault{Location: "body.where", Message: "is empty; write true to take all runs"})
		}
		n, err := act(ctx, s.catalog, in.Env, in.Body.Where)
		return respond(Count{int64(n)}, err)
	}
}
