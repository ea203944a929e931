package cli

import (
	"context"
	"net/http"

	"github.com/spf13/cobra"

	"github.com/morrow-engine/morrow/internal/api"
	"github.com/morrow-engine/morrow/internal/cli/client"
	"github.com/morrow-engine/morrow/internal/ops/deploy"
)

func (a *app) copyVersion() *cobra.Command {
	var which versionFlags
	cmd := &cobra.Command{
		Use:   "copy NAME NEW_NAME",
		Short: "Publish a version under a new name",
		Long: `Publish a version under a new name, and deploy nothing. Only its name changes, so a
step that names the original still means the original.`,
		Example: examplesOf("morrow copy renewal renewal_emea --version 2 && morrow show renewal_emea > renewal_emea.yaml"),
		Args:    argsFromUse,
		RunE: a.viaAPI(func(ctx context.Context, c *client.Client, args []string) error {
			plans, err := client.Call[[]deploy.Plan](ctx, c, client.Request{
				Method: http.MethodPost,
				Path:   []string{"definitions", args[0], "copy"},
				Query:  which.query(),
				Body:   client.JSON(api.Copy{Name: args[1]}),
			})
			if err != nil {
				return err
			}
			return a.printPlans(plans, "copy", api.Rollout{})
		}),
	}
	which.addKind(cmd)
	which.addNumber(cmd)
	return cmd
}
