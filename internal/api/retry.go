package api

import (
	"cmp"
	"context"
	"net/http"

	"github.com/morrow-engine/morrow/internal/data/access"
	"github.com/morrow-engine/morrow/internal/data/catalog"
	"github.com/morrow-engine/morrow/internal/ops/runs"
	"github.com/morrow-engine/morrow/internal/platform/mail"
)

// RetryOptions say how runs are retried.
type RetryOptions struct {
	As      string `json:"as,omitempty" example:"ops@example.com" doc:"The user as whom the runs go on. Only an admin may give one."`
	Restart bool   `json:"restart,omitempty" doc:"Has the runs that would stay on an earlier version begin again under the deployed one, which repeats what they have committed. A call that may have taken effect is built again, and not repeated as it was."`
}

type (
	retryInput struct {
		RunPath
		Body *RetryOptions
	}
	retryManyInput struct {
		EnvPath
		Body struct {
			RunFilter
			RetryOptions
		}
	}
)

// retrying returns the action that retries runs. It stores the details of what it did in result.
func retrying(options RetryOptions, result *runs.Retried) runAction {
	return runAction{func(ctx context.Context, c *catalog.Catalog, env, where string) (int, error) {
		if err := options.validate(ctx, where); err != nil {
			return 0, err
		}
		var err error
		*result, err = runs.Retry(ctx, c, env, where, runs.RetryOptions(options))
		return result.Count, err
	}, "failed or retrying can be retried"}
}

// validate checks the options, and adds them to the request's audit entry.
func (o RetryOptions) validate(ctx context.Context, where string) error {
	if o == (RetryOptions{}) {
		return nil
	}
	if o.As != "" {
		if err := access.Check(ctx, access.Admin); err != nil {
			return err
		}
		if found, err := mail.Addresses(o.As); err != nil || len(found) != 1 {
			return faultProblem(http.StatusUnprocessableEntity, Fault{Location: "body.as", Message: "must be an email address"})
		}
		where += ", as " + o.As
	}
	if o.Restart {
		where += ", with restart"
	}
	access.SessionOf(ctx).SetAuditDetail(where)
	return nil
}

func (s *Server) retryOne(ctx context.Context, in *retryInput) (*body[runs.Retried], error) {
	var result runs.Retried
	_, err := s.onRun(ctx, in.RunPath, retrying(*cmp.Or(in.Body, &RetryOptions{}), &result))
	if result.Count == 0 && len(result.Behind) > 0 {
		err = nil // Only a restart can run it, which the answer says.
	}
	return respond(result, err)
}

func (s *Server) retryMany(ctx context.Context, in *retryManyInput) (*body[runs.Retried], error) {
	var result runs.Retried
	_, err := s.onRuns(ctx, in.Env, in.Body.RunFilter, retrying(in.Body.RetryOptions, &result))
	return respond(result, err)
}
