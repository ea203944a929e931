package cli

import (
	"context"
	"net/http"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/morrow-engine/morrow/internal/cli/client"
	"github.com/morrow-engine/morrow/internal/data/catalog"
	"github.com/morrow-engine/morrow/internal/report/cost"
)

func (a *app) cost() *cobra.Command {
	return &cobra.Command{
		Use:   "cost FLOW",
		Short: "Print what a deployed flow costs",
		Long: `Print how many queries and writes a full batch of a flow takes, and one run alone: of
runs that start, and of those that resume after a wait or an http step. safe_batch
is the largest batch that stays within the limits if every loop and list has 10 items.`,
		Example: examplesOf("morrow cost renewal"),
		Args:    argsFromUse,
		RunE: a.viaAPI(func(ctx context.Context, c *client.Client, args []string) error {
			costs, err := client.Call[[]cost.Cost](ctx, c, client.Request{Method: http.MethodGet, Path: []string{"flows", args[0], "cost"}})
			if err != nil {
				return err
			}
			return a.printCosts(costs, func(flow string) string { return flow })
		}),
	}
}

// printCosts prints a table of costs, and advice about them. fileOf names the file that a flow's line
// numbers refer to.
func (a *app) printCosts(costs []cost.Cost, fileOf func(flow string) string) error {
	fields := []string{"flow", "path", "stage", "batch", "queries", "writes", "note", "run_queries", "run_writes", "safe_batch"}
	if a.format == tableFormat {
		// In a table the long note goes last. Other formats keep their order of columns, for programs.
		fields = append(slices.DeleteFunc(fields, func(field string) bool { return field == "note" }), "note")
	}
	err := printAll(a, costs, fields...)
	if err != nil || len(costs) == 0 || a.format == jsonFormat {
		return err
	}
	limits := costs[0].Limits
	a.say("A batch may take %d queries and %d writes, and read %d rows and write %d.", limits.Queries, limits.Writes, limits.RowsRead, limits.RowsWritten)
	for i, c := range costs {
		name := catalog.PathName(c.Flow, c.Path)
		for _, loop := range c.Loops {
			if c.Stage == "start" || !slices.Contains(costs[i-1].Loops, loop) {
				a.say("%s:%d:%d: %s", fileOf(c.Flow), loop.Line, loop.Column, loop.Message)
			}
		}
		if c.Stage != "start" {
			name += ", when it resumes,"
		}
		if len(c.Serial) > 0 {
			a.say("%s runs one batch at a time: %s.", name, strings.Join(c.Serial, "; "))
		}
		if c.SafeBatch == 0 {
			a.say("warning: one run of %s can pass a limit, and then fails.", name)
		} else if c.SafeBatch < c.Batch {
			a.say("%s can pass a limit in a batch of %d, which is then split and run again; batch: %d is safe.", name, c.Batch, c.SafeBatch)
		}
	}
	return nil
}
