package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"os/signal"
	"strings"
	"syscall"
	"unicode/utf8"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"github.com/morrow-engine/morrow/internal/api"
	"github.com/morrow-engine/morrow/internal/cli/client"
)

func (a *app) secret() *cobra.Command {
	return parent(&cobra.Command{
		Use:   "secret",
		Short: "Keep the secrets of http steps and webhooks",
		Long: `Each environment has its own secrets. They are encrypted with a key that is not in
the database: MORROW_KEY, or else the content of --key-file. By default that is the
SQLite file's name with .key added, or for PostgreSQL morrow/key in your
configuration folder, and it is made when first needed.`,
		Example: examplesOf("morrow secret set stripe_signing", "morrow secret list"),
	}, &cobra.Command{
		Use:     "set NAME",
		Short:   "Set a secret, from standard input or a prompt",
		Long:    "Set a secret to standard input, less one line end. On a terminal it asks, and does not show what you type.",
		Example: examplesOf("morrow secret set stripe_signing", "morrow secret set chat_url --env sandbox < url.txt"),
		Args: func(cmd *cobra.Command, args []string) error {
			if len(args) > 1 || len(args) == 1 && strings.Contains(args[0], "=") {
				return errors.New("the value comes from standard input or a prompt, since other users can see an argument")
			}
			return argsFromUse(cmd, args)
		},
		RunE: a.viaAPI(a.setSecret),
	}, &cobra.Command{
		Use:     "list",
		Short:   "List the secrets' names, when each was set, and its hosts",
		Example: examplesOf("morrow secret list"),
		Args:    argsFromUse,
		RunE:    a.viaAPI(listOf[api.Secret](a, "secrets", "name", "updated_at", "hosts")),
	}, &cobra.Command{
		Use:   "allow NAME HOST...",
		Short: "Let a secret be sent to some hosts",
		Long: `A secret is sent only to the hosts that an admin has named here, or allowed by
deploying a flow that names them. A host is https unless it says otherwise.
*.example.com is every name under a domain, and flow:NAME any host that one
flow chooses.`,
		Example: examplesOf("morrow secret allow payments api.example.com", "morrow secret allow crm '*.example.com' http://localhost:8080"),
		Args:    argsFromUse,
		RunE: a.viaAPI(func(ctx context.Context, c *client.Client, args []string) error {
			return a.changeHosts(ctx, c, args[0], api.HostsChange{Allow: args[1:]})
		}),
	}, &cobra.Command{
		Use:     "disallow NAME HOST...",
		Short:   "Stop a secret from being sent to some hosts",
		Example: examplesOf("morrow secret disallow payments api.example.com"),
		Args:    argsFromUse,
		RunE: a.viaAPI(func(ctx context.Context, c *client.Client, args []string) error {
			return a.changeHosts(ctx, c, args[0], api.HostsChange{Disallow: args[1:]})
		}),
	}, &cobra.Command{
		Use:     "delete NAME",
		Short:   "Delete a secret",
		Example: examplesOf("morrow secret delete chat_url"),
		Args:    argsFromUse,
		RunE:    a.viaAPI(a.deleteSecret),
	}, &cobra.Command{
		Use:     "signing",
		Short:   "Print the secret that signs HTTP calls",
		Long:    "Print the secret with which a receiver verifies the environment's HTTP calls, as Standard Webhooks.",
		Example: examplesOf("morrow secret signing"),
		Args:    argsFromUse,
		RunE:    a.viaAPI(a.printSigning),
	})
}

func (a *app) setSecret(ctx context.Context, c *client.Client, args []string) error {
	plain, err := a.readSecret(ctx, args[0])
	switch {
	case err != nil:
		return err
	case plain == "":
		return errors.New("the value is empty, so nothing was set")
	case !utf8.ValidString(plain):
		return errors.New("the value is not UTF-8 text; encode it first, for example as base64")
	}
	_, err = client.Call[struct{}](ctx, c, client.Request{
		Method: http.MethodPut,
		Path:   []string{"secrets", args[0]},
		Body:   client.JSON(api.SecretValue{Value: plain}),
	})
	if err == nil {
		a.say("Set the secret %s in %s.", args[0], a.envs[0])
	}
	return err
}

func (a *app) readSecret(ctx context.Context, name string) (string, error) {
	if file, ok := a.stdin.(*os.File); ok && isTerminal(file) {
		fmt.Fprintf(a.stderr, "Value of %s: ", printable(name))
		defer fmt.Fprintln(a.stderr)
		return readHidden(ctx, int(file.Fd()))
	}
	// That is far more than a secret can be, so the API refuses what was cut.
	content, err := io.ReadAll(io.LimitReader(a.stdin, 1<<20))
	return strings.TrimSuffix(strings.TrimSuffix(string(content), "\n"), "\r"), err
}

// readHidden catches an interrupt, which would otherwise leave the terminal without its echo.
func readHidden(ctx context.Context, terminal int) (string, error) {
	state, err := term.GetState(terminal)
	if err != nil {
		return "", err
	}
	ctx, done := signal.NotifyContext(ctx, os.Interrupt, syscall.SIGTERM)
	defer done()
	var typed []byte
	read := make(chan error, 1)
	go func() {
		var err error
		typed, err = term.ReadPassword(terminal)
		read <- err
	}()
	select {
	case err := <-read:
		return string(typed), err
	case <-ctx.Done():
		return "", errors.Join(errors.New("nothing was set"), term.Restore(terminal, state))
	}
}

func (a *app) deleteSecret(ctx context.Context, c *client.Client, args []string) error {
	_, err := client.Call[struct{}](ctx, c, client.Request{Method: http.MethodDelete, Path: []string{"secrets", args[0]}})
	if err == nil {
		a.say("Deleted the secret %s from %s.", args[0], a.envs[0])
	}
	return err
}

func (a *app) changeHosts(ctx context.Context, c *client.Client, name string, change api.HostsChange) error {
	now, err := client.Call[api.SecretHosts](ctx, c, client.Request{
		Method: http.MethodPatch,
		Path:   []string{"secrets", name, "hosts"},
		Body:   client.JSON(change),
	})
	if err != nil {
		return err
	}
	hosts := cmp.Or(strings.Join(now.Hosts, ", "), "none")
	return report(a, fmt.Sprintf("The hosts of the secret %s in %s: %s\n", name, a.envs[0], hosts), []api.SecretHosts{now}, "hosts")
}

func (a *app) printSigning(ctx context.Context, c *client.Client, _ []string) error {
	secret, err := client.Call[api.SecretValue](ctx, c, client.Request{Method: http.MethodGet, Path: []string{"signing-secret"}})
	if err != nil {
		return err
	}
	return report(a, secret.Value+"\n", []api.SecretValue{secret}, "value")
}
