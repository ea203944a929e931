package worklog

import (
	"cmp"
	"time"

	"github.com/morrow-engine/morrow/internal/data/catalog"
	"github.com/morrow-engine/morrow/internal/store"
)

// Note adds a note to the work's timer log. A note with no cause gets the writer's.
func (wr *Writer) Note(e *Entry, n store.Note) {
	if e.Log == "" && e.stored && e.lane.Kind == catalog.Path {
		// The timer was stored before there were timer logs.
		e.Log = e.Log.With(store.Note{What: store.NoteArmed, At: e.ArmedAt, User: e.User})
	}
	cause := &wr.Cause
	if n.Cause == "" && cause.Kind != "" {
		n.Cause = cause.Kind
		n.User = cause.User
		n.N = cmp.Or(n.N, cause.version)
		n.Via = Author(cause.change.Origin.Chain)
		n.Related, n.Edits = cause.edits()
	}
	e.Log = e.Log.With(n)
}

// noteTime notes that a timer is armed or moved. It must be called before the timer gets its new time.
func (wr *Writer) noteTime(e *Entry, due, at time.Time) {
	if e.gone {
		wr.restartLog(e, at)
		return
	}
	n := store.Note{What: store.NoteArmed, At: at}
	uncaused := wr.Cause.Kind == ""
	switch {
	case e.wasArmed():
		n.What = store.NoteMoved
		n.Was = e.Nominal
		n.Due = due
		if uncaused {
			n.Cause = CauseRecheck
		}
	case uncaused:
		n.Cause = CauseStart
		n.User = e.User
		n.Via = Author(e.Chain)
	}
	wr.Note(e, n)
}

// restartLog begins a new log for a timer that has ended and is armed again.
// Its old log has gone to history, with the run.
func (wr *Writer) restartLog(e *Entry, at time.Time) {
	n := store.Note{What: store.NoteArmed, At: at}
	uncaused := wr.Cause.Kind == ""
	switch {
	case uncaused && e.history != nil && e.history.Reason == DateMoved:
		n.Cause = CauseRecheck
	case uncaused || wr.Cause.Kind == CauseUser:
		n.Cause = CauseRepeat
	}
	var fresh Entry
	wr.Note(&fresh, n)
	e.Log = fresh.Log
}

// wasArmed reports whether the timer has had a time before now.
func (e *Entry) wasArmed() bool { return e.stored || e.Log != "" }

// noteEnd notes what the row in history will not show about a timer's end: its cause, and
// the time that the timer had if the decision gives it another.
func (wr *Writer) noteEnd(e *Entry, due, at time.Time) {
	n := store.Note{What: store.NoteEnded, At: at}
	if !due.IsZero() && e.wasArmed() {
		n.Was = e.Nominal
	}
	if wr.Cause.Kind != "" || !n.Was.IsZero() {
		wr.Note(e, n)
	}
}
