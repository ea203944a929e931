package match

import (
	"cmp"
	"errors"
	"time"

	"github.com/morrow-engine/morrow/internal/engine/worklog"
	"github.com/morrow-engine/morrow/internal/lang/calendar"
	"github.com/morrow-engine/morrow/internal/lang/value"
	"github.com/morrow-engine/morrow/internal/store"
)

// A Sequel is what follows on a repeat or a ladder, once its timer has run or been cancelled.
type Sequel struct {
	// Due is when the path is next due, or the zero time if it is not due again.
	Due time.Time
	// climbed is what is spent of a ladder by then. It may be nil.
	climbed *store.Spent
	// date is the record's own, which differs from that of climbed while the timer has pinned its updated_at.
	date string
}

// SequelOf works out what follows some work, going by its record as it is now.
func (ev *Evaluator) SequelOf(w *store.Work, row *value.Row, now time.Time) (s Sequel) {
	path := ev.lane.PathDef
	if path == nil || !path.GoesOn() || w.Seq != 0 || row == nil {
		return s
	}
	t := ev.timingOf(w, row, now)
	if t.isLadder() {
		s.climbed = t.climbed(store.ParseSpent(w.State.Spent), now)
		s.date = ev.dateOf(row, now)
	}
	switch {
	case ev.whileIsFalse(row, ev.whileClock(w, now)):
	case path.Repeats():
		s.Due = t.nextRepeat(w, now)
	case t.isLadder():
		if next, ok := ev.nextRung(t, s.climbed, time.Time{}, now); ok {
			s.Due = next.first
		}
	}
	return s
}

// KeepRungs stores which rungs of a ladder are done, in its timer and apart from it.
func (s Sequel) KeepRungs(writer *worklog.Writer, e *worklog.Entry) {
	if s.climbed == nil {
		return
	}
	e.State.Spent = s.climbed.String()
	if hasDate(e.InLane()) {
		kept := *s.climbed
		kept.Date = s.date
		writer.SetSpent(e.InLane(), e.Record, &kept)
	}
}

// nextRepeat returns a repeating timer's next time, or the zero time if it has none.
func (t timing) nextRepeat(w *store.Work, now time.Time) time.Time {
	due, err := t.due(t.nextFrom(w, now))
	if err == nil && t.set {
		return due
	}
	// The timer waits for newer holidays, and fails as a run if its first unknown day comes without them.
	// At noon it is not taken for a time of the evening before that has moved.
	if unknown, ok := errors.AsType[*calendar.UnknownYearError](err); ok && unknown.Day > unknown.Coverage.Last {
		if fails := (unknown.Coverage.Last + 1).At(12*time.Hour, cmp.Or(t.Zone, time.UTC)); fails.After(w.Nominal) {
			return fails.UTC()
		}
	}
	return time.Time{}
}
