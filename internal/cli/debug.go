package cli

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/morrow-engine/morrow/internal/api"
	"github.com/morrow-engine/morrow/internal/cli/client"
	"github.com/morrow-engine/morrow/internal/lang/spec"
	"github.com/morrow-engine/morrow/internal/report/debug"
)

type debugFlags struct {
	path, draft, record, event string
	prior, arms, responses     []string
}

func (a *app) debug() *cobra.Command {
	var f debugFlags
	cmd := &cobra.Command{
		Use:   "debug FLOW [RECORD] [INPUT=VALUE...]",
		Short: "Run a flow on a real record, print each step, and roll it back",
		Long: `Run a flow's steps, or one of its paths, on a real record, and print each step with
its values and writes. All of it is rolled back, and nothing is sent. The run stops
at a wait, unless --arm says which arm it takes, and at an http step, unless
--respond gives an answer. The exit status is 1 if the run fails.

A VALUE that begins with [ or { is read as JSON if it is that, and an empty one is null.`,
		Example: examplesOf("morrow debug renewal c1 --path remind", "morrow debug renewal c1 --draft flows/renewal.yaml",
			`morrow debug dunning in_1 --arm 'paid={"amount": 10}' --respond '200={"ok": true}'`),
		Args: argsFromUse,
		RunE: a.viaAPI(func(ctx context.Context, c *client.Client, args []string) error {
			request, err := f.request(args[1:])
			if err != nil {
				return err
			}
			r, err := client.Call[debug.Rehearsal](ctx, c, client.Request{
				Method: http.MethodPost,
				Path:   []string{"flows", args[0], "debug"},
				Body:   client.JSON(request),
			})
			if err != nil {
				return err
			}
			err = report(a, dryRunText(r, request.Record), []debug.Rehearsal{r}, "flow", "path", "version", "outcome", "segments", "notes")
			if err == nil && r.Outcome == "failed" {
				return errReported
			}
			return err
		}),
	}
	flags := cmd.Flags()
	flags.StringVar(&f.path, "path", "", "the path to run (default: the flow's steps, or its one path if it has nothing else)")
	flags.StringVar(&f.draft, "draft", "", "a YAML file or a project to run in place of what is deployed")
	flags.StringVar(&f.record, "record", "", "the RECORD, where its id has = in it")
	flags.StringVar(&f.event, "event", "", "the data of the event that starts the flow, as a JSON object")
	flags.StringArrayVar(&f.prior, "prior", nil, "FIELD=VALUE, as it was before the change that starts the flow; repeat it for more")
	flags.StringArrayVar(&f.arms, "arm", nil, "NAME or NAME=JSON, the arm that the next wait takes, with its event's data; repeat it for more")
	flags.StringArrayVar(&f.responses, "respond", nil, "STATUS or STATUS=BODY, the answer to the next http step; repeat it for more")
	return cmd
}

func (f debugFlags) request(args []string) (r api.DebugRequest, err error) {
	r = api.DebugRequest{Path: f.path, Record: f.record}
	if len(args) > 0 && r.Record == "" && !strings.Contains(args[0], "=") {
		r.Record, args = args[0], args[1:]
	}
	if r.Inputs, err = debugValues(args); err != nil {
		return r, err
	}
	if r.Prior, err = debugValues(f.prior); err != nil {
		return r, err
	}
	if f.event != "" && json.Unmarshal([]byte(f.event), &r.Event) != nil {
		return r, usageErrorf("--event takes a JSON object")
	}
	for _, text := range f.arms {
		name, data, given := strings.Cut(text, "=")
		arm := api.DebugArm{Name: name}
		if given && json.Unmarshal([]byte(data), &arm.Data) != nil {
			return r, usageErrorf("--arm takes NAME, or NAME= and a JSON object")
		}
		r.Arms = append(r.Arms, arm)
	}
	for _, text := range f.responses {
		digits, body, _ := strings.Cut(text, "=")
		status, err := strconv.Atoi(digits)
		if err != nil {
			return r, usageErrorf("--respond takes STATUS or STATUS=BODY, such as 200")
		}
		r.Responses = append(r.Responses, api.DebugResponse{Status: status, Body: body})
	}
	if f.draft != "" {
		if r.Files, err = spec.ReadPath(f.draft); err != nil {
			return r, err
		}
	}
	return r, nil
}

// debugValues parses NAME=VALUE arguments. A value that looks like a JSON array or object is sent as
// one, since only the server knows a draft's types.
func debugValues(assignments []string) (api.DebugValues, error) {
	parsed, err := parseAssignments(assignments, columns{})
	values := api.DebugValues{}
	for name, v := range parsed {
		values[name] = v.AppendJSON(nil)
		if json.Valid([]byte(v.Text())) && strings.ContainsAny(v.Text()[:1], "[{") {
			values[name] = json.RawMessage(v.Text())
		}
	}
	return values, err
}

func dryRunText(r debug.Rehearsal, record string) string {
	var text strings.Builder
	text.WriteString(runTitle(r.Flow, r.Path, r.Version, record) + "\n")
	for i, s := range r.Segments {
		if i > 0 {
			s.Given = nil
			s.Before = nil
		}
		writeSegment(&text, s)
	}
	last := r.Segments[len(r.Segments)-1]
	switch {
	case r.Outcome == "completed":
		text.WriteString("Completed.\n")
	case r.Outcome != "paused":
	case len(r.Arms) > 0:
		fmt.Fprintf(&text, "Stopped at the wait. To go on, add --arm with one of: %s\n", printable(strings.Join(r.Arms, ", ")))
	case last.Steps[len(last.Steps)-1].Step == "http", last.Steps[len(last.Steps)-1].Step == "action":
		text.WriteString("Stopped before the call. To go on, add --respond STATUS=BODY\n")
	default:
		text.WriteString("Stopped at a step that would pause the run.\n")
	}
	for _, note := range r.Notes {
		fmt.Fprintf(&text, "Note: %s\n", printable(note))
	}
	if r.Outcome != "failed" {
		fmt.Fprintf(&text, "Queries: %d, writes: %d, rows read: %d, rows written: %d.\n", r.Queries, r.Writes, r.RowsRead, r.RowsWritten)
	}
	return text.String() + "All was rolled back, and nothing was sent.\n"
}
