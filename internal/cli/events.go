package cli

import (
	"context"
	"net/http"

	"github.com/spf13/cobra"

	"github.com/morrow-engine/morrow/internal/api"
	"github.com/morrow-engine/morrow/internal/cli/client"
	"github.com/morrow-engine/morrow/internal/ops/events"
)

func (a *app) events() *cobra.Command {
	return &cobra.Command{
		Use:     "events",
		Short:   "List the events, with who is subscribed and waiting",
		Long:    "List each event with the flows that it starts or resumes, and how many of their runs wait\nfor it. That count stops at 10,000. As JSON, an event comes with its fields.",
		Example: examplesOf("morrow events", `morrow list morrow.events --where 'row.name == "payment"'`),
		Args:    argsFromUse,
		RunE: a.viaAPI(func(ctx context.Context, c *client.Client, _ []string) error {
			all, err := client.Call[[]api.Event](ctx, c, client.Request{Method: http.MethodGet, Path: []string{"events"}})
			if err != nil {
				return err
			}
			if a.format == jsonFormat {
				return printAll(a, all)
			}
			type line struct {
				Event string `json:"event"`
				*events.Subscriber
			}
			var lines []line
			for _, e := range all {
				for _, s := range e.Subscribers {
					lines = append(lines, line{e.Name, &s})
				}
				if len(e.Subscribers) == 0 && !e.BuiltIn {
					lines = append(lines, line{Event: e.Name})
				}
			}
			return printAll(a, lines, "event", "flow", "starts", "waits", "waiting")
		}),
	}
}
