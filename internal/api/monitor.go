package api

import (
	"context"

	"github.com/morrow-engine/morrow/internal/data/access"
	"github.com/morrow-engine/morrow/internal/report/monitor"
)

type (
	statusInput struct {
		EnvPath
		monitor.Window
	}
	failuresInput struct {
		EnvPath
		Flow string `query:"flow" doc:"Only this flow's."`
	}
)

func (s *Server) addMonitoring() {
	const tag = "monitoring"
	handle(s, route{
		id:      "getStatus",
		pattern: "GET /status",
		needs:   access.RunsView,
		tag:     tag,
		summary: "Sum up recent outcomes, backlogs, quotas and what needs attention",
	}, func(ctx context.Context, in *statusInput) (*body[monitor.Status], error) {
		return respond(monitor.ReadStatus(ctx, s.catalog, in.Env, in.Window))
	})
	handle(s, route{
		id:      "listFailures",
		pattern: "GET /failures",
		needs:   access.RunsView,
		tag:     tag,
		summary: "Group the failed and retrying runs by cause",
		details: "Each cause has a where that runs/retry and runs/cancel take.",
	}, func(ctx context.Context, in *failuresInput) (*body[monitor.Failures], error) {
		return respond(monitor.ReadFailures(ctx, s.catalog, in.Env, in.Flow))
	})
}
