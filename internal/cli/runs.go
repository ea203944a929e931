package cli

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"strings"

	"github.com/spf13/cobra"

	"github.com/morrow-engine/morrow/internal/api"
	"github.com/morrow-engine/morrow/internal/cli/client"
	"github.com/morrow-engine/morrow/internal/data/catalog"
	"github.com/morrow-engine/morrow/internal/ops/runs"
)

// A runsBody has the keys of every request about runs. Each command sets only its own.
type runsBody struct {
	Where string `json:"where,omitempty"`
	api.Resumption
	api.RetryOptions
	api.CancelOptions
}

// A runsAnswer has the keys of every answer about runs.
type runsAnswer struct {
	runs.Retried
	Emails   int `json:"emails,omitempty"`
	Answered int `json:"answered,omitempty"`
}

func (a *app) runs() *cobra.Command {
	var how runsBody
	retry := a.onRuns(&cobra.Command{
		Use:   "retry [RUN]",
		Short: "Have failed or retrying runs tried again now",
		Long: `Have failed or retrying runs tried again now, under the deployed version of their flow.
A run stays on its own version if steps that it has committed have changed. This says which
do, and what --restart would repeat.`,
		Example: examplesOf(`morrow runs retry --where 'row.flow == "renewal"'`),
	}, "queued to run again", &how)
	retry.Flags().StringVar(&how.As, "as", "", "the user as whom they go on, such as when their own has been deactivated; for admins")
	retry.Flags().BoolVar(&how.Restart, "restart", false, "give up calls that may have taken effect, and begin again the runs that would stay on an earlier version")
	cancel := a.onRuns(&cobra.Command{
		Use:     "cancel [RUN]",
		Short:   "Give up waiting, failed or retrying runs, and their unsent emails",
		Example: examplesOf(`morrow runs cancel --where 'row.record == "c1"'`),
	}, "cancelled", &how)
	cancel.Flags().BoolVar(&how.Answered, "answered", false, "with --where, also those whose call has succeeded, and which a pause keeps from going on")
	resume := a.onRuns(&cobra.Command{
		Use:     "resume [RUN]",
		Short:   "Have paused runs take an arm now",
		Example: examplesOf(`morrow runs resume --where 'row.record == "in_1"' --arm overdue`),
	}, "queued to resume", &how)
	resume.Flags().StringVar(&how.Arm, "arm", "", "the arm to take (default: the one that time would meet first, or else the only one)")
	return parent(&cobra.Command{
		Use:     "runs",
		Short:   "Retry, cancel or resume runs",
		Long:    "Retry, cancel or resume runs, by id or by a condition. To find them, list morrow.runs or morrow.waits.",
		Example: examplesOf(`morrow list morrow.runs --where 'row.status == "failed"' --fields id,flow,error`, "morrow runs retry --where true"),
	}, retry, cancel, resume)
}

// onRuns completes a command that acts on one run, or on those that meet a condition.
func (a *app) onRuns(cmd *cobra.Command, done string, how *runsBody) *cobra.Command {
	cmd.Flags().StringVar(&how.Where, "where", "", "a condition on a row of morrow.runs; true takes all")
	cmd.Args = cobra.MatchAll(argsFromUse, func(_ *cobra.Command, args []string) error {
		if (len(args) == 0) == (strings.TrimSpace(how.Where) == "") {
			return errors.New("give either a run's id or --where; --where true takes all")
		}
		return nil
	})
	cmd.RunE = a.viaAPI(func(ctx context.Context, c *client.Client, args []string) error {
		request := client.Request{Method: http.MethodPost, Path: []string{"runs", cmd.Name()}, Body: client.JSON(how)}
		if len(args) > 0 {
			request.Path = []string{"runs", args[0], cmd.Name()}
		}
		changed, err := client.Call[runsAnswer](ctx, c, request)
		if err != nil {
			return err
		}
		text := count(changed.Count, "run") + " " + done + "\n" + describeBehind(changed.Behind)
		fields := []string{"count"}
		if len(changed.Behind) > 0 {
			fields = append(fields, "behind")
		}
		if changed.Emails > 0 {
			text += count(changed.Emails, "unsent email") + " cancelled too, which morrow emails resend undoes\n"
			fields = append(fields, "emails")
		}
		if changed.Answered > 0 {
			text += count(changed.Answered, "run") + " left to go on at morrow resume, after a call that has succeeded; --answered cancels those too\n"
			fields = append(fields, "answered")
		}
		return report(a, text, []runsAnswer{changed}, fields...)
	})
	return cmd
}

func describeBehind(groups []runs.Behind) string {
	var text strings.Builder
	for _, g := range groups {
		which := fmt.Sprintf("%s of %s", count(g.Runs, "run"), catalog.PathName(g.Flow, g.Path))
		if g.Restarted {
			fmt.Fprintf(&text, "Restarting %s under the deployed version, which repeats:\n", which)
		} else {
			fmt.Fprintf(&text, "The deployed version does not reach %s, since steps committed in version %d have changed.\n", which, g.Version)
			text.WriteString("Add --restart to begin again under the deployed version, which would repeat:\n")
		}
		for _, step := range g.Repeats {
			fmt.Fprintf(&text, "  %s\n", step)
		}
	}
	return text.String()
}
