package firing

import (
	"slices"
	"time"

	"github.com/morrow-engine/morrow/internal/data/catalog"
	"github.com/morrow-engine/morrow/internal/engine/worklog"
	"github.com/morrow-engine/morrow/internal/lang/calendar"
	"github.com/morrow-engine/morrow/internal/lang/spec"
	"github.com/morrow-engine/morrow/internal/store"
)

// Fire fires a schedule for some times, outside its timetable. Several take turns.
func (ftx *Tx) Fire(s *spec.Schedule, times []time.Time, user string) (firings []*store.Firing, err error) {
	if err := ftx.readOpen(s.Name); err != nil {
		return nil, err
	}
	for _, due := range times {
		f := ftx.add(s, due, user)
		ftx.admit(s, f, len(times) > 1)
		firings = append(firings, f)
	}
	return firings, nil
}

// Cancelled returns the times ahead that a schedule is not to fire at.
func Cancelled(tx *store.Tx, schedule string) (times []time.Time, err error) {
	open, err := tx.OpenFirings([]string{schedule})
	for _, f := range open {
		if f.Status == store.Cancelled {
			times = append(times, f.Due)
		}
	}
	return times, err
}

// CancelAhead lists a firing that is still to come as cancelled, so that it does not.
func (ftx *Tx) CancelAhead(s *spec.Schedule, due time.Time, user string) (*store.Firing, error) {
	if err := ftx.readOpen(s.Name); err != nil {
		return nil, err
	}
	alreadyCancelled := func(f *store.Firing) bool { return f.Status == store.Cancelled && f.Due.Equal(due) }
	if i := slices.IndexFunc(ftx.open[s.Name], alreadyCancelled); i >= 0 {
		return ftx.open[s.Name][i], nil
	}
	f := ftx.add(s, due, user)
	ftx.end(f, store.Cancelled, worklog.ByUser, "")
	f.Open = true // It stays open until its time comes, for fire to find.
	return f, nil
}

// Stop stops a running firing, or cancels a waiting one.
func (ftx *Tx) Stop(id string) error {
	found, err := ftx.adopt(ftx.tx.Firings([]string{id}))
	switch {
	case err != nil:
		return err
	case len(found) == 0:
		return store.NotFoundf("there is no firing with the id %q", id)
	case found[0].Status != store.Running && !waiting(found[0]):
		return store.Conflictf("the firing %s is %s already", id, found[0].Status)
	}
	ftx.stop(found[0], worklog.ByUser)
	return nil
}

// CancelWaiting cancels those of a schedule's firings that have not begun.
func (ftx *Tx) CancelWaiting(schedule, reason string) error {
	err := ftx.readOpen(schedule)
	for _, f := range ftx.open[schedule] {
		if waiting(f) {
			ftx.stop(f, reason)
		}
	}
	return err
}

// CatchUp fires what the schedules have due, before a deploy changes them.
func CatchUp(tx *store.Tx, deployed *catalog.Deployed, schedules []string) error {
	ftx := Open(tx, deployed)
	states, err := tx.Schedules(schedules, store.LockOrWait)
	if err != nil {
		return err
	}
	if err := ftx.fireDue(states); err != nil {
		return err
	}
	return ftx.Close()
}

// Restart has schedules that a deploy has changed count from now, never from earlier.
func Restart(tx *store.Tx, before, deployed *catalog.Deployed, schedules []string) error {
	ftx := Open(tx, deployed)
	stored, err := tx.Schedules(schedules, store.LockOrWait)
	if err != nil {
		return err
	}
	states := map[string]*store.Schedule{}
	for _, state := range stored {
		states[state.Name] = state
	}
	var added []*store.Schedule
	for _, name := range schedules {
		s := deployed.Schedules[name]
		state := states[name]
		if s == nil {
			continue
		}
		if state == nil {
			// Timetables go by whole seconds, and the start itself may be a time to fire.
			state = &store.Schedule{Name: name, DeployedAt: tx.Now, Since: tx.Now.Truncate(time.Second).Add(-calendar.Tick)}
			added = append(added, state)
		} else if was := before.Schedules[name]; was != nil && was.Timing == s.Timing {
			state.Since = TimelineOf(deployed, state).Ahead(tx.Now)
		} else {
			state.Since = tx.Now
		}
		was, _ := before.Scheduled(name)
		now, _ := deployed.Scheduled(name)
		previous := before.Schedules[name]
		if now.Live && (!was.Live || previous == nil || previous.Enabled != s.Enabled) {
			applyEnabled(s, state)
		}
		state.Due = tx.Now
	}
	tx.SaveSchedules(stored)
	tx.AddSchedules(added)
	if err := ftx.readOpen(schedules...); err != nil {
		return err
	}
	for _, name := range schedules {
		ftx.promote(name)
	}
	return ftx.Close()
}

// applyEnabled switches a schedule as its definition says, unless a step has stopped it.
func applyEnabled(s *spec.Schedule, state *store.Schedule) {
	if state.Stopped == store.StoppedByStep {
		return
	}
	state.Stopped = ""
	if !s.Enabled {
		state.Stopped = store.StoppedByDefinition
	}
}
