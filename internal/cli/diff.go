package cli

import (
	"context"
	"net/http"
	"strconv"

	"github.com/spf13/cobra"

	"github.com/morrow-engine/morrow/internal/api"
	"github.com/morrow-engine/morrow/internal/cli/client"
)

func (a *app) diff() *cobra.Command {
	var which versionFlags
	cmd := &cobra.Command{
		Use:     "diff NAME V1 V2",
		Short:   "Print what changed between two versions",
		Example: examplesOf("morrow diff renewal 1 2"),
		Args:    argsFromUse,
		RunE: a.viaAPI(func(ctx context.Context, c *client.Client, args []string) error {
			for _, version := range args[1:] {
				if n, err := strconv.Atoi(version); err != nil || n < 1 {
					return usageErrorf("a version is a number from 1, not %q", version)
				}
			}
			d, err := client.Call[api.Difference](ctx, c, client.Request{
				Method: http.MethodGet,
				Path:   []string{"definitions", args[0], "diff"},
				Query:  map[string]string{"kind": which.kind, "from": args[1], "to": args[2]},
			})
			switch {
			case err != nil:
				return err
			case a.format != tableFormat:
				return printAll(a, []api.Difference{d}, "diff")
			case d.Diff == "":
				a.say("They are the same.")
			}
			return a.printText(d.Diff)
		}),
	}
	which.addKind(cmd)
	return cmd
}
