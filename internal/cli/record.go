package cli

import (
	"context"
	"encoding/json"
	"net/http"
	"slices"
	"strings"

	"github.com/morrow-engine/morrow/internal/api"
	"github.com/morrow-engine/morrow/internal/cli/client"
	"github.com/morrow-engine/morrow/internal/lang/value"
)

const assignmentHelp = `Each value is read as its field's type. An empty one is null, and that of a list
or a json field is written as JSON.`

// writeRecord sends FIELD=VALUE arguments as a record of the object that the
// request's path names, and prints the record as it then is.
func (a *app) writeRecord(ctx context.Context, c *client.Client, r client.Request, assignments []string) error {
	// An export of nothing still names the fields and their types.
	heading, err := c.Export(ctx, r.Path[1], map[string]string{"where": "false"})
	if err != nil {
		return err
	}
	if err := heading.Close(); err != nil {
		return err
	}
	shape := columns{heading.Fields, heading.Types}
	fields, err := parseAssignments(assignments, shape)
	if err != nil {
		return err
	}
	r.Body = client.JSON(fields)
	saved, err := client.Call[json.RawMessage](ctx, c, r)
	if err != nil {
		return err
	}
	return a.printRow(shape, saved)
}

// definition returns one of the environment's definitions, or the zero value if there is none. The
// command's next call then reports the unknown name, with a suggestion.
func definition(ctx context.Context, c *client.Client, kind, name string) (api.Definition, error) {
	all, err := client.Call[[]api.Definition](ctx, c, client.Request{Method: http.MethodGet, Path: []string{"definitions"}})
	if i := slices.IndexFunc(all, func(d api.Definition) bool { return d.Kind == kind && d.Name == name }); i >= 0 {
		return all[i], nil
	}
	return api.Definition{}, err
}

func columnsOf(fields []api.Field) (c columns) {
	for _, f := range fields {
		c.fields = append(c.fields, f.Name)
		c.types = append(c.types, f.Type)
	}
	return c
}

func parseAssignments(assignments []string, shape columns) (map[string]value.Value, error) {
	fields := map[string]value.Value{}
	for _, assignment := range assignments {
		name, text, ok := strings.Cut(assignment, "=")
		if !ok || name == "" {
			return nil, usageErrorf("%q is not FIELD=VALUE", assignment)
		}
		if _, twice := fields[name]; twice {
			return nil, usageErrorf("%s is given twice", name)
		}
		if text == "" {
			fields[name] = value.Value{}
			continue
		}
		// The API reads text as the field's type, but to a json field text is just a string.
		kind := value.Text
		if i := slices.Index(shape.fields, name); i >= 0 && shape.types[i] == value.JSON.String() {
			kind = value.JSON
		}
		var err error
		if fields[name], err = value.Parse(text, value.TypeOf(kind), nil); err != nil {
			return nil, &value.FieldError{Field: name, Err: err}
		}
	}
	return fields, nil
}
