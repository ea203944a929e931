package cli

import (
	"context"
	"errors"
	"net/http"
	"strings"

	"github.com/spf13/cobra"

	"github.com/morrow-engine/morrow/internal/api"
	"github.com/morrow-engine/morrow/internal/cli/client"
	"github.com/morrow-engine/morrow/internal/lang/view"
)

func (a *app) emails() *cobra.Command {
	var (
		l         listing
		onlyCount bool
	)
	cmd := &cobra.Command{
		Use:   "emails",
		Short: "List emails, cancel them or send them again",
		Long:  "List the rows of morrow.emails, the newest first. Its commands act on one email, or on those that meet a condition.",
		Example: examplesOf(
			`morrow emails --where 'row.status == "unsent"' --count`,
			`morrow emails cancel --where 'row.flow == "renewal"'`),
		Args: argsFromUse,
	}
	cmd.RunE = a.viaAPI(func(ctx context.Context, c *client.Client, _ []string) error {
		if onlyCount {
			return a.printCount(ctx, c, view.Emails.Name, l)
		}
		return a.printRecords(ctx, c, view.Emails.Name, l)
	})
	cmd.Flags().StringVar(&l.where, "where", "", "a condition on a row of morrow.emails")
	cmd.Flags().StringSliceVar(&l.fields, "fields", []string{"id", "flow", "to", "subject", "status", "due", "held", "error"}, "the fields to print")
	cmd.Flags().StringVar(&l.orderBy, "order-by", "id desc", "fields with commas between, each with an optional desc")
	cmd.Flags().UintVar(&l.limit, "limit", 0, "the most emails to print (default all)")
	cmd.Flags().BoolVar(&onlyCount, "count", false, "print only how many there are")
	cmd.AddCommand(a.onEmails(&cobra.Command{
		Use:     "cancel [EMAIL]",
		Short:   "Give up unsent emails",
		Example: examplesOf(`morrow emails cancel --where 'row.flow == "renewal"'`),
	}, "cancelled"), a.onEmails(&cobra.Command{
		Use:     "resend [EMAIL]",
		Short:   "Have unsent, failed, partial or cancelled emails tried now",
		Example: examplesOf(`morrow emails resend --where 'row.status == "failed"'`),
	}, "queued to be sent"))
	return cmd
}

// onEmails completes a command that acts on one email, or on those that meet a condition.
func (a *app) onEmails(cmd *cobra.Command, done string) *cobra.Command {
	var filter api.EmailFilter
	cmd.Flags().StringVar(&filter.Where, "where", "", "a condition on a row of morrow.emails; true takes all")
	cmd.Args = cobra.MatchAll(argsFromUse, func(_ *cobra.Command, args []string) error {
		if (len(args) == 0) == (strings.TrimSpace(filter.Where) == "") {
			return errors.New("give either an email's id or --where; --where true takes all")
		}
		return nil
	})
	cmd.RunE = a.viaAPI(func(ctx context.Context, c *client.Client, args []string) error {
		request := client.Request{Method: http.MethodPost, Path: []string{"emails", cmd.Name()}, Body: client.JSON(filter)}
		if len(args) > 0 {
			request = client.Request{Method: http.MethodPost, Path: []string{"emails", args[0], cmd.Name()}}
		}
		changed, err := client.Call[api.Count](ctx, c, request)
		if err != nil {
			return err
		}
		return report(a, count(changed.Count, "email")+" "+done+"\n", []api.Count{changed}, "count")
	})
	return cmd
}
