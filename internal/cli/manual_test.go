package cli

import (
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/spf13/cobra"

	"github.com/morrow-engine/morrow/internal/testing/manual"
)

func TestTheManualsCommandLinesWouldBeTaken(t *testing.T) {
	for _, page := range manual.Pages(t) {
		for _, b := range page.Blocks {
			switch b.Language {
			case "sh":
				checkCalls(t, page.Name, b.Text)
			case "console":
				checkCalls(t, page.Name, strings.Join(regexp.MustCompile(`(?m)^\$ .*`).FindAllString(b.Text, -1), "\n"))
			}
		}
	}
}

// In a sentence, a call may leave out its arguments and its flags' values.
func TestTheManualNamesRealCommandsAndFlags(t *testing.T) {
	root := newRoot()
	root.InitDefaultHelpFlag()
	for _, page := range manual.Pages(t) {
		for _, span := range page.Spans {
			for _, call := range callsIn(strings.NewReplacer("\n", " ", "COMMAND", "").Replace(span)) {
				called, args, err := root.Find(call)
				if err != nil || called.HasSubCommands() && len(args) > 0 && args[0][0] != '-' {
					t.Errorf("%s: %s: there is no such command", page.Name, span)
				}
				for _, arg := range args {
					if name, ok := strings.CutPrefix(strings.Split(arg, "=")[0], "--"); ok && called.Flag(name) == nil {
						t.Errorf("%s: %s: there is no flag %s", page.Name, span, arg)
					}
				}
			}
		}
	}
}

func TestTheManualListsEveryCommand(t *testing.T) {
	spans := manual.Read(t, "docs/reference/commands.md").Spans
	everyCommand(func(cmd *cobra.Command) {
		isNamed := func(span string) bool { return slices.Contains(strings.Fields(span), cmd.Name()) }
		if cmd.HasParent() && cmd.Name() != "help" && cmd.Parent().Name() != "completion" && !slices.ContainsFunc(spans, isNamed) {
			t.Errorf("docs/reference/commands.md lacks %s", cmd.CommandPath())
		}
	})
}
