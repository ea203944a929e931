package cli

import (
	"context"
	"fmt"
	"net/http"
	"strconv"

	"github.com/spf13/cobra"

	"github.com/morrow-engine/morrow/internal/api"
	"github.com/morrow-engine/morrow/internal/cli/client"
	"github.com/morrow-engine/morrow/internal/ops/deploy"
)

func (a *app) remove() *cobra.Command {
	var (
		which       versionFlags
		yes, dryRun bool
	)
	cmd := &cobra.Command{
		Use:   "remove NAME",
		Short: "Delete every version of a definition, for good",
		Long: `Delete every version of a definition from every environment. That cannot be undone,
so it asks on a terminal, and otherwise needs --yes. To keep the versions, deactivate it.`,
		Example: examplesOf("morrow remove renewal --dry-run", "morrow remove renewal --yes"),
		Args:    argsFromUse,
		RunE: a.viaAPI(func(ctx context.Context, c *client.Client, args []string) error {
			if !yes && !dryRun {
				if err := a.confirm(fmt.Sprintf("Delete every version of %s, in every environment?", args[0])); err != nil {
					return err
				}
			}
			plans, err := client.Call[[]deploy.Plan](ctx, c, client.Request{
				Method: http.MethodDelete,
				Path:   []string{"definitions", args[0]},
				Query:  map[string]string{"kind": which.kind, "dry_run": strconv.FormatBool(dryRun)},
			})
			if err != nil {
				return err
			}
			err = a.printPlans(plans, "remove", api.Rollout{DryRun: dryRun})
			if !dryRun {
				a.say("Deleted every version of %s.", args[0])
			}
			return err
		}),
	}
	which.addKind(cmd)
	cmd.Flags().BoolVar(&yes, "yes", false, "do not ask")
	cmd.Flags().BoolVar(&dryRun, "dry-run", false, "print the plan, and change nothing")
	return cmd
}
