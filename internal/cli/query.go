package cli

import (
	"context"

	"github.com/spf13/cobra"

	"github.com/morrow-engine/morrow/internal/cli/client"
	"github.com/morrow-engine/morrow/internal/lang/spec"
)

func (a *app) query() *cobra.Command {
	return &cobra.Command{
		Use:     "query NAME [INPUT=VALUE...]",
		Short:   "Print the rows of a saved query",
		Long:    "Print the rows of a saved query, from one snapshot.\n\n" + assignmentHelp,
		Example: examplesOf("morrow query open_cases", "morrow query cases_since since=2027-01-01 --format csv > cases.csv"),
		Args:    argsFromUse,
		RunE: a.viaAPI(func(ctx context.Context, c *client.Client, args []string) error {
			saved, err := definition(ctx, c, spec.KindQuery, args[0])
			if err != nil {
				return err
			}
			inputs, err := parseAssignments(args[1:], columnsOf(saved.Inputs))
			if err != nil {
				return err
			}
			rows, err := c.Query(ctx, args[0], inputs)
			if err != nil {
				return err
			}
			defer rows.Close()
			return a.print(columns{rows.Fields, rows.Types}, rows.Each)
		}),
	}
}
