package worklog

import (
	"cmp"
	"strconv"
	"time"

	"github.com/morrow-engine/morrow/internal/data/catalog"
	"github.com/morrow-engine/morrow/internal/lang/flow"
	"github.com/morrow-engine/morrow/internal/lang/value"
	"github.com/morrow-engine/morrow/internal/store"
)

// A run's seed is what its idempotency keys and Message-IDs come from. Work that a backup
// holds must get the same seed after a restore, and so must the work that it leads to. No other
// work may get it, although a restore winds back every counter. So a seed is a digest of:
//
//   - the installation, the environment, the flow, the path and the record;
//   - the work's State.Origin, which names the change, event, firing or step that caused it;
//   - for a path's timer, when it was armed and the time that it is for. Most timers need no
//     more than that, and store no origin.

// Seed returns the seed of the work's run, which is for the given time.
func (wr *Writer) Seed(e *Entry, due time.Time) string {
	if e.resumed() {
		return cmp.Or(flow.SeedOf(e.State.Run), e.Run)
	}
	origin := e.State.Origin
	switch {
	case e.lane.Path != "":
		origin += " " + microseconds(e.ArmedAt) + " " + microseconds(due)
	case origin == "":
		// A release that stored no origins queued it.
		origin = strconv.FormatInt(e.Seq, 10) + " " + microseconds(e.ArmedAt)
	}
	return flow.Digest(wr.deployed.Installation, wr.deployed.Env, e.lane.Flow, e.lane.Path, e.Record, origin)
}

func microseconds(t time.Time) string { return strconv.FormatInt(t.UnixMicro(), 36) }

// OriginOf names a change. The time tells it from one that gets its id after a restore.
func OriginOf(c store.Change) string {
	if c.Origin.Unlogged {
		return value.NewID() // It has no id, and its work commits with it.
	}
	return strconv.FormatInt(c.ID, 36) + "." + microseconds(c.At)
}

// renewOrigin gives a timer another seed, if a move could bring it back to a time for which it has run.
func (wr *Writer) renewOrigin(e *Entry, due, at time.Time, hasRun bool) {
	repeatsEarlier := e.lane.PathDef != nil && e.lane.PathDef.GoesOn() && due.Before(e.Nominal)
	// Where the clock stands still, as in a test, the timer before it may have been armed at the same instant.
	changedToNow := e.lane.Kind == catalog.Path && wr.Cause.change.ID != 0 && !due.After(at)
	if hasRun || repeatsEarlier || changedToNow {
		wr.newOrigin(e)
	}
}

// newOrigin gives work an origin that it has not had.
func (wr *Writer) newOrigin(e *Entry) {
	e.State.SetOrigin(flow.Digest(e.State.Origin, strconv.FormatInt(wr.Cause.change.ID, 10)))
}
