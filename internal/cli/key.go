package cli

import (
	"context"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/morrow-engine/morrow/internal/node"
	"github.com/morrow-engine/morrow/internal/ops/keys"
	"github.com/morrow-engine/morrow/internal/report/doctor"
)

func (a *app) keyCommand() *cobra.Command {
	return parent(&cobra.Command{
		Use:     "key",
		Short:   "Change the key to the secrets",
		Example: examplesOf("morrow key rotate"),
	}, &cobra.Command{
		Use:   "rotate",
		Short: "Encrypt the secrets and queued calls with a new key, while nodes run",
		Long: `Add a new key to the key file, and encrypt every environment's secrets and queued
calls with it. With MORROW_KEY, first set that to OLD,NEW for every node. If a running
node lacks the new key, this encrypts nothing and says so. If it is interrupted, run it
again. The secret that signs HTTP calls stays the same.`,
		Example:     examplesOf("morrow key rotate"),
		Args:        argsFromUse,
		Annotations: annotate(direct),
		RunE: func(cmd *cobra.Command, _ []string) error {
			if cmd.Flags().Changed("env") {
				return usageErrorf("all environments share the key, so this takes no --env")
			}
			return a.withExisting(cmd.Context(), node.Options{}, func(n *node.Node) error { return a.rotateKey(cmd.Context(), n) })
		},
	})
}

func (a *app) rotateKey(ctx context.Context, n *node.Node) error {
	wait := func(ctx context.Context) error {
		a.say("Asking the running nodes whether they have the newest key in %s.", keys.Source(n.Catalog))
		return keys.AwaitAnswers(ctx)
	}
	if err := keys.Rotate(ctx, n.Catalog, keys.Options{User: a.user, Wait: wait}); err != nil {
		return err
	}
	findings, err := doctor.Keys(ctx, n.Catalog)
	if err != nil {
		return err
	}
	a.say("Rotated the key. Back up the new one, and keep an old one for as long as the backups that need it.")
	var lines strings.Builder
	for _, f := range findings {
		fmt.Fprintf(&lines, "%s: %s\n", f.Subject, f.Detail)
	}
	return report(a, lines.String(), findings, "status", "subject", "detail")
}
