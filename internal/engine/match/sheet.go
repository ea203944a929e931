package match

import (
	"cmp"
	"time"

	"github.com/morrow-engine/morrow/internal/data/catalog"
	"github.com/morrow-engine/morrow/internal/lang/value"
	"github.com/morrow-engine/morrow/internal/store"
)

// A Sheet collects what becomes of some work, to write it all at once.
type Sheet struct {
	Tally store.Tally
	// Events are published with it.
	Events []*store.Event

	live     *catalog.Live
	cause    cause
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

// An Entry is some work on a Sheet.
type Entry struct {
	store.Work
	// Arms and Call are stored with new work.
	Arms []*store.Arm
	Call *store.Call
	// FanOut is how many things its run has done that can carry a cycle on.
	FanOut int

	lane *catalog.Lane
	// row is what the sheet has put in history for the run.
	row *store.Run
	// failed is set if history has the run as failed.
	failed    bool
	savedArms []*store.Arm
	// unnumbered work gets its Seq when the sheet is written.
	stored, unnumbered, changed, gone bool
	// unlessArmed is set for a new timer that gives way to any that its record has.
	unlessArmed bool
}

// Gone reports whether the work is to be removed.
func (e *Entry) Gone() bool { return e.gone }

// Drop takes work off, and records nothing.
func (e *Entry) Drop() { e.gone = true }

// Keep has changes that were made to stored work written.
func (e *Entry) Keep() { e.changed = true }

// NewSheet returns an empty sheet.
func NewSheet(live *catalog.Live) *Sheet { return &Sheet{live: live} }

// Track puts stored work on the sheet. The transaction must have it locked.
func (s *Sheet) Track(w *store.Work) *Entry {
	e := s.add(s.live.Lanes[w.Lane], *w)
	e.stored = true
	return e
}

func (s *Sheet) add(lane *catalog.Lane, w store.Work) *Entry {
	w.Lane = lane.ID
	e := &Entry{Work: w, lane: lane}
	s.entries = append(s.entries, e)
	return e
}

// Queue adds work that is not a path's timer.
func (s *Sheet) Queue(lane *catalog.Lane, w store.Work) *Entry {
	e := s.add(lane, w)
	e.unnumbered = true
	return e
}

// FirstAttempt returns the work for a new run of a record, due at once.
func FirstAttempt(record string, at time.Time, user string, chain []string) store.Work {
	return store.Work{WorkKey: store.WorkKey{Record: record}, Due: at, Nominal: at, ArmedAt: at, Attempt: 1, User: user, Chain: chain}
}

// User returns whom the work runs as.
func (s *Sheet) User(e *Entry) string {
	if e.lane.Def != nil && e.lane.Def.RunAs != "" {
		return e.lane.Def.RunAs
	}
	return cmp.Or(e.User, s.live.Settings.DefaultUser)
}

// Apply carries out a verdict that was reached at some time.
func (s *Sheet) Apply(e *Entry, v Verdict, at time.Time) {
	retrying := e.Attempt > 1 || e.State.Timer != ""
	ahead := v.Due.After(at)
	switch {
	case e.Dormant() && v.Status != "":
		e.Drop() // History has it as cancelled already.
	case v.Status != "":
		s.tellOfEnd(e, v.Due, at)
		e.Nominal = cmp.Or(v.Due, e.Nominal)
		s.end(e, v.Status, v.Reason, at)
	case v.Behind != "":
		e.Due, e.Key, e.changed, e.gone = store.Never, store.QueuedKey(v.Behind), true, false
	case v.Due.IsZero():
	case retrying && !ahead:
		s.tellOfTime(e, v.Due, at)
		e.Nominal, e.changed = v.Due, true
	default:
		// The run that failed was for another time. It ends, and the timer starts afresh.
		if retrying {
			s.tellOfEnd(e, time.Time{}, at)
			s.end(e, store.Cancelled, DateMoved, at)
		}
		if e.Seq != 0 && e.lane.Kind != catalog.Later {
			s.becomeTimer(e)
		}
		s.Tally.Moved++
		if !ahead {
			s.Tally.DueNow++
		}
		s.Rearm(e, v.Due, at)
	}
	if !v.Opens.IsZero() {
		e.Due, e.changed = v.Opens, true
	}
}

// Rearm makes a timer, even one that has ended, a first attempt at another time.
func (s *Sheet) Rearm(e *Entry, due, at time.Time) {
	s.release(e)
	s.tellOfTime(e, due, at)
	e.Due, e.Nominal, e.Attempt, e.Run, e.row, e.changed, e.gone = due, due, 1, "", nil, true, false
	if due.After(at) {
		e.Chain = nil
	}
}

// release lets whatever is queued behind the work have its turn.
func (s *Sheet) release(e *Entry) {
	if e.Key != "" {
		s.released, e.Key = append(s.released, e.Key), ""
	}
}

// end removes work that will not run, or not any further.
func (s *Sheet) end(e *Entry, status store.Status, reason string, at time.Time) {
	if status == store.Skipped {
		s.Tally.Skipped++
		s.Outcomes(e.lane.Flow).Skipped++
	} else {
		s.Tally.Cancelled++
		s.Outcomes(e.lane.Flow).Cancelled++
	}
	run := s.record(e, cmp.Or(e.Run, value.NewID()), status, at)
	run.Reason, run.Attempts = reason, e.Retries+e.Attempt-1
	if e.lane.Kind == catalog.Paused && e.Attempt == 1 {
		run.Attempts++
	}
	if run.Attempts > 0 {
		s.finished(e, run)
	} else {
		run.StartedAt = time.Time{}
	}
}

// record has history show how the run stands, and takes its work off.
func (s *Sheet) record(e *Entry, id string, status store.Status, at time.Time) *store.Run {
	if e.row == nil {
		e.row = &store.Run{ID: id, Known: e.Run != "", Firing: e.Firing, StartedAt: at}
		if s.history = append(s.history, e.row); e.Firing != "" {
			s.counted = append(s.counted, counted{e.row, e.failed})
		}
	}
	run := e.row
	run.Lane, run.Version, run.Record, run.User, run.Due = e.Lane, e.lane.Version, e.Record, s.User(e), e.Nominal
	run.Status, run.Attempts, run.FinishedAt, e.gone = status, e.Retries+e.Attempt, at, true
	if run.Story = e.Story; e.Story == "" && e.lane.Kind == catalog.Path {
		run.ArmedAt = e.ArmedAt // It is all that is known of a timer from before there were stories.
	}
	return run
}

// Announce gives a run that has not begun a row in history, so that whoever
// started it can follow it.
func (s *Sheet) Announce(e *Entry, id string, at time.Time) {
	run := s.record(e, id, store.Waiting, at)
	run.FinishedAt, e.Run, e.gone = time.Time{}, id, false
}

// Complete records that the work has run to its end, as the run with that id.
func (s *Sheet) Complete(e *Entry, id string, outputs value.Value, at time.Time) {
	run := s.record(e, id, store.Completed, at)
	run.Outputs, run.Unlisted = outputs, e.lane.Def.OnlyFailures && e.State.Followed == ""
	s.Outcomes(e.lane.Flow).Completed++
	s.finished(e, run)
}

// Pause moves a run that has committed to new work in its version's lane, which
// is due never. Each pause has work of its own, so that nothing meant for an
// earlier one can wake it. again is set if it pauses to retry a call.
func (s *Sheet) Pause(e *Entry, id string, state store.State, again bool, at time.Time) *Entry {
	if !again {
		s.tell(e, store.Note{What: store.NotePaused, At: at})
	}
	w := e.Work
	w.Chain = s.chainAtCommit(e).words()
	if w.Due, w.ArmedAt, w.State, e.Key = store.Never, at, state, ""; !again {
		w.Attempt, w.Retries = 1, w.Retries+w.Attempt-1
	}
	paused := s.Queue(s.live.PausedLane(e.lane.Program), w)
	paused.row, e.gone = e.row, true
	s.Announce(paused, id, at)
	return paused
}
