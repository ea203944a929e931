package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"os"

	"github.com/spf13/cobra"

	"github.com/morrow-engine/morrow/internal/cli/client"
	"github.com/morrow-engine/morrow/internal/node"
)

// A call is the work of a command that is a client of the API.
type call func(ctx context.Context, c *client.Client, args []string) error

// viaAPI returns a RunE that gives fn a client of the server or the database.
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
		return usageErrorf(`a server needs --token or MORROW_TOKEN; "morrow token create" makes one where its database is`)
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

// withExisting is withNode, but refuses to create the database, so that a mistyped name does not look
// like an empty database.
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
	o.DB = a.db
	o.Vault = vault
	creating := node.Missing(o.DB)
	hadKey := exists(keyFile)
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

// listOf returns a command's work that prints some fields of each item that the API lists at a path.
func listOf[T any](a *app, resource string, fields ...string) call {
	return func(ctx context.Context, c *client.Client, _ []string) error {
		all, err := client.Call[[]T](ctx, c, client.Request{Method: http.MethodGet, Path: []string{resource}})
		if err != nil {
			return err
		}
		return printAll(a, all, fields...)
	}
}
