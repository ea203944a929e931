package cli

import (
	"context"
	"net/http"

	"github.com/spf13/cobra"

	"github.com/morrow-engine/morrow/internal/cli/client"
)

func (a *app) firings() *cobra.Command {
	return parent(&cobra.Command{
		Use:     "firings",
		Short:   "Stop a firing, or download its export",
		Long:    "Stop a firing, or download its export. To find its id, list morrow.firings.",
		Example: examplesOf("morrow list morrow.firings --fields id,schedule,due,status,matched,completed", "morrow firings stop ID"),
	}, &cobra.Command{
		Use:     "stop ID",
		Short:   "Stop a running firing, or cancel a waiting one",
		Long:    "Stop a running firing, or cancel a waiting one. Its unfinished runs are cancelled, and what they committed stays.",
		Example: examplesOf("morrow firings stop ID"),
		Args:    argsFromUse,
		RunE: a.viaAPI(func(ctx context.Context, c *client.Client, args []string) error {
			return a.changeFiring(ctx, c, client.Request{Method: http.MethodPost, Path: []string{"firings", args[0], "stop"}})
		}),
	}, &cobra.Command{
		Use:     "download ID",
		Short:   "Print the CSV file that a firing exported",
		Example: examplesOf("morrow firings download ID > cases.csv"),
		Args:    argsFromUse,
		RunE: a.viaAPI(func(ctx context.Context, c *client.Client, args []string) error {
			if isTerminal(a.stdout) {
				// Its cells are as they were written, control characters and all.
				return usageErrorf("send the file somewhere: morrow firings download %s > export.csv", args[0])
			}
			return c.Download(ctx, args[0], a.stdout)
		}),
	})
}
