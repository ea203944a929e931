package store

import (
	"context"
	stdsql "database/sql"
	"database/sql/driver"
	"errors"
)

func (c *postgresConn) execNative(ctx context.Context, text string, args []any) (int64, error) {
	tag, err := c.Exec(ctx, text, args...)
	return tag.RowsAffected(), markBusy(err, postgresError(err))
}

func (c *postgresConn) queryNative(ctx context.Context, text string, args []any, each func(Scanner) bool) (err error) {
	rows, _ := c.Query(ctx, text, args...) // The rows have its error.
	defer func() {
		rows.Close()
		err = markBusy(rows.Err(), postgresError(rows.Err()))
	}()
	for rows.Next() && each(rows) { //nolint:revive // each does the work.
	}
	return nil
}

// markBusy leaves the driver's own error for the program to look into.
func markBusy(native, classed error) error {
	if errors.Is(classed, ErrBusy) {
		return Mark(native, ErrBusy)
	}
	return native
}

// A borrowedConn lets database/sql convert the arguments and results on a connection that it does not own.
type borrowedConn struct{ driver.Conn }

func (b borrowedConn) Connect(context.Context) (driver.Conn, error) { return b, nil }
func (borrowedConn) Driver() driver.Driver                          { return nil }
func (borrowedConn) Close() error                                   { return nil }

func (c *sqliteConn) execNative(ctx context.Context, text string, args []any) (int64, error) {
	db := stdsql.OpenDB(borrowedConn{c.conn})
	defer db.Close()
	result, err := db.ExecContext(context.WithoutCancel(ctx), text, args...)
	if err != nil {
		return 0, err
	}
	return result.RowsAffected()
}

func (c *sqliteConn) queryNative(ctx context.Context, text string, args []any, each func(Scanner) bool) error {
	db := stdsql.OpenDB(borrowedConn{c.conn})
	defer db.Close()
	rows, err := db.QueryContext(context.WithoutCancel(ctx), text, args...)
	if err != nil {
		return err
	}
	defer rows.Close()
	for rows.Next() && each(rows) { //nolint:revive // each does the work.
	}
	return rows.Err()
}
