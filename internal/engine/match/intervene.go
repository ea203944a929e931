package match

import (
	"cmp"
	"errors"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/morrow-engine/morrow/internal/data/catalog"
	"github.com/morrow-engine/morrow/internal/lang/flow"
	"github.com/morrow-engine/morrow/internal/store"
)

// An Act is something that a person does to the work of a run that is not over,
// or has failed. It reports whether the run was one that it applies to.
type Act func(s *Sheet, e *Entry, status store.Status, now time.Time) (bool, error)

// ErrMovedOn reports a run that paused anew while Intervene waited to lock it.
var ErrMovedOn = store.Mark(errors.New("a run moved on meanwhile"), store.ErrBusy)

// Intervene acts on those of the runs that it applies to, and returns how many those are.
func Intervene(tx *store.Tx, live *catalog.Live, ids []string, act Act) (int, error) {
	runs, err := tx.RunsByID(ids, store.NoLock)
	if err != nil {
		return 0, err
	}
	objects := map[string]bool{}
	for _, run := range runs {
		if lane := live.Lanes[run.Lane]; lane != nil {
			objects[lane.Object] = true
		}
	}
	for _, object := range slices.Sorted(maps.Keys(objects)) {
		Hold(tx, live, object)
	}
	// A batch locks work before history, so this must too, and read history again after.
	work, err := tx.WorkOfRuns(ids)
	if err != nil {
		return 0, err
	}
	if runs, err = tx.RunsByID(ids, store.LockOrWait); err != nil {
		return 0, err
	}
	sheet, n := NewSheet(live), 0
	sheet.cause = cause{kind: CauseUser, user: tx.Actor()}
	tracked, err := sheet.TrackWithArms(tx, work)
	if err != nil {
		return 0, err
	}
	entries := map[string]*Entry{}
	for _, e := range tracked {
		entries[e.Run] = e
	}
	var abandoned []*Entry
	for _, run := range runs {
		e, lane := entries[run.ID], live.Lanes[run.Lane]
		switch {
		case lane != nil && run.Status == store.Failed:
			w := FirstAttempt(run.Record, run.ArmedAt, run.User, nil)
			w.Nominal, w.Attempt, w.Run, w.State, w.Firing = run.Due, run.Attempts+1, run.ID, run.State, run.Firing
			w.Story = run.Story
			e = sheet.Queue(lane, w)
			e.gone, e.failed = true, true
		case lane == nil || run.Status != store.Retrying && run.Status != store.Waiting:
			continue
		case e == nil:
			return 0, ErrMovedOn
		}
		if acted, err := act(sheet, e, run.Status, tx.Now); err != nil {
			return 0, err
		} else if acted {
			n++
		}
		if e.gone && run.Status == store.Retrying {
			abandoned = append(abandoned, e)
		}
	}
	if err := sheet.spend(tx, abandoned); err != nil {
		return 0, err
	}
	if err := sheet.repeatThoseGone(tx); err != nil {
		return 0, err
	}
	return n, sheet.Write(tx)
}

// repeatThoseGone sees to it that giving up one run of a path that repeats does not give up those to come.
func (s *Sheet) repeatThoseGone(tx *store.Tx) error {
	cache := tx.NewCache(nil)
	next := map[*Entry]time.Time{}
	err := cache.Settle(func() {
		for _, e := range s.entries {
			if e.gone && e.stored && e.lane.PathDef != nil {
				judge := NewJudge(s.live, e.lane, cache)
				next[e] = judge.Again(&e.Work, judge.recordOf(&e.Work), tx.Now)
			}
		}
	})
	if err != nil {
		return err
	}
	for e, due := range next {
		if !due.IsZero() {
			s.Rearm(e, due, tx.Now)
		}
	}
	return nil
}

// A Retry has failed and retrying runs tried again at once.
type Retry struct {
	// As, unless it is "", is the user to whom the runs are handed.
	As string
	// Restart has the runs that would stay on an earlier version begin again under the deployed one.
	Restart bool
	// Behind is told of each such run, with the lane that it was in.
	Behind func(run string, lane *catalog.Lane, upgrade flow.Upgrade)
}

// Act is the retry as an Act.
func (r Retry) Act(s *Sheet, e *Entry, status store.Status, now time.Time) (bool, error) {
	if status == store.Waiting {
		return false, nil
	}
	if lane := e.lane; lane.Kind == catalog.Paused {
		upgrade, err := s.Upgrade(e, r.Restart)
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
	s.tell(e, store.Note{What: store.NoteRetried, At: now})
	run := s.record(e, e.Run, store.Retrying, now)
	run.Attempts--
	run.FinishedAt = time.Time{}
	e.Due, e.Chain = now, nil
	e.changed, e.gone = true, false
	return true, nil
}

// Abandon is the Act that cancels a run.
func (s *Sheet) Abandon(e *Entry, _ store.Status, now time.Time) (bool, error) {
	s.Apply(e, Cancel(ByUser), now)
	return true, nil
}

// Resume returns the Act that has a paused run take the arm with a name. With ""
// that is the arm that time would meet first, or else the only one.
func Resume(name string) Act {
	return func(s *Sheet, e *Entry, _ store.Status, now time.Time) (bool, error) {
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
		s.saveArm(e, arm)
		return true, nil
	}
}
