package api

import (
	"cmp"
	"context"
	"fmt"
	"net/http"
	"strconv"
	"strings"

	"github.com/morrow-engine/morrow/internal/data/access"
	"github.com/morrow-engine/morrow/internal/data/catalog"
	"github.com/morrow-engine/morrow/internal/lang/view"
	"github.com/morrow-engine/morrow/internal/ops/runs"
)

// A RunPath names a run.
type RunPath struct {
	EnvPath
	ID string `path:"run" doc:"The run's id in morrow.runs."`
}

// A RunFilter chooses runs.
type RunFilter struct {
	Where string `json:"where" example:"row.flow == \"renewal\"" doc:"A condition on a row of morrow.runs. Write true to take all."`
}

// A Resumption says how paused runs go on.
type Resumption struct {
	Arm string `json:"arm,omitempty" example:"overdue" doc:"The arm to take. By default the one that time would meet first, or else the only one."`
}

// A FilteredResumption also says which runs.
type FilteredResumption struct {
	RunFilter
	Resumption
}

// CancelOptions say which of the chosen runs are cancelled.
type CancelOptions struct {
	Answered bool `json:"answered,omitempty" doc:"Also cancels the runs whose call has succeeded, and which a pause keeps from going on."`
}

type (
	cancelManyInput struct {
		EnvPath
		Body struct {
			RunFilter
			CancelOptions
		}
	}
	resumeInput struct {
		RunPath
		Body *Resumption
	}
	resumeManyInput struct {
		EnvPath
		Body FilteredResumption
	}
)

// A runAction is something that can be done to the runs that meet a condition.
type runAction struct {
	do func(ctx context.Context, c *catalog.Catalog, env, where string) (int, error)
	// only completes the error message "only one that is …" for a run in the wrong state.
	only string
}

// cancelling leaves what it did in done.
func cancelling(options CancelOptions, done *runs.Cancelled) runAction {
	cancel := runs.CancelUnanswered
	if options.Answered {
		cancel = runs.Cancel
	}
	return runAction{func(ctx context.Context, c *catalog.Catalog, env, where string) (_ int, err error) {
		*done, err = cancel(ctx, c, env, where)
		return done.Count, err
	}, "waiting, failed or retrying can be cancelled"}
}

func resuming(arm string) runAction {
	return runAction{func(ctx context.Context, c *catalog.Catalog, env, where string) (int, error) {
		return runs.Resume(ctx, c, env, where, arm)
	}, "paused at a wait step can be resumed"}
}

func (s *Server) addRuns() {
	const tag, others = "runs", "Runs in any other state are left alone, and not counted."
	handle(s, route{
		id:      "retryRun",
		pattern: "POST /runs/{run}/retry",
		needs:   access.RunsManage,
		audit:   "retried",
		tag:     tag,
		summary: "Try a failed or retrying run again now",
	}, s.retryOne)
	handle(s, route{
		id:      "cancelRun",
		pattern: "POST /runs/{run}/cancel",
		needs:   access.RunsManage,
		audit:   "cancelled",
		tag:     tag,
		summary: "Give up a waiting, failed or retrying run",
	}, s.cancelOne)
	handle(s, route{
		id:      "resumeRun",
		pattern: "POST /runs/{run}/resume",
		needs:   access.RunsManage,
		audit:   "resumed",
		tag:     tag,
		summary: "Have a paused run take an arm now",
	}, s.resumeOne)
	handle(s, route{
		id:      "retryRuns",
		pattern: "POST /runs/retry",
		needs:   access.RunsManage,
		audit:   "retried",
		tag:     tag,
		summary: "Try failed and retrying runs again now",
		details: others,
	}, s.retryMany)
	handle(s, route{
		id:      "cancelRuns",
		pattern: "POST /runs/cancel",
		needs:   access.RunsManage,
		audit:   "cancelled",
		tag:     tag,
		summary: "Give up waiting, failed and retrying runs",
		details: others,
	}, s.cancelMany)
	handle(s, route{
		id:      "resumeRuns",
		pattern: "POST /runs/resume",
		needs:   access.RunsManage,
		audit:   "resumed",
		tag:     tag,
		summary: "Have paused runs take an arm now",
		details: others,
	}, s.resumeMany)
}

func (s *Server) cancelOne(ctx context.Context, in *RunPath) (*body[runs.Cancelled], error) {
	var done runs.Cancelled
	_, err := s.onRun(ctx, *in, cancelling(CancelOptions{Answered: true}, &done))
	return respond(done, err)
}

func (s *Server) cancelMany(ctx context.Context, in *cancelManyInput) (*body[runs.Cancelled], error) {
	var done runs.Cancelled
	_, err := s.onRuns(ctx, in.Env, in.Body.RunFilter, cancelling(in.Body.CancelOptions, &done))
	return respond(done, err)
}

func (s *Server) resumeOne(ctx context.Context, in *resumeInput) (*body[Count], error) {
	return s.onRun(ctx, in.RunPath, resuming(cmp.Or(in.Body, &Resumption{}).Arm))
}

func (s *Server) resumeMany(ctx context.Context, in *resumeManyInput) (*body[Count], error) {
	return s.onRuns(ctx, in.Env, in.Body.RunFilter, resuming(in.Body.Arm))
}

func (s *Server) onRun(ctx context.Context, p RunPath, act runAction) (*body[Count], error) {
	run, err := s.recordSet(ctx, ObjectPath{p.EnvPath, view.Runs.Name}).Get(ctx, p.ID, []string{"status"})
	if err != nil {
		return nil, err
	}
	n, err := act.do(ctx, s.catalog, p.Env, "row.id == "+strconv.Quote(p.ID))
	if err == nil && n == 0 {
		err = newProblem(http.StatusConflict, "the run is %s, and only one that is %s", run.Rows[0][0], act.only)
	}
	return respond(Count{int64(n)}, err)
}

func (s *Server) onRuns(ctx context.Context, env string, filter RunFilter, act runAction) (*body[Count], error) {
	if strings.TrimSpace(filter.Where) == "" {
		return nil, faultProblem(http.StatusUnprocessableEntity, Fault{Location: "body.where", Message: "is empty; write true to take all runs"})
	}
	access.SessionOf(ctx).SetAuditDetail(filter.Where)
	n, err := act.do(ctx, s.catalog, env, filter.Where)
	if err != nil && n > 0 {
		// Runs are changed a page at a time, and the earlier pages stay changed.
		err = fmt.Errorf("after changing %d runs: %w", n, err)
	}
	return respond(Count{int64(n)}, err)
}
