package store

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/morrow-engine/morrow/internal/platform/clock"
)

// A memoryDB is a scratch SQLite database with no file. Its one connection reads and writes.
type memoryDB struct{ pool *sqlitePool }

func openInMemory() (database, error) {
	blank, err := blankSQLite()
	if err != nil {
		return nil, err
	}
	// These two bytes of the header would ask for a write-ahead log, which needs a file.
	blank = slices.Clone(blank)
	copy(blank[18:], []byte{1, 1})

	driver, err := sqliteDriver()
	if err != nil {
		return nil, err
	}
	opened, err := driver.Open(":memory:?_pragma=foreign_keys(1)&_pragma=temp_store(MEMORY)")
	if err != nil {
		return nil, err
	}
	err = opened.(interface{ Deserialize([]byte) error }).Deserialize(blank) // The driver documents it.
	if err != nil {
		return nil, errors.Join(err, opened.Close())
	}
	pool := newSQLitePool(1)
	c, err := newSQLiteConn(opened, pool)
	pool.idle = []*sqliteConn{c}
	return memoryDB{pool}, err
}

func (db memoryDB) begin(ctx context.Context, mode Mode) (conn, error) {
	c, err := db.pool.take(ctx)
	if err != nil {
		return nil, err
	}
	c.reading = mode == Read
	c.held = clock.Stopwatch()
	return c, c.begin(ctx, "BEGIN")
}

// changeToken always moves, since there is no other connection whose commits could be counted.
func (memoryDB) changeToken(_ context.Context, last changeToken) (changeToken, time.Time, error) {
	return changeToken{count: last.count + 1}, clock.System{}.Now(), nil
}

func (memoryDB) gatherTime() time.Duration { return defaultGatherTime }

func (memoryDB) writers() int { return 1 }

func (db memoryDB) close() error { return db.pool.close() }
