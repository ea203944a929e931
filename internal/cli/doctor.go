package cli

import (
	"context"
	"fmt"
	"net/http"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/morrow-engine/morrow/internal/cli/client"
	"github.com/morrow-engine/morrow/internal/report/doctor"
)

func (a *app) doctor() *cobra.Command {
	return &cobra.Command{
		Use:   "doctor",
		Short: "Check the triggers, tables, backlog and indexes",
		Long: `Check that attached tables have their triggers and columns, that changes are being
matched, that no transaction has been open for long, and that filters have indexes.
It changes nothing, and exits with 1 if it finds a problem. A warning is none.`,
		Example: examplesOf("morrow doctor", "morrow doctor --format json"),
		Args:    argsFromUse,
		RunE: a.viaAPI(func(ctx context.Context, c *client.Client, _ []string) error {
			findings, err := client.Call[[]doctor.Finding](ctx, c, client.Request{Method: http.MethodGet, Path: []string{"doctor"}})
			if err != nil {
				return err
			}
			err = report(a, describeFindings(findings), findings, "status", "check", "subject", "detail", "remedy")
			if err == nil && slices.ContainsFunc(findings, func(f doctor.Finding) bool { return f.Status == doctor.Problem }) {
				return errReported
			}
			return err
		}),
	}
}

func describeFindings(findings []doctor.Finding) string {
	var b strings.Builder
	for _, f := range findings {
		fmt.Fprintf(&b, "%-8s %-13s %s\n", f.Status, f.Check, strings.TrimPrefix(f.Subject+": "+f.Detail, ": "))
		if f.Remedy != "" {
			fmt.Fprintf(&b, "%22s %s\n", "", f.Remedy)
		}
	}
	return b.String()
}
