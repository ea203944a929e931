package cli

import (
	"context"

	"github.com/spf13/cobra"

	"github.com/morrow-engine/morrow/internal/api"
	"github.com/morrow-engine/morrow/internal/node"
)

func (a *app) work() *cobra.Command {
	var (
		untilIdle bool
		address   string
	)
	cmd := &cobra.Command{
		Use:   "work",
		Short: "Run the workers, without the API",
		Long: `Run the workers of every environment, without the API. Any number can share a
database. On SIGINT or SIGTERM it finishes the batches in hand and exits.`,
		Example:     examplesOf("morrow work --smtp smtp://mail.example.com?from=morrow@example.com", "morrow work --until-idle"),
		Args:        argsFromUse,
		Annotations: annotate(direct),
	}
	cmd.RunE = a.asService(func(ctx context.Context, options node.Options, _ []string) error {
		return a.withExisting(ctx, options, func(n *node.Node) error {
			a.sayIfNoMail()
			if untilIdle {
				return n.Engine.Drain(ctx)
			}
			if cmd.Flags().Changed("listen") {
				return a.workAndListen(ctx, n, address)
			}
			a.say("Working until interrupted.")
			n.Run(ctx)
			return nil
		})
	})
	cmd.Flags().BoolVar(&untilIdle, "until-idle", false, "do all that is due, and exit")
	cmd.Flags().StringVar(&address, "listen", "", "an address on which to serve /healthz and /metrics (default none)")
	cmd.MarkFlagsMutuallyExclusive("until-idle", "listen")
	a.addAllowHTTP(cmd)
	a.addLogFlags(cmd)
	return cmd
}

// workAndListen runs the workers, and serves only the health check and the metrics.
func (a *app) workAndListen(ctx context.Context, n *node.Node, address string) error {
	listener, err := listen("--listen", address)
	if err != nil {
		return err
	}
	defer listener.Close()
	a.say("Working until interrupted, with metrics at http://%s%s", listener.Addr(), api.MetricsPath)
	return whileWorking(ctx, n, func() error { return node.Serve(ctx, listener, n.API().Monitoring(), a.log()) })
}
