package api

import (
	"context"

	"github.com/morrow-engine/morrow/internal/data/access"
	"github.com/morrow-engine/morrow/internal/report/cost"
)

func (s *Server) addCost() {
	handle(s, route{
		id:      "getCost",
		pattern: "GET /flows/{name}/cost",
		needs:   access.FlowsView,
		tag:     "definitions",
		summary: "Read what a flow's batches cost",
	}, s.flowCost)
}

func (s *Server) flowCost(ctx context.Context, in *FlowPath) (*body[[]cost.Cost], error) {
	deployed, err := s.catalog.DeployedIn(ctx, in.Env)
	if err != nil {
		return nil, err
	}
	return respond(cost.CostsOf(deployed, in.Flow))
}
