package cli

import (
	"context"
	"errors"
	"net/http"
	"strings"

	"github.com/spf13/cobra"

	"github.com/morrow-engine/morrow/internal/api"
	"github.com/morrow-engine/morrow/internal/client"
)

// onRuns completes a command that acts on one run, or on those that meet a condition.
func (a *app) onRuns(cmd *cobra.Command, done string) *cobra.Command {
	var where string
	cmd.Flags().StringVar(&where, "where", "", "a condition on a row of morrow.runs; true takes all")
	cmd.Args = cobra.MatchAll(asDeclared, func(_ *cobra.Command, args []string) error {
		if (len(args) == 0) == (strings.TrimSpace(where) == "") {
			return errors.New("give either a run's id or --where; --where true takes all")
		}
		return nil
	})
	cmd.RunE = a.viaAPI(func(ctx context.Context, c *client.Client, args []string) error {
		request := client.Request{Method: http.MethodPost, Path: []string{"runs", cmd.Name()}, Body: client.JSON(api.RunFilter{Where: where})}
		if len(args) > 0 {
			request.Path, request.Body = []string{"runs", args[0], cmd.Name()}, nil
		}
		changed, err := client.Call[api.Count](ctx, c, request)
		if err != nil {
			return err
		}
		return report(a, count(changed.Count, "run")+" "+done+"\n", []api.Count{changed}, "count")
	})
	return cmd
}
