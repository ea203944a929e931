package cli

import (
	"context"
	"encoding/json"
	"net/http"

	"github.com/spf13/cobra"

	"github.com/morrow-engine/morrow/internal/api"
	"github.com/morrow-engine/morrow/internal/cli/client"
	"github.com/morrow-engine/morrow/internal/ops/schedules"
)

func (a *app) schedules() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "schedules",
		Short:   "List schedules, start or stop one, or cancel a coming firing",
		Example: examplesOf("morrow schedules", "morrow schedules stop poll"),
		Args:    cobra.NoArgs,
		RunE:    a.viaAPI(a.listSchedules),
	}
	cmd.AddCommand(&cobra.Command{
		Use:     "list",
		Short:   "List the schedules, with the flows' own",
		Example: examplesOf("morrow schedules list"),
		Args:    argsFromUse,
		RunE:    a.viaAPI(a.listSchedules),
	}, &cobra.Command{
		Use:     "start SCHEDULE",
		Short:   "Switch a timetable on, from now",
		Example: examplesOf("morrow schedules start poll"),
		Args:    argsFromUse,
		RunE:    a.viaAPI(a.switchSchedule("start", "Started")),
	}, &cobra.Command{
		Use:     "stop SCHEDULE",
		Short:   "Switch a timetable off, and let firings under way go on",
		Example: examplesOf("morrow schedules stop poll"),
		Args:    argsFromUse,
		RunE:    a.viaAPI(a.switchSchedule("stop", "Stopped")),
	}, &cobra.Command{
		Use:     "cancel SCHEDULE [TIME]",
		Short:   "Cancel one coming firing, by default the next",
		Long:    "Cancel the firing at one of the times that \"morrow next\" prints, by default the first.\n" + timeHelp,
		Example: examplesOf("morrow schedules cancel weekly_review", "morrow schedules cancel weekly_review '2027-12-27 08:10'"),
		Args:    argsFromUse,
		RunE:    a.viaAPI(a.cancelFiring),
	})
	return cmd
}

func (a *app) listSchedules(ctx context.Context, c *client.Client, _ []string) error {
	all, err := client.Call[[]schedules.Schedule](ctx, c, client.Request{Method: http.MethodGet, Path: []string{"schedules"}})
	if err != nil {
		return err
	}
	err = printAll(a, all, "name", "version", "state", "next", "timetable")
	for _, s := range all {
		if s.Problem != "" {
			a.say("warning: the firings of %s will error: %s", s.Name, s.Problem)
		}
	}
	return err
}

func (a *app) switchSchedule(verb, done string) call {
	return func(ctx context.Context, c *client.Client, args []string) error {
		_, err := client.Call[struct{}](ctx, c, client.Request{Method: http.MethodPost, Path: []string{"schedules", args[0], verb}})
		if err == nil {
			a.say("%s the timetable of %s in %s.", done, args[0], a.envs[0])
		}
		return err
	}
}

func (a *app) cancelFiring(ctx context.Context, c *client.Client, args []string) (err error) {
	var which api.Cancellation
	if len(args) > 1 {
		if which.Due, err = scheduleTime(ctx, c, args[0], args[1]); err != nil {
			return err
		}
	}
	return a.changeFiring(ctx, c, client.Request{
		Method: http.MethodPost,
		Path:   []string{"schedules", args[0], "cancel"},
		Body:   client.JSON(which),
	})
}

// changeFiring makes a request that answers with a firing, and prints that.
func (a *app) changeFiring(ctx context.Context, c *client.Client, r client.Request) error {
	firing, err := client.Call[json.RawMessage](ctx, c, r)
	if err != nil {
		return err
	}
	return printAll(a, []json.RawMessage{firing}, "id", "schedule", "due", "status")
}
