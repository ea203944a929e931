package main

import (
	"cmp"
	"context"
	"crypto/rand"
	"database/sql"
	"errors"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/jackc/pgx/v5/stdlib"
	_ "modernc.org/sqlite"
)

// A fixture is an empty database, made for one run and deleted after it.
type fixture struct {
	plan
	// address is the database's URL or file.
	address string
	db      *sql.DB
	// pool is nil on SQLite.
	pool *pgxpool.Pool
	// attached is set if Morrow works on the tables that the peers would.
	attached bool
	cleanups []func() error
}

// poolTuning is how a peer connects to PostgreSQL.
type poolTuning struct {
	size         int32
	genericPlans bool
}

// openPostgres makes a database of its own, so that nothing else on the server is at risk.
func (f *fixture) openPostgres(ctx context.Context, tuning poolTuning) error {
	address, err := url.Parse(f.postgres)
	if err != nil || address.Scheme == "" {
		return errors.New("-postgres must be a postgres:// URL")
	}
	name := "morrow_bench_" + strings.ToLower(rand.Text())
	if err := administer(f.postgres, `CREATE DATABASE `+name); err != nil {
		return err
	}
	f.cleanups = append(f.cleanups, func() error { return administer(f.postgres, `DROP DATABASE `+name+` WITH (FORCE)`) })
	query := address.Query()
	query.Del("dbname") // It would override the path.
	address.Path = "/" + name
	address.RawQuery = query.Encode()
	f.address = address.String()

	config, err := pgxpool.ParseConfig(f.address)
	if err != nil {
		return err
	}
	config.MaxConns = cmp.Or(tuning.size, 8)
	config.ConnConfig.RuntimeParams["search_path"] = peerSchema
	if tuning.genericPlans {
		config.ConnConfig.RuntimeParams["plan_cache_mode"] = "force_generic_plan"
	}
	if f.pool, err = pgxpool.NewWithConfig(ctx, config); err != nil {
		return err
	}
	f.db = stdlib.OpenDBFromPool(f.pool)
	f.cleanups = append(f.cleanups, func() error { f.pool.Close(); return nil }, f.db.Close)
	return nil
}

// administer runs one statement on the server. It takes no context, since cleaning up must
// outlast an interrupt.
func administer(server, statement string) error {
	ctx := context.Background()
	conn, err := pgx.Connect(ctx, server)
	if err != nil {
		return err
	}
	_, err = conn.Exec(ctx, statement)
	return errors.Join(err, conn.Close(ctx))
}

func (f *fixture) openSQLite(ctx context.Context) error {
	dir, err := os.MkdirTemp("", "morrow-bench-")
	if err != nil {
		return err
	}
	f.cleanups = append(f.cleanups, func() error { return os.RemoveAll(dir) })
	f.address = filepath.Join(dir, "bench.db")
	// These settings are in the DSN so that they survive a reconnection.
	f.db, err = sql.Open("sqlite", "file:"+f.address+"?_txlock=immediate&_pragma=busy_timeout(10000)&_pragma=synchronous(FULL)")
	if err != nil {
		return err
	}
	f.cleanups = append(f.cleanups, f.db.Close)
	f.db.SetMaxOpenConns(1)
	return f.db.PingContext(ctx)
}

func (f *fixture) close() (err error) {
	for _, cleanups := range slices.Backward(f.cleanups) {
		err = errors.Join(err, cleanups())
	}
	return err
}

func (f *fixture) exec(ctx context.Context, statements ...string) error {
	for _, s := range statements {
		if _, err := f.db.ExecContext(ctx, s); err != nil {
			return fmt.Errorf("%.60s: %w", s, err)
		}
	}
	return nil
}

// flushAndAnalyze puts every run on the same footing: fresh statistics, nothing dirty.
func (f *fixture) flushAndAnalyze(ctx context.Context) error {
	if f.pool == nil {
		return f.exec(ctx, `ANALYZE`, `PRAGMA wal_checkpoint(TRUNCATE)`)
	}
	// Empty tables are left alone: "zero rows" statistics invite cached sequential scans.
	var tables string
	err := f.db.QueryRowContext(ctx, `SELECT string_agg(relid::regclass::text, ',')
		FROM pg_stat_user_tables WHERE pg_relation_size(relid) > 0`).Scan(&tables)
	if err != nil {
		return err
	}
	return f.exec(ctx, `VACUUM ANALYZE `+tables, `CHECKPOINT`)
}

// expect checks that each query counts want.
func (f *fixture) expect(ctx context.Context, want int, queries ...string) error {
	for _, q := range queries {
		var got int
		if err := f.db.QueryRowContext(ctx, q).Scan(&got); err != nil {
			return fmt.Errorf("%s: %w", q, err)
		}
		if got != want {
			return fmt.Errorf("%s: got %d, want %d", q, got, want)
		}
	}
	return nil
}
