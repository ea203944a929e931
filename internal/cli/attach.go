package cli

import (
	"context"
	"net/http"
	"strings"

	"github.com/spf13/cobra"

	"github.com/morrow-engine/morrow/internal/api"
	"github.com/morrow-engine/morrow/internal/cli/client"
	"github.com/morrow-engine/morrow/internal/node"
	"github.com/morrow-engine/morrow/internal/ops/deploy"
	"github.com/morrow-engine/morrow/internal/store"
)

func (a *app) attach() *cobra.Command {
	var asSQL bool
	cmd := &cobra.Command{
		Use:   "attach TABLE",
		Short: "Print an object for a table that already exists",
		Long: `Print an object for one of an application's tables, with its fields written out.
This changes nothing: applying the object is what attaches it.`,
		Example: examplesOf("morrow attach billing.invoices > myproject/invoices.yaml", "morrow attach billing.invoices --sql"),
		Args:    argsFromUse,
		RunE: func(cmd *cobra.Command, args []string) error {
			attachment, err := a.describeTable(cmd.Context(), args[0])
			if err != nil {
				return err
			}
			text := attachment.Object
			if asSQL {
				text = script("The rights that Morrow needs. INSERT, DELETE and sequences are only for creating and deleting records.", attachment.Grants) +
					script("What applying the object installs.", attachment.Statements)
			}
			return report(a, text, []deploy.Attachment{attachment}, "table", "object", "grants", "statements")
		},
	}
	cmd.Flags().BoolVar(&asSQL, "sql", false, "print the grants that are needed, and all that would be installed")
	return cmd
}

func script(comment string, statements []string) string {
	if len(statements) == 0 {
		return ""
	}
	return "-- " + comment + "\n" + strings.ReplaceAll(strings.Join(statements, ";\n"), "\t", "  ") + ";\n\n"
}

// describeTable returns how to attach to a table. It does not set Morrow up in the database, since the
// user may not have granted the rights for that yet.
func (a *app) describeTable(ctx context.Context, table string) (attachment deploy.Attachment, err error) {
	unused, err := a.unused(ctx)
	if err != nil {
		return attachment, err
	}
	if unused && !node.Missing(a.db) {
		err = store.ReadOnly(ctx, a.db, a.envs[0], func(tx *store.Tx) (err error) {
			attachment, err = deploy.Describe(tx, nil, table)
			return err
		})
		return attachment, err
	}
	err = a.withClient(ctx, func(c *client.Client) (err error) {
		attachment, err = client.Call[deploy.Attachment](ctx, c, client.Request{Method: http.MethodGet, Path: []string{"tables", table}})
		return err
	})
	return attachment, err
}

func (a *app) detach() *cobra.Command {
	var rollout api.Rollout
	cmd := &cobra.Command{
		Use:   "detach TABLE",
		Short: "Remove all that Morrow put on a table",
		Long: `Remove all that Morrow put on a table, and take its object out of the environment.
The table and its rows stay as they are. Undeploy the flows that use it first.`,
		Example: examplesOf("morrow detach billing.invoices"),
		Args:    argsFromUse,
		RunE: a.viaAPI(func(ctx context.Context, c *client.Client, args []string) error {
			plans, err := client.Call[[]deploy.Plan](ctx, c, client.Request{
				Method: http.MethodPost,
				Path:   []string{"tables", args[0], "detach"},
				Body:   client.JSON(rollout),
			})
			if err != nil {
				return err
			}
			return a.printPlans(plans, "detach", rollout)
		}),
	}
	cmd.Flags().BoolVar(&rollout.DryRun, "dry-run", false, "print the plan, and change nothing")
	return cmd
}
