package store

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
)

// OpenDryRun opens a store that Close removes, but that can read the tables of a database
// in which Morrow is not set up. It is for dry runs: on PostgreSQL, those are the real tables.
func OpenDryRun(ctx context.Context, address string) (*Store, error) {
	if IsPostgres(address) {
		s, err := Open(ctx, address, Options{Scratch: true})
		if err == nil {
			s.scratch = false
		}
		return s, err
	}
	dir, err := os.MkdirTemp("", "morrow")
	if err != nil {
		return nil, err
	}
	copied := filepath.Join(dir, "morrow.db")
	if err := copySQLite(ctx, address, copied); err != nil {
		return nil, errors.Join(fmt.Errorf("cannot copy %s for a dry run: %w", address, err), os.RemoveAll(dir))
	}
	s, err := Open(ctx, copied, Options{})
	if err != nil {
		return nil, errors.Join(err, os.RemoveAll(dir))
	}
	s.db = temporaryDB{s.db, dir}
	return s, nil
}

// A temporaryDB takes its folder with it.
type temporaryDB struct {
	database
	dir string
}

func (db temporaryDB) close() error { return errors.Join(db.database.close(), os.RemoveAll(db.dir)) }
