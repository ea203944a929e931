package main

import (
	"context"
	"time"

	"github.com/jackc/pgx/v5"
	"golang.org/x/sync/errgroup"
)

func floorPostgres(ctx context.Context, f *fixture) (result, error) {
	if err := f.loadContracts(ctx); err != nil {
		return result{}, err
	}
	err := f.exec(ctx,
		`CREATE TABLE timer (flow text, path text, record bigint, due timestamptz NOT NULL, PRIMARY KEY (flow, path, record))`,
		`CREATE INDEX ON timer (due)`,
		`CREATE TABLE run (id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY, flow text, path text, record bigint, outcome text, at timestamptz)`,
		`CREATE INDEX ON run (record)`)
	if err != nil {
		return result{}, err
	}
	_, err = f.pool.Exec(ctx, `INSERT INTO timer
		SELECT 'renewal', 'remind', id, now() - interval '1 day' + i * interval '1 ms'
		FROM unnest($1::bigint[]) WITH ORDINALITY u(id, i)`, f.ids())
	if err != nil {
		return result{}, err
	}
	// With a million timers the claim becomes the costliest statement, unless it
	// resumes from the last due time.
	resume := f.n >= 1_000_000
	return f.timeFloor(ctx, func() error {
		g, ctx := errgroup.WithContext(ctx)
		for range floorWorkers {
			g.Go(func() (err error) {
				var from time.Time
				for more := true; more && err == nil; {
					if !resume {
						from = time.Time{}
					}
					err = pgx.BeginFunc(ctx, f.pool, func(tx pgx.Tx) (err error) {
						more, err = postgresBatch(ctx, tx, &from)
						return err
					})
				}
				return err
			})
		}
		return g.Wait()
	})
}

// postgresBatch runs a batch of the timers due at or after *from, advances *from,
// and reports whether it found any.
func postgresBatch(ctx context.Context, tx pgx.Tx, from *time.Time) (bool, error) {
	var (
		flows, paths    []string
		records, active []int64
		dues            []time.Time

		flow, path, status, owner string
		id                        int64
		amount                    float64
		due, end                  time.Time
		reminded                  bool
	)
	rows, _ := tx.Query(ctx, `DELETE FROM timer WHERE ctid = ANY (ARRAY (
		SELECT ctid FROM timer WHERE due BETWEEN $2 AND now() ORDER BY due LIMIT $1 FOR UPDATE SKIP LOCKED))
		RETURNING flow, path, record, due`, batchSize, *from)
	_, err := pgx.ForEachRow(rows, []any{&flow, &path, &id, &due}, func() error {
		if due.After(*from) {
			*from = due
		}
		flows = append(flows, flow)
		paths = append(paths, path)
		records = append(records, id)
		return nil
	})
	if err != nil || len(records) == 0 {
		return false, err
	}
	rows, _ = tx.Query(ctx, `SELECT id, status, owner, amount, end_date, reminded
		FROM contract WHERE id = ANY ($1) ORDER BY id FOR UPDATE`, records)
	_, err = pgx.ForEachRow(rows, []any{&id, &status, &owner, &amount, &end, &reminded}, func() error {
		if status == "active" {
			active = append(active, id)
			dues = append(dues, end)
		}
		return nil
	})
	if err != nil {
		return false, err
	}
	values := make([]bool, len(active))
	subjects := make([]string, len(active))
	for i := range active {
		values[i] = true
		subjects[i] = subject
	}
	var b pgx.Batch
	b.Queue(`UPDATE contract c SET reminded = u.v FROM unnest($1::bigint[], $2::bool[]) u(id, v) WHERE c.id = u.id`, active, values)
	b.Queue(`INSERT INTO task (contract_id, subject, due) SELECT * FROM unnest($1::bigint[], $2::text[], $3::date[])`, active, subjects, dues)
	b.Queue(`INSERT INTO run (flow, path, record, outcome, at)
		SELECT *, 'done', now() FROM unnest($1::text[], $2::text[], $3::bigint[])`, flows, paths, records)
	return true, tx.SendBatch(ctx, &b).Close()
}
