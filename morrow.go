// Package morrow embeds Morrow in a Go program: the workers that run flows when
// their records change or their time comes, and the REST API.
//
// All state is in the database, so a program that embeds Morrow can share it
// with the morrow command and with other processes.
package morrow

import (
	"cmp"
	"context"
	"log/slog"
	"net/http"

	"github.com/morrow-engine/morrow/internal/node"
	"github.com/morrow-engine/morrow/internal/outbound"
)

// Options say what Morrow connects to. The zero Options serve.
type Options struct {
	// DB is a SQLite file or a postgres:// URL, by default morrow.db.
	DB string
	// SMTP is the mail server, as smtp://[user:password@]host[:port][?from=ADDRESS]
	// or the same with smtps. Without one, email is kept unsent.
	SMTP string
	// Key seals secrets and signs HTTP calls. It is what MORROW_KEY is to the
	// command: 32 bytes as base64 or hex, the same for all that share the database.
	Key string
	// KeyFile holds the key if Key is "", and is made when first needed. By default
	// it is the SQLite file's name with .key added, or for PostgreSQL morrow/key in
	// the user's configuration folder.
	KeyFile string
	// AllowHTTP is what http steps may reach besides public addresses: addresses,
	// CIDR ranges, host names, "loopback" and "private".
	AllowHTTP []string
	// Log is told of trouble that no caller is, and is by default slog.Default.
	Log *slog.Logger
}

// A Morrow is an open database. It is safe for concurrent use.
type Morrow struct{ node *node.Node }

// Open connects to the database, and creates or migrates Morrow's tables there.
// No flow runs until Run or RunUntilIdle is called.
func Open(ctx context.Context, options Options) (*Morrow, error) {
	o := node.Options{DB: cmp.Or(options.DB, node.DefaultDB), Log: cmp.Or(options.Log, slog.Default())}
	var err error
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
	return &Morrow{n}, nil
}

// Handler returns the REST API and the webhooks, to be served at the root of a
// host. The API asks for a token, which "morrow token create" makes.
func (m *Morrow) Handler() http.Handler { return m.node.API() }

// Run works until ctx ends, and then finishes the batches in hand. It outlasts
// any trouble with the database, which it logs.
func (m *Morrow) Run(ctx context.Context) { m.node.Engine.Run(ctx) }

// RunUntilIdle works until nothing is due. It returns ctx's error if that ends
// first, and gives up on trouble with the database that does not pass.
func (m *Morrow) RunUntilIdle(ctx context.Context) error {
	if err := m.node.Engine.Drain(ctx); err != nil {
		return err
	}
	return ctx.Err()
}

// Close releases the database. Call it once Run and all requests have returned.
func (m *Morrow) Close() error { return m.node.Close() }
