package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/morrow-engine/morrow/internal/api"
	"github.com/morrow-engine/morrow/internal/cli/client"
	"github.com/morrow-engine/morrow/internal/ops/records"
	"github.com/morrow-engine/morrow/internal/ops/tabular"
)

func (a *app) importFile() *cobra.Command {
	var (
		options         tabular.Options
		runPast, dryRun bool
	)
	cmd := &cobra.Command{
		Use:   "import OBJECT FILE",
		Short: "Load records from CSV, Excel, JSON or JSON Lines",
		Long: `Load records from a file, or with - from standard input. A row updates
the record with its id, or creates one. All rows are loaded, or none.

Timers are armed where their time is still ahead. Those that are past are only
counted, unless --run-past is given.`,
		Example: examplesOf(
			"morrow import contract contracts.csv",
			"morrow import contract contracts.csv --dry-run",
			"morrow import contract contracts.csv --rename 'Contract No=id'",
			"morrow import contract book.xlsx --sheet Renewals --ignore remarks",
			"morrow import contract export.csv --date-order dmy --decimal comma --run-past",
			"gunzip -c contracts.jsonl.gz | morrow import contract -"),
		Args: argsFromUse,
		RunE: a.viaAPI(func(ctx context.Context, c *client.Client, args []string) error {
			file, name, done, err := a.openInput(args[1], "Importing")
			if err != nil {
				return err
			}
			if dryRun {
				return a.previewImport(ctx, c, importRequest(args[0], file, options, runPast), name, done)
			}
			imported, err := importInto(ctx, c, args[0], file, options, runPast)
			done()
			if err != nil {
				return inFile(name, err)
			}
			err = report(a, describeImport(args[0], imported), []records.Imported{imported}, "created", "updated", "unchanged", "armed", "moved", "cancelled", "skipped", "past")
			a.sayNotes(imported.Notes)
			a.sayIfPast(imported.Past, runPast, "import")
			return err
		}),
	}
	flags := cmd.Flags()
	flags.BoolVar(&dryRun, "dry-run", false, "show the first records, the counts and any errors, and change nothing")
	flags.BoolVar(&runPast, "run-past", false, "also arm the timers whose time has passed")
	flags.Var(choice{&options.DateOrder, []string{"dmy", "mdy"}}, "date-order", "how to read a date such as 03/04/2027")
	flags.Var(choice{&options.Decimal, []string{"point", "comma"}}, "decimal", "what comes before the fraction of a number")
	flags.Var(choice{&options.ListSeparator, []string{"semicolon", "comma"}}, "list-separator", "what joins the items of a list in one cell")
	flags.StringVar(&options.Zone, "zone", "", "the zone of the times that name none (default: the project's)")
	addFileFlags(cmd, &options)
	return cmd
}

func importInto(ctx context.Context, c *client.Client, object string, file io.Reader, o tabular.Options, runPast bool) (records.Imported, error) {
	return client.Call[records.Imported](ctx, c, importRequest(object, file, o, runPast))
}

func importRequest(object string, file io.Reader, o tabular.Options, runPast bool) client.Request {
	return client.Request{
		Method: http.MethodPost, Path: []string{"import", object}, Body: io.NopCloser(file),
		Query: map[string]string{
			"run_past": strconv.FormatBool(runPast), "format": o.Format, "date_order": o.DateOrder, "decimal": o.Decimal,
			"list_separator": o.ListSeparator, "zone": o.Zone,
			"encoding": o.Encoding, "sheet": o.Sheet, "ignore": strings.Join(o.Ignore, ","), "rename": strings.Join(o.Rename, ","),
		},
	}
}

func describeImport(object string, done records.Imported) string {
	lines := []string{fmt.Sprintf("%s: %d created, %d updated, %d unchanged", object, done.Created, done.Updated, done.Unchanged)}
	for _, note := range done.Notes {
		lines = append(lines, note.Message)
	}
	lines = append(lines, "timers: "+describeTally(done.Tally))
	return strings.Join(lines, "\n") + "\n"
}

// sayNotes tells an import's notes beside CSV output, which has no place for them.
func (a *app) sayNotes(notes []records.Note) {
	if a.format != csvFormat {
		return
	}
	for _, note := range notes {
		a.say("%s", note.Message)
	}
}

// inFile rewrites an import's error as FILE:LINE, which editors can follow.
func inFile(name string, err error) error {
	problem, ok := errors.AsType[*api.Problem](err)
	if !ok || len(problem.Errors) != 1 || problem.Errors[0].Line == 0 {
		return err
	}
	return fmt.Errorf("%s\nNothing was imported", faultIn(name, problem.Errors[0]))
}

func faultIn(file string, f api.Fault) string {
	if f.Line == 0 {
		return f.String()
	}
	return fmt.Sprintf("%s:%d: %s", file, f.Line, api.Fault{Field: f.Field, Message: f.Message})
}
