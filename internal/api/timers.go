package api

import (
	"context"

	"github.com/morrow-engine/morrow/internal/data/access"
	"github.com/morrow-engine/morrow/internal/data/catalog"
	"github.com/morrow-engine/morrow/internal/ops/runs"
)

type timerInput struct {
	EnvPath
	Body runs.Timer
}

func (s *Server) addTimers() {
	handle(s, route{
		id:      "runTimer",
		pattern: "POST /timers/run",
		needs:   access.RunsManage,
		audit:   "ran timer",
		tag:     "runs",
		summary: "Make a timer due now",
		details: "Its run takes the place of the one that it would have had. Its path's conditions, calendar and quotas still apply.",
	}, s.onTimer(runs.RunTimer))
	handle(s, route{
		id:      "cancelTimer",
		pattern: "POST /timers/cancel",
		needs:   access.RunsManage,
		audit:   "cancelled timer",
		tag:     "runs",
		summary: "Cancel a timer",
		details: "A path that repeats goes on with the time after.",
	}, s.onTimer(runs.CancelTimer))
}

func (s *Server) onTimer(act func(context.Context, *catalog.Catalog, string, runs.Timer) error) func(context.Context, *timerInput) (*struct{}, error) {
	return func(ctx context.Context, in *timerInput) (*struct{}, error) {
		access.SessionOf(ctx).SetAuditDetail(in.Body.ID)
		return nil, act(ctx, s.catalog, in.Env, in.Body)
	}
}
