package api

import (
	"context"
	"fmt"
	"strings"

	"github.com/rogpeppe/go-internal/diff"

	"github.com/morrow-engine/morrow/internal/data/access"
	"github.com/morrow-engine/morrow/internal/ops/deploy"
)

// A Copy names the copy of a version.
type Copy struct {
	Name string `json:"name" minLength:"1" example:"renewal_emea"`
}

// A Difference is what changed between two versions.
type Difference struct {
	Diff string `json:"diff" doc:"A unified difference, which is empty if there is none."`
}

type (
	rollbackInput struct {
		DefinitionPath
		Body *Rollout
	}
	copyInput struct {
		VersionPath
		Body Copy
	}
	diffInput struct {
		DefinitionPath
		From int `query:"from" required:"true" minimum:"1" example:"1"`
		To   int `query:"to" minimum:"1" doc:"By default the latest."`
	}
)

func (s *Server) addVersions() {
	const tag = "definitions"
	handle(s, route{
		id:      "diffVersions",
		pattern: "GET /definitions/{name}/diff",
		needs:   access.Browsing,
		tag:     tag,
		summary: "Compare two versions",
	}, s.diff)
	handle(s, route{
		id:      "rollBackDefinition",
		pattern: "POST /definitions/{name}/rollback",
		needs:   access.Deploying,
		audit:   selfAudited,
		tag:     tag,
		summary: "Deploy the version that was live before this one",
	}, s.rollback)
	handle(s, route{
		id:      "copyVersion",
		pattern: "POST /definitions/{name}/copy",
		needs:   access.Deploying,
		audit:   selfAudited,
		tag:     tag,
		summary: "Publish a version under a new name, and deploy nothing",
	}, s.copyVersion)
}

func (s *Server) rollback(ctx context.Context, in *rollbackInput) (*body[[]*deploy.Plan], error) {
	return respond(deploy.Rollback(ctx, s.catalog, in.Kind, in.Name, in.Body.options(ctx, in.Env)))
}

func (s *Server) copyVersion(ctx context.Context, in *copyInput) (*body[[]*deploy.Plan], error) {
	// The problems of a copy quote its source, so the caller must be allowed to read the source.
	if _, err := s.source(ctx, &in.VersionPath); err != nil {
		return nil, err
	}
	return respond(deploy.Copy(ctx, s.catalog, in.Kind, in.Name, in.Version, in.Body.Name, new(Rollout).options(ctx, in.Env)))
}

func (s *Server) diff(ctx context.Context, in *diffInput) (*body[Difference], error) {
	from, err := s.source(ctx, &VersionPath{in.DefinitionPath, in.From})
	if err != nil {
		return nil, err
	}
	to, err := s.source(ctx, &VersionPath{in.DefinitionPath, in.To})
	if err != nil {
		return nil, err
	}
	label := func(v Source) string { return fmt.Sprintf("%s version %d", v.Name, v.Version.Version) }
	// The first line only repeats the two labels.
	_, unified, _ := strings.Cut(string(diff.Diff(label(from.Body), []byte(from.Body.Source), label(to.Body), []byte(to.Body.Source))), "\n")
	return respond(Difference{unified}, nil)
}
