package cli

import (
	"context"
	"net/http"

	"github.com/spf13/cobra"

	"github.com/morrow-engine/morrow/internal/cli/client"
)

func (a *app) create() *cobra.Command {
	return &cobra.Command{
		Use:     "create OBJECT [FIELD=VALUE...]",
		Short:   "Create a record",
		Long:    "Create a record, and print it. Without an id, it is given one.\n\n" + assignmentHelp,
		Example: examplesOf(`morrow create contract id=c1 name="Office lease" status=active end_date=2027-03-31`),
		Args:    argsFromUse,
		RunE: a.viaAPI(func(ctx context.Context, c *client.Client, args []string) error {
			return a.writeRecord(ctx, c, client.Request{Method: http.MethodPost, Path: []string{"records", args[0]}}, args[1:])
		}),
	}
}
