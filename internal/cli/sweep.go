package cli

import (
	"context"
	"fmt"
	"net/http"
	"strings"

	"github.com/spf13/cobra"

	"github.com/morrow-engine/morrow/internal/cli/client"
	"github.com/morrow-engine/morrow/internal/ops/deploy"
)

func (a *app) sweep() *cobra.Command {
	return &cobra.Command{
		Use:   "sweep",
		Short: "Bring timers in line after writes that fired no trigger",
		Long: `Compare timers with their records now, and arm, move or cancel those that are out of
line, as after a TRUNCATE or a bulk load with triggers off. Workers also do this hourly.`,
		Example: examplesOf("morrow sweep"),
		Args:    argsFromUse,
		RunE: a.viaAPI(func(ctx context.Context, c *client.Client, _ []string) error {
			paths, err := callWithProgress[[]deploy.PathWork](ctx, a, c, client.Request{Method: http.MethodPost, Path: []string{"sweep"}})
			if err != nil {
				return err
			}
			var b strings.Builder
			for _, path := range paths {
				fmt.Fprintln(&b, describePath(path))
			}
			if len(paths) == 0 {
				b.WriteString("every timer is in line\n")
			}
			return report(a, b.String(), paths, "flow", "path", "armed", "moved", "cancelled", "skipped", "past")
		}),
	}
}
