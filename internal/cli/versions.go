package cli

import (
	"context"
	"net/http"

	"github.com/spf13/cobra"

	"github.com/morrow-engine/morrow/internal/api"
	"github.com/morrow-engine/morrow/internal/cli/client"
)

func (a *app) versions() *cobra.Command {
	var which versionFlags
	cmd := &cobra.Command{
		Use:     "versions NAME",
		Short:   "List the published versions of a definition",
		Example: examplesOf("morrow versions renewal"),
		Args:    argsFromUse,
		RunE: a.viaAPI(func(ctx context.Context, c *client.Client, args []string) error {
			all, err := client.Call[[]api.Version](ctx, c, client.Request{
				Method: http.MethodGet,
				Path:   []string{"definitions", args[0], "versions"},
				Query:  which.query(),
			})
			if err != nil {
				return err
			}
			return printAll(a, all, "version", "deployed", "published_at", "author")
		}),
	}
	which.addKind(cmd)
	return cmd
}
