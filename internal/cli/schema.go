package cli

import (
	"github.com/spf13/cobra"

	"github.com/morrow-engine/morrow/internal/lang/spec"
)

// schemaFile is where init puts the schema, and where its project's comments point an editor.
const schemaFile = "morrow.schema.json"

func (a *app) schema() *cobra.Command {
	return &cobra.Command{
		Use:   "schema",
		Short: "Print the JSON Schema of a project's documents, for editors",
		Long: `Print a JSON Schema, with which an editor completes keys, explains them and marks
mistakes. For the YAML language server, begin each document with this comment:

  # yaml-language-server: $schema=` + schemaFile + `

Write the file again after upgrading Morrow.`,
		Example: examplesOf("morrow schema > myproject/" + schemaFile),
		Args:    argsFromUse,
		RunE: func(*cobra.Command, []string) error {
			_, err := a.stdout.Write(spec.Schema())
			return err
		},
	}
}
