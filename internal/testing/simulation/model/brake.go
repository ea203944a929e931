package model

import (
	"slices"

	"github.com/morrow-engine/morrow/internal/lang/spec"
)

// A futureTimer is a pending timer whose time is ahead: a run that has not begun, or one arm of a wait.
type futureTimer struct {
	run *run
	arm *arm
}

// futureTimers lists them for all flows.
func (m *Morrow) futureTimers() (timers []futureTimer) {
	for _, r := range m.unfinished {
		if r.status == pending && (r.timer != nil || r.start != nil) && r.due.After(m.now) {
			timers = append(timers, futureTimer{run: r})
		}
		for _, a := range r.arms {
			if a.timed && a.met != nil && a.met.time.After(m.now) {
				timers = append(timers, futureTimer{r, a})
			}
		}
	}
	return timers
}

// isPulled reports whether a timer that was ahead is now due.
func (m *Morrow) isPulled(t futureTimer) bool {
	switch {
	case t.run.isOver():
		return false
	case t.arm != nil:
		return slices.Contains(t.run.arms, t.arm) && !t.arm.met.time.After(m.now)
	default:
		return !t.run.due.After(m.now)
	}
}

// notePulls calls match, and adds the timers that it pulls into the past to the transaction's.
func (tx *transaction) notePulls(match func()) {
	ahead := tx.m.futureTimers()
	match()
	for _, t := range ahead {
		if tx.m.isPulled(t) {
			tx.pulled = append(tx.pulled, t.run)
		}
	}
}

// tripBrakes holds the timers of each flow of which a transaction has pulled too many.
func (m *Morrow) tripBrakes(pulled []*run) {
	byFlow := map[string][]*run{}
	for _, r := range pulled {
		byFlow[r.flow] = append(byFlow[r.flow], r)
	}
	for name, runs := range byFlow {
		flow := m.project.Flows[name]
		if flow.Brake > 0 && len(runs) > flow.Brake && !m.isPaused(name) && m.sendsOrDeletes(flow) {
			m.braked = append(m.braked, runs...)
		}
	}
}

// applyBrakes pauses the flows whose brake has tripped. Their other work may go on until then.
func (m *Morrow) applyBrakes() {
	for _, r := range m.braked {
		m.definitions[definitionName{spec.KindFlow, r.flow}].paused = true
	}
	m.braked = nil
}

func (m *Morrow) sendsOrDeletes(flow *spec.Flow) bool {
	bodies := []*spec.Body{&flow.Body}
	for _, path := range flow.Paths {
		bodies = append(bodies, &path.Body)
	}
	reach := func(other *spec.Flow) {
		if !slices.Contains(bodies, &other.Body) {
			bodies = append(bodies, &other.Body)
		}
	}
	for i := 0; i < len(bodies); i++ { //nolint:intrange // The list grows as it is read.
		for _, p := range m.outlineOf(bodies[i]).places {
			switch p.step.Keyword {
			case "email", "http", "action", "delete":
				return true
			case "call", "start":
				reach(m.project.Flows[p.step.Subject])
			case "publish":
				for _, listener := range m.flows() {
					if listener.Event != nil && listener.Event.Event.Name == p.step.Subject {
						reach(listener)
					}
				}
			}
		}
	}
	return false
}
