package cli

import (
	"context"
	"errors"
	"net/http"
	"slices"

	"github.com/spf13/cobra"

	"github.com/morrow-engine/morrow/internal/api"
	"github.com/morrow-engine/morrow/internal/cli/client"
)

func (a *app) delete() *cobra.Command {
	return &cobra.Command{
		Use:     "delete OBJECT ID...",
		Short:   "Delete records",
		Long:    "Delete records by their ids, all or none. Their timers are cancelled.",
		Example: examplesOf("morrow delete contract c1 c2"),
		Args:    argsFromUse,
		RunE: a.viaAPI(func(ctx context.Context, c *client.Client, args []string) error {
			ids := slices.Compact(slices.Sorted(slices.Values(args[1:])))
			_, err := client.Call[struct{}](ctx, c, client.Request{
				Method: http.MethodPost,
				Path:   []string{"delete", args[0]},
				Body:   client.JSON(ids),
			})
			// The message names the id, which says more than its index.
			if problem, ok := errors.AsType[*api.Problem](err); ok && len(problem.Errors) == 1 && problem.Errors[0].Index != nil {
				return errors.New(problem.Errors[0].Message)
			}
			if err != nil {
				return err
			}
			return report(a, count(len(ids), "record")+" deleted\n", []api.Count{{Count: int64(len(ids))}}, "count")
		}),
	}
}
