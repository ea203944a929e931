package model

import (
	"slices"
	"time"

	"github.com/morrow-engine/morrow/internal/lang/formula"
	"github.com/morrow-engine/morrow/internal/lang/spec"
	"github.com/morrow-engine/morrow/internal/lang/value"
)

// A pathName is a path of a flow, in any version.
type pathName struct{ flow, path string }

// deployPaths brings a flow's timers in line with a deploy. replaced is the project before it.
func (m *Morrow) deployPaths(flow *spec.Flow, replaced *spec.Project, wasDeployed, runPast bool) {
	before := replaced.Flows[flow.Name]
	earlier := func(name string) *spec.Path {
		if before == nil || before.Object == nil || flow.Object == nil || before.Object.Name != flow.Object.Name {
			return nil
		}
		return pathNamed(before, name)
	}
	for _, r := range slices.Clone(m.unfinished) {
		if r.flow == flow.Name && m.hasLostItsSteps(r) {
			m.finish(r, cancelled, reasonPathRemoved)
		}
		if r.flow != flow.Name || !r.isTimer() || r.frames != nil {
			continue
		}
		path, old := pathNamed(flow, r.path), earlier(r.path)
		switch {
		case path == nil || old == nil || r.timer.onLastRow != flow.Trigger.Deleted:
			r.timer.repeated = true
			m.finish(r, cancelled, reasonPathRemoved)
		case path.Timing != old.Timing:
			to := m.timingFor(flow, path, r.timer, r.record.row)
			endsSeries := repeats(old) || old.IsLadder() && !path.IsLadder()
			if endsSeries && !repeats(path) && m.movesIntoThePast(r, to) {
				m.finish(r, cancelled, reasonDateMoved)
			} else {
				m.move(path, r, to, cause{})
			}
		}
	}
	if !m.isDeployed(flow.Name) {
		return
	}
	for _, path := range flow.Paths {
		old := earlier(path.Name)
		added := old == nil || !isAt(old) || before.Trigger.Deleted || !wasDeployed
		if added {
			m.pathsSince[pathName{flow.Name, path.Name}] = m.now
		}
		if !isAt(path) || flow.Trigger.Deleted {
			continue
		}
		changed := !added && (path.Timing != old.Timing || matching(m.project, flow, path) != matching(replaced, before, old))
		for _, rec := range m.records(flow.Object.Name) {
			switch {
			case (added || runPast) && path.Existing:
				m.armExisting(flow, path, rec, runPast)
				if runPast && path.IsLadder() {
					m.runLeftOutRung(flow, path, rec)
				}
			case changed && m.sweepWouldArm(flow, path, rec):
				if m.timingOf(flow, path, rec.row, m.now).err == nil {
					m.armExisting(flow, path, rec, false)
				}
			}
		}
	}
}

func matching(project *spec.Project, flow *spec.Flow, path *spec.Path) string {
	return project.Matching(flow, path, project.Settings.Vars["production"])
}

// armExisting arms a record that matches and has no timer, where its time is ahead or runPast is set.
func (m *Morrow) armExisting(flow *spec.Flow, path *spec.Path, rec *record, runPast bool) {
	if m.hasTimer(flow.Name, path.Name, rec) || !m.matchesPath(flow, path, rec.row) {
		return
	}
	t := &timer{firedAt: m.now, had: m.now, timing: m.timingOf(flow, path, rec.row, m.now)}
	if path.IsLadder() {
		m.addTimer(flow.Name, path, rec, t, cause{})
		return
	}
	name := timerName{flow.Name, path.Name, rec}
	due, ok := m.dueTime(name, t)
	if ok && t.timing.err != nil {
		// It fails as a run, unless it may have run for this date already.
		didWork := func(r *run) bool { return r.ran() && r.status != skipped }
		if repeats(path) || !slices.ContainsFunc(m.history(name), didWork) {
			m.addTimer(flow.Name, path, rec, t, cause{})
		}
		return
	}
	if !ok || !due.After(m.now) && !runPast {
		return
	}
	if slices.ContainsFunc(m.history(name), func(r *run) bool { return r.ran() && m.standsFor(path, r, due) }) {
		if !repeats(path) {
			return
		}
		t.had = due
	}
	if !repeats(path) && m.hasRunForPresentDate(name) {
		return
	}
	m.addTimer(flow.Name, path, rec, t, cause{})
}

func (m *Morrow) hasRunForPresentDate(name timerName) bool {
	return slices.ContainsFunc(m.history(name), func(r *run) bool { return m.ranForPresentDate(r, name.record) })
}

// ranForPresentDate reports whether a path's run was for the time that its own version gives a record now.
func (m *Morrow) ranForPresentDate(r *run, rec *record) bool {
	if !r.ran() || r.status == skipped || r.version == 0 {
		return false
	}
	flow, err := m.options.Checker.checkFlow(m.project, m.documentOf(flowVersion{r.flow, r.version}))
	if err != nil {
		return false
	}
	path := pathNamed(flow, r.path)
	if path == nil || !isAt(path) {
		return false
	}
	first := m.timingOf(flow, path, rec.row, m.now).first
	return !first.IsZero() && m.standsFor(path, r, first)
}

// standsFor reports whether a run was for a time. The last that history does not list stands for earlier times too,
// and so does one that pauses may have put off.
func (m *Morrow) standsFor(path *spec.Path, r *run, due time.Time) bool {
	return r.due.Equal(due) || (!m.isInHistory(r) || path.PauseWhile != nil) && r.due.After(due)
}

// history returns what morrow.runs has of a record on a path, with any earlier record
// that had its id, and the last run that it does not list.
func (m *Morrow) history(name timerName) (runs []*run) {
	var last *run
	for _, r := range m.runs {
		switch {
		case r.flow != name.flow || r.path != name.path || r.record.id() != name.record.id():
		case m.isInHistory(r):
			runs = append(runs, r)
		case r.status == completed && r.onDate && (last == nil || !last.due.After(r.due)):
			last = r
		}
	}
	if last != nil {
		runs = append(runs, last)
	}
	return runs
}

// ran reports whether a timer had its turn, and was not cancelled before it.
func (r *run) ran() bool {
	return r.status != cancelled || r.attempts > 0 && (r.reason == reasonByUser || r.reason == reasonOverlap)
}

// sweepWouldArm reports whether the trigger would certainly have armed a record that matches now.
func (m *Morrow) sweepWouldArm(flow *spec.Flow, path *spec.Path, rec *record) bool {
	trigger := flow.Trigger
	history := m.history(timerName{flow.Name, path.Name, rec})
	stamp := func(name string) time.Time { return rec.row.Get(rec.row.Object.Stored(name)).Datetime() }
	switch {
	case !trigger.Created, trigger.Condition.UsesClock(), path.While.UsesClock():
		return false
	case !path.Existing && (m.options.Attached || stamp(value.CreatedAtField).Before(m.pathsSince[pathName{flow.Name, path.Name}])):
		return false
	case !trigger.Updated || readsUpdatedAt(path, flow.Object):
		neverUpdated := !m.options.Attached && stamp(value.UpdatedAtField).Equal(stamp(value.CreatedAtField))
		alwaysMatches := trigger.Condition == nil && path.While == nil && !slices.ContainsFunc(path.Moment.Date.Reads(formula.Record), formula.Path.Nullable)
		return len(history) == 0 && !readsThroughRefs(flow, path) && (neverUpdated || alwaysMatches)
	}
	return goesOn(path) || !slices.ContainsFunc(history, (*run).ran)
}

// pathReaders returns the expressions by which a path follows its record.
func pathReaders(flow *spec.Flow, path *spec.Path) []*formula.Expr {
	return append(path.Expressions(), flow.Trigger.Condition)
}

func readsThroughRefs(flow *spec.Flow, path *spec.Path) bool {
	return slices.ContainsFunc(pathReaders(flow, path), func(reader *formula.Expr) bool {
		return slices.ContainsFunc(reader.Reads(formula.Record), func(read formula.Path) bool { return len(read) > 1 })
	})
}

// movesIntoThePast reports whether a timing gives a timer another time, which has passed.
func (m *Morrow) movesIntoThePast(r *run, to timing) bool {
	if to.isEmpty() {
		return false
	}
	due, moves := m.movedTime(r, to)
	return moves && !due.Equal(r.due) && !due.After(m.now)
}
