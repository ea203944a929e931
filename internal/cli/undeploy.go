package cli

import (
	"context"

	"github.com/spf13/cobra"

	"github.com/morrow-engine/morrow/internal/api"
	"github.com/morrow-engine/morrow/internal/client"
)

func (a *app) undeploy() *cobra.Command {
	var rollout api.Rollout
	cmd := &cobra.Command{
		Use:   "undeploy FLOW",
		Short: "Take a flow out of an environment",
		Long: `Take a flow out of an environment. Its timers stay listed and keep following their
records. One that comes due while the flow is still undeployed is cancelled.`,
		Example: examplesOf("morrow undeploy renewal"),
		Args:    asDeclared, Annotations: marked(manyEnvs),
		RunE: a.viaAPI(func(ctx context.Context, c *client.Client, args []string) error {
			return a.rollOut(ctx, c, "undeploy", args[0], nil, rollout)
		}),
	}
	cmd.Flags().BoolVar(&rollout.DryRun, "dry-run", false, "print the plan, and change nothing")
	return cmd
}
