package store

import (
	"context"
	"slices"
	"time"

	"github.com/morrow-engine/morrow/internal/lang/value"
	"github.com/morrow-engine/morrow/internal/platform/clock"
)

// A Poller polls the due tasks, and reads them again only if something may have been
// committed. Reading them costs a probe for each object and lane, and on PostgreSQL
// each probe wades through the dead rows that an old snapshot keeps. Taking the
// database's pulse costs the same whatever it holds.
type Poller struct {
	store *Store
	// The pulse was taken just before the tasks were read.
	pulse pulse
	due   DueTasks
}

// A pulse differs from an earlier one if work may have been committed between them.
type pulse struct {
	count int64
	// writers names the transactions that have been counted, and have yet to end.
	writers string
}

// noPulse is unlike any that a database has.
var noPulse = pulse{count: -1}

// Poller returns one for a single goroutine.
func (s *Store) Poller() *Poller { return &Poller{store: s, pulse: noPulse} }

// DueTasks returns what Store.DueTasks would.
func (l *Poller) DueTasks(ctx context.Context) (DueTasks, error) {
	taken, now, err := l.store.db.pulse(ctx, l.pulse)
	switch {
	case err != nil:
	case taken != l.pulse:
		l.due, err = l.store.DueTasks(ctx)
	case l.due.Virtual:
		l.due.Now = l.store.clock.Now()
	default:
		l.due.Now = now
	}
	if err != nil {
		l.pulse = noPulse
		return DueTasks{}, err
	}
	l.pulse = taken
	due := l.due
	due.Tasks = slices.Clone(due.Tasks)
	return due, nil
}

// SQLite counts, for each connection, the commits of all the others.
func (db *sqliteDB) pulse(ctx context.Context, _ pulse) (p pulse, now time.Time, err error) {
	c, err := db.take(ctx, db.watcher)
	if err != nil {
		return p, now, err
	}
	defer db.watcher.put(c)
	p.count, err = c.readDataVersion(ctx)
	return p, value.NewDatetime(clock.System{}.Now()).Datetime(), err
}

// On PostgreSQL the count is the change log's sequence, which a trigger draws on for its
// row, and Morrow for each transaction that writes. A sequence moves before the commit,
// but whoever moved it holds a lock on it until afterwards. Once no one does, the locks
// need no reading until it moves again.
func (db *postgresDB) pulse(ctx context.Context, last pulse) (p pulse, now time.Time, err error) {
	if last.writers != "" {
		last = noPulse
	}
	d := postgresDialect{db.schema}
	text, args := postgresArgs(compose(`SELECT clock_timestamp(), n, CASE WHEN n = %s THEN '' ELSE (
			SELECT coalesce(string_agg(virtualtransaction, ' ' ORDER BY virtualtransaction), '') FROM pg_locks
			WHERE relation = %s::regclass AND mode = 'RowExclusiveLock') END
		FROM (SELECT last_value + is_called::int AS n FROM %s) AS counted`,
		d.param(value.NewInteger(last.count), value.Integer), d.literal(value.NewText(d.changeIDs())), raw(d.changeIDs())))
	err = db.pool.QueryRow(ctx, text, args...).Scan(&now, &p.count, &p.writers)
	return p, now.UTC(), postgresError(err)
}

func (d postgresDialect) changeIDs() string { return d.prefix() + "changes_id_seq" }

// stir changes the pulse, and selects no row. The sequence is not there until Morrow is set up. A guest's
// user may have been granted only the tables, and its work is then found with the next write, within a minute.
func (d postgresDialect) stir() sql {
	ids := compose(`to_regclass(%s)`, d.literal(value.NewText(d.changeIDs())))
	return compose(`SELECT WHERE CASE WHEN has_sequence_privilege(%s, 'USAGE') THEN nextval(%s) < 0 END`, ids, ids)
}
