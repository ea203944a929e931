package firing

import (
	"strconv"
	"time"

	"github.com/morrow-engine/morrow/internal/engine/worklog"
	"github.com/morrow-engine/morrow/internal/lang/calendar"
	"github.com/morrow-engine/morrow/internal/store"
)

// mostCaughtUp is how many missed times of one schedule a transaction fires, or lists.
const mostCaughtUp = 1000

// fireDue fires what some schedules have due, and notes when each is next due.
func (ftx *Tx) fireDue(states []*store.Schedule) error {
	names := make([]string, len(states))
	for i, state := range states {
		names[i] = state.Name
	}
	if err := ftx.readOpen(names...); err != nil {
		return err
	}
	for _, state := range states {
		t := TimelineOf(ftx.deployed, state)
		state.Due = time.Time{}
		if !t.Active {
			continue
		}
		ftx.catchUp(t)
		if next, ok := t.first(); ok {
			state.Due = t.Actual(next)
		}
	}
	ftx.tx.SaveSchedules(states)
	return nil
}

// catchUp fires a schedule for the last time that has come due, or for each of them if it catches up on all.
func (ftx *Tx) catchUp(t Timeline) {
	last, count := t.latest(ftx.tx.Now)
	if count == 0 {
		return
	}
	if !t.CatchUpAll || count == 1 {
		ftx.fire(t, last, count-1, false)
		return
	}
	// A great many that are too late are listed as one.
	cutoff, err := t.SkipIfLate().Negated().AddTo(ftx.tx.Now, t.Zone)
	stale, n := t.Timetable.Last(t.State.Since, cutoff.Add(-calendar.Tick), t.State.DeployedAt)
	if err == nil && n > mostCaughtUp {
		ftx.fire(t, stale, n-1, true)
		count -= n
	}
	// What is left for the next transaction must still look like a backlog.
	if count > mostCaughtUp+1 {
		count = mostCaughtUp
	}
	for range count {
		next, _ := t.Next(t.State.Since)
		ftx.fire(t, next, 0, true)
	}
}

// fire makes the firing for a nominal time, unless a user has cancelled it ahead.
// missed counts the earlier times that it stands for.
func (ftx *Tx) fire(t Timeline, nominal time.Time, missed int, inTurn bool) {
	t.State.Since = nominal
	_, once := t.Timetable.Once()
	if once {
		t.State.Fired = append(t.State.Fired, strconv.Itoa(t.Version))
	}
	cancelled := false
	for _, f := range ftx.open[t.Name] {
		if f.Status == store.Cancelled && f.Open && !f.Due.After(nominal) {
			f.Open = false
			cancelled = cancelled || f.Due.Equal(nominal)
		}
	}
	if cancelled {
		return
	}
	f := ftx.add(t.Schedule, nominal, "")
	f.Missed = missed
	f.Plan.ByTimetable = true
	f.Plan.Once = once
	if t.TooLate(nominal, ftx.tx.Now) {
		ftx.end(f, store.Skipped, worklog.TooLate, "")
	} else {
		ftx.admit(t.Schedule, f, inTurn)
	}
}
