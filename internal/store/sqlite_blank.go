package store

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"sync"
)

// blankSQLite is the file of a database that has just been set up. Migrating is half
// the time of a short test, so it is done once for all of a process's scratch stores.
var blankSQLite = sync.OnceValues(func() (_ []byte, err error) {
	dir, err := os.MkdirTemp("", "morrow")
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(dir)) }()
	db := &sqliteDB{path: filepath.Join(dir, "morrow.db"), unsynced: true}
	if err := db.open(); err != nil {
		return nil, err
	}
	s := &Store{db: db, dialect: sqliteDialect{}}
	if err := errors.Join(s.migrate(context.Background(), migrationFiles, false), s.Close()); err != nil {
		return nil, err
	}
	return os.ReadFile(db.path)
})

// openScratch makes a temporary copy of a template, or with nil of the blank database, and opens it.
func (db *sqliteDB) openScratch(template *Template) (err error) {
	var blank []byte
	if template != nil {
		blank = template.file
	} else if blank, err = blankSQLite(); err != nil {
		return err
	}
	if db.scratch, err = os.MkdirTemp("", "morrow"); err != nil {
		return err
	}
	db.path = filepath.Join(db.scratch, "morrow.db")
	db.unsynced = true
	if err = os.WriteFile(db.path, blank, 0o600); err == nil {
		err = db.open()
	}
	if err != nil {
		return errors.Join(err, os.RemoveAll(db.scratch))
	}
	return nil
}
