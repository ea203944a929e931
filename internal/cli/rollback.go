package cli

import (
	"context"

	"github.com/spf13/cobra"

	"github.com/morrow-engine/morrow/internal/api"
	"github.com/morrow-engine/morrow/internal/cli/client"
)

func (a *app) rollback() *cobra.Command {
	var (
		which   versionFlags
		rollout api.Rollout
	)
	cmd := &cobra.Command{
		Use:   "rollback NAME",
		Short: "Deploy the version that was live before the present one",
		Long: `Deploy the version that the environment had before the present one. A second rollback
undoes the first; to go further back, use "morrow deploy --version".`,
		Example:     examplesOf("morrow rollback renewal --dry-run", "morrow rollback renewal"),
		Args:        argsFromUse,
		Annotations: annotate(manyEnvs),
		RunE: a.viaAPI(func(ctx context.Context, c *client.Client, args []string) error {
			return a.rollOut(ctx, c, "rollback", args[0], which.query(), rollout)
		}),
	}
	which.addKind(cmd)
	addRollout(cmd, &rollout)
	return cmd
}
