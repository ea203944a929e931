package cli

import (
	"context"
	"net/http"
	"slices"

	"github.com/spf13/cobra"

	"github.com/morrow-engine/morrow/internal/api"
	"github.com/morrow-engine/morrow/internal/client"
)

func (a *app) definitions() *cobra.Command {
	return &cobra.Command{
		Use:     "definitions",
		Short:   "List the definitions that an environment has",
		Long:    "List the definitions that an environment has. As JSON, an object comes with its fields.",
		Example: examplesOf("morrow definitions --env sandbox"),
		Args:    asDeclared,
		RunE: a.viaAPI(func(ctx context.Context, c *client.Client, _ []string) error {
			all, err := client.Call[[]api.Definition](ctx, c, client.Request{Method: http.MethodGet, Path: []string{"definitions"}})
			if err != nil {
				return err
			}
			if slices.ContainsFunc(all, func(d api.Definition) bool { return d.Suspended != "" }) {
				return printAll(a, all, "kind", "name", "version", "deployed", "suspended", "description")
			}
			return printAll(a, all, "kind", "name", "version", "state", "description")
		}),
	}
}
