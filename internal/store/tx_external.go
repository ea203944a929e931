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

// An ExternalTx is an application's own transaction, on the store's database.
type ExternalTx func(ctx context.Context, text string, args []any) (rows externalRows, done func(), err error)

type externalRows interface {
	Scanner
	Next() bool
	Err() error
}

// ExternalPgx returns a transaction of pgx as an ExternalTx.
func ExternalPgx(tx pgx.Tx) ExternalTx {
	return func(ctx context.Context, text string, args []any) (externalRows, func(), error) {
		rows, err := tx.Query(ctx, text, args...)
		return rows, func() { rows.Close() }, err
	}
}

// ExternalSQL returns a transaction of database/sql as an ExternalTx.
func ExternalSQL(tx *stdsql.Tx) ExternalTx {
	return func(ctx context.Context, text string, args []any) (externalRows, func(), error) {
		rows, err := tx.QueryContext(ctx, text, args...) //nolint:rowserrcheck,sqlclosecheck // externalConn.query does both.
		return rows, func() { _ = rows.Close() }, err
	}
}

// Join calls fn inside an application's transaction. It changes no setting there, and takes
// no lock on the definitions. fn must Enter an environment.
func (s *Store) Join(ctx context.Context, external ExternalTx, fn func(*Tx) error) error {
	c := &externalConn{external: external, dialect: s.dialect}
	tx := &Tx{dialect: s.dialect, ctx: ctx, conn: c, mode: Read, clock: s.clock}
	if err := tx.scanOptional(tx.joinExternal()); err != nil {
		return err
	}
	return fn(tx)
}

// An externalConn is a conn on an application's transaction. It only answers queries, since
// the effects of all else that a conn does would last after Join has returned.
type externalConn struct {
	external ExternalTx
	dialect  dialect
	err      error
}

var errExternal = errors.New("this cannot be done inside an application's transaction")

func (c *externalConn) query(ctx context.Context, q sql, types []value.Type, each func([]value.Value) error) error {
	if c.err != nil {
		return c.err
	}
	text, args := c.dialect.driverArgs(q)
	rows, done, err := c.external(ctx, text, args)
	if err != nil {
		return err
	}
	defer done()
	scanned, targets := make([]any, len(types)), make([]any, len(types))
	for i := range scanned {
		targets[i] = &scanned[i]
	}
	for rows.Next() {
		if err := rows.Scan(targets...); err != nil {
			return err
		}
		row := make([]value.Value, len(types))
		for i, stored := range scanned {
			row[i] = readDriverValue(stored, types[i])
		}
		if err := each(row); err != nil {
			return unlessEnough(err)
		}
	}
	return rows.Err()
}

// readDriverValue reads what any driver makes of a column.
func readDriverValue(stored any, t value.Type) value.Value {
	switch stored := stored.(type) {
	case nil:
		return value.Value{}
	case time.Time:
		return value.NewDatetime(stored)
	case []byte:
		return value.ReadStored(string(stored), t)
	default:
		return value.ReadStored(fmt.Sprint(stored), t)
	}
}

func (c *externalConn) stream(ctx context.Context, q sql, types []value.Type, each func([]value.Value) error) error {
	return c.query(ctx, q, types, each)
}

func (c *externalConn) later(context.Context, sql)         { c.err = errExternal }
func (c *externalConn) flush(context.Context) error        { return c.err }
func (*externalConn) flushSavepoint(context.Context) error { return errExternal }
func (*externalConn) undo(context.Context, string) error   { return errExternal }
func (*externalConn) checkDeferred(context.Context) error  { return errExternal }
func (*externalConn) end(context.Context, bool) error      { return errExternal }

func (*externalConn) execNative(context.Context, string, []any) (int64, error) { return 0, errExternal }

func (*externalConn) queryNative(context.Context, string, []any, func(Scanner) bool) error {
	return errExternal
}
