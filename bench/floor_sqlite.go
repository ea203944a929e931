package main

import (
	"cmp"
	"context"
	"database/sql"
	"encoding/json"
	"fmt"
	"strings"
	"time"
)

func floorSQLite(ctx context.Context, f *fixture) (result, error) {
	if err := f.loadContracts(ctx); err != nil {
		return result{}, err
	}
	err := f.exec(ctx,
		`CREATE TABLE timer (id INTEGER PRIMARY KEY, flow TEXT, path TEXT, record INTEGER, due INTEGER NOT NULL, UNIQUE (flow, path, record))`,
		`CREATE INDEX timer_due ON timer (due)`,
		`CREATE TABLE run (id INTEGER PRIMARY KEY, flow TEXT, path TEXT, record INTEGER, outcome TEXT, at INTEGER)`,
		`CREATE INDEX run_record ON run (record)`)
	if err != nil {
		return result{}, err
	}
	ids, err := json.Marshal(f.ids())
	if err != nil {
		return result{}, err
	}
	_, err = f.db.ExecContext(ctx, `INSERT INTO timer (flow, path, record, due)
		SELECT 'renewal', 'remind', value, ? + key FROM json_each(?)`, time.Now().AddDate(0, 0, -1).UnixMilli(), string(ids))
	if err != nil {
		return result{}, err
	}
	if f.shuffle {
		// Random order dirties the same pages again and again, so rarer checkpoints pay.
		if err := f.exec(ctx, `PRAGMA wal_autocheckpoint = 20000`); err != nil {
			return result{}, err
		}
	}
	return f.timeFloor(ctx, func() error {
		conn, err := f.db.Conn(ctx)
		if err != nil {
			return err
		}
		defer conn.Close()
		s := &sqliteSession{conn: conn, prepared: map[string]*sql.Stmt{}}
		defer s.close()
		for more := true; more && ctx.Err() == nil; {
			more = s.batch()
		}
		return cmp.Or(s.err, ctx.Err())
	})
}

// A sqliteSession keeps statements prepared on one connection. After the first
// error it does nothing. Statements get no cancellable context, because the
// driver starts a goroutine per call to watch one.
type sqliteSession struct {
	conn     *sql.Conn
	prepared map[string]*sql.Stmt
	err      error
}

// batch runs a batch of timers and reports whether to go on.
func (s *sqliteSession) batch() bool {
	var (
		timers, records, updates, tasks, runs []any

		now                            = time.Now().UnixMilli()
		timer, id, reminded            int64
		flow, path, status, owner, end string
		amount                         float64
	)
	s.exec(`BEGIN IMMEDIATE`)
	// The limit is a literal: a bound one can make SQLite re-plan on every run.
	s.query(fmt.Sprintf(`SELECT id, flow, path, record FROM timer WHERE due <= ? ORDER BY due LIMIT %d`, batchSize),
		[]any{now}, []any{&timer, &flow, &path, &id}, func() {
			timers = append(timers, timer)
			records = append(records, id)
			runs = append(runs, flow, path, id, "done", now)
		})
	if len(timers) > 0 {
		s.exec(`DELETE FROM timer WHERE id IN `+tuple(len(timers)), timers...)
		s.query(`SELECT id, status, owner, amount, end_date, reminded FROM contract WHERE id IN `+tuple(len(records)),
			records, []any{&id, &status, &owner, &amount, &end, &reminded}, func() {
				if status == "active" {
					updates = append(updates, id)
					tasks = append(tasks, id, subject, end)
				}
			})
	}
	if len(updates) > 0 {
		s.exec(`UPDATE contract SET reminded = 1 WHERE id IN `+tuple(len(updates)), updates...)
	}
	s.insert(`INSERT INTO task (contract_id, subject, due)`, 3, tasks)
	s.insert(`INSERT INTO run (flow, path, record, outcome, at)`, 5, runs)
	s.exec(`COMMIT`)
	return s.err == nil && len(timers) > 0
}

// insert writes cells, width to a row. A list of VALUES beats both json_each and
// a statement for each row.
func (s *sqliteSession) insert(head string, width int, cells []any) {
	if len(cells) > 0 {
		row := tuple(width)
		s.exec(head+` VALUES `+row+strings.Repeat(","+row, len(cells)/width-1), cells...)
	}
}

func tuple(n int) string { return "(?" + strings.Repeat(",?", n-1) + ")" }

func (s *sqliteSession) stmt(query string) *sql.Stmt {
	st := s.prepared[query]
	if st == nil && s.err == nil {
		st, s.err = s.conn.PrepareContext(context.Background(), query)
		if s.err == nil {
			s.prepared[query] = st
		}
	}
	return st
}

func (s *sqliteSession) exec(query string, args ...any) {
	if st := s.stmt(query); s.err == nil {
		_, s.err = st.Exec(args...)
	}
}

func (s *sqliteSession) query(query string, args, dest []any, each func()) {
	st := s.stmt(query)
	if s.err != nil {
		return
	}
	var rows *sql.Rows
	rows, s.err = st.Query(args...)
	if s.err != nil {
		return
	}
	defer rows.Close()
	for rows.Next() {
		s.err = rows.Scan(dest...)
		if s.err != nil {
			return
		}
		each()
	}
	s.err = rows.Err()
}

func (s *sqliteSession) close() {
	for _, st := range s.prepared {
		st.Close()
	}
}
