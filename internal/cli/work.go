package cli

import (
	"github.com/spf13/cobra"

	"github.com/morrow-engine/morrow/internal/node"
)

func (a *app) work() *cobra.Command {
	var untilIdle bool
	cmd := &cobra.Command{
		Use:   "work",
		Short: "Run the workers, without the API",
		Long: `Run the workers of every environment, without the API. Any number can share a
database. On SIGINT or SIGTERM it finishes the batches in hand and exits.`,
		Example: examplesOf("morrow work --smtp smtp://mail.example.com", "morrow work --until-idle"),
		Args:    asDeclared, Annotations: marked(direct),
		RunE: func(cmd *cobra.Command, _ []string) error {
			options, err := a.workerOptions()
			if err != nil {
				return err
			}
			ctx, release := a.untilSignal(cmd.Context())
			defer release()
			return a.withExisting(ctx, options, func(n *node.Node) error {
				if a.sayIfNoMail(); untilIdle {
					return n.Engine.Drain(ctx)
				}
				a.say("Working until interrupted.")
				n.Engine.Run(ctx)
				return nil
			})
		},
	}
	cmd.Flags().BoolVar(&untilIdle, "until-idle", false, "do all that is due, and exit")
	a.addAllowHTTP(cmd)
	return cmd
}
