package store

import (
	"context"

	"github.com/morrow-engine/morrow/internal/lang/value"
)

// An abortableConn asks Options.Abort before each statement. Once that has given
// an error the transaction is lost, as with a broken connection: all else fails too.
type abortableConn struct {
	conn
	abort func() error
	err   error
}

// check returns the error with which the transaction has been aborted, or nil.
func (c *abortableConn) check() error {
	if c.err == nil {
		c.err = c.abort()
	}
	return c.err
}

func (c *abortableConn) query(ctx context.Context, q sql, types []value.Type, each func([]value.Value) error) error {
	if err := c.check(); err != nil {
		return err
	}
	return c.conn.query(ctx, q, types, each)
}

func (c *abortableConn) stream(ctx context.Context, q sql, types []value.Type, each func([]value.Value) error) error {
	if err := c.check(); err != nil {
		return err
	}
	return c.conn.stream(ctx, q, types, each)
}

func (c *abortableConn) later(ctx context.Context, q sql) {
	if c.check() == nil {
		c.conn.later(ctx, q)
	}
}

func (c *abortableConn) flush(ctx context.Context) error {
	if c.err != nil {
		return c.err
	}
	return c.conn.flush(ctx)
}

func (c *abortableConn) undo(ctx context.Context, savepoint string) error {
	if err := c.check(); err != nil {
		return err
	}
	return c.conn.undo(ctx, savepoint)
}

func (c *abortableConn) end(ctx context.Context, commit bool) error {
	if commit && c.check() != nil {
		_ = c.conn.end(ctx, false) // The abort is the error to report.
		return c.err
	}
	return c.conn.end(ctx, commit)
}
