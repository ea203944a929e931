package cli

import (
	"context"
	"net/http"

	"github.com/spf13/cobra"

	"github.com/morrow-engine/morrow/internal/cli/client"
)

func (a *app) update() *cobra.Command {
	return &cobra.Command{
		Use:     "update OBJECT ID FIELD=VALUE...",
		Short:   "Change some fields of a record",
		Long:    "Change some fields of a record, and print it.\n\n" + assignmentHelp,
		Example: examplesOf("morrow update contract c1 end_date=2027-06-01", "morrow update contract c1 status=ended owner_email="),
		Args:    argsFromUse,
		RunE: a.viaAPI(func(ctx context.Context, c *client.Client, args []string) error {
			return a.writeRecord(ctx, c, client.Request{Method: http.MethodPatch, Path: []string{"records", args[0], args[1]}}, args[2:])
		}),
	}
}
