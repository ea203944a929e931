package cli

import (
	"context"
	"fmt"
	"net/http"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/morrow-engine/morrow/internal/cli/client"
	"github.com/morrow-engine/morrow/internal/ops/deploy"
)

func (a *app) deleteEnvironment() *cobra.Command {
	var yes, dryRun bool
	cmd := &cobra.Command{
		Use:   "delete NAME",
		Short: "Delete an environment with all that it has, for good",
		Long: `Delete an environment with its records, timers, history and secrets. Attached tables
keep their rows. It lists what goes, and then asks on a terminal, or needs --yes.`,
		Example: examplesOf("morrow env delete staging --dry-run", "morrow env delete staging --yes"),
		Args:    argsFromUse,
		RunE: a.viaAPI(func(ctx context.Context, c *client.Client, args []string) error {
			request := func(onlyPlan bool) (deploy.Deletion, error) {
				return client.Call[deploy.Deletion](ctx, c, client.Request{
					Method: http.MethodDelete,
					Path:   []string{"environments", args[0]},
					Query:  map[string]string{"dry_run": strconv.FormatBool(onlyPlan)},
				})
			}
			d, err := request(dryRun || !yes)
			if err != nil {
				return err
			}
			if err := report(a, describeDeletion(d), []deploy.Deletion{d}); err != nil || dryRun {
				return err
			}
			if !yes {
				if err := a.confirm(fmt.Sprintf("Delete %s?", d.Env)); err != nil {
					return err
				}
				if _, err := request(false); err != nil {
					return err
				}
			}
			a.say("Deleted %s.", d.Env)
			return nil
		}),
	}
	cmd.Flags().BoolVar(&yes, "yes", false, "do not ask")
	cmd.Flags().BoolVar(&dryRun, "dry-run", false, "print the plan, and change nothing")
	return cmd
}

func describeDeletion(d deploy.Deletion) string {
	lines := []string{d.Env + ":"}
	for _, table := range d.Dropped {
		lines = append(lines, "drop    "+table.Object+", with "+count(table.Records, "record"))
	}
	for _, table := range d.Detached {
		lines = append(lines, "detach  "+table+", which keeps its rows")
	}
	add := func(n int64, noun string) {
		if n > 0 {
			lines = append(lines, "delete  "+count(n, noun))
		}
	}
	add(d.Work, "pending run")
	add(d.UnsentEmails, "unsent email")
	add(d.QueuedCalls, "queued call")
	add(d.Runs, "past run")
	add(d.Secrets, "secret")
	add(d.Grants, "granted role")
	if len(lines) == 1 {
		lines = append(lines, "it is empty")
	}
	return strings.Join(lines, "\n  ") + "\n"
}
