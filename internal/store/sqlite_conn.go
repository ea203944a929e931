package store

import (
	"context"
	"database/sql/driver"
	"errors"
	"io"
	"strconv"
	"strings"
	"time"

	"github.com/hashicorp/golang-lru/v2/simplelru"
	"modernc.org/sqlite"
	sqlite3 "modernc.org/sqlite/lib"

	"github.com/morrow-engine/morrow/internal/lang/value"
	"github.com/morrow-engine/morrow/internal/platform/clock"
)

// A sqliteConn talks to the driver directly: database/sql would copy and
// convert every value once more.
type sqliteConn struct {
	conn     driver.Conn
	home     *sqlitePool
	prepared *simplelru.LRU[string, sqliteStmt]
	// preparedBytes is the length of the text of the prepared statements.
	preparedBytes int
	reading       bool
	// err is the failure of a statement that was given to later.
	err error
	sharing
}

type sqliteStmt interface {
	driver.StmtExecContext
	driver.StmtQueryContext
	io.Closer
}

// readDataVersion returns a number that changes whenever another connection has committed.
func (c *sqliteConn) readDataVersion(ctx context.Context) (version int64, err error) {
	err = scan(ctx, c.query, raw("PRAGMA data_version"), func() error { return nil }, into(&version))
	return version, err
}

type interruptibleKey struct{}

// AllowInterrupt declares that the transaction will be rolled back whatever happens, so that
// the end of its context can interrupt even a statement that writes.
func (tx *Tx) AllowInterrupt() { tx.ctx = context.WithValue(tx.ctx, interruptibleKey{}, true) }

// withStatement calls use with q prepared. The statement is out of the cache meanwhile,
// so that use may run others.
func (c *sqliteConn) withStatement(ctx context.Context, q sql, use func(context.Context, sqliteStmt, []driver.NamedValue) error) error {
	if err := errors.Join(c.err, ctx.Err()); err != nil {
		return err
	}
	if !c.reading && ctx.Value(interruptibleKey{}) == nil {
		// An interrupt would roll back the whole transaction behind our back.
		ctx = context.WithoutCancel(ctx)
	}
	stmt, ok := c.prepared.Peek(q.text)
	if ok {
		c.prepared.Remove(q.text)
		c.preparedBytes -= len(q.text)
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
	for c.prepared.Len() == sqliteStatements || c.preparedBytes > sqliteStatementBytes {
		text, oldest, _ := c.prepared.RemoveOldest()
		c.preparedBytes -= len(text)
		err = errors.Join(err, oldest.Close())
	}
	c.prepared.Add(q.text, stmt)
	c.preparedBytes += len(q.text)
	return err
}

func (c *sqliteConn) query(ctx context.Context, q sql, types []value.Type, each func([]value.Value) error) error {
	return c.withStatement(ctx, q, func(ctx context.Context, stmt sqliteStmt, args []driver.NamedValue) (err error) {
		rows, err := stmt.QueryContext(ctx, args)
		if err != nil {
			return err
		}
		defer func() { err = errors.Join(err, rows.Close()) }()
		scanned := make([]driver.Value, len(types))
		for {
			if err := rows.Next(scanned); errors.Is(err, io.EOF) {
				return nil
			} else if err != nil {
				return err
			}
			row := make([]value.Value, len(types))
			for i, stored := range scanned {
				row[i] = readSQLite(stored, types[i])
			}
			if err := each(row); err != nil {
				return unlessEnough(err)
			}
		}
	})
}

func (c *sqliteConn) stream(ctx context.Context, q sql, types []value.Type, each func([]value.Value) error) error {
	return c.query(ctx, q, types, each)
}

func (c *sqliteConn) later(ctx context.Context, q sql) {
	c.err = c.withStatement(ctx, q, func(ctx context.Context, stmt sqliteStmt, args []driver.NamedValue) error {
		_, err := stmt.ExecContext(ctx, args)
		return err
	})
}

func (c *sqliteConn) flush(context.Context) error { return c.err }

func (c *sqliteConn) flushSavepoint(context.Context) error { return c.err }

func (c *sqliteConn) undo(ctx context.Context, savepoint string) error {
	c.err = nil
	c.later(ctx, raw("ROLLBACK TO "+savepoint))
	return c.err
}

// begin opens a transaction, or else releases the connection. It rolls back even then, since
// the driver reports a context that has just ended as the failure of a statement that has run.
func (c *sqliteConn) begin(ctx context.Context, statement string) error {
	c.later(ctx, raw(statement))
	if err := c.err; err != nil {
		return errors.Join(err, c.end(context.WithoutCancel(ctx), false))
	}
	return nil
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
	if !c.reading {
		c.busy += c.held()
	}
	c.err = nil
	c.idle = clock.Stopwatch()
	c.home.put(c)
	return err
}

// sqliteInstant has a fixed width, so that instants sort as text. Go is several
// times quicker with RFC 3339 itself than with a layout that has six places.
func sqliteInstant(t time.Time) string {
	var room [40]byte
	b := t.AppendFormat(room[:0], time.RFC3339)
	point := len(b) - 1
	b = strconv.AppendInt(b[:point], int64(1e6+t.Nanosecond()/1e3), 10)
	b[point] = '.'
	return string(append(b, 'Z'))
}

func sqliteValue(v value.Value) driver.Value {
	switch v.Kind() {
	case value.Null:
		return nil
	case value.Integer, value.Boolean:
		return v.Integer()
	case value.Datetime:
		return sqliteInstant(v.Datetime())
	default:
		return v.String()
	}
}

func readSQLite(stored driver.Value, t value.Type) value.Value {
	switch stored := stored.(type) {
	case string:
		return value.ReadStored(stored, t)
	case int64:
		if t.Kind == value.Boolean {
			return value.NewBoolean(stored != 0)
		}
		return value.NewInteger(stored)
	case []byte:
		return value.ReadStored(string(stored), t)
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
