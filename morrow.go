// Package morrow embeds Morrow in a Go program: the workers that run flows when
// their records change or their time comes, and the REST API. The program can
// give flows its own functions to call, and publish events in its own transactions.
//
// All state is in the database, so a program that embeds Morrow can share it
// with the morrow command and with other processes.
package morrow

import (
	"cmp"
	"context"
	"errors"
	"io/fs"
	"log/slog"
	"net/http"

	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/morrow-engine/morrow/internal/data/access"
	"github.com/morrow-engine/morrow/internal/data/action"
	"github.com/morrow-engine/morrow/internal/node"
	"github.com/morrow-engine/morrow/internal/ops/deploy"
	"github.com/morrow-engine/morrow/internal/platform/outbound"
	"github.com/morrow-engine/morrow/internal/store"
)

// Options say what Morrow connects to. The zero value is valid.
type Options struct {
	// DB is a SQLite file or a postgres:// URL, by default morrow.db.
	DB string
	// Pool is the program's own, to use in place of DB. Morrow never closes it, and
	// changes no setting of its sessions. It must allow at least 4 connections.
	Pool *pgxpool.Pool
	// Schema goes with Pool, and holds Morrow's tables. By default it is morrow.
	Schema string
	// Env is the environment to which projects are applied and events are published,
	// by default production. The workers and the handler serve them all.
	Env string
	// Actions are the program's functions that flows can call.
	Actions []Action
	// SMTP is the mail server, as smtp://[user:password@]host[:port][?from=ADDRESS]
	// or the same with smtps, as for the flag --smtp. Without one, email is kept unsent.
	SMTP string
	// Key seals secrets and signs HTTP calls. It is what MORROW_KEY is to the
	// command: 32 bytes as base64 or hex, the same for all that share the database.
	// During a rotation it is the old key and the new, with a comma between.
	Key string
	// KeyFile holds the key if Key is "", and is made when first needed. By default
	// it is the SQLite file's name with .key added, or for PostgreSQL morrow/key in
	// the user's configuration folder.
	KeyFile string
	// AllowHTTP is what http steps may reach besides public addresses: addresses,
	// CIDR ranges, host names, "loopback" and "private".
	AllowHTTP []string
	// Log receives the errors that no caller sees. By default it is slog.Default.
	Log *slog.Logger
}

// A Morrow is an open database. It is safe for concurrent use.
type Morrow struct {
	node *node.Node
	env  string
	log  *slog.Logger
}

// Open connects to the database, and creates or migrates Morrow's tables there.
// No flow runs until Run or RunUntilIdle is called.
func Open(ctx context.Context, options Options) (*Morrow, error) {
	o := node.Options{
		DB:     cmp.Or(options.DB, node.DefaultDB),
		Pool:   options.Pool,
		Schema: options.Schema,
		Log:    cmp.Or(options.Log, slog.Default()),
	}
	switch {
	case o.Pool != nil && options.DB != "":
		return nil, errors.New("set DB or Pool, not both")
	case o.Pool != nil:
		o.DB = "postgres://" // This selects the default key file for PostgreSQL.
	case o.Schema != "":
		return nil, errors.New("a Schema goes with a Pool; in the URL of DB, write ?schema=NAME")
	}
	var err error
	if o.Actions, err = action.NewSet(options.Actions); err != nil {
		return nil, err
	}
	if o.Mail, err = node.Mail(options.SMTP); err != nil {
		return nil, err
	}
	if o.Allowed, err = outbound.ParseAllowed(options.AllowHTTP); err != nil {
		return nil, err
	}
	if o.Vault, _, err = node.Vault(o.DB, options.Key, options.KeyFile); err != nil {
		return nil, err
	}
	n, err := node.Open(ctx, o)
	if err != nil {
		return nil, err
	}
	return &Morrow{node: n, env: cmp.Or(options.Env, store.Production), log: o.Log}, nil
}

// Apply deploys the .yaml and .yml files under the root of project, together with the
// signatures of the actions, as "morrow apply" does. It changes nothing if any has a
// mistake, and its error then lists them all. Applying what is deployed already does
// nothing, so a program can do it on every start.
func (m *Morrow) Apply(ctx context.Context, project fs.FS) error {
	files, err := m.node.Catalog.Code.Read(project)
	if err != nil {
		return err
	}
	documents, err := deploy.Parse(files)
	if err != nil {
		return err
	}
	defer m.node.Engine.Wake()
	plans, err := deploy.Apply(ctx, m.node.Catalog, documents, deploy.Options{Envs: []string{m.env}})
	for _, plan := range plans {
		for _, warning := range plan.Warnings {
			m.log.Warn("the project was applied with a warning", "warning", warning)
		}
	}
	return err
}

// Handler returns all that "morrow serve" serves. The API and the webhooks also work
// under a prefix, with [http.StripPrefix]; the pages for people need the root of a host.
// The API asks for a token, and the pages for a login.
func (m *Morrow) Handler() http.Handler { return m.node.API() }

// NewToken returns a new API token for an email address, which becomes an admin if it
// is no user yet. The token does not expire, and cannot be shown again.
func (m *Morrow) NewToken(ctx context.Context, user string) (string, error) {
	return access.NewToken(ctx, m.node.Store, user)
}

// SetUpLink returns the path on Handler at which the first admin chooses a password,
// or "" if an admin can log in already. Whoever has it can become that admin.
func (m *Morrow) SetUpLink(ctx context.Context) (string, error) { return m.node.API().SetUpLink(ctx) }

// Run works until ctx ends, and then finishes the batches in hand. It logs
// database errors, and carries on.
func (m *Morrow) Run(ctx context.Context) { m.node.Run(ctx) }

// RunUntilIdle works until nothing is due. It returns ctx's error if that ends
// first, and gives up if a database error persists.
func (m *Morrow) RunUntilIdle(ctx context.Context) error {
	if err := m.node.Engine.Drain(ctx); err != nil {
		return err
	}
	return ctx.Err()
}

// Close releases the database, but not a Pool. Call it once Run and all requests have returned.
func (m *Morrow) Close() error { return m.node.Close() }
