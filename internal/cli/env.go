package cli

import (
	"context"
	"net/http"

	"github.com/spf13/cobra"

	"github.com/morrow-engine/morrow/internal/api"
	"github.com/morrow-engine/morrow/internal/cli/client"
)

func (a *app) env() *cobra.Command {
	return parent(&cobra.Command{
		Use:     "env",
		Short:   "List, add or delete environments, and choose whether one sends",
		Long:    "Each environment has its own records, timers, runs, events and secrets. Other commands pick one with --env.",
		Example: examplesOf("morrow env create staging && morrow apply myproject --env staging"),
	}, &cobra.Command{
		Use:     "list",
		Short:   "List the environments",
		Example: examplesOf("morrow env list"),
		Args:    argsFromUse,
		RunE:    a.viaAPI(listOf[api.Environment](a, "environments", "name", "sends", "records", "copy")),
	}, &cobra.Command{
		Use:     "create NAME",
		Short:   "Add an empty environment, which sends nothing",
		Example: examplesOf("morrow env create staging"),
		Args:    argsFromUse,
		RunE:    a.viaAPI(a.createEnvironment),
	}, a.deleteEnvironment(), &cobra.Command{
		Use:       "send on|off|record",
		Short:     "Have an environment send its email and HTTP calls, hold them, or only record them",
		Example:   examplesOf("morrow env send on --env sandbox"),
		Args:      argsFromUse,
		ValidArgs: []string{"on", "off", "record"},
		RunE:      a.viaAPI(a.setSending),
	})
}

func (a *app) createEnvironment(ctx context.Context, c *client.Client, args []string) error {
	_, err := client.Call[api.Environment](ctx, c, client.Request{
		Method: http.MethodPost,
		Path:   []string{"environments"},
		Body:   client.JSON(api.NewEnvironment{Name: args[0]}),
	})
	if err == nil {
		a.say(`Created %s. It only records its email and HTTP calls, until "morrow env send on --env %[1]s".`, args[0])
	}
	return err
}

func (a *app) setSending(ctx context.Context, c *client.Client, args []string) error {
	wanted, ok := map[string]api.Sending{"on": {Sends: true}, "off": {}, "record": {Records: true}}[args[0]]
	if !ok {
		return usageErrorf("say on, off or record, not %q", args[0])
	}
	env, err := client.Call[api.Environment](ctx, c, client.Request{
		Method: http.MethodPut,
		Path:   []string{"sending"},
		Body:   client.JSON(wanted),
	})
	switch {
	case err != nil:
		return err
	case env.Sends:
		a.say("From now on, the email and HTTP calls of %s are sent, with any that were held.", env.Name)
	case env.Records:
		a.say("From now on, the email and HTTP calls of %s are only recorded.", env.Name)
	default:
		a.say(`The email and HTTP calls of %s are held, until "morrow env send on".`, env.Name)
	}
	return nil
}
