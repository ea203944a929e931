package cli

import (
	"context"
	"net/http"
	"slices"
	"strconv"

	"github.com/spf13/cobra"

	"github.com/morrow-engine/morrow/internal/api"
	"github.com/morrow-engine/morrow/internal/cli/client"
)

func (a *app) definitions() *cobra.Command {
	var published bool
	cmd := &cobra.Command{
		Use:     "definitions",
		Short:   "List the definitions that an environment has",
		Long:    "List the definitions that an environment has. As JSON, an object comes with its fields.",
		Example: examplesOf("morrow definitions --env sandbox"),
		Args:    argsFromUse,
		RunE: a.viaAPI(func(ctx context.Context, c *client.Client, _ []string) error {
			all, err := client.Call[[]api.Definition](ctx, c, client.Request{
				Method: http.MethodGet,
				Path:   []string{"definitions"},
				Query:  map[string]string{"published": strconv.FormatBool(published)},
			})
			if err != nil {
				return err
			}
			if slices.ContainsFunc(all, func(d api.Definition) bool { return d.Suspended != "" }) {
				return printAll(a, all, "kind", "name", "version", "deployed", "suspended", "description")
			}
			return printAll(a, all, "kind", "name", "version", "state", "description")
		}),
	}
	cmd.Flags().BoolVar(&published, "published", false, "also list what is published and has never been deployed here")
	return cmd
}
