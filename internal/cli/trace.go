package cli

import (
	"cmp"
	"context"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"
	"github.com/tidwall/gjson"

	"github.com/morrow-engine/morrow/internal/cli/client"
	"github.com/morrow-engine/morrow/internal/data/catalog"
	"github.com/morrow-engine/morrow/internal/lang/flow"
	"github.com/morrow-engine/morrow/internal/ops/runs"
)

func (a *app) trace() *cobra.Command {
	return &cobra.Command{
		Use:   "trace RUN",
		Short: "Print the steps that a run took, with their values",
		Long: `Print the steps that a run took, their values, and which of them failed. A run has a
trace if it has failed, or if its flow has "trace: all". Each step comes after its
line and column in what "morrow show FLOW --version N" prints.`,
		Example: examplesOf(`morrow list morrow.runs --where 'row.error != null' --fields id,flow,error`, "morrow trace 01jq3v5e8kz7m2x9c4t6b0n1ah"),
		Args:    argsFromUse,
		RunE: a.viaAPI(func(ctx context.Context, c *client.Client, args []string) error {
			t, err := client.Call[runs.RunTrace](ctx, c, client.Request{Method: http.MethodGet, Path: []string{"runs", args[0], "trace"}})
			if err != nil {
				return err
			}
			var text strings.Builder
			fmt.Fprintf(&text, "%s: %s\n", runTitle(t.Flow, t.Path, t.Version, t.Record), t.Status)
			if t.Earlier {
				text.WriteString("Its earlier steps are not shown.\n")
			}
			for i, s := range t.Segments {
				if i > 0 {
					s.Before = nil
				}
				fmt.Fprintf(&text, "\n%s, attempt %d\n", s.At.UTC().Format(time.RFC3339), s.Attempt)
				writeSegment(&text, s)
			}
			if len(t.Segments) == 0 && t.Error != "" {
				fmt.Fprintf(&text, "No steps are kept of its failure: %s\n", printable(t.Error))
			} else if len(t.Segments) == 0 {
				text.WriteString("No steps are kept. To keep those of runs that do not fail, give the flow trace: all.\n")
			}
			return report(a, text.String(), []runs.RunTrace{t}, "run", "flow", "path", "version", "record", "status", "error", "segments")
		}),
	}
}

func runTitle(name, path string, version int, record string) string {
	title := fmt.Sprintf("%s (%s)", catalog.PathName(name, path), versionName(version))
	if record != "" {
		title += " on " + record
	}
	return printable(title)
}

func versionName(version int) string {
	if version == 0 {
		return "draft"
	}
	return fmt.Sprintf("version %d", version)
}

// writeSegment puts each step on a line, after its place, with its values and writes below.
func writeSegment(text *strings.Builder, s flow.TraceSegment) {
	line := func(place string, depth int, format string, args ...any) {
		fmt.Fprintf(text, "%7s  %s%s\n", place, strings.Repeat("    ", depth), printable(fmt.Sprintf(format, args...)))
	}
	for _, v := range s.Given {
		line("", 0, "%s = %s", v.Name, traced(v.Value))
	}
	for i, step := range slices.Concat(s.Before, s.Steps) {
		if i > 0 && i == len(s.Before) {
			line("", 0, "… it paused; the values until then are not kept")
		}
		if step.Omitted > 0 {
			line("", 0, "… %s left out", count(step.Omitted, "step"))
		}
		title := strings.TrimSpace(step.Step + " " + step.Subject)
		if step.Label != "" {
			title += " (" + step.Label + ")"
		}
		line(fmt.Sprintf("%d:%d", step.Line, step.Column), step.Depth, "%s", title)
		separator := map[string]string{"if": " is ", "switch": " is ", "set": " = ", "get": " = ", "for_each": " = "}[step.Step]
		for _, v := range step.Values {
			line("", step.Depth, "  %s%s%s", v.Name, cmp.Or(separator, ": "), traced(v.Value))
		}
		for _, w := range step.Writes {
			line("", step.Depth, "  %s%s", strings.TrimSpace(w.Object+" "+w.ID), writtenFields(w))
		}
		if more := step.Written - len(step.Writes); more > 0 {
			line("", step.Depth, "  … and %d more", more)
		}
		if step.Error != "" {
			line("", step.Depth, "  error: %s", step.Error)
		}
	}
	if f := s.Failed; f != nil {
		place := cmp.Or(f.File, f.Flow+" ("+versionName(f.Version)+")")
		fmt.Fprintf(text, "Failed at %s, line %d, column %d: %s\n", printable(place), f.Line, f.Column, printable(s.Error))
	} else if s.Error != "" {
		fmt.Fprintf(text, "Failed: %s\n", printable(s.Error))
	}
	for _, v := range s.Variables {
		line("", 0, "%s = %s", v.Name, traced(v.Value))
	}
}

func writtenFields(w flow.TraceWrite) string {
	var fields []string
	for _, f := range w.Fields {
		if f.Was == nil {
			fields = append(fields, f.Name+" = "+traced(f.Value))
		} else {
			fields = append(fields, f.Name+" "+traced(f.Was)+" → "+traced(f.Value))
		}
	}
	if fields == nil {
		return ""
	}
	return ": " + strings.Join(fields, ", ")
}

// isTracedRecord reports whether v is how a trace shows a record: its object, its id and perhaps its fields.
func isTracedRecord(v gjson.Result) bool {
	if v.Get("object").Type != gjson.String || v.Get("id").Type != gjson.String {
		return false
	}
	keys := len(v.Map())
	return keys == 2 || keys == 3 && v.Get("fields").IsObject()
}

// traced writes a trace's value with less punctuation than JSON has.
func traced(raw []byte) string {
	var write func(v gjson.Result) string
	write = func(v gjson.Result) string {
		if !v.IsArray() && !v.IsObject() {
			return v.Raw
		}
		if isTracedRecord(v) {
			return strings.TrimSpace(v.Get("object").Str + " " + v.Get("id").Str + " " + write(v.Get("fields")))
		}
		var parts []string
		for key, item := range v.ForEach {
			parts = append(parts, strings.TrimPrefix(key.Str+": ", ": ")+write(item))
		}
		if v.IsArray() {
			return "[" + strings.Join(parts, ", ") + "]"
		}
		return "{" + strings.Join(parts, ", ") + "}"
	}
	return write(gjson.ParseBytes(raw))
}
