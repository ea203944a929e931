package store

import (
	"context"
	stdsql "database/sql"
	"database/sql/driver"
	"errors"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/hashicorp/golang-lru/v2/simplelru"
)

const (
	sqliteReaders = 16
	// These limit a connection's cache of prepared statements, by number and by the length of
	// their text. A prepared statement takes about 40 bytes of memory for each byte of text.
	sqliteStatements     = 256
	sqliteStatementBytes = 256 << 10
	// sqliteWait is how long a transaction waits for its turn, here or behind another process.
	sqliteWait = 30 * time.Second
)

// A sqliteDB is one connection for writing, taken in turns, some for reading, and one that watches for commits.
type sqliteDB struct {
	driver driver.Driver
	path   string
	// scratch is a folder to remove on closing.
	scratch                  string
	unsynced                 bool
	writer, readers, watcher *sqlitePool
	// shared is set if another program was writing steadily when the writer last looked.
	shared atomic.Bool
}

// A sqlitePool hands out the connection that was used last, so that no more are
// opened, and fill their caches, than are needed at once.
type sqlitePool struct {
	// turns has a token for each connection that is in use.
	turns chan struct{}
	// closed is closed once no more turns will be given.
	closed chan struct{}
	mu     sync.Mutex
	idle   []*sqliteConn
}

func newSQLitePool(size int) *sqlitePool {
	return &sqlitePool{turns: make(chan struct{}, size), closed: make(chan struct{})}
}

// take waits for a turn, and returns an idle connection if there is one.
func (p *sqlitePool) take(ctx context.Context) (c *sqliteConn, err error) {
	select {
	case p.turns <- struct{}{}:
	case <-p.closed:
		return nil, errors.New("the database is closed")
	case <-time.After(sqliteWait):
		return nil, fmt.Errorf("%w on the database", ErrBusy)
	case <-ctx.Done():
		return nil, ctx.Err()
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	if last := len(p.idle) - 1; last >= 0 {
		c = p.idle[last]
		p.idle = p.idle[:last]
	}
	return c, nil
}

// put ends a turn. The connection may be nil.
func (p *sqlitePool) put(c *sqliteConn) {
	if c != nil {
		p.mu.Lock()
		p.idle = append(p.idle, c)
		p.mu.Unlock()
	}
	<-p.turns
}

func (p *sqlitePool) close() (err error) {
	for range cap(p.turns) {
		p.turns <- struct{}{}
	}
	close(p.closed)
	for _, c := range p.idle {
		for _, prepared := range c.prepared.Values() {
			err = errors.Join(err, prepared.Close())
		}
		err = errors.Join(err, c.conn.Close())
	}
	return err
}

func openSQLite(_ context.Context, path string, options Options) (_ database, _ dialect, err error) {
	if options.Scratch && options.InMemory {
		db, err := openInMemory()
		return db, sqliteDialect{}, err
	}
	db := &sqliteDB{}
	if options.Scratch {
		err = db.openScratch(options.Template)
	} else if db.path, err = filepath.Abs(path); err == nil {
		createPrivately(db.path)
		err = db.open()
	}
	if err != nil {
		return nil, nil, fmt.Errorf("cannot open the SQLite database %s: %w", path, err)
	}
	return db, sqliteDialect{}, nil
}

// creating keeps a file from being closed here once SQLite has it, which would drop this process's locks on it.
var creating sync.Mutex

// createPrivately makes a missing file, since SQLite would let everyone read it.
// Whatever goes wrong here, SQLite meets too and reports.
func createPrivately(path string) {
	creating.Lock()
	defer creating.Unlock()
	if f, err := os.OpenFile(path, os.O_CREATE|os.O_EXCL|os.O_WRONLY, 0o600); err == nil {
		_ = f.Close()
	}
}

// sqliteDriver returns the registered driver, which is the one that has the decimal collation.
func sqliteDriver() (driver.Driver, error) {
	handle, err := stdsql.Open("sqlite", "")
	if err != nil {
		return nil, err
	}
	return handle.Driver(), handle.Close()
}

func (db *sqliteDB) open() (err error) {
	db.driver, err = sqliteDriver()
	if err != nil {
		return err
	}
	db.writer = newSQLitePool(1)
	db.readers = newSQLitePool(sqliteReaders)
	db.watcher = newSQLitePool(1)
	// The writer opens first, since it is what puts the file in WAL mode.
	writer, err := db.connect(db.writer)
	db.writer.idle = []*sqliteConn{writer}
	return err
}

// sqliteURL takes an absolute path.
func sqliteURL(path string, options url.Values) string {
	return (&url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(path), "/"), RawQuery: options.Encode()}).String()
}

func (db *sqliteDB) connect(home *sqlitePool) (*sqliteConn, error) {
	wait := fmt.Sprintf("busy_timeout(%d)", sqliteWait.Milliseconds())
	pragmas := []string{wait, "query_only(1)", "cache_size(-1000)"}
	if home == db.writer {
		synchronous := "FULL"
		if db.unsynced {
			synchronous = "OFF"
		}
		pragmas = []string{
			wait, "journal_mode(WAL)", "synchronous(" + synchronous + ")", "foreign_keys(1)",
			"temp_store(MEMORY)", "cache_size(-16000)", "wal_autocheckpoint(16000)", "journal_size_limit(134217728)",
		}
	}
	file := sqliteURL(db.path, url.Values{"_pragma": pragmas})
	opened, err := db.driver.Open(file)
	// Two processes that both find a new file race to switch it to WAL, and
	// SQLite fails the loser without waiting.
	for tries := 0; errors.Is(sqliteError(err), ErrBusy) && tries < 50; tries++ {
		time.Sleep(10 * time.Millisecond)
		opened, err = db.driver.Open(file)
	}
	if err != nil {
		return nil, err
	}
	return newSQLiteConn(opened, home)
}

func newSQLiteConn(opened driver.Conn, home *sqlitePool) (*sqliteConn, error) {
	prepared, err := simplelru.NewLRU[string, sqliteStmt](sqliteStatements, nil)
	return &sqliteConn{conn: opened, home: home, prepared: prepared}, err
}

// take waits for a turn in a pool, and connects if it has nothing idle.
func (db *sqliteDB) take(ctx context.Context, home *sqlitePool) (*sqliteConn, error) {
	c, err := home.take(ctx)
	if err == nil && c == nil {
		if c, err = db.connect(home); err != nil {
			home.put(nil)
		}
	}
	return c, err
}

func (db *sqliteDB) begin(ctx context.Context, mode Mode) (conn, error) {
	home, begin := db.writer, "BEGIN IMMEDIATE"
	if mode == Read {
		home, begin = db.readers, "BEGIN"
	}
	c, err := db.take(ctx, home)
	if err != nil {
		return nil, err
	}
	c.reading = mode == Read
	if mode != Read {
		c.giveWay(ctx, mode)
		db.shared.Store(c.othersWriteSteadily())
	}
	return c, c.begin(ctx, begin)
}

func (db *sqliteDB) writers() int { return 1 }

func (db *sqliteDB) close() error {
	err := errors.Join(db.watcher.close(), db.readers.close(), db.writer.close())
	if db.scratch != "" {
		err = errors.Join(err, os.RemoveAll(db.scratch))
	}
	return err
}
