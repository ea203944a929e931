package worklog

import (
	"cmp"
	"strings"
	"time"

	"github.com/morrow-engine/morrow/internal/data/catalog"
	"github.com/morrow-engine/morrow/internal/lang/flow"
	"github.com/morrow-engine/morrow/internal/store"
)

// An Intervention is something that a person does to the work of a run that is not over,
// or has failed. It reports whether the run was one that it applies to.
type Intervention func(wr *Writer, e *Entry, status store.Status, now time.Time) (bool, error)

// A TimerIntervention is something that a person does to a timer that has not run.
type TimerIntervention func(wr *Writer, e *Entry, now time.Time) error

// A Retry has failed and retrying runs tried again at once.
type Retry struct {
	// As, unless it is "", is the user to whom the runs are handed.
	As string
	// Restart has the runs that would stay on an earlier version begin again under the deployed one.
	Restart bool
	// Behind is told of each such run, with the lane that it was in.
	Behind func(run string, lane *catalog.Lane, upgrade flow.Upgrade)
}

// Act is the retry as an Intervention.
func (r Retry) Act(wr *Writer, e *Entry, status store.Status, now time.Time) (bool, error) {
	if status == store.Waiting {
		return false, nil
	}
	if lane := e.lane; lane.Kind == catalog.Paused {
		upgrade, err := wr.Upgrade(e, r.Restart)
		if err != nil {
			return false, err
		}
		if upgrade.Behind {
			r.Behind(e.Run, lane, upgrade)
		}
		// Its own version no longer fits the objects, so only a restart can run it.
		if upgrade.Behind && upgrade.Program == nil {
			return false, nil
		}
	}
	e.User = cmp.Or(r.As, e.User)
	wr.Note(e, store.Note{What: store.NoteRetried, At: now})
	run := wr.record(e, e.Run, store.Retrying, now)
	run.Attempts--
	run.FinishedAt = time.Time{}
	e.Due, e.Chain = now, nil
	e.changed, e.gone = true, false
	return true, nil
}

// CancelRun is the Intervention that cancels a run.
func (wr *Writer) CancelRun(e *Entry, _ store.Status, now time.Time) (bool, error) {
	wr.Apply(e, Cancel(ByUser), now)
	return true, nil
}

// Resume returns the Intervention that has a paused run take the arm with a name. With ""
// that is the arm that time would meet first, or else the only one.
func Resume(name string) Intervention {
	return func(wr *Writer, e *Entry, _ store.Status, now time.Time) (bool, error) {
		if e.lane.Kind != catalog.Paused || len(e.Arms) == 0 {
			return false, nil
		}
		arm := e.Winner()
		var names []string
		for _, a := range e.Arms {
			if names = append(names, a.Name); a.Name == name || name == "" && len(e.Arms) == 1 {
				arm = a
			}
		}
		if arm == nil || name != "" && arm.Name != name {
			return false, store.Rejectedf("say which arm the run %s is to take: %s", e.Run, strings.Join(names, ", "))
		}
		if !arm.Met {
			arm.Since = store.Place{}
			arm.Meet(now)
		}
		wr.SaveArm(e, arm)
		return true, nil
	}
}

// RunTimerNow is the TimerIntervention that makes a timer due at once. Its run is still for the time that it had.
func (wr *Writer) RunTimerNow(e *Entry, now time.Time) error {
	if !e.lane.Deployed {
		return store.Conflictf("%s is not deployed, so its timers cannot run", e.lane.Flow)
	}
	if e.Due.After(now) {
		// Whoever asked for the run will look for it in history.
		e.Due, e.State.Followed, e.changed = now, "true", true
	}
	return nil
}

// CancelTimer is the TimerIntervention that cancels a timer.
func (wr *Writer) CancelTimer(e *Entry, now time.Time) error {
	wr.Apply(e, Cancel(ByUser), now)
	return nil
}
