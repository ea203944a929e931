package store

import (
	"context"
	stdsql "database/sql"
	"database/sql/driver"
	"errors"
	"fmt"
	"io"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/hashicorp/golang-lru/v2/simplelru"
	"modernc.org/sqlite"
	sqlite3 "modernc.org/sqlite/lib"

	"github.com/morrow-engine/morrow/internal/clock"
	"github.com/morrow-engine/morrow/internal/value"
)

const (
	sqliteReaders    = 16
	sqliteStatements = 128
	// sqliteWait is how long a transaction waits for its turn, here or behind another process.
	sqliteWait = 30 * time.Second
	// Another program that wants to write polls for the lock every 100 ms, and
	// would never catch the instant between two batches. So a writer that has
	// been busy for a stint rests for longer than that.
	sqliteStint = 2 * time.Second
	sqliteRest  = 110 * time.Millisecond
)

// A sqliteDB is one connection for writing, taken in turns, and some for reading.
type sqliteDB struct {
	driver  driver.Driver
	path    string
	scratch string
	// Each holds the idle connections, and a nil for each that is not open yet.
	writer, readers chan *sqliteConn
}

func openSQLite(_ context.Context, path string, scratch bool) (database, dialect, error) {
	// The registered driver is the one that has the decimal collation.
	handle, err := stdsql.Open("sqlite", "")
	if err != nil {
		return nil, nil, err
	}
	db := &sqliteDB{driver: handle.Driver(), writer: make(chan *sqliteConn, 1), readers: make(chan *sqliteConn, sqliteReaders)}
	if scratch {
		if db.scratch, err = os.MkdirTemp("", "morrow"); err != nil {
			return nil, nil, err
		}
		path = filepath.Join(db.scratch, "morrow.db")
	}
	if db.path, err = filepath.Abs(path); err != nil {
		return nil, nil, err
	}
	for range sqliteReaders {
		db.readers <- nil
	}
	// The writer opens first, since it is what puts the file in WAL mode.
	writer, err := db.connect(db.writer)
	if err != nil {
		return nil, nil, fmt.Errorf("cannot open the SQLite database %s: %w", path, err)
	}
	db.writer <- writer
	return db, sqliteDialect{}, handle.Close()
}

func (db *sqliteDB) connect(home chan *sqliteConn) (*sqliteConn, error) {
	wait := fmt.Sprintf("busy_timeout(%d)", sqliteWait.Milliseconds())
	pragmas := []string{wait, "query_only(1)"}
	if home == db.writer {
		synchronous := "FULL"
		if db.scratch != "" {
			synchronous = "OFF"
		}
		pragmas = []string{
			wait, "journal_mode(WAL)", "synchronous(" + synchronous + ")", "foreign_keys(1)",
			"temp_store(MEMORY)", "cache_size(-24000)", "wal_autocheckpoint(16000)", "journal_size_limit(134217728)",
		}
	}
	file := url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(db.path), "/"), RawQuery: url.Values{"_pragma": pragmas}.Encode()}
	opened, err := db.driver.Open(file.String())
	// Two processes that both find a new file race to switch it to WAL, and
	// SQLite fails the loser without waiting.
	for tries := 0; errors.Is(sqliteError(err), ErrBusy) && tries < 50; tries++ {
		time.Sleep(10 * time.Millisecond)
		opened, err = db.driver.Open(file.String())
	}
	if err != nil {
		return nil, err
	}
	prepared, err := simplelru.NewLRU[string, sqliteStmt](sqliteStatements, nil)
	return &sqliteConn{conn: opened, home: home, prepared: prepared}, err
}

func (db *sqliteDB) begin(ctx context.Context, mode Mode) (_ conn, err error) {
	home, begin := db.writer, "BEGIN IMMEDIATE"
	if mode == Read {
		home, begin = db.readers, "BEGIN"
	}
	var c *sqliteConn
	select {
	case c = <-home:
	case <-time.After(sqliteWait):
		return nil, fmt.Errorf("%w on the database", ErrBusy)
	case <-ctx.Done():
		return nil, ctx.Err()
	}
	if c == nil {
		if c, err = db.connect(home); err != nil {
			home <- nil
			return nil, err
		}
	}
	c.reading = mode == Read
	if mode != Read {
		c.restIfDue(mode)
	}
	if c.later(ctx, raw(begin)); c.err != nil {
		err, c.err = c.err, nil
		home <- c
		return nil, err
	}
	return c, nil
}

func (db *sqliteDB) writers() int { return 1 }

func (db *sqliteDB) close() (err error) {
	for _, home := range []chan *sqliteConn{db.readers, db.writer} {
		for range cap(home) {
			if c := <-home; c != nil {
				for _, stmt := range c.prepared.Values() {
					err = errors.Join(err, stmt.Close())
				}
				err = errors.Join(err, c.conn.Close())
			}
		}
	}
	if db.scratch != "" {
		err = errors.Join(err, os.RemoveAll(db.scratch))
	}
	return err
}

// A sqliteConn talks to the driver directly: database/sql would copy and
// convert every value once more.
type sqliteConn struct {
	conn     driver.Conn
	home     chan *sqliteConn
	prepared *simplelru.LRU[string, sqliteStmt]
	reading  bool
	// err is the failure of a statement that was given to later.
	err        error
	busy, idle func() time.Duration
}

type sqliteStmt interface {
	driver.StmtExecContext
	driver.StmtQueryContext
	io.Closer
}

func (c *sqliteConn) restIfDue(mode Mode) {
	switch {
	case c.idle == nil || c.idle() >= sqliteRest:
		c.busy = clock.Stopwatch()
	case mode == Background && c.busy() >= sqliteStint:
		time.Sleep(sqliteRest - c.idle())
		c.busy = clock.Stopwatch()
	}
}

// with calls use with q prepared. The statement is out of the cache meanwhile,
// so that use may run others.
func (c *sqliteConn) with(ctx context.Context, q sql, use func(context.Context, sqliteStmt, []driver.NamedValue) error) error {
	if err := errors.Join(c.err, ctx.Err()); err != nil {
		return err
	}
	if !c.reading {
		// An interrupt would roll back the whole transaction behind our back.
		ctx = context.WithoutCancel(ctx)
	}
	stmt, ok := c.prepared.Peek(q.text)
	if ok {
		c.prepared.Remove(q.text)
	} else {
		prepared, err := c.conn.Prepare(strings.ReplaceAll(q.text, placeholder, "?"))
		if err != nil {
			return sqliteError(err)
		}
		stmt = prepared.(sqliteStmt) // The driver documents it.
	}
	args := make([]driver.NamedValue, len(q.args))
	for i, v := range q.args {
		args[i] = driver.NamedValue{Ordinal: i + 1, Value: sqliteValue(v)}
	}
	err := sqliteError(use(ctx, stmt, args))
	if c.prepared.Contains(q.text) {
		return errors.Join(err, stmt.Close())
	}
	if c.prepared.Len() == sqliteStatements {
		_, oldest, _ := c.prepared.RemoveOldest()
		err = errors.Join(err, oldest.Close())
	}
	c.prepared.Add(q.text, stmt)
	return err
}

func (c *sqliteConn) query(ctx context.Context, q sql, types []value.Type, each func([]value.Value) error) error {
	return c.with(ctx, q, func(ctx context.Context, stmt sqliteStmt, args []driver.NamedValue) (err error) {
		rows, err := stmt.QueryContext(ctx, args)
		if err != nil {
			return err
		}
		defer func() { err = errors.Join(err, rows.Close()) }()
		cells := make([]driver.Value, len(types))
		for {
			if err := rows.Next(cells); errors.Is(err, io.EOF) {
				return nil
			} else if err != nil {
				return err
			}
			row := make([]value.Value, len(types))
			for i, cell := range cells {
				row[i] = readSQLite(cell, types[i])
			}
			if err := each(row); err != nil {
				return err
			}
		}
	})
}

func (c *sqliteConn) stream(ctx context.Context, q sql, types []value.Type, each func([]value.Value) error) error {
	return c.query(ctx, q, types, each)
}

func (c *sqliteConn) later(ctx context.Context, q sql) {
	c.err = c.with(ctx, q, func(ctx context.Context, stmt sqliteStmt, args []driver.NamedValue) error {
		_, err := stmt.ExecContext(ctx, args)
		return err
	})
}

func (c *sqliteConn) flush(context.Context) error { return c.err }

func (c *sqliteConn) undo(ctx context.Context, savepoint string) error {
	c.err = nil
	c.later(ctx, raw("ROLLBACK TO "+savepoint))
	return c.err
}

func (c *sqliteConn) end(ctx context.Context, commit bool) (err error) {
	if commit {
		if !c.reading {
			// No other program may take Morrow's origin for its own.
			c.later(ctx, raw("DELETE FROM morrow_origin WHERE true"))
		}
		c.later(ctx, raw("COMMIT"))
		err = c.err
	}
	if !commit || err != nil {
		// This fails only where SQLite has rolled back already.
		c.err = nil
		c.later(ctx, raw("ROLLBACK"))
	}
	c.err, c.idle = nil, clock.Stopwatch()
	c.home <- c
	return err
}

// sqliteInstant has a fixed width, so that instants sort as text.
const sqliteInstant = "2006-01-02T15:04:05.000000Z"

func sqliteValue(v value.Value) driver.Value {
	switch v.Kind() {
	case value.Null:
		return nil
	case value.Integer, value.Boolean:
		return v.Integer()
	case value.Datetime:
		return v.Datetime().Format(sqliteInstant)
	default:
		return v.String()
	}
}

func readSQLite(cell driver.Value, t value.Type) value.Value {
	switch cell := cell.(type) {
	case string:
		return value.ReadStored(cell, t)
	case int64:
		if t.Kind == value.Boolean {
			return value.NewBoolean(cell != 0)
		}
		return value.NewInteger(cell)
	case []byte:
		return value.ReadStored(string(cell), t)
	default:
		return value.Value{}
	}
}

func sqliteError(err error) error {
	var e *sqlite.Error
	if !errors.As(err, &e) {
		return err
	}
	switch e.Code() & 0xff {
	case sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED:
		return Mark(err, ErrBusy)
	case sqlite3.SQLITE_CONSTRAINT, sqlite3.SQLITE_TOOBIG, sqlite3.SQLITE_MISMATCH:
		return Mark(err, ErrRejected)
	default:
		return err
	}
}
