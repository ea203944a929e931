package cli

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"github.com/morrow-engine/morrow/internal/lang/spec"
	"github.com/morrow-engine/morrow/internal/ops/records"
	"github.com/morrow-engine/morrow/internal/ops/tabular"
)

func (a *app) object() *cobra.Command {
	var options tabular.Options
	cmd := &cobra.Command{
		Use:   "object NEW_NAME FILE",
		Short: "Print an object for a file of records",
		Long: `Print an object with a field for each column of a file that import could load.
Each field has the narrowest type that loses none of the column's values.
This needs no database, and changes nothing.`,
		Example: examplesOf(
			"morrow object contract contracts.csv > myproject/contract.yaml",
			"morrow object contract book.xlsx --sheet Renewals --rename 'Contract No=id'"),
		Args: argsFromUse,
		RunE: func(_ *cobra.Command, args []string) error {
			file, name, done, err := a.openInput(args[1], "Reading")
			if err != nil {
				return err
			}
			inferred, err := tabular.Infer(file, args[0], options)
			done()
			fault, isFault := errors.AsType[*records.InputError](err)
			switch {
			case isFault && fault.Place > 0:
				return fmt.Errorf("%s:%d: %w", name, fault.Place, fault.Err)
			case isFault:
				return fmt.Errorf("%s: %w", name, fault.Err)
			case err != nil:
				return err
			}
			text := spec.DraftObject(args[0], inferred.Fields)
			if _, _, err := spec.Load([]spec.File{{Name: "object", Text: text}}); err != nil {
				problems, _ := errors.AsType[spec.Problems](err)
				return errors.New(problems[0].Message)
			}
			if _, err := io.WriteString(a.stdout, printableLines(text)); err != nil {
				return err
			}
			options.Rename = append(options.Rename, inferred.Rename...)
			a.say("Once it is applied, this loads the file: %s", importCommand(args[0], args[1], options))
			if !inferred.HasID {
				a.say("No column is the id, so each import would create every record anew. If one tells the rows apart, run this again with --rename %s.",
					shellQuote(cmp.Or(inferred.LikelyID, "HEADING")+"=id"))
			}
			return nil
		},
	}
	addFileFlags(cmd, &options)
	return cmd
}

// importCommand is the call that reads a file with the same options.
func importCommand(object, file string, o tabular.Options) string {
	words := []string{"morrow import", object, shellQuote(file)}
	for _, flag := range [...][2]string{
		{"--input-format", o.Format}, {"--encoding", o.Encoding}, {"--sheet", o.Sheet},
		{"--ignore", strings.Join(o.Ignore, ",")}, {"--rename", strings.Join(o.Rename, ",")},
	} {
		if flag[1] != "" {
			words = append(words, flag[0], shellQuote(flag[1]))
		}
	}
	return strings.Join(words, " ")
}
