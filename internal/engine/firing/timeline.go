package firing

import (
	"slices"
	"strconv"
	"time"

	"github.com/morrow-engine/morrow/internal/data/catalog"
	"github.com/morrow-engine/morrow/internal/lang/calendar"
	"github.com/morrow-engine/morrow/internal/lang/spec"
	"github.com/morrow-engine/morrow/internal/store"
)

// A Timeline says when a deployed schedule fires. A nominal time is one that its
// timetable gives, and the actual time is that with jitter added.
type Timeline struct {
	*spec.Schedule
	State   *store.Schedule
	Version int
	// Active is set if it is deployed, and neither paused nor stopped.
	Active bool
}

// TimelineOf returns a schedule's timeline. Its Schedule is nil if there is no such thing any more.
func TimelineOf(deployed *catalog.Deployed, state *store.Schedule) Timeline {
	definition, _ := deployed.Scheduled(state.Name)
	s := deployed.Schedules[state.Name]
	active := s != nil && definition.Live && !definition.Paused && state.Stopped == ""
	return Timeline{Schedule: s, State: state, Version: definition.Number, Active: active}
}

// Next returns the first nominal time after another that is still to fire.
func (t Timeline) Next(after time.Time) (time.Time, bool) {
	// A schedule that fires once is still to fire, however late, until this version has fired.
	if once, ok := t.Timetable.Once(); ok {
		return once, !once.Equal(after) && !slices.Contains(t.State.Fired, strconv.Itoa(t.Version))
	}
	return t.Timetable.Next(after, t.State.DeployedAt)
}

// Actual returns when the firing for a nominal time is due.
func (t Timeline) Actual(nominal time.Time) time.Time {
	return t.Timetable.Jittered(nominal, t.State.DeployedAt, t.Name)
}

// TooLate reports whether the firing for a nominal time is no longer wanted.
func (t Timeline) TooLate(nominal, now time.Time) bool {
	deadline, err := t.SkipIfLate().AddTo(t.Actual(nominal), t.Zone)
	return err == nil && now.After(deadline)
}

// Ahead returns the time after which firings are still to come, which with jitter can be before now.
func (t Timeline) Ahead(now time.Time) time.Time {
	if t.State.Since.After(now) {
		return t.State.Since
	}
	if last, n := t.Timetable.Last(t.State.Since, now, t.State.DeployedAt); n > 0 && t.Actual(last).After(now) {
		return last.Add(-calendar.Tick)
	}
	return now
}

// first returns the first nominal time that has not been dealt with.
func (t Timeline) first() (time.Time, bool) {
	if _, once := t.Timetable.Once(); once {
		return t.Next(time.Time{})
	}
	return t.Next(t.State.Since)
}

// latest returns the last nominal time that is due and has not been dealt with, and how many are.
func (t Timeline) latest(now time.Time) (last time.Time, count int) {
	first, ok := t.first()
	if !ok || t.Actual(first).After(now) {
		return time.Time{}, 0
	}
	if _, once := t.Timetable.Once(); once {
		return first, 1
	}
	last, count = t.Timetable.Last(t.State.Since, now, t.State.DeployedAt)
	if t.Actual(last).After(now) {
		return t.Timetable.Last(t.State.Since, last.Add(-calendar.Tick), t.State.DeployedAt)
	}
	return last, count
}

// Overdue returns how many times the schedule would fire if it were advanced now,
// leaving out those that are skipped, and the nominal time after which all others lie.
// inTurn is set if they make up for the past, and so wait for each other.
func (t Timeline) Overdue(now time.Time, skipped func(nominal time.Time) bool) (n int, inTurn bool, since time.Time) {
	last, count := t.latest(now)
	fires := func(nominal time.Time) bool { return !t.TooLate(nominal, now) && !skipped(nominal) }
	_, once := t.Timetable.Once()
	switch {
	case count == 0 && once:
		return 0, false, time.Time{}
	case count == 0:
		return 0, false, t.State.Since
	case fires(last):
		n++
	}
	if !t.CatchUpAll || count == 1 {
		return n, false, last
	}
	since = t.State.Since
	// Jitter never passes the next firing, so at most one time before the cutoff can still be wanted.
	if cutoff, err := t.SkipIfLate().Negated().AddTo(now, t.Zone); err == nil {
		if stale, many := t.Timetable.Last(since, cutoff, t.State.DeployedAt); many > 0 {
			since = stale.Add(-calendar.Tick)
		}
	}
	for due, ok := t.Next(since); ok && due.Before(last); due, ok = t.Next(due) {
		if fires(due) {
			n++
		}
	}
	return n, true, last
}
