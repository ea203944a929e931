package cli

import (
	"context"
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/morrow-engine/morrow/internal/client"
	"github.com/morrow-engine/morrow/internal/node"
)

// A call is the work of a command that is a client of the API.
type call func(ctx context.Context, c *client.Client, args []string) error

// viaAPI returns the RunE of such a command.
func (a *app) viaAPI(fn call) func(*cobra.Command, []string) error {
	return func(cmd *cobra.Command, args []string) error {
		return a.withClient(cmd.Context(), func(c *client.Client) error { return fn(cmd.Context(), c, args) })
	}
}

func (a *app) withClient(ctx context.Context, fn func(*client.Client) error) error {
	if a.server == "" {
		if err := a.requireDB(); err != nil {
			return err
		}
		return a.withNode(ctx, node.Options{}, func(n *node.Node) error { return fn(a.clientOf(n)) })
	}
	c, err := client.Remote(a.server, a.apiToken, a.envs[0])
	switch {
	case err != nil:
		return usageError{err}
	case a.apiToken == "":
		return wrongCall(`a server needs --token or MORROW_TOKEN; "morrow token create" makes one where its database is`)
	default:
		return fn(c)
	}
}

func (a *app) clientOf(n *node.Node) *client.Client {
	return client.InProcess(n.API().As(a.user), a.envs[0])
}

// requireDB keeps a mistyped name from passing for a database that is empty.
func (a *app) requireDB() error {
	if err := node.CheckDB(a.db); err != nil {
		return usageError{err}
	}
	if node.Missing(a.db) {
		return fmt.Errorf(`there is no database at %s: name yours with --db, or create one with "morrow apply" or "morrow serve"`, a.db)
	}
	return nil
}

// withNode opens the database, or a scratch one in its place, for the length of fn.
func (a *app) withNode(ctx context.Context, o node.Options, fn func(*node.Node) error) error {
	if !o.Store.Scratch {
		o.DB = a.db
	}
	if err := node.CheckDB(o.DB); err != nil {
		return usageError{err}
	}
	creating := !o.Store.Scratch && node.Missing(o.DB)
	n, err := node.Open(ctx, o)
	if err != nil {
		return err
	}
	if creating {
		a.say("Created the database %s.", o.DB)
	}
	return errors.Join(fn(n), n.Close())
}

// workerOptions are those of a node whose engine is going to run.
func (a *app) workerOptions() (node.Options, error) {
	mail, err := node.Mail(a.smtp)
	if err != nil {
		return node.Options{}, wrongCall("--smtp: %w", err)
	}
	return node.Options{Mail: mail, Log: a.log()}, nil
}

func (a *app) sayIfNoMail() {
	if a.smtp == "" {
		a.say("There is no --smtp, so email stays unsent in morrow.emails until there is.")
	}
}
