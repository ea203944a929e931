package model

import (
	"maps"
	"slices"
	"time"

	"github.com/morrow-engine/morrow/internal/lang/calendar"
	"github.com/morrow-engine/morrow/internal/lang/spec"
)

// A schedule is how far a timetable has come, whether a schedule's or a flow's own.
type schedule struct {
	name string
	// firstDeployed stands in for a timetable's start.
	firstDeployed time.Time
	// after is the time up to which nothing is left to fire.
	after time.Time
	// onceFired is the last version whose once has fired.
	onceFired int
	// last is its latest version, which may have been undeployed since.
	last *spec.Schedule
	// stoppedByStep is set if it was a step that stopped it, which holds in later versions too.
	stopped, stoppedByStep bool
}

// scheduleDefinition returns the schedule of that name, or the flow that has its own.
func (m *Morrow) scheduleDefinition(name string) *definition {
	if d := m.definitions[definitionName{spec.KindSchedule, name}]; d != nil {
		return d
	}
	return m.definitions[definitionName{spec.KindFlow, name}]
}

func (m *Morrow) isActive(s *schedule) bool {
	d := m.scheduleDefinition(s.name)
	return m.project.Schedules[s.name] != nil && d.deployed && !d.paused && !s.stopped
}

// deploySchedule brings a timetable in line with a deploy. before is the schedule as it was deployed, or nil.
func (m *Morrow) deploySchedule(now, before *spec.Schedule) {
	s := m.schedules[now.Name]
	isNew := s == nil
	if isNew {
		s = &schedule{name: now.Name, firstDeployed: m.now}
		m.schedules[now.Name] = s
	}
	wasStopped := s.stopped
	if !s.stoppedByStep && (before == nil || before.Enabled != now.Enabled) {
		s.stopped = !now.Enabled
	}
	switch {
	case isNew:
		s.after = m.now.Truncate(time.Second).Add(-calendar.Tick) // It may fire at the very instant of its first deploy.
	case s.last.Timing != now.Timing:
		s.after = m.now
	case before == nil, wasStopped:
		m.passOverMissed(s)
	}
	s.last = now
}

// passOverMissed leaves out the times that have come, since time spent switched off is not downtime.
func (m *Morrow) passOverMissed(s *schedule) {
	timetable := m.project.Schedules[s.name].Timetable
	for {
		next, ok := timetable.Next(s.after, s.firstDeployed)
		if !ok || m.jittered(s, next).After(m.now) {
			return
		}
		s.after = next
	}
}

// switchSchedule is start_schedule and stop_schedule.
func (in *interpreter) switchSchedule(action *spec.SwitchSchedule) error {
	in.tx.onCommit(func() {
		s := in.m.schedules[action.Name]
		if s.stopped && action.On {
			s.after = in.m.now
		}
		s.stopped = !action.On
		s.stoppedByStep = !action.On
	})
	return nil
}

// nextTime returns the next nominal time of a schedule, if it has one.
func (m *Morrow) nextTime(s *schedule) (time.Time, bool) {
	timetable := m.project.Schedules[s.name].Timetable
	if once, ok := timetable.Once(); ok {
		return once, s.onceFired != m.scheduleDefinition(s.name).live
	}
	return timetable.Next(s.after, s.firstDeployed)
}

// jittered returns when the firing for a nominal time is to start.
func (m *Morrow) jittered(s *schedule, nominal time.Time) time.Time {
	return m.project.Schedules[s.name].Timetable.Jittered(nominal, s.firstDeployed, s.name)
}

// fireIfDue makes the firings that are due under a schedule's present version, before that is replaced or taken out.
func (m *Morrow) fireIfDue(s *schedule) {
	if nominal, ok := m.nextTime(s); ok && !m.jittered(s, nominal).After(m.now) {
		m.comeDue(s, nominal)
	}
}

// scheduleTasks lists the next time of each schedule, and the firings whose turn has come.
func (m *Morrow) scheduleTasks() (tasks []task) {
	for _, name := range slices.Sorted(maps.Keys(m.schedules)) {
		s := m.schedules[name]
		work := Work{Kind: "firing", Flow: name}
		for _, f := range m.firingsOf(name, firingRunning) {
			if !f.walked {
				tasks = append(tasks, m.walkTask(f))
			} else if f.isDone() {
				tasks = append(tasks, task{Work{Kind: "complete", Flow: name}, f.began, m.now, func() { m.completeFirings(name) }})
			}
		}
		queued := m.firingsOf(name, firingWaiting)
		if len(queued) > 0 && len(m.firingsOf(name, firingRunning)) == 0 && !m.scheduleDefinition(name).paused {
			tasks = append(tasks, task{work, instant{time: queued[0].due}, m.now, func() { m.beginFiring(queued[0]) }})
			continue
		}
		if !m.isActive(s) {
			continue
		}
		if nominal, ok := m.nextTime(s); ok {
			at := m.jittered(s, nominal)
			tasks = append(tasks, task{work, instant{time: at}, laterOf(at, m.now), func() { m.comeDue(s, nominal) }})
		}
	}
	return tasks
}

// comeDue makes the firings of a schedule whose next time has come. After an outage that is the
// latest missed time, or with catch_up: all each of them in turn.
func (m *Morrow) comeDue(s *schedule, nominal time.Time) {
	definition := m.project.Schedules[s.name]
	times := []time.Time{nominal}
	for {
		s.after = times[len(times)-1]
		s.onceFired = m.scheduleDefinition(s.name).live
		next, ok := m.nextTime(s)
		if !ok || m.jittered(s, next).After(m.now) {
			break
		}
		times = append(times, next)
	}
	if !definition.CatchUpAll {
		m.fire(definition, s.after, len(times)-1, false)
		return
	}
	for _, due := range times {
		m.fire(definition, due, 0, len(times) > 1)
	}
}
