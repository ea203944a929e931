package cli

import (
	"context"
	"net/http"

	"github.com/spf13/cobra"

	"github.com/morrow-engine/morrow/internal/cli/client"
	"github.com/morrow-engine/morrow/internal/ops/runs"
)

func (a *app) timers() *cobra.Command {
	onTimer := func(verb, short, done string) *cobra.Command {
		return &cobra.Command{
			Use:     verb + " TIMER",
			Short:   short,
			Example: examplesOf("morrow timers " + verb + " c1:2:0"),
			Args:    argsFromUse,
			RunE: a.viaAPI(func(ctx context.Context, c *client.Client, args []string) error {
				_, err := client.Call[struct{}](ctx, c, client.Request{
					Method: http.MethodPost,
					Path:   []string{"timers", verb},
					Body:   client.JSON(runs.Timer{ID: args[0]}),
				})
				if err == nil {
					a.say("The timer is %s.", done)
				}
				return err
			}),
		}
	}
	return parent(&cobra.Command{
		Use:     "timers",
		Short:   "Run a timer now, or cancel it",
		Long:    "Run a timer now, or cancel it, by its id in morrow.pending.",
		Example: examplesOf(`morrow list morrow.pending --where 'row.record == "c1"'`, "morrow timers run c1:2:0"),
	}, onTimer("run", "Make a timer due now, in place of its own time", "due now"),
		onTimer("cancel", "Cancel a timer, or the next time of one that repeats", "cancelled"))
}
