package api

import (
	"context"

	"github.com/morrow-engine/morrow/internal/data/access"
	"github.com/morrow-engine/morrow/internal/ops/runs"
)

func (s *Server) addForgetting() {
	handle(s, route{
		id:      "forgetRecord",
		pattern: "POST /forget/{object}/{id}",
		needs:   access.Admin,
		audit:   "forgot",
		tag:     "records",
		summary: "Erase a record's values from history, for good",
		details: "The record itself stays. Forget it before deleting it, since its values are what is looked for.",
	}, func(ctx context.Context, in *RecordPath) (*body[runs.Forgotten], error) {
		return respond(runs.Forget(ctx, s.catalog, in.Env, in.Object, in.ID))
	})
}
