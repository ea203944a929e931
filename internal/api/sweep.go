package api

import (
	"context"

	"github.com/morrow-engine/morrow/internal/data/access"
	"github.com/morrow-engine/morrow/internal/ops/deploy"
)

func (s *Server) addSweeping() {
	handle(s, route{
		id:      "sweep",
		pattern: "POST /sweep",
		needs:   access.RunsManage,
		audit:   "swept",
		tag:     "runs",
		summary: "Bring timers in line after writes that fired no trigger",
		details: "The answer has each path where it did anything.",
	}, func(ctx context.Context, in *EnvPath) (*body[[]deploy.PathWork], error) {
		return respond(deploy.Sweep(ctx, s.catalog, in.Env))
	})
	handle(s, route{
		id:      "getProgress",
		pattern: "GET /progress",
		needs:   access.FlowsView | access.RunsView,
		tag:     "definitions",
		summary: "See how far deploys and sweeps have come",
		details: "The answer has each path whose timers are still being moved or armed.",
	}, func(ctx context.Context, in *EnvPath) (*body[[]deploy.Progress], error) {
		return respond(deploy.Underway(ctx, s.catalog, in.Env))
	})
}
