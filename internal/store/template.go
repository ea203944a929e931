package store

import (
	"context"
	stdsql "database/sql"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
)

// A Template is a throwaway database that holds an application's schema. A scratch store
// can begin as a copy of it, and its objects then attach to those tables.
type Template struct {
	// server and database are set on PostgreSQL, and file on SQLite.
	server, database string
	file             []byte
}

// A ScriptError says which statement of a schema's script failed.
type ScriptError struct {
	Line int
	Err  error
}

func (e *ScriptError) Error() string { return fmt.Sprintf("line %d: %v", e.Line, e.Err) }

func (e *ScriptError) Unwrap() error { return e.Err }

// NewTemplate runs a script, such as a dump, in a new database on a PostgreSQL server, or with
// "" on SQLite. The database that the server's URL names is only where that one is made from.
func NewTemplate(ctx context.Context, server, script string) (*Template, error) {
	switch {
	case strings.HasPrefix(script, "PGDMP"):
		return nil, errors.New("this is an archive of pg_dump's; dump the schema as plain SQL")
	case strings.Contains(script, "\x00"):
		return nil, errors.New("this is not a file of SQL")
	case server != "":
		return newPostgresTemplate(ctx, server, splitScript(script, true))
	}
	file, err := sqliteTemplate(ctx, splitScript(script, false))
	return &Template{file: file}, err
}

// Close removes the template. Its copies must have been closed.
func (t *Template) Close() error {
	if t.server == "" {
		return nil
	}
	return dropDatabase(t.server, t.database)
}

// sqliteSkipped matches what is for the sqlite3 program, reaches other files, or is about SQLite's own tables.
var sqliteSkipped = regexp.MustCompile(`(?i)^(\.|(ATTACH|DETACH|VACUUM|ANALYZE|BEGIN|COMMIT|END|PRAGMA)\b|(CREATE\s+TABLE|INSERT\s+INTO|DELETE\s+FROM)\s+"?sqlite_(sequence|stat))`)

// sqliteTemplate returns the file of a database in which a script has run, and Morrow is set up.
func sqliteTemplate(ctx context.Context, script []scriptStatement) (_ []byte, err error) {
	dir, err := os.MkdirTemp("", "morrow")
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(dir)) }()
	path := filepath.Join(dir, "morrow.db")
	db, err := stdsql.Open("sqlite", sqliteURL(path, map[string][]string{"_pragma": {"synchronous(OFF)", "journal_mode(MEMORY)"}}))
	if err != nil {
		return nil, err
	}
	if err := errors.Join(loadSQLite(ctx, db, script), db.Close()); err != nil {
		return nil, err
	}
	s, err := Open(ctx, path, Options{})
	if err != nil {
		return nil, err
	}
	if err := s.Close(); err != nil {
		return nil, err
	}
	return os.ReadFile(path)
}

// loadSQLite runs a script, and then drops what an attached Morrow had put in the database that was dumped.
func loadSQLite(ctx context.Context, db *stdsql.DB, script []scriptStatement) error {
	for _, s := range script {
		if strings.HasPrefix(s.text, ".read") {
			return &ScriptError{s.line, errOtherFile}
		}
		if sqliteSkipped.MatchString(s.text) {
			continue
		}
		if _, err := db.ExecContext(ctx, s.text); err != nil {
			return &ScriptError{s.line, err}
		}
	}
	// The table of an object's own records is known by its id.
	var drops string
	err := db.QueryRowContext(ctx, `SELECT coalesce(group_concat(format('DROP %s IF EXISTS "%w"', type, name), ';'), '') FROM sqlite_schema
		WHERE name GLOB 'morrow[ _]*' OR type = 'table' AND instr(sql, ?)`, sqliteIDColumn).Scan(&drops)
	if err != nil || drops == "" {
		return err
	}
	_, err = db.ExecContext(ctx, drops)
	return err
}

var errOtherFile = errors.New("a schema must be in one file, and cannot read another")
