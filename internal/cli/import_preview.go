package cli

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"github.com/morrow-engine/morrow/internal/api"
	"github.com/morrow-engine/morrow/internal/cli/client"
)

// previewImport prints what an import request would do, and fails if the import would.
func (a *app) previewImport(ctx context.Context, c *client.Client, r client.Request, file string, done func()) error {
	object := r.Path[1]
	r.Path = append(r.Path, "preview")
	p, err := client.Call[api.ImportPreview](ctx, c, r)
	done()
	if err != nil {
		return err
	}
	if a.format == jsonFormat {
		err = printAll(a, []api.ImportPreview{p})
	} else {
		err = a.printPreview(object, p)
	}
	if err != nil || len(p.Problems) == 0 {
		return err
	}
	var lines []string
	for _, problem := range p.Problems {
		lines = append(lines, faultIn(file, problem.Fault))
	}
	if !p.Whole {
		lines = append(lines, "The rest of the file was not checked")
	}
	return errors.New(strings.Join(append(lines, "Nothing would be imported"), "\n"))
}

func (a *app) printPreview(object string, p api.ImportPreview) error {
	a.sayNotes(p.Notes)
	given := namesOf(p.Columns)
	if len(p.Samples) > 0 {
		samples := make([]json.Marshaler, len(p.Samples))
		for i, sample := range p.Samples {
			samples[i] = sample.Record
		}
		if err := printAll(a, samples, given...); err != nil {
			return err
		}
	}
	if len(p.Problems) > 0 || a.format != tableFormat {
		return nil
	}
	sentences := "\n"
	if len(p.Absent) > 0 {
		sentences += "not in the file: " + strings.Join(namesOf(p.Absent), ", ") + "\n"
	}
	sentences += describeImport(object, p.Imported)
	return report(a, fmt.Sprintln(sentences+"This was a dry run, and changed nothing."), []api.ImportPreview{p})
}

func namesOf(fields []api.Field) (names []string) {
	for _, f := range fields {
		names = append(names, f.Name)
	}
	return names
}
