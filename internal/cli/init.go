package cli

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/morrow-engine/morrow/examples"
	"github.com/morrow-engine/morrow/internal/lang/spec"
	"github.com/morrow-engine/morrow/internal/node"
)

const ignored = "# The database, its journals, and the key to its secrets.\n" + node.DefaultDB + "*\n"

func (a *app) init() *cobra.Command {
	return &cobra.Command{
		Use:   "init [DIR]",
		Short: "Write a starter project",
		Long: `Write a small project with a test into DIR, by default the current folder. Unless
DIR has them, it adds a schema for editors, and a .gitignore for the database and its
key. It overwrites nothing.`,
		Example: examplesOf("morrow init myproject"),
		Args:    argsFromUse,
		RunE: func(_ *cobra.Command, args []string) error {
			dir := append(args, ".")[0]
			paths, err := freePaths(examples.Starter, dir)
			if err != nil {
				return err
			}
			if err := os.CopyFS(dir, examples.Starter); err != nil {
				return err
			}
			for _, extra := range []spec.File{{Name: schemaFile, Text: string(spec.Schema())}, {Name: ".gitignore", Text: ignored}} {
				if path := filepath.Join(dir, extra.Name); !exists(path) {
					if err := os.WriteFile(path, []byte(extra.Text), 0o666); err != nil {
						return err
					}
					paths = append(paths, path)
				}
			}
			for _, path := range paths {
				fmt.Fprintln(a.stdout, path)
			}
			a.say("Next, \"morrow test %s\" runs its tests, and \"morrow serve %[1]s\" runs it.", dir)
			return nil
		},
	}
}

// freePaths returns where a project's files go in dir, unless one is taken.
func freePaths(project fs.FS, dir string) (paths []string, err error) {
	err = fs.WalkDir(project, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		path := filepath.Join(dir, name)
		if exists(path) {
			return fmt.Errorf("%s already exists, so nothing was written; name another folder", path)
		}
		paths = append(paths, path)
		return nil
	})
	return paths, err
}
