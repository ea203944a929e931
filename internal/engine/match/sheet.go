package match

import (
	"cmp"
	"time"

	"github.com/morrow-engine/morrow/internal/catalog"
	"github.com/morrow-engine/morrow/internal/store"
	"github.com/morrow-engine/morrow/internal/value"
)

// A Sheet collects what becomes of some work, to write it all at once.
type Sheet struct {
	Tally store.Tally

	live     *catalog.Live
	entries  []*Entry
	history  []*store.Run
	failures []failure
}

// An Entry is some work on a Sheet.
type Entry struct {
	store.Work
	lane *catalog.Lane
	// unnumbered work gets its Seq when the sheet is written.
	stored, unnumbered, changed, gone bool
}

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

// User returns whom the work runs as.
func (s *Sheet) User(e *Entry) string {
	if e.lane.Def != nil && e.lane.Def.RunAs != "" {
		return e.lane.Def.RunAs
	}
	return cmp.Or(e.User, s.live.Settings.DefaultUser)
}

// Apply carries out a verdict that was reached at some time.
func (s *Sheet) Apply(e *Entry, v Verdict, at time.Time) {
	retrying, ahead := e.Attempt > 1, v.Due.After(at)
	switch {
	case v.Status != "":
		e.Nominal = cmp.Or(v.Due, e.Nominal)
		s.end(e, v.Status, v.Reason, at)
	case v.Due.IsZero():
	case retrying && !ahead:
		e.Nominal, e.changed = v.Due, true
	default:
		// The run that failed was for another time. It ends, and the timer starts afresh.
		if retrying {
			s.end(e, store.Cancelled, DateMoved, at)
		}
		if e.Seq == 0 {
			s.Tally.Moved++
			s.Rearm(e, v.Due, at)
		}
	}
}

// Rearm makes a timer, even one that has ended, a first attempt at another time.
func (s *Sheet) Rearm(e *Entry, due, at time.Time) {
	e.Due, e.Nominal, e.Attempt, e.Run, e.changed, e.gone = due, due, 1, "", true, false
	if due.After(at) {
		e.Chain = nil
	}
}

// end removes work that will not run.
func (s *Sheet) end(e *Entry, status store.Status, reason string, at time.Time) {
	if status == store.Skipped {
		s.Tally.Skipped++
	} else {
		s.Tally.Cancelled++
	}
	run := s.record(e, cmp.Or(e.Run, value.NewID()), status, at)
	run.Reason, run.Attempts, run.StartedAt = reason, e.Attempt-1, time.Time{}
}

func (s *Sheet) record(e *Entry, id string, status store.Status, at time.Time) *store.Run {
	run := &store.Run{
		ID: id, Known: e.Run != "", Lane: e.Lane, Version: e.lane.Version, Record: e.Record, Status: status,
		Attempts: e.Attempt, User: s.User(e), Due: e.Nominal, StartedAt: at, FinishedAt: at,
	}
	s.history, e.gone = append(s.history, run), true
	return run
}

// Complete records that the work has run, as the run with that id.
func (s *Sheet) Complete(e *Entry, id string, at time.Time) { s.record(e, id, store.Completed, at) }

// Write stores all that the sheet has collected.
func (s *Sheet) Write(tx *store.Tx) error {
	var removed, saved, added, unnumbered []*store.Work
	for _, e := range s.entries {
		switch {
		case e.gone && e.stored:
			removed = append(removed, &e.Work)
		case e.gone:
		case !e.stored:
			if added = append(added, &e.Work); e.unnumbered {
				unnumbered = append(unnumbered, &e.Work)
			}
		case e.changed:
			saved = append(saved, &e.Work)
		}
	}
	if err := tx.NumberWork(unnumbered); err != nil {
		return err
	}
	tx.RemoveWork(removed)
	tx.SaveWork(saved)
	tx.AddWork(added)
	tx.SaveRuns(s.history)
	s.report(tx)
	return nil
}
