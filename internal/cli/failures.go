package cli

import (
	"cmp"
	"context"
	"fmt"
	"net/http"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/morrow-engine/morrow/internal/cli/client"
	"github.com/morrow-engine/morrow/internal/data/catalog"
	"github.com/morrow-engine/morrow/internal/report/monitor"
)

func (a *app) failures() *cobra.Command {
	var flow string
	cmd := &cobra.Command{
		Use:   "failures",
		Short: "Group the failed and retrying runs by cause",
		Long: `Group the failed and retrying runs by flow, path and error, leaving out what differs
from record to record. Each cause has a --where that "morrow runs retry", "morrow runs
cancel" and "morrow list morrow.runs" take.`,
		Example: examplesOf("morrow failures", "morrow failures --flow renewal --format json"),
		Args:    argsFromUse,
		RunE: a.viaAPI(func(ctx context.Context, c *client.Client, _ []string) error {
			f, err := client.Call[monitor.Failures](ctx, c, client.Request{
				Method: http.MethodGet,
				Path:   []string{"failures"},
				Query:  map[string]string{"flow": flow},
			})
			if err != nil {
				return err
			}
			if f.Truncated {
				a.say("There are more failures than can be grouped, so the counts are too low. Narrow them with --flow.")
			}
			return report(a, describeCauses(f.Causes), f.Causes, "flow", "path", "cause", "count", "failed", "retrying", "first", "last", "run", "where")
		}),
	}
	cmd.Flags().StringVar(&flow, "flow", "", "only this flow's")
	return cmd
}

func describeCauses(causes []*monitor.Cause) string {
	var each []string
	for _, c := range causes {
		each = append(each, fmt.Sprintf("%s: %s\n  %d failed and %d retrying, from %s to %s\n  such as run %s: %s\n  --where %s\n",
			catalog.PathName(c.Flow, c.Path), printable(c.Cause), c.Failed, c.Retrying, c.First.Format(time.RFC3339), c.Last.Format(time.RFC3339),
			c.Run, printable(c.Error), shellQuote(c.Where)))
	}
	return cmp.Or(strings.Join(each, "\n"), "No run is failed or retrying.\n")
}
