package cli

import (
	"context"
	"sync"

	"github.com/spf13/cobra"

	"github.com/morrow-engine/morrow/internal/node"
	"github.com/morrow-engine/morrow/internal/platform/mail"
	"github.com/morrow-engine/morrow/internal/platform/outbound"
)

// asService returns the RunE of a command that works until a signal, with its log and spans set up.
func (a *app) asService(fn func(ctx context.Context, options node.Options, args []string) error) func(*cobra.Command, []string) error {
	return func(cmd *cobra.Command, args []string) error {
		stop, err := a.observe(cmd.Context())
		if err != nil {
			return err
		}
		defer stop()
		options, err := a.workerOptions()
		if err != nil {
			return err
		}
		ctx, release := a.untilSignal(cmd.Context())
		defer release()
		return fn(ctx, options, args)
	}
}

// workerOptions are those of a node whose engine is going to run.
func (a *app) workerOptions() (node.Options, error) {
	sender, err := node.Mail(a.smtp)
	if err != nil {
		return node.Options{}, usageErrorf("--smtp: %w", err)
	}
	allowed, err := outbound.ParseAllowed(a.allowHTTP)
	if err != nil {
		return node.Options{}, usageErrorf("--allow-http: %w", err)
	}
	return node.Options{Mail: sender, Allowed: allowed, Log: a.log()}, nil
}

// whileWorking runs a node's engine for the length of fn, or until ctx ends.
func whileWorking(ctx context.Context, n *node.Node, fn func() error) error {
	ctx, stop := context.WithCancel(ctx)
	var workers sync.WaitGroup
	defer workers.Wait()
	defer stop()
	workers.Go(func() { n.Run(ctx) })
	return fn()
}

func (a *app) sayIfNoMail() {
	if a.smtp == "" {
		a.say("There is no --smtp, so email stays unsent in morrow.emails until there is.")
	} else if server, err := mail.ParseURL(a.smtp); err == nil && server.Warning() != "" {
		a.say("%s", server.Warning())
	}
}
