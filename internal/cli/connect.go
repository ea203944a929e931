package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"sync"

	"github.com/spf13/cobra"

	"github.com/morrow-engine/morrow/internal/client"
	"github.com/morrow-engine/morrow/internal/node"
	"github.com/morrow-engine/morrow/internal/outbound"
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
		return a.withExisting(ctx, node.Options{}, func(n *node.Node) error { return fn(a.clientOf(n)) })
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

// unused reports whether the command would be the one to set Morrow up in the database.
func (a *app) unused(ctx context.Context) (bool, error) {
	if a.server != "" {
		return false, nil
	}
	if err := node.CheckDB(a.db); err != nil {
		return false, usageError{err}
	}
	return node.Unused(ctx, a.db)
}

// withExisting is withNode, but keeps a mistyped name from passing for a database that is empty.
func (a *app) withExisting(ctx context.Context, o node.Options, fn func(*node.Node) error) error {
	if node.CheckDB(a.db) == nil && node.Missing(a.db) {
		return fmt.Errorf(`there is no database at %s: name yours with --db, or create one with "morrow apply" or "morrow serve"`, a.db)
	}
	o.Store.MustExist = true
	return a.withNode(ctx, o, fn)
}

// withNode opens the database for the length of fn.
func (a *app) withNode(ctx context.Context, o node.Options, fn func(*node.Node) error) error {
	vault, keyFile, err := node.Vault(a.db, a.key, a.keyFile)
	if err := cmp.Or(node.CheckDB(a.db), err); err != nil {
		return usageError{err}
	}
	o.DB, o.Vault = a.db, vault
	creating, hadKey := node.Missing(o.DB), exists(keyFile)
	n, err := node.Open(ctx, o)
	if err != nil {
		return err
	}
	if creating {
		a.say("Created the database %s.", o.DB)
	}
	err = errors.Join(fn(n), n.Close())
	if !hadKey && exists(keyFile) {
		a.say("The key to the secrets is now in %s. Back it up, and give it to all that work on this database.", keyFile)
	}
	return err
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}

// workerOptions are those of a node whose engine is going to run.
func (a *app) workerOptions() (node.Options, error) {
	mail, err := node.Mail(a.smtp)
	if err != nil {
		return node.Options{}, wrongCall("--smtp: %w", err)
	}
	allowed, err := outbound.ParseAllowed(a.allowHTTP)
	if err != nil {
		return node.Options{}, wrongCall("--allow-http: %w", err)
	}
	return node.Options{Mail: mail, Allowed: allowed, Log: a.log()}, nil
}

// whileWorking runs a node's engine for the length of fn, or until ctx ends.
func whileWorking(ctx context.Context, n *node.Node, fn func() error) error {
	ctx, stop := context.WithCancel(ctx)
	var workers sync.WaitGroup
	defer workers.Wait()
	defer stop()
	workers.Go(func() { n.Engine.Run(ctx) })
	return fn()
}

func (a *app) sayIfNoMail() {
	if a.smtp == "" {
		a.say("There is no --smtp, so email stays unsent in morrow.emails until there is.")
	}
}
