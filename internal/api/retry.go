package api

import (
	"cmp"
	"context"
	"net/http"

	"github.com/morrow-engine/morrow/internal/access"
	"github.com/morrow-engine/morrow/internal/catalog"
	"github.com/morrow-engine/morrow/internal/mail"
	"github.com/morrow-engine/morrow/internal/runs"
)

// A Handover gives runs to another user.
type Handover struct {
	As string `json:"as,omitempty" example:"ops@example.com" doc:"The user as whom the runs go on. Only an admin may give one."`
}

type (
	retryInput struct {
		RunPath
		Body *Handover
	}
	retryManyInput struct {
		EnvPath
		Body struct {
			RunFilter
			Handover
		}
	}
)

func retrying(as string) runAction {
	return runAction{func(ctx context.Context, c *catalog.Catalog, env, where string) (int, error) {
		if as == "" {
			return runs.Retry(ctx, c, env, where)
		}
		if err := access.Check(ctx, access.Admin); err != nil {
			return 0, err
		}
		if found, err := mail.Addresses(as); err != nil || len(found) != 1 {
			return 0, refusalOf(http.StatusUnprocessableEntity, Fault{Location: "body.as", Message: "must be an email address"})
		}
		access.PassOf(ctx).Describe(where + ", as " + as)
		return runs.RetryAs(ctx, c, env, where, as)
	}, "failed or retrying can be retried"}
}

func (s *Server) retryOne(ctx context.Context, in *retryInput) (*body[Count], error) {
	return s.onRun(ctx, in.RunPath, retrying(cmp.Or(in.Body, &Handover{}).As))
}

func (s *Server) retryMany(ctx context.Context, in *retryManyInput) (*body[Count], error) {
	return s.onRuns(ctx, in.Env, in.Body.RunFilter, retrying(in.Body.As))
}
