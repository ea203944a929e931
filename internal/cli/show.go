package cli

import (
	"context"
	"net/http"

	"github.com/spf13/cobra"

	"github.com/morrow-engine/morrow/internal/api"
	"github.com/morrow-engine/morrow/internal/cli/client"
)

func (a *app) show() *cobra.Command {
	var which versionFlags
	cmd := &cobra.Command{
		Use:     "show NAME",
		Short:   "Print the YAML of a published version",
		Example: examplesOf("morrow show renewal", "morrow show renewal --version 1 > renewal.yaml"),
		Args:    argsFromUse,
		RunE: a.viaAPI(func(ctx context.Context, c *client.Client, args []string) error {
			v, err := client.Call[api.Source](ctx, c, client.Request{
				Method: http.MethodGet,
				Path:   []string{"definitions", args[0]},
				Query:  which.query(),
			})
			switch {
			case err != nil:
				return err
			case a.format != tableFormat:
				return printAll(a, []api.Source{v}, "kind", "name", "version", "deployed", "source")
			case !v.Deployed:
				a.say("This is version %d, which is not deployed in %s.", v.Version.Version, a.envs[0])
			}
			return a.printText(v.Source)
		}),
	}
	which.addKind(cmd)
	which.addNumber(cmd)
	return cmd
}
