package main

import (
	"bytes"
	"context"
	"database/sql"
	"encoding/csv"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"github.com/jackc/pgx/v5/pgxpool"
	"golang.org/x/sync/errgroup"
)

// These measure how fast records get in, beside the database's own ways.

const (
	apiClients = 32
	bulkSize   = 1000
)

func measureImport(ctx context.Context, f *fixture) (finding, error) {
	f.n *= 10
	if err := f.apply(ctx, timers); err != nil {
		return finding{}, err
	}
	rows := f.contractsCSV(nextYear())
	file, err := f.write("contracts.csv", rows)
	if err != nil {
		return finding{}, err
	}
	err = f.exec(ctx, `CREATE TABLE `+f.appTable("bulk")+` (
		id text PRIMARY KEY, status text, owner text, amount numeric, end_date date, reminded boolean, remind_at timestamptz)`)
	if err != nil {
		return finding{}, err
	}
	ours, err := f.commands(ctx, []string{"import", "contract", file})
	if err != nil {
		return finding{}, err
	}
	theirs, err := f.time(ctx, func() error { return f.bulkLoad(ctx, rows) })
	if err == nil {
		err = f.expect(ctx, f.n, `SELECT count(*) FROM `+f.appTable("bulk"))
	}
	if err != nil {
		return finding{}, err
	}
	share := theirs.elapsed.Seconds() / ours.elapsed.Seconds()
	figures := fmt.Sprintf("%.1f s in %.0f MB; %.2f × the bulk load (%.1f s)", ours.elapsed.Seconds(), float64(ours.peakBytes)/1e6, share, theirs.elapsed.Seconds())
	return finding{figures, share >= 1.0/3}, f.expectListed(ctx, f.n, pendingView)
}

// bulkLoad is COPY on PostgreSQL. SQLite has only inserts, in one transaction.
func (f *fixture) bulkLoad(ctx context.Context, file []byte) error {
	if f.pool != nil {
		return f.pool.AcquireFunc(ctx, func(c *pgxpool.Conn) error {
			_, err := c.Conn().PgConn().CopyFrom(ctx, bytes.NewReader(file), `COPY public.bulk FROM STDIN (FORMAT csv, HEADER)`)
			return err
		})
	}
	conn, err := f.db.Conn(ctx)
	if err != nil {
		return err
	}
	defer conn.Close()
	s := &sqliteSession{conn: conn, prepared: map[string]*sql.Stmt{}}
	defer s.close()
	lines := csv.NewReader(bytes.NewReader(file))
	lines.ReuseRecord = true
	header, err := lines.Read()
	s.exec(`BEGIN IMMEDIATE`)
	var cells []any
	for err == nil {
		var line []string
		line, err = lines.Read()
		for _, cell := range line {
			cells = append(cells, cell)
		}
		if len(cells) == batchSize*len(header) || err != nil {
			s.insert(`INSERT INTO bulk`, len(header), cells)
			cells = cells[:0]
		}
	}
	s.exec(`COMMIT`)
	return s.err
}

// measureAPI gives the driver the same table, with its capture trigger, and the same server at work on the changes.
func measureAPI(ctx context.Context, f *fixture) (finding, error) {
	if err := f.apply(ctx, timers); err != nil {
		return finding{}, err
	}
	s, err := f.serve(ctx)
	if err != nil {
		return finding{}, err
	}
	due := nextYear().UTC().Format(time.RFC3339)
	table := f.schema("morrow_production") + "contract"
	record := fmt.Sprintf(`{"status":"active","owner":"owner1","amount":1000.5,"end_date":"2027-02-01","reminded":false,"remind_at":%q}`, due)
	bulk := "[" + strings.Join(slices.Repeat([]string{record}, bulkSize), ",") + "]"
	post := func(body string) func() error {
		return func() error {
			_, err := s.call(ctx, http.MethodPost, "records/contract", body)
			return err
		}
	}
	insert, err := f.db.PrepareContext(ctx, `INSERT INTO `+table+` (status, owner, amount, end_date, reminded, remind_at) VALUES ($1, $2, $3, $4, $5, $6)`)
	if err != nil {
		return finding{}, err
	}
	defer insert.Close()
	singles, bulks := f.n/5+1, f.n/bulkSize+1
	var rates []float64
	written := 0
	for _, way := range []struct {
		calls, each int
		write       func() error
	}{
		{calls: singles, each: 1, write: post(record)},
		{calls: singles, each: 1, write: func() error {
			_, err := insert.Exec("active", "owner1", "1000.5", "2027-02-01", false, due)
			return err
		}},
		{calls: bulks, each: bulkSize, write: post(bulk)},
	} {
		elapsed, err := concurrently(way.calls, way.write)
		written += way.calls * way.each
		if err == nil {
			err = s.poll(ctx, "count/"+pendingView, 100*time.Millisecond, func(a answer) bool { return a.Count == written })
		}
		if err != nil {
			return finding{}, err
		}
		rates = append(rates, float64(way.calls*way.each)/elapsed.Seconds())
	}
	figures := fmt.Sprintf("%.0f a second, %.2f × the driver (%.0f); %.0f in bulk", rates[0], rates[0]/rates[1], rates[1], rates[2])
	return finding{figures, rates[0] >= rates[1]/2 && rates[2] >= 20_000}, nil
}

// concurrently has the clients share some calls.
func concurrently(calls int, call func() error) (time.Duration, error) {
	var (
		clients errgroup.Group
		made    atomic.Int64
	)
	start := time.Now()
	for range apiClients {
		clients.Go(func() (err error) {
			for err == nil && made.Add(1) <= int64(calls) {
				err = call()
			}
			return err
		})
	}
	err := clients.Wait()
	return time.Since(start), err
}
