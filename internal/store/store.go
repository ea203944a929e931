package store

import (
	"context"
	"errors"
	"strings"
	"sync"
	"time"

	"github.com/morrow-engine/morrow/internal/platform/clock"
)

// A Store is an open database with Morrow's tables in it.
type Store struct {
	db      database
	dialect dialect
	clock   clock.Clock
	scratch bool
	// hasApplication is set if a scratch store has tables to attach.
	hasApplication bool
	abort          func() error
	queuesEmail    bool
	observer       func([]*FlowOutcomes)
	closing        sync.Once
}

// A database hands out connections that have a transaction open.
type database interface {
	begin(ctx context.Context, mode Mode) (conn, error)
	// changeToken is given the last token that was read, and also returns the database's time.
	changeToken(ctx context.Context, last changeToken) (changeToken, time.Time, error)
	// writers is how many write transactions are worth having at once.
	writers() int
	gatherTime() time.Duration
	close() error
}

// Options change how a store is opened.
type Options struct {
	// Clock replaces the database's own clock, if it is not nil.
	Clock clock.Clock
	// Scratch opens an empty store that Close removes, and that gives up
	// durability for speed: a temporary file, or new schemas on PostgreSQL.
	Scratch bool
	// InMemory keeps a scratch SQLite store out of any file. That is quicker, but it then has
	// one transaction at a time, even of those that only read, so it cannot run an export.
	InMemory bool
	// Application has the statements that make an application's tables in a scratch
	// store, for its objects to attach.
	Application []string
	// Template, if it is not nil, is what a scratch store begins as a copy of. The URL is then that of its server.
	Template *Template
	// Abort, for tests, is asked before each statement of a Background transaction.
	// An error aborts the transaction there.
	Abort func() error
	// QueuesEmail, for tests, has every environment queue its email and let it leave, even one that only records.
	QueuesEmail bool
	// MustExist refuses a database that Morrow has not been set up in, with ErrNotFound.
	MustExist bool
	// MustBeCurrent also refuses one of an earlier release, which opening it would upgrade.
	MustBeCurrent bool

	// database replaces the one that a PostgreSQL URL names.
	database string
}

// IsPostgres reports whether url names a PostgreSQL database and not a SQLite file.
func IsPostgres(url string) bool {
	return strings.HasPrefix(url, "postgres://") || strings.HasPrefix(url, "postgresql://")
}

// Open connects to a SQLite file or a postgres:// URL, and creates or migrates
// Morrow's tables there.
func Open(ctx context.Context, url string, options Options) (*Store, error) {
	s, err := connect(ctx, url, options)
	if err != nil {
		return nil, err
	}
	if options.MustBeCurrent {
		err = s.checkCurrent(ctx)
	} else {
		err = s.upgrade(ctx, options.MustExist)
	}
	if err == nil && s.hasApplication && options.Template == nil {
		err = s.createApplication(ctx, options.Application)
	}
	if err != nil {
		return nil, errors.Join(err, s.Close())
	}
	return s, nil
}

func connect(ctx context.Context, url string, options Options) (s *Store, err error) {
	open := openSQLite
	if IsPostgres(url) {
		open = openPostgres
	}
	if options.Template != nil && options.Template.server != "" {
		open = options.Template.openCopy
	}
	s = &Store{clock: options.Clock, scratch: options.Scratch, abort: options.Abort, queuesEmail: options.QueuesEmail}
	s.hasApplication = options.Scratch && (options.Application != nil || options.Template != nil)
	s.db, s.dialect, err = open(ctx, url, options)
	return s, err
}

// ReadOnly calls fn in a transaction that reads a database without setting Morrow up
// there. fn can inspect an application's tables, and use none of Morrow's.
func ReadOnly(ctx context.Context, url, env string, fn func(*Tx) error) error {
	s, err := connect(ctx, url, Options{})
	if err != nil {
		return err
	}
	err = s.transact(ctx, Read, func(tx *Tx) error {
		tx.Env = env
		return fn(tx)
	})
	return errors.Join(err, s.Close())
}

// Close releases the store's connections. A second call does nothing.
func (s *Store) Close() (err error) {
	s.closing.Do(func() { err = s.db.close() })
	return err
}

// Writers returns how many write transactions are worth having open at once.
func (s *Store) Writers() int { return s.db.writers() }

// defaultGatherTime spares the writers of a stream of changes a transaction, and two polls, for every few.
const defaultGatherTime = 10 * time.Millisecond

// GatherTime returns how long a stream of changes should be left to collect between matches.
func (s *Store) GatherTime() time.Duration { return s.db.gatherTime() }

// Check returns an error unless this release can work on the database now.
func (s *Store) Check(ctx context.Context) error {
	// Reading the token is what notices a read-only server.
	if _, _, err := s.db.changeToken(ctx, noChangeToken); err != nil {
		return err
	}
	return s.Transact(ctx, Read, "", func(*Tx) error { return nil })
}

// Scratch reports whether the store is one that Close removes.
func (s *Store) Scratch() bool { return s.scratch }

// Attaches reports whether objects are attached to the tables that they name. A
// scratch store must not touch an application's tables, other than those made for it.
func (s *Store) Attaches() bool { return !s.scratch || s.hasApplication }
