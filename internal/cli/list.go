package cli

import (
	"context"
	"fmt"
	"math"
	"net/http"
	"strings"

	"github.com/spf13/cobra"

	"github.com/morrow-engine/morrow/internal/api"
	"github.com/morrow-engine/morrow/internal/cli/client"
)

// A listing says which records to print.
type listing struct {
	where, orderBy string
	fields         []string
	// limit is 0 for none.
	limit uint
}

func (a *app) list() *cobra.Command {
	var (
		l         listing
		onlyCount bool
	)
	cmd := &cobra.Command{
		Use:   "list OBJECT",
		Short: "Print the records of an object or a system view",
		Long: `Print the records of an object, or of a system view: morrow.pending, morrow.waits,
morrow.runs, morrow.batches, morrow.firings, morrow.emails, morrow.requests,
morrow.events or morrow.deploys.`,
		Example: examplesOf(
			`morrow list contract --where 'row.status == "active"' --order-by 'end_date desc' --limit 10`,
			`morrow list contract --fields id,name,end_date --format csv > contracts.csv`,
			`morrow list morrow.pending --count`),
		Args: argsFromUse,
	}
	cmd.RunE = a.viaAPI(func(ctx context.Context, c *client.Client, args []string) error {
		switch {
		case cmd.Flags().Changed("limit") && l.limit == 0:
			return usageErrorf("--limit is at least 1; leave it out to list all")
		case onlyCount:
			return a.printCount(ctx, c, args[0], l)
		default:
			return a.printRecords(ctx, c, args[0], l)
		}
	})
	cmd.Flags().StringVar(&l.where, "where", "", "a condition on row")
	cmd.Flags().StringSliceVar(&l.fields, "fields", nil, "the fields to print, which may go through refs (default all)")
	cmd.Flags().StringVar(&l.orderBy, "order-by", "", "fields with commas between, each with an optional desc (default id)")
	cmd.Flags().UintVar(&l.limit, "limit", 0, "the most records to print (default all)")
	cmd.Flags().BoolVar(&onlyCount, "count", false, "print only how many there are")
	return cmd
}

func (a *app) printRecords(ctx context.Context, c *client.Client, object string, l listing) error {
	export, err := c.Export(ctx, object, map[string]string{
		"where": l.where, "fields": strings.Join(l.fields, ","), "order_by": l.orderBy, "limit": optional(l.limit),
	})
	if err != nil {
		return err
	}
	defer export.Close()
	return a.print(columns{export.Fields, export.Types}, export.Each)
}

func (a *app) printCount(ctx context.Context, c *client.Client, object string, l listing) error {
	found, err := client.Call[api.Count](ctx, c, client.Request{
		Method: http.MethodGet,
		Path:   []string{"count", object},
		Query: map[string]string{
			"where": l.where, "limit": optional(min(l.limit, math.MaxInt32)),
		},
	})
	if err != nil {
		return err
	}
	_, err = fmt.Fprintln(a.stdout, found.Count)
	return err
}
