package worklog

import (
	"time"

	"github.com/morrow-engine/morrow/internal/data/catalog"
	"github.com/morrow-engine/morrow/internal/store"
)

// An Entry is one piece of work in a Writer, with what is to be done to it when the
// writer is written.
type Entry struct {
	store.Work
	// Arms are the ways in which the work's wait can end, and Call is the call that it
	// waits for. Both are stored with new work.
	Arms []*store.Arm
	Call *store.Call
	// FanOut counts the things that the run has done that can carry a cycle on.
	FanOut int
	// Replaced is set for a failed run whose place another timer has taken, so that it must not be retried.
	Replaced bool

	lane *catalog.Lane
	// history is the run's row in history, once the writer has made one.
	history *store.Run
	// hadFailed is set if history already has the run as failed.
	hadFailed bool
	// savedArms are the arms that have changed.
	savedArms []*store.Arm

	// stored is set if the database already has the work.
	stored bool
	// changed is set if stored work is to be updated.
	changed bool
	// gone is set if the work is to be removed, or never added.
	gone bool
	// unnumbered is set for new work that gets its Seq when the writer is written.
	unnumbered bool
	// yieldsToTimer is set for a new timer that is dropped if its record already has one.
	yieldsToTimer bool
}

// FirstAttempt returns the work for a new run of a record, due at once.
func FirstAttempt(record string, at time.Time, user string, chain []string) store.Work {
	return store.Work{
		WorkKey: store.WorkKey{Record: record},
		Due:     at,
		Nominal: at,
		ArmedAt: at,
		Attempt: 1,
		User:    user,
		Chain:   chain,
	}
}

// InLane returns the lane that the work is in.
func (e *Entry) InLane() *catalog.Lane { return e.lane }

// Gone reports whether the work is to be removed.
func (e *Entry) Gone() bool { return e.gone }

// Drop has the work removed, with no row in history.
func (e *Entry) Drop() { e.gone = true }

// Changed reports whether stored work is to be updated.
func (e *Entry) Changed() bool { return e.changed }

// MarkChanged has stored work updated. Call it after setting any of the work's fields.
func (e *Entry) MarkChanged() { e.changed = true }

// YieldsToTimer reports whether the work is a new timer that is dropped if its record has one.
func (e *Entry) YieldsToTimer() bool { return e.yieldsToTimer }

// requeue keeps the work, even if it had ended, and makes it due at a time.
func (e *Entry) requeue(due time.Time) {
	e.Due = due
	e.changed = true
	e.gone = false
}

// resumed reports whether the work continues a run that has paused.
func (e *Entry) resumed() bool { return e.State.Run != "" }

// isRetry reports whether the work is a run that has begun, and not a timer that is yet to.
func (e *Entry) isRetry() bool { return e.Attempt > 1 || e.State.Timer != "" }
