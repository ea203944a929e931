package cli

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/tidwall/gjson"

	"github.com/morrow-engine/morrow/internal/api"
	"github.com/morrow-engine/morrow/internal/cli/client"
	"github.com/morrow-engine/morrow/internal/lang/spec"
	"github.com/morrow-engine/morrow/internal/lang/value"
	"github.com/morrow-engine/morrow/internal/node"
	"github.com/morrow-engine/morrow/internal/store"
)

func (a *app) start() *cobra.Command {
	var (
		key  string
		wait bool
	)
	cmd := &cobra.Command{
		Use:   "start FLOW [RECORD] [INPUT=VALUE...]",
		Short: "Start a flow",
		Long: `Start a run of a flow's steps, and print it. A flow that has an object needs the id
of a RECORD. With --wait the run is printed once it is over, and the exit status is
1 unless it completed. On --db there may be no server, so meanwhile this process
does whatever is due, like "morrow work", and needs the same settings.

` + assignmentHelp,
		Example: examplesOf("morrow start quote c1 discount=0.1 --wait", "morrow start monthly_report --key 2027-03"),
		Args:    argsFromUse,
		RunE: func(cmd *cobra.Command, args []string) error {
			ctx := cmd.Context()
			if wait {
				return a.startAndWait(ctx, args, key)
			}
			return a.withClient(ctx, func(c *client.Client) error {
				started, err := startRun(ctx, c, args[0], args[1:], key, 0)
				if err != nil {
					return err
				}
				return a.printRun(started, "id", "status")
			})
		},
	}
	cmd.Flags().StringVar(&key, "key", "", "an idempotency key: the same call with the same key starts nothing more")
	cmd.Flags().BoolVar(&wait, "wait", false, "wait until the run is over, and print its outputs")
	a.addAllowHTTP(cmd)
	return cmd
}

// A run is a row of morrow.runs.
type run struct{ json.RawMessage }

func (r run) field(name string) string { return gjson.GetBytes(r.RawMessage, name).Str }

func (r run) status() store.Status { return store.Status(r.field("status")) }

func (a *app) printRun(r run, fields ...string) error {
	return a.printRow(columns{fields: fields}, r.RawMessage)
}

func startRun(ctx context.Context, c *client.Client, name string, args []string, key string, waitSeconds uint) (run, error) {
	flow, err := definition(ctx, c, spec.KindFlow, name)
	if err != nil {
		return run{}, err
	}
	var body struct {
		Record string                 `json:"record,omitempty"`
		Inputs map[string]value.Value `json:"inputs"`
	}
	inputs := columnsOf(flow.Inputs)
	if len(args) > 0 {
		// The first argument is the record unless it assigns an input. An id can have = in it too.
		input, _, assigns := strings.Cut(args[0], "=")
		isID := flow.Object != "" && !slices.Contains(inputs.fields, input)
		if !assigns || isID {
			body.Record, args = args[0], args[1:]
		}
	}
	if body.Inputs, err = parseAssignments(args, inputs); err != nil {
		return run{}, err
	}
	return client.Call[run](ctx, c, client.Request{
		Method: http.MethodPost, Path: []string{"flows", name, "runs"}, Query: map[string]string{"wait": optional(waitSeconds)},
		Header: map[string]string{api.KeyHeader: key}, Body: client.JSON(body),
	})
}

func (a *app) startAndWait(ctx context.Context, args []string, key string) error {
	ctx, release := a.untilSignal(ctx)
	defer release()
	follow := func(c *client.Client) error {
		// Waiting from the start keeps the run in history, even if its flow keeps only failures.
		started, err := startRun(ctx, c, args[0], args[1:], key, 1)
		if err != nil {
			return err
		}
		return a.await(ctx, c, started)
	}
	if a.server != "" {
		return a.withClient(ctx, follow)
	}
	// There may be no server on the database, so this process does the work while it waits.
	options, err := a.workerOptions()
	if err != nil {
		return err
	}
	return a.withExisting(ctx, options, func(n *node.Node) error {
		c := a.clientOf(n)
		return whileWorking(ctx, n, func() error { return follow(c) })
	})
}

// await prints a run once it is over. Each wait is short, so that it can say what is taking the time.
func (a *app) await(ctx context.Context, c *client.Client, r run) (err error) {
	id := r.field("id")
	said := ""
	for asked := false; r.status() == store.Waiting || r.status() == store.Retrying; asked = true {
		if news := r.describe(); asked && news != said {
			a.say("%s", news)
			said = news
		}
		r, err = client.Call[run](ctx, c, client.Request{
			Method: http.MethodGet,
			Path:   []string{"runs", id},
			Query:  map[string]string{"wait": "1"},
		})
		switch {
		case err != nil && ctx.Err() != nil:
			return fmt.Errorf("the wait was interrupted, and the run %s goes on", id)
		case err != nil:
			return fmt.Errorf("waiting for the run %s: %w", id, err)
		}
	}
	if err := a.printRun(r, "id", "status", "outputs"); err != nil || r.status() == store.Completed {
		return err
	}
	a.say("%s", r.describe())
	return errReported
}

func (r run) describe() string {
	return strings.TrimSuffix(fmt.Sprintf("the run %s is %s: %s", r.field("id"), r.status(), cmp.Or(r.field("error"), r.field("reason"))), ": ")
}
