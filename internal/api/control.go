package api

import (
	"context"

	"github.com/morrow-engine/morrow/internal/data/access"
	"github.com/morrow-engine/morrow/internal/data/catalog"
	"github.com/morrow-engine/morrow/internal/ops/deploy"
)

type (
	activateInput struct {
		EnvPath
		Name string `path:"name" example:"renewal"`
	}
	removeInput struct {
		DefinitionPath
		DryRun bool `query:"dry_run" doc:"Only make the plan."`
	}
)

// A controlFunc changes how a flow or a schedule is deployed.
type controlFunc func(ctx context.Context, c *catalog.Catalog, name string, o deploy.Options) ([]*deploy.Plan, error)

func (s *Server) addControl() {
	const tag, everywhere = "definitions", "It applies to every environment, whichever the path names."
	by := func(do controlFunc) func(context.Context, *undeployInput) (*body[[]*deploy.Plan], error) {
		return func(ctx context.Context, in *undeployInput) (*body[[]*deploy.Plan], error) {
			return respond(do(ctx, s.catalog, in.Name, in.Body.options(ctx, in.Env)))
		}
	}
	handle(s, route{
		id:      "pauseDefinition",
		pattern: "POST /definitions/{name}/pause",
		needs:   access.Deploying,
		audit:   selfAudited,
		tag:     tag,
		summary: "Pause a flow or a schedule",
	}, by(deploy.Pause))
	handle(s, route{
		id:      "resumeDefinition",
		pattern: "POST /definitions/{name}/resume",
		needs:   access.Deploying,
		audit:   selfAudited,
		tag:     tag,
		summary: "Resume a flow or a schedule",
	}, by(deploy.Resume))
	handle(s, route{
		id:      "deactivateDefinition",
		pattern: "POST /definitions/{name}/deactivate",
		needs:   access.Deploying,
		audit:   selfAudited,
		tag:     tag,
		summary: "Undeploy a flow or a schedule, and refuse to deploy it",
		details: everywhere,
	}, by(deploy.Deactivate))
	handle(s, route{
		id:      "activateDefinition",
		pattern: "POST /definitions/{name}/activate",
		needs:   access.Deploying,
		audit:   selfAudited,
		tag:     tag,
		summary: "Allow deploying it again",
		details: everywhere + " It deploys nothing.",
	}, s.activate)
	handle(s, route{
		id:      "deleteDefinition",
		pattern: "DELETE /definitions/{name}",
		needs:   access.Deploying,
		audit:   selfAudited,
		tag:     tag,
		summary: "Delete every version of a definition, for good",
		details: everywhere,
	}, s.removeDefinition)
}

func (s *Server) activate(ctx context.Context, in *activateInput) (*struct{}, error) {
	return nil, deploy.Activate(ctx, s.catalog, in.Name)
}

func (s *Server) removeDefinition(ctx context.Context, in *removeInput) (*body[[]*deploy.Plan], error) {
	rollout := &Rollout{DryRun: in.DryRun}
	return respond(deploy.Delete(ctx, s.catalog, in.Kind, in.Name, rollout.options(ctx, in.Env)))
}
