package store

import (
	"context"
	stdsql "database/sql"
	"errors"
	"fmt"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/morrow-engine/morrow/internal/lang/value"
)

// A Host is an application's own transaction, on the store's database.
type Host func(ctx context.Context, text string, args []any) (rows hostRows, done func(), err error)

type hostRows interface {
	Scanner
	Next() bool
	Err() error
}

// PgxHost returns a transaction of pgx as a Host.
func PgxHost(tx pgx.Tx) Host {
	return func(ctx context.Context, text string, args []any) (hostRows, func(), error) {
		rows, err := tx.Query(ctx, text, args...)
		return rows, func() { rows.Close() }, err
	}
}

// SQLHost returns a transaction of database/sql as a Host.
func SQLHost(tx *stdsql.Tx) Host {
	return func(ctx context.Context, text string, args []any) (hostRows, func(), error) {
		rows, err := tx.QueryContext(ctx, text, args...) //nolint:rowserrcheck,sqlclosecheck // The guest does both.
		return rows, func() { _ = rows.Close() }, err
	}
}

// Join calls fn inside an application's transaction, as a guest that changes no
// setting and takes no lock on the definitions. fn must Enter an environment.
func (s *Store) Join(ctx context.Context, host Host, fn func(*Tx) error) error {
	c := &guestConn{host: host, dialect: s.dialect}
	tx := &Tx{dialect: s.dialect, ctx: ctx, conn: c, mode: Read, clock: s.clock}
	if err := tx.scanOptional(tx.joinExternal()); err != nil {
		return err
	}
	return fn(tx)
}

// A guestConn only answers queries, since all else that a conn does would outlast the visit.
type guestConn struct {
	host    Host
	dialect dialect
	err     error
}

var errGuest = errors.New("this cannot be done inside an application's transaction")

func (c *guestConn) query(ctx context.Context, q sql, types []value.Type, each func([]value.Value) error) error {
	if c.err != nil {
		return c.err
	}
	text, args := c.dialect.driverArgs(q)
	rows, done, err := c.host(ctx, text, args)
	if err != nil {
		return err
	}
	defer done()
	cells, targets := make([]any, len(types)), make([]any, len(types))
	for i := range cells {
		targets[i] = &cells[i]
	}
	for rows.Next() {
		if err := rows.Scan(targets...); err != nil {
			return err
		}
		row := make([]value.Value, len(types))
		for i, cell := range cells {
			row[i] = readCell(cell, types[i])
		}
		if err := each(row); err != nil {
			return err
		}
	}
	return rows.Err()
}

// readCell reads what any driver makes of a column.
func readCell(cell any, t value.Type) value.Value {
	switch cell := cell.(type) {
	case nil:
		return value.Value{}
	case time.Time:
		return value.NewDatetime(cell)
	case []byte:
		return value.ReadStored(string(cell), t)
	default:
		return value.ReadStored(fmt.Sprint(cell), t)
	}
}

func (c *guestConn) stream(ctx context.Context, q sql, types []value.Type, each func([]value.Value) error) error {
	return c.query(ctx, q, types, each)
}

func (c *guestConn) later(context.Context, sql)        { c.err = errGuest }
func (c *guestConn) flush(context.Context) error       { return c.err }
func (*guestConn) secure(context.Context) error        { return errGuest }
func (*guestConn) undo(context.Context, string) error  { return errGuest }
func (*guestConn) checkDeferred(context.Context) error { return errGuest }
func (*guestConn) end(context.Context, bool) error     { return errGuest }

func (*guestConn) execNative(context.Context, string, []any) (int64, error) { return 0, errGuest }

func (*guestConn) queryNative(context.Context, string, []any, func(Scanner) bool) error {
	return errGuest
}
