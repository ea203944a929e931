package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"

	"github.com/spf13/cobra"

	"github.com/morrow-engine/morrow/internal/api"
	"github.com/morrow-engine/morrow/internal/cli/client"
	"github.com/morrow-engine/morrow/internal/lang/spec"
	"github.com/morrow-engine/morrow/internal/ops/events"
)

func (a *app) publish() *cobra.Command {
	var id, path string
	cmd := &cobra.Command{
		Use:   "publish [EVENT] [FIELD=VALUE...]",
		Short: "Publish an event, or a file of them",
		Long: `Publish an event, or a file of them.

` + assignmentHelp + `

A --file of any size holds a JSON object, an array or JSON Lines. Each object is an
event's fields, with its id under "` + api.IDKey + `" if it has one, or else all are CloudEvents.
For those EVENT can be left out, and each type then names its event. The file goes
in several transactions, so give the events ids, or --id, to make it safe to repeat.`,
		Example: examplesOf(
			"morrow publish payment invoice=in_1 amount=120 --id evt_1",
			"morrow publish payment --file payments.jsonl --id payments-2027-03",
			"morrow publish --file - < cloudevents.json"),
		Args: cobra.MatchAll(argsFromUse, func(_ *cobra.Command, args []string) error {
			switch {
			case path == "" && len(args) == 0:
				return errors.New("EVENT is missing: morrow publish EVENT [FIELD=VALUE...]")
			case path != "" && len(args) > 1:
				return errors.New("give FIELD=VALUE or --file, not both")
			}
			return nil
		}),
		RunE: a.viaAPI(func(ctx context.Context, c *client.Client, args []string) error {
			var (
				done events.Published
				err  error
			)
			if path == "" {
				done, err = publishOne(ctx, c, args[0], args[1:], id)
			} else {
				done, err = a.publishFile(ctx, c, args, path, id)
			}
			if err != nil {
				return err
			}
			sentence := fmt.Sprintf("%s published, %s\n", count(done.Published, "event"), count(done.Duplicates, "duplicate"))
			return report(a, sentence, []events.Published{done}, "published", "duplicates")
		}),
	}
	cmd.Flags().StringVar(&id, "id", "", "the event's id, which counts once however often it is published; a file's events get ids made from it")
	cmd.Flags().StringVar(&path, "file", "", "a file of events, or - for standard input")
	return cmd
}

// sendEvents publishes a body of events. event holds the event's name, or is empty if CloudEvents name
// their own.
func sendEvents(ctx context.Context, c *client.Client, event []string, id, contentType string, body io.Reader) (events.Published, error) {
	return client.Call[events.Published](ctx, c, client.Request{
		Method: http.MethodPost, Path: append([]string{"events"}, event...), Body: body,
		Query: map[string]string{"id": id}, Header: map[string]string{"Content-Type": contentType},
	})
}

func publishOne(ctx context.Context, c *client.Client, name string, assignments []string, id string) (events.Published, error) {
	event, err := definition(ctx, c, spec.KindEvent, name)
	if err != nil {
		return events.Published{}, err
	}
	fields, err := parseAssignments(assignments, columnsOf(event.Fields))
	if err != nil {
		return events.Published{}, err
	}
	return sendEvents(ctx, c, []string{name}, id, "", client.JSON(fields))
}

func (a *app) publishFile(ctx context.Context, c *client.Client, event []string, path, id string) (total events.Published, err error) {
	file, name, done, err := a.openInput(path, "Publishing")
	if err != nil {
		return total, err
	}
	defer done()
	for part, err := range chunksOf(file) {
		var sent events.Published
		switch {
		case err != nil:
		case part.cloudEvents:
			sent, err = sendEvents(ctx, c, event, "", api.BatchType, part.array())
		case len(event) == 0:
			return total, usageErrorf("EVENT is missing, and %s does not hold CloudEvents", name)
		default:
			sent, err = sendEvents(ctx, c, event, api.NthID(id, part.first), "", part.array())
		}
		if err != nil {
			return total, part.locateError(name, err)
		}
		total.Published += sent.Published
		total.Duplicates += sent.Duplicates
	}
	return total, nil
}
