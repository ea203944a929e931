package worklog

import (
	"cmp"
	"time"

	"github.com/morrow-engine/morrow/internal/data/catalog"
	"github.com/morrow-engine/morrow/internal/lang/value"
	"github.com/morrow-engine/morrow/internal/store"
)

// A Writer collects what becomes of some work, to write it all at once.
type Writer struct {
	Tally store.Tally
	// Events are published with it.
	Events []*store.Event

	deployed *catalog.Deployed
	Cause    Cause
	entries  []*Entry
	history  []*store.Run
	failures []failure
	// The arms of stored work that have changed, and those that are to go.
	savedArms, removedArms []*store.Arm
	// released are the keys that runs have given up.
	released []string
	progress []*store.Progress
	outcomes []*store.FlowOutcomes
	// counted are the runs in history that belong to a firing.
	counted []counted
	// spent has the timers of which something else is now spent, or nothing any more.
	spent store.SpentTimers
	// siblings are the new runs on a cycle, by what set them off.
	siblings map[recordChange][]*Entry
}

// An Entry is some work on a Writer.
type Entry struct {
	store.Work
	// Arms and Call are stored with new work.
	Arms []*store.Arm
	Call *store.Call
	// FanOut is how many things its run has done that can carry a cycle on.
	FanOut int

	lane *catalog.Lane
	// row is what the writer has put in history for the run.
	row *store.Run
	// failed is set if history has the run as failed.
	failed    bool
	savedArms []*store.Arm
	// unnumbered work gets its Seq when the writer is written.
	stored, unnumbered, changed, gone bool
	// unlessArmed is set for a new timer that gives way to any that its record has.
	unlessArmed bool
}

// Gone reports whether the work is to be removed.
func (e *Entry) Gone() bool { return e.gone }

// Drop takes work off, and records nothing.
func (e *Entry) Drop() { e.gone = true }

// MarkChanged has changes that were made to stored work written.
func (e *Entry) MarkChanged() { e.changed = true }

// NewWriter returns an empty writer.
func NewWriter(deployed *catalog.Deployed) *Writer { return &Writer{deployed: deployed} }

// Track puts stored work in the writer. The transaction must have it locked.
func (wr *Writer) Track(w *store.Work) *Entry {
	e := wr.Add(wr.deployed.Lanes[w.Lane], *w)
	e.stored = true
	return e
}

func (wr *Writer) Add(lane *catalog.Lane, w store.Work) *Entry {
	w.Lane = lane.ID
	e := &Entry{Work: w, lane: lane}
	wr.entries = append(wr.entries, e)
	return e
}

// Queue adds work that is not a path's timer.
func (wr *Writer) Queue(lane *catalog.Lane, w store.Work) *Entry {
	e := wr.Add(lane, w)
	e.unnumbered = true
	return e
}

// FirstAttempt returns the work for a new run of a record, due at once.
func FirstAttempt(record string, at time.Time, user string, chain []string) store.Work {
	return store.Work{WorkKey: store.WorkKey{Record: record}, Due: at, Nominal: at, ArmedAt: at, Attempt: 1, User: user, Chain: chain}
}

// User returns whom the work runs as.
func (wr *Writer) User(e *Entry) string {
	if e.lane.Def != nil && e.lane.Def.RunAs != "" {
		return e.lane.Def.RunAs
	}
	return cmp.Or(e.User, wr.deployed.Settings.DefaultUser)
}

// Apply carries out a decision that was reached at some time.
func (wr *Writer) Apply(e *Entry, v Decision, at time.Time) {
	retrying := e.Attempt > 1 || e.State.Timer != ""
	ahead := v.Due.After(at)
	switch {
	case e.Dormant() && v.Status != "":
		e.Drop() // History has it as cancelled already.
	case v.Status != "":
		wr.noteEnd(e, v.Due, at)
		e.Nominal = cmp.Or(v.Due, e.Nominal)
		wr.end(e, v.Status, v.Reason, at)
	case v.Behind != "":
		e.Due, e.Key, e.changed, e.gone = store.Never, store.QueuedKey(v.Behind), true, false
	case v.Due.IsZero():
	case retrying && !ahead:
		wr.noteTime(e, v.Due, at)
		e.Nominal, e.changed = v.Due, true
	default:
		// The run that failed was for another time. It ends, and the timer starts afresh.
		if retrying {
			wr.noteEnd(e, time.Time{}, at)
			wr.end(e, store.Cancelled, DateMoved, at)
		}
		if e.Seq != 0 && e.lane.Kind != catalog.Delayed {
			wr.becomeTimer(e)
		}
		wr.Tally.Moved++
		if !ahead {
			wr.Tally.DueNow++
		}
		wr.Rearm(e, v.Due, at)
	}
	if !v.Opens.IsZero() {
		e.Due, e.changed = v.Opens, true
	}
}

// Rearm makes a timer, even one that has ended, a first attempt at another time.
func (wr *Writer) Rearm(e *Entry, due, at time.Time) {
	wr.release(e)
	wr.noteTime(e, due, at)
	e.Due, e.Nominal, e.Attempt, e.Run, e.row, e.changed, e.gone = due, due, 1, "", nil, true, false
	e.State.Early = ""
	if due.After(at) {
		e.Chain = nil
	}
}

// release lets whatever is queued behind the work have its turn.
func (wr *Writer) release(e *Entry) {
	if e.Key != "" {
		wr.released, e.Key = append(wr.released, e.Key), ""
	}
}

// end removes work that will not run, or not any further.
func (wr *Writer) end(e *Entry, status store.Status, reason string, at time.Time) {
	if status == store.Skipped {
		wr.Tally.Skipped++
		wr.Outcomes(e.lane.Flow).Skipped++
	} else {
		wr.Tally.Cancelled++
		wr.Outcomes(e.lane.Flow).Cancelled++
	}
	run := wr.record(e, cmp.Or(e.Run, value.NewID()), status, at)
	run.Reason, run.Attempts = reason, e.Retries+e.Attempt-1
	if e.lane.Kind == catalog.Paused && e.Attempt == 1 {
		run.Attempts++
	}
	if run.Attempts > 0 {
		wr.finished(e, run)
	} else {
		run.StartedAt = time.Time{}
	}
}

// record has history show how the run stands, and takes its work off.
func (wr *Writer) record(e *Entry, id string, status store.Status, at time.Time) *store.Run {
	if e.row == nil {
		e.row = &store.Run{ID: id, Known: e.Run != "", Firing: e.Firing, StartedAt: at}
		if wr.history = append(wr.history, e.row); e.Firing != "" {
			wr.counted = append(wr.counted, counted{e.row, e.failed})
		}
	}
	run := e.row
	run.Lane, run.Version, run.Record, run.User, run.Due = e.Lane, e.lane.Version, e.Record, wr.User(e), e.Nominal
	run.Status, run.Attempts, run.FinishedAt, e.gone = status, e.Retries+e.Attempt, at, true
	if run.Log = e.Log; e.Log == "" && e.lane.Kind == catalog.Path {
		run.ArmedAt = e.ArmedAt // It is all that is known of a timer from before there were stories.
	}
	return run
}

// RecordWaiting gives a run that has not begun a row in history, so that whoever
// started it can follow it.
func (wr *Writer) RecordWaiting(e *Entry, id string, at time.Time) {
	run := wr.record(e, id, store.Waiting, at)
	run.FinishedAt, e.Run, e.gone = time.Time{}, id, false
}

// Complete records that the work has run to its end, as the run with that id.
func (wr *Writer) Complete(e *Entry, id string, outputs value.Value, at time.Time) {
	run := wr.record(e, id, store.Completed, at)
	run.Outputs, run.Unlisted = outputs, e.lane.Def.OnlyFailures && e.State.Followed == ""
	wr.Outcomes(e.lane.Flow).Completed++
	wr.finished(e, run)
}

// Pause moves a run that has committed to new work in its version's lane, which
// is due never. Each pause has work of its own, so that nothing meant for an
// earlier one can wake it. again is set if it pauses to retry a call.
func (wr *Writer) Pause(e *Entry, id string, state store.State, again bool, at time.Time) *Entry {
	if !again {
		wr.Note(e, store.Note{What: store.NotePaused, At: at})
	}
	w := e.Work
	w.Chain = wr.chainAtCommit(e).words()
	if w.Due, w.ArmedAt, w.State, e.Key = store.Never, at, state, ""; !again {
		w.Attempt, w.Retries = 1, w.Retries+w.Attempt-1
	}
	paused := wr.Queue(wr.deployed.PausedLane(e.lane.Program), w)
	paused.row, e.gone = e.row, true
	wr.RecordWaiting(paused, id, at)
	return paused
}

// MakeDormant keeps a timer that has ended, with no time.
func (wr *Writer) MakeDormant(e *Entry) {
	wr.release(e)
	e.Due, e.Nominal = store.Never, store.Never
	e.Attempt = 1
	e.Run, e.Log = "", ""
	e.Chain, e.row = nil, nil
	e.State.Dormant = "true"
	e.changed, e.gone = true, false
}

func (wr *Writer) SetSpent(lane *catalog.Lane, record string, spent *store.Spent) {
	if wr.spent == nil {
		wr.spent = store.SpentTimers{}
	}
	wr.spent[store.WorkKey{Lane: lane.ID, Record: record}] = spent
}

// Spent returns what the writer has set as spent of a timer, and false if it has set nothing.
func (wr *Writer) Spent(timer store.WorkKey) (*store.Spent, bool) {
	spent, set := wr.spent[timer]
	return spent, set
}

// Deployed returns the definitions that the writer goes by.
func (wr *Writer) Deployed() *catalog.Deployed { return wr.deployed }

// Removed returns the stored work that is to be removed.
func (wr *Writer) Removed() (removed []*Entry) {
	for _, e := range wr.entries {
		if e.gone && e.stored {
			removed = append(removed, e)
		}
	}
	return removed
}

// TrackFailed makes work of a run that has failed for good, which is stored only if the run is retried.
func (wr *Writer) TrackFailed(lane *catalog.Lane, run *store.Run) *Entry {
	work := FirstAttempt(run.Record, run.ArmedAt, run.User, nil)
	work.Nominal = run.Due
	work.Attempt = run.Attempts + 1
	work.Run = run.ID
	work.State = run.State
	work.Firing = run.Firing
	work.Log = run.Log
	e := wr.Queue(lane, work)
	e.gone = true
	e.failed = true
	return e
}

// InLane returns the lane that the work is in.
func (e *Entry) InLane() *catalog.Lane { return e.lane }

// Changed reports whether stored work is to be written again.
func (e *Entry) Changed() bool { return e.changed }
