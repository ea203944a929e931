package match

import (
	"slices"
	"time"

	"github.com/morrow-engine/morrow/internal/data/catalog"
	"github.com/morrow-engine/morrow/internal/engine/worklog"
	"github.com/morrow-engine/morrow/internal/lang/calendar"
	"github.com/morrow-engine/morrow/internal/lang/value"
	"github.com/morrow-engine/morrow/internal/store"
)

// followNewData moves the next page of a lane's work to the times that newer zones or holidays give.
// Work that has come due stays due, and so does work whose time cannot be computed.
func followNewData(tx *store.Tx, deployed *catalog.Deployed, lane *catalog.Lane, b *store.Backfill) (store.Tally, error) {
	work, _, err := nextWork(tx, lane, b.AfterTimer, store.LockOrWait)
	if err != nil {
		return store.Tally{}, err
	}
	if len(work) == 0 {
		b.NewData = false
		b.AfterTimer = store.Cursor{} // The backfill's own walk of the timers may follow.
		return store.Tally{}, nil
	}
	b.AfterTimer = work[len(work)-1].Cursor()
	work = slices.DeleteFunc(work, func(w *store.Work) bool { return !w.Due.After(tx.Now) })
	var arms []*store.Arm
	if lane.Kind == catalog.Paused || lane.Kind == catalog.Delayed {
		if arms, err = tx.Arms(work); err != nil {
			return store.Tally{}, err
		}
	}
	return decideAndWrite(tx, deployed, func(writer *worklog.Writer, cache *store.Cache) {
		writer.Cause.Kind = worklog.CauseNewData
		if lane.Kind == catalog.Path {
			retimeTimers(writer, cache, lane, work, tx.Now)
		} else if len(arms) > 0 {
			retimeArms(writer, cache, writer.TrackArms(work, arms), tx.Now)
		}
	})
}

// retimeTimers moves a path's timers. It cancels none for an empty date, which is for the matcher to do.
func retimeTimers(writer *worklog.Writer, cache *store.Cache, lane *catalog.Lane, work []*store.Work, now time.Time) {
	if lane.PathDef == nil {
		return
	}
	evaluator := NewEvaluator(writer.Deployed(), lane, cache)
	for _, w := range work {
		// A retry is for a time that has come already.
		if w.Attempt > 1 || evaluator.isOfOtherTrigger(w) {
			continue
		}
		if lane.PathDef.Repeats() {
			evaluator.retimeRepeat(writer, w, now)
		} else if row := evaluator.recordOf(w); row != nil {
			// The record may show changes that are still in the log, and a pause must go by their times.
			t := evaluator.timingOfWith(store.ParsePauses(w.State.Pauses), w, row, now)
			if decision, _ := evaluator.retime(w, t, now); !decision.Due.IsZero() {
				writer.Apply(writer.Track(w), decision, now)
			}
		}
	}
}

// maxZoneShift is the most by which a new release of the zones is taken to move a time.
const maxZoneShift = 3 * time.Hour

// retimeRepeat moves a repeating timer to what has become of its own time. The first time
// ahead will not do, since that may be the one that has just run, or the one after its own.
func (ev *Evaluator) retimeRepeat(writer *worklog.Writer, w *store.Work, now time.Time) {
	row := ev.recordOf(w)
	if row == nil || w.State.Early != "" {
		return
	}
	t := ev.timingOf(w, row, now)
	if !t.set {
		return
	}
	spent := store.ParseSpent(w.State.Spent)
	due, err := t.due(t.unspent(spent, t.earliestMove(w.Nominal, now)))
	if err != nil {
		return
	}
	e := writer.Track(w)
	if !due.Equal(w.Nominal) {
		writer.Apply(e, worklog.Decision{Due: due}, now)
	}
	// The time that has run may now be ahead, where a sweep would move the timer back to it.
	if first, err := t.due(t.nextFrom(w, now)); err == nil && first.Before(due) {
		ran := store.Spent{Due: first, Date: t.Anchor.String(), Repeat: t.Repeat.String(), Count: t.Count(due) - 1}
		e.State.Spent = ran.String()
		e.MarkChanged()
	}
}

// earliestMove returns the earliest time to which new data can have moved a repeat's. Times are
// taken to move by less than half a repeat, so one that is further from both its own and now has not run.
func (t timing) earliestMove(nominal, now time.Time) time.Time {
	half := t.Repeat.Approximately()/2 - calendar.Tick
	from := earlier(nominal.Add(-half), now.Add(half))
	// Only a time that has moved with its zone may be one that has passed.
	floor := earlier(nominal, now.Add(calendar.Tick))
	if same, err := t.due(nominal); err != nil || !same.Equal(nominal) {
		floor = earlier(floor, nominal.Add(-maxZoneShift))
	}
	if from.Before(floor) {
		return floor
	}
	return from
}

// shifted returns the time of a repeat that a change to its zone's rules has put in place of nominal, or else nominal.
func (t timing) shifted(nominal time.Time) time.Time {
	if same, err := t.due(nominal); !t.repeats() || err != nil || same.Equal(nominal) {
		return nominal
	}
	reach := min(maxZoneShift, t.Repeat.Approximately()/2-calendar.Tick)
	if due, err := t.due(nominal.Add(-reach)); err == nil && due.Sub(nominal) <= reach {
		return due
	}
	return nominal
}

func earlier(a, b time.Time) time.Time {
	if b.Before(a) {
		return b
	}
	return a
}

// retimeArms moves the arms of waits, and the timers of start steps, that follow a date.
func retimeArms(writer *worklog.Writer, cache *store.Cache, entries []*worklog.Entry, now time.Time) {
	deployed := writer.Deployed()
	datesOf := map[*value.Object]armDates{}
	for _, o := range deployed.Objects {
		datesOf[o] = newArmDates(deployed, o)
	}
	for _, e := range entries {
		w := &waiter{Entry: e, writer: writer, cache: cache}
		for _, a := range slices.Clone(e.Arms) {
			o := deployed.Objects[a.Object]
			if o == nil || a.Rule == nil || a.Watched == "" || !a.Due.After(now) || !datesOf[o].canRead(a.Rule) {
				continue
			}
			c := store.Change{Edit: value.Edit{New: cache.Row(o, a.Watched)}, At: now}
			if c.New == nil {
				continue
			}
			t, err := datesOf[o].time(a.Rule, c, cache)
			switch {
			case err != nil || t.Due.IsZero() || t.Due.Equal(a.Due):
			case e.InLane().Kind == catalog.Paused:
				w.move(a, t, c)
			case t.Date == a.Date: // Another date has a change in the log, which will move it.
				writer.MoveStart(e, t, now)
			}
		}
	}
}
