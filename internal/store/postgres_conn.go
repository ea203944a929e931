package store

import (
	"context"
	"encoding/binary"
	"errors"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/morrow-engine/morrow/internal/lang/calendar"
	"github.com/morrow-engine/morrow/internal/lang/value"
)

// A postgresConn pipelines: statements whose result is not needed travel with the next that is.
type postgresConn struct {
	*pgxpool.Conn
	db     *postgresDB
	queued *pgx.Batch
	// unsaved is the failure that kept a savepoint from being made.
	unsaved error
}

func (c *postgresConn) queue(q sql) *pgx.QueuedQuery {
	text, args := postgresArgs(q)
	return c.queued.Queue(text, args...)
}

// postgresArgs numbers a statement's parameters, which all go as text.
func postgresArgs(q sql) (string, []any) {
	var text strings.Builder
	args := make([]any, len(q.args))
	rest := q.text
	for i, v := range q.args {
		var before string
		before, rest, _ = strings.Cut(rest, placeholder)
		text.WriteString(before)
		text.WriteString("$" + strconv.Itoa(i+1))
		if !v.IsNull() {
			args[i] = v.String()
		}
	}
	text.WriteString(rest)
	return text.String(), args
}

func (c *postgresConn) later(_ context.Context, q sql) { c.queue(q) }

func (c *postgresConn) flush(ctx context.Context) error {
	batch := c.queued
	if batch.Len() == 0 {
		return nil
	}
	c.queued = &pgx.Batch{}
	err := c.SendBatch(ctx, batch).Close()
	if refusedAsReadOnly(err) {
		return c.db.leaveReadOnlyServer()
	}
	// All are prepared before any runs, so none has run if one could not be.
	if _, unprepared := errors.AsType[pgx.ErrPreprocessingBatch](err); unprepared && slices.ContainsFunc(batch.QueuedQueries, makesSavepoint) {
		c.unsaved = postgresError(err)
	}
	return postgresError(err)
}

func (c *postgresConn) flushSavepoint(ctx context.Context) error {
	if slices.ContainsFunc(c.queued.QueuedQueries, makesSavepoint) {
		return c.flush(ctx)
	}
	return nil
}

func makesSavepoint(q *pgx.QueuedQuery) bool { return strings.HasPrefix(q.SQL, "SAVEPOINT ") }

func (c *postgresConn) query(ctx context.Context, q sql, types []value.Type, each func([]value.Value) error) error {
	c.queue(q).Query(func(rows pgx.Rows) error {
		for rows.Next() {
			fields, row := rows.FieldDescriptions(), make([]value.Value, len(types))
			for i, stored := range rows.RawValues() {
				row[i] = readPostgres(stored, fields[i].Format, types[i])
			}
			if err := each(row); err != nil {
				return unlessEnough(err)
			}
		}
		return rows.Err()
	})
	return c.flush(ctx)
}

func (c *postgresConn) stream(ctx context.Context, q sql, types []value.Type, each func([]value.Value) error) error {
	// A FETCH is prepared like any statement, so the name must be new whenever
	// the columns might be.
	cursor := quote("c" + value.NewID())
	// The first rows show how many make a page.
	const firstChunk, maxChunk = 100, 2000
	c.later(ctx, compose(`DECLARE %s NO SCROLL CURSOR FOR %s`, cursor, q))
	if err := c.flush(ctx); err != nil {
		return err
	}
	// An open cursor holds memory, and keeps its table from being altered, until the transaction ends.
	defer func() {
		if !c.failed() {
			c.later(ctx, compose(`CLOSE %s`, cursor))
		}
	}()
	for chunk := firstChunk; ; {
		var rows [][]value.Value
		size := 0
		err := c.query(ctx, compose(`FETCH %s FROM %s`, number(chunk), cursor), types, func(row []value.Value) error {
			rows = append(rows, row)
			size += sizeOf(row)
			return nil
		})
		for i := 0; err == nil && i < len(rows); i++ {
			err = each(rows[i])
		}
		if err != nil || len(rows) < chunk {
			return err
		}
		chunk = min(maxChunk, 1+pageBytes/(1+size/chunk))
	}
}

// failed reports whether a statement has failed, after which the transaction can only be rolled back.
func (c *postgresConn) failed() bool { return c.Conn.Conn().PgConn().TxStatus() == 'E' }

func (c *postgresConn) undo(ctx context.Context, savepoint string) error {
	// The savepoint itself may not have been sent yet. If something after it
	// fails, that is undone too. After a failure, nothing that is queued can run.
	if c.failed() {
		c.queued = &pgx.Batch{}
	}
	if err := c.flush(ctx); err != nil && !errors.Is(err, ErrRejected) && !errors.Is(err, ErrBusy) {
		return err
	}
	// An earlier savepoint of the same name would undo too much.
	if c.unsaved != nil {
		return c.unsaved
	}
	_, err := c.Exec(ctx, "ROLLBACK TO "+savepoint)
	return err
}

func (c *postgresConn) end(ctx context.Context, commit bool) (err error) {
	// The pool closes a connection that comes back in a transaction.
	defer c.Release()
	ctx, cancel := context.WithTimeout(ctx, 10*time.Minute)
	defer cancel()
	const idle, failed = 'I', 'E'
	status := c.Conn.Conn().PgConn().TxStatus
	if commit && status() == failed {
		// COMMIT would roll back and report success.
		err = pgx.ErrTxCommitRollback
	} else if commit {
		c.later(ctx, raw("COMMIT"))
		err = c.flush(ctx)
	}
	if status() != idle {
		_, _ = c.Exec(ctx, "ROLLBACK")
	}
	return err
}

// postgresEpoch is the day from which PostgreSQL counts.
var postgresEpoch = calendar.NewDate(2000, time.January, 1)

func readPostgres(stored []byte, format int16, t value.Type) value.Value {
	if stored == nil {
		return value.Value{}
	}
	if format == pgx.BinaryFormatCode {
		switch t.Kind {
		case value.Boolean:
			return value.NewBoolean(stored[0] != 0)
		case value.Integer:
			return value.NewInteger(bigEndian(stored))
		case value.Date:
			return value.NewDate(postgresEpoch + calendar.Date(bigEndian(stored)))
		case value.Datetime:
			return value.NewDatetime(time.UnixMicro(postgresEpoch.UTC().UnixMicro() + bigEndian(stored)))
		default:
		}
	}
	return value.ReadStored(string(stored), t)
}

func bigEndian(stored []byte) int64 {
	if len(stored) == 4 {
		return int64(int32(binary.BigEndian.Uint32(stored)))
	}
	return int64(binary.BigEndian.Uint64(stored))
}
