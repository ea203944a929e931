package store

import (
	"context"
	stdsql "database/sql"
	"errors"
	"fmt"
	"net/url"
	"os"
	"path/filepath"

	"modernc.org/sqlite"
	sqlite3 "modernc.org/sqlite/lib"

	"github.com/morrow-engine/morrow/internal/platform/wholefile"
)

// BackUp copies one snapshot of a SQLite database to a new file, and holds up no writer.
// It migrates nothing, so the copy still suits the release that made the database.
func BackUp(ctx context.Context, path, to string) (err error) {
	// SQLite would play a log that it found beside the copy into it.
	for _, taken := range []string{to, to + "-wal", to + "-journal"} {
		if _, err := os.Lstat(taken); err == nil {
			return Conflictf("%s exists already, and a backup replaces nothing: choose another name, or move that away", taken)
		}
	}
	if to, err = filepath.Abs(to); err != nil {
		return err
	}
	if folder, err := os.Stat(filepath.Dir(to)); err != nil || !folder.IsDir() {
		return NotFoundf("there is no folder %s", filepath.Dir(to))
	}
	if err := wholefile.Create(to, func(draft *os.File) error { return copySQLite(ctx, path, draft.Name()) }); err != nil {
		return fmt.Errorf("cannot back up %s: %w", path, err)
	}
	return nil
}

// copySQLite copies one snapshot to a file that is new or empty, and whose path is absolute.
func copySQLite(ctx context.Context, from, to string) error {
	from, err := filepath.Abs(from)
	if err != nil {
		return err
	}
	db, err := stdsql.Open("sqlite", sqliteURL(from, url.Values{"mode": {"rw"}, "_pragma": {fmt.Sprintf("busy_timeout(%d)", sqliteWait.Milliseconds())}}))
	if err != nil {
		return err
	}
	defer os.Remove(to + "-journal") // A failure can leave one.
	// Unlike a copy of the pages, this leaves out what was deleted, and so what was forgotten.
	_, err = db.ExecContext(ctx, "VACUUM INTO ?", to)
	// It cannot make an index on an application's own function or collation.
	if e, ok := errors.AsType[*sqlite.Error](err); ok && e.Code()&0xff == sqlite3.SQLITE_ERROR {
		err = copyPages(ctx, db, to)
	}
	return errors.Join(err, db.Close())
}

// copyPages takes them all in one step, since a write between two steps would start it again.
func copyPages(ctx context.Context, db *stdsql.DB, to string) error {
	c, err := db.Conn(ctx)
	if err != nil {
		return err
	}
	defer c.Close()
	return c.Raw(func(conn any) error {
		backup, err := conn.(interface {
			NewBackup(to string) (*sqlite.Backup, error)
		}).NewBackup(sqliteURL(to, nil))
		if err != nil {
			return err
		}
		_, err = backup.Step(-1)
		return errors.Join(err, backup.Finish())
	})
}
