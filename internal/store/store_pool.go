package store

import (
	"cmp"
	"context"
	"errors"

	"github.com/jackc/pgx/v5/pgxpool"
)

// A borrowedDB is on an application's pool. Every setting that Morrow makes ends
// with its transaction, so the connections go back as they came.
type borrowedDB struct{ *postgresDB }

func (borrowedDB) close() error { return nil }

// OnPool is Open for an application's pool, which Close leaves open. The schema is by default morrow.
func OnPool(ctx context.Context, pool *pgxpool.Pool, schema string, options Options) (*Store, error) {
	schema = cmp.Or(schema, defaultSchema)
	if err := checkSchemaName(schema); err != nil {
		return nil, err
	}
	// An export reads on one connection while it writes on another.
	if pool.Config().MaxConns < 4 {
		return nil, errors.New("the pool must allow at least 4 connections")
	}
	s := &Store{db: borrowedDB{&postgresDB{pool: pool, schema: schema}}, dialect: postgresDialect{schema: schema}, clock: options.Clock}
	if err := s.upgrade(ctx, options.MustExist); err != nil {
		return nil, err
	}
	return s, nil
}
