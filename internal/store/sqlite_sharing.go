package store

import (
	"context"
	"time"

	"github.com/morrow-engine/morrow/internal/platform/clock"
)

const (
	// Another program that wants to write polls for the lock every 100 ms, and would never catch
	// the instant between two batches. So after each write slice of busy time, the writer rests for longer than that.
	sqliteWriteSlice = 2 * time.Second
	sqliteRest       = 110 * time.Millisecond
	// The slices are shorter for sqliteSharedFor after another program has written.
	sqliteSharedWriteSlice = 200 * time.Millisecond
	sqliteSharedFor        = 5 * time.Second

	// A transaction that has read fails at once, whatever its busy timeout, if it goes on to write during
	// or after another's write. So beside a program that writes steadily, the engine writes seldom, and
	// begins just after one of that program's commits, when it is known to be between transactions.
	sqliteSteadyWithin     = time.Second
	sqliteSharedGatherTime = 250 * time.Millisecond
	// sqliteCommitWait is the longest that it waits for that commit, looking every sqliteCommitPoll.
	sqliteCommitWait = 50 * time.Millisecond
	sqliteCommitPoll = time.Millisecond
	// sqliteSameBurst is the longest gap between transactions that follow on without that wait.
	sqliteSameBurst = 10 * time.Millisecond
)

// sharing is what a writer knows of its own use of the write lock, and of other programs'.
type sharing struct {
	// busy is how much of its write slice the writer has used.
	busy time.Duration
	// These stopwatches time the open transaction, the time since the last one, and the
	// time since another program wrote. Each is nil until it is first started.
	held, idle, sinceOtherWrite func() time.Duration
	dataVersion                 int64
	// steady is set if the last two writes of other programs were noticed close together.
	steady bool
}

// giveWay waits, before a Background transaction, for as long as other programs need.
func (c *sqliteConn) giveWay(ctx context.Context, mode Mode) {
	c.noteOtherWrites(ctx)
	if mode == Background && c.othersWriteSteadily() && c.idle() >= sqliteSameBurst {
		c.awaitOtherCommit(ctx)
	}
	c.restIfDue(mode)
	c.held = clock.Stopwatch()
}

// noteOtherWrites reports whether another program has committed since it was last called.
func (c *sqliteConn) noteOtherWrites(ctx context.Context) bool {
	version, err := c.readDataVersion(ctx)
	if err != nil {
		return false // The BEGIN that follows fails too.
	}
	written := c.idle != nil && version != c.dataVersion
	c.dataVersion = version
	if written {
		c.steady = c.otherWriteWithin(sqliteSteadyWithin)
		c.sinceOtherWrite = clock.Stopwatch()
	}
	return written
}

func (s *sharing) otherWriteWithin(span time.Duration) bool {
	return s.sinceOtherWrite != nil && s.sinceOtherWrite() < span
}

func (s *sharing) othersWriteSteadily() bool {
	return s.steady && s.otherWriteWithin(sqliteSteadyWithin)
}

func (c *sqliteConn) awaitOtherCommit(ctx context.Context) {
	waited := clock.Stopwatch()
	for waited() < sqliteCommitWait && ctx.Err() == nil && !c.noteOtherWrites(ctx) {
		time.Sleep(sqliteCommitPoll)
	}
}

// restIfDue pauses a Background writer that has used up its write slice. Time in which the lock
// was free pays off time in which it was held, so a writer that is mostly idle never rests.
func (s *sharing) restIfDue(mode Mode) {
	switch {
	case s.idle == nil || s.idle() >= sqliteRest:
		s.busy = 0
	case mode == Background && s.busy-s.idle() >= s.writeSlice():
		time.Sleep(sqliteRest - s.idle())
		s.busy = 0
	default:
		s.busy = max(0, s.busy-s.idle())
	}
}

// writeSlice returns how long the writer may go without a rest.
func (s *sharing) writeSlice() time.Duration {
	if s.otherWriteWithin(sqliteSharedFor) {
		return sqliteSharedWriteSlice
	}
	return sqliteWriteSlice
}

func (db *sqliteDB) gatherTime() time.Duration {
	if db.shared.Load() {
		return sqliteSharedGatherTime
	}
	return defaultGatherTime
}
