package cli

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/morrow-engine/morrow/internal/access"
	"github.com/morrow-engine/morrow/internal/node"
)

func (a *app) token() *cobra.Command {
	return parent(&cobra.Command{Use: "token", Short: "Make API tokens", Example: examplesOf("morrow token create")}, &cobra.Command{
		Use:   "create",
		Short: "Print a new API token",
		Long: `Print a new API token, to be sent as "Authorization: Bearer TOKEN". What is done
with it is done as --user. Only its hash is kept, so it cannot be shown again.`,
		Example: examplesOf("export MORROW_TOKEN=$(morrow token create --user ops@example.com)"),
		Args:    asDeclared, Annotations: marked(direct),
		RunE: func(cmd *cobra.Command, _ []string) error {
			return a.withExisting(cmd.Context(), node.Options{}, func(n *node.Node) error {
				token, err := access.NewToken(cmd.Context(), n.Store, a.user)
				if err != nil {
					return err
				}
				return report(a, fmt.Sprintln(token), []map[string]string{{"token": token}}, "token")
			})
		},
	})
}
