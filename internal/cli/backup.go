package cli

import (
	"cmp"
	"errors"
	"os"
	"os/signal"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/morrow-engine/morrow/internal/node"
	"github.com/morrow-engine/morrow/internal/store"
)

func (a *app) backup() *cobra.Command {
	return &cobra.Command{
		Use:   "backup FILE",
		Short: "Copy a SQLite database, also while it is in use",
		Long: `Copy the database as it is at one instant, with every environment and an application's
own tables, while workers and other programs go on writing. FILE must be new. It appears
only once it is whole, and only you can read it. The key to the secrets is not in it.

To restore, stop all that uses the database, move it away with its -wal and -shm
files, and put the copy in its place.`,
		Example:     examplesOf(`morrow backup "backups/morrow-$(date +%F).db"`),
		Args:        argsFromUse,
		Annotations: annotate(direct),
		RunE: func(cmd *cobra.Command, args []string) error {
			_, keyFile, err := node.Vault(a.db, a.key, a.keyFile)
			switch err := cmp.Or(node.CheckDB(a.db), err); {
			case err != nil:
				return usageError{err}
			case store.IsPostgres(a.db):
				return errors.New(`backup copies SQLite files. For PostgreSQL take a base backup, or run "pg_dump --format=custom --file=FILE URL" ` +
					"on the whole database, and keep the key to the secrets too")
			case args[0] == "-":
				return usageErrorf("a backup goes to a file, and not to standard output")
			case cmd.Flags().Changed("env"):
				return usageErrorf("a backup holds every environment, and takes no --env")
			case node.Missing(a.db):
				return errors.New("there is no database at " + a.db + ": name yours with --db")
			}
			// A signal must not end the process before the partial copy is removed.
			ctx, release := signal.NotifyContext(cmd.Context(), os.Interrupt, syscall.SIGTERM)
			defer release()
			err = store.BackUp(ctx, a.db, args[0])
			if err != nil && ctx.Err() != nil {
				return errors.New("interrupted, so there is no backup")
			}
			if err != nil {
				return err
			}
			a.say("Copied %s to %s.", a.db, args[0])
			if a.key != "" || exists(keyFile) {
				a.say("Its secrets open only with the key in %s. Keep that too, somewhere else.", cmp.Or(keyFile, "MORROW_KEY"))
			}
			return nil
		},
	}
}
