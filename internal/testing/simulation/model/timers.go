package model

import (
	"errors"
	"slices"
	"time"

	"github.com/morrow-engine/morrow/internal/lang/calendar"
	"github.com/morrow-engine/morrow/internal/lang/formula"
	"github.com/morrow-engine/morrow/internal/lang/spec"
	"github.com/morrow-engine/morrow/internal/lang/value"
)

// A timer is what a path's run has besides being a run: one record's place on that path.
type timer struct {
	// firedAt is when the trigger fired. An after path counts from it, and an inherited while reads it as the clock.
	firedAt time.Time
	timing  timing
	// updatedAt, unless it is null, is read in place of the record's, so that the flow's own writes move no repeat.
	updatedAt value.Value
	// onLastRow is set for the path of a deleted trigger, which follows nothing.
	onLastRow bool
	// had is the last time that an earlier run of a repeating path was for, or ran at.
	had time.Time
	// early is set if a person has asked for it to run now.
	early bool
	// left is set if the run came out of a wait to find the timer cancelled or moved.
	left bool
	// repeated is set once the next time has been armed.
	repeated bool
}

// A timing is a path's moment as it was computed for a record.
type timing struct {
	calendar.Moment
	first time.Time
	// err is errEmptyDate, or says why the moment cannot be computed.
	err error
}

func (t timing) isEmpty() bool { return errors.Is(t.err, errEmptyDate) }

func (t timing) equal(other timing) bool {
	if t.err != nil || other.err != nil {
		return t.err != nil && other.err != nil && t.isEmpty() == other.isEmpty()
	}
	sameRepeats := t.Repeat.N == 0 || t.Zone.String() == other.Zone.String()
	return t.first.Equal(other.first) && t.Anchor == other.Anchor && sameRepeats
}

// timingOf computes a path's moment for a row.
func (m *Morrow) timingOf(flow *spec.Flow, path *spec.Path, row *value.Row, firedAt time.Time) timing {
	var t timing
	t.Moment, t.err = evalMoment(&path.Moment, firedAt, m.recordEnv(flow.Zone, row))
	t.Repeat = path.Repeat
	t.RepeatsAnchor = isAt(path)
	if t.err == nil {
		t.first, t.err = t.First()
	}
	return t
}

// timingFor is timingOf for a timer that is armed.
func (m *Morrow) timingFor(flow *spec.Flow, path *spec.Path, t *timer, row *value.Row) timing {
	if !t.updatedAt.IsNull() {
		row = row.Clone()
		row.Values[row.Object.Stored(value.UpdatedAtField).Index] = t.updatedAt
	}
	return m.timingOf(flow, path, row, t.firedAt)
}

// pinUpdatedAt has a repeat that counts from updated_at go on counting from that of a row.
func (t *timer) pinUpdatedAt(path *spec.Path, row *value.Row) {
	if t.updatedAt.IsNull() && path != nil && repeats(path) && readsUpdatedAt(path) {
		t.updatedAt = row.Get(row.Object.Stored(value.UpdatedAtField))
	}
}

func isAt(path *spec.Path) bool { return path.Moment.Date != nil }

func repeats(path *spec.Path) bool { return path.Repeat.N > 0 }

// pathNamed returns nil if the flow has no such path.
func pathNamed(flow *spec.Flow, name string) *spec.Path {
	for _, path := range flow.Paths {
		if path.Name == name {
			return path
		}
	}
	return nil
}

// isTimer reports whether a run is its path's timer: before it begins, and until it has had
// an effect, whenever it awaits a retry.
func (r *run) isTimer() bool {
	return r.timer != nil && !r.effect && !r.timer.left && (r.status == pending || r.status == retrying)
}

// isStillTimer reports whether a run's timer would by now have been neither ended nor moved into the future.
func (m *Morrow) isStillTimer(r *run) bool {
	flow := m.project.Flows[r.flow]
	path := pathNamed(flow, r.path)
	if !m.canBeginAgain(r) || r.record.deleted && !r.timer.onLastRow || m.lapsed(flow, path, r) {
		return false
	}
	to := m.timingFor(flow, path, r.timer, r.record.row)
	due, moves := m.movedTime(r, to)
	return !to.isEmpty() && (!moves || !due.After(m.now) && !m.isPastItsDate(path, to, due))
}

// timersOf returns a record's timer on a path. Beside it there may be runs that await a retry.
func (m *Morrow) timersOf(flow, path string, rec *record) (timers []*run) {
	for _, r := range m.unfinished {
		if r.isTimer() && r.flow == flow && r.path == path && r.record == rec {
			timers = append(timers, r)
		}
	}
	return timers
}

// hasTimer reports whether a record's place on a path is taken. Where the path repeats,
// a run that has committed has handed that place on.
func (m *Morrow) hasTimer(flow, path string, rec *record) bool {
	return slices.ContainsFunc(m.timersOf(flow, path, rec), func(r *run) bool {
		return r.frames == nil || !repeats(pathNamed(m.project.Flows[flow], path))
	})
}

// followPath cancels, moves or arms a record's timer on a path, for a change that concerns it.
func (m *Morrow) followPath(flow *spec.Flow, path *spec.Path, c *change, rec *record) {
	m.followDismissal(flow, path, rec)
	hadTimer := m.hasTimer(flow.Name, path.Name, rec)
	lapsed := false
	for _, r := range m.timersOf(flow.Name, path.Name, rec) {
		switch {
		case rec.deleted:
			m.finish(r, cancelled, reasonRecordDeleted)
		case m.lapsed(flow, path, r):
			lapsed = true
			m.finish(r, cancelled, reasonNoLongerMatches)
		default:
			m.followMoment(flow, path, c, r)
		}
		if r.isOver() && r.attempts == 0 {
			m.undismiss(path, r)
		}
	}
	switch {
	case m.hasTimer(flow.Name, path.Name, rec):
	case !hadTimer || rec.deleted:
		m.armByChange(flow, path, c, rec)
	case lapsed && m.isDeployed(flow.Name) && flow.Trigger.Updated && m.matchesPath(flow, path, rec.row):
		m.arm(flow, path, rec, c.by) // By the present clock it matches even so.
	}
}

// followMoment moves a timer, if a change has given it another moment.
func (m *Morrow) followMoment(flow *spec.Flow, path *spec.Path, c *change, r *run) {
	prior := m.priorRow(c, r.record)
	before := m.timingFor(flow, path, r.timer, prior)
	if c.isOwnWrite(flow.Name, r.record) && m.onlyMovedAlong(flow, path, c, m.timingOf(flow, path, prior, m.now)) {
		r.timer.pinUpdatedAt(path, prior)
	} else if c.record == r.record {
		r.timer.updatedAt = value.Value{}
	}
	after := m.timingFor(flow, path, r.timer, r.record.row)
	if !after.equal(before) {
		m.move(path, r, after, c.by)
	}
}

// lapsed reports whether a timer's while has stopped holding. One that cannot be evaluated
// leaves the timer, whose run then fails.
func (m *Morrow) lapsed(flow *spec.Flow, path *spec.Path, r *run) bool {
	holds, err := path.While.Holds(m.whileEnv(flow, path, r))
	return !holds && err == nil
}

func (m *Morrow) whileEnv(flow *spec.Flow, path *spec.Path, r *run) *formula.Env {
	env := m.recordEnv(flow.Zone, r.record.row)
	if path.InheritsWhile {
		env.Now = r.timer.firedAt
	}
	return env
}

// matchesPath reports whether both the trigger's condition and the path's while hold for a row.
func (m *Morrow) matchesPath(flow *spec.Flow, path *spec.Path, row *value.Row) bool {
	env := m.recordEnv(flow.Zone, row)
	if !holds(flow.Trigger.Condition, env) {
		return false
	}
	whileHolds, err := path.While.Holds(env)
	return whileHolds || err != nil
}

// armByChange arms a record that has no timer on a path, if the change calls for one.
func (m *Morrow) armByChange(flow *spec.Flow, path *spec.Path, c *change, rec *record) {
	if !m.isDeployed(flow.Name) || !lists(flow.Trigger, c) {
		return
	}
	needsWhile := flow.Trigger.Updated && (isAt(path) || c.old != nil)
	if whileHolds, err := path.While.Holds(m.recordEnv(flow.Zone, rec.row)); needsWhile && !whileHolds && err == nil {
		return
	}
	if _, err := m.fires(flow, c, rec, true); err != nil {
		m.failCondition(flow, path.Name, rec, c.by, err)
		return
	}
	if c.old == nil || c.new == nil {
		if holds(flow.Trigger.Condition, m.recordEnv(flow.Zone, rec.row)) {
			m.arm(flow, path, rec, c.by)
		}
		return
	}
	prior := m.priorRow(c, rec)
	switch {
	case !m.matchesPath(flow, path, rec.row):
	case !m.matchesPath(flow, path, prior):
		m.arm(flow, path, rec, c.by)
	case isAt(path):
		m.armByNewDate(flow, path, c, rec)
	}
}

// armByNewDate arms a record that matched before and after an update, if that gave it a new time.
func (m *Morrow) armByNewDate(flow *spec.Flow, path *spec.Path, c *change, rec *record) {
	before := m.timingOf(flow, path, m.priorRow(c, rec), m.now)
	after := m.timingOf(flow, path, rec.row, m.now)
	if after.isEmpty() || after.err != nil && !before.isEmpty() || before.err == nil && after.Anchor == before.Anchor {
		return
	}
	ahead := after.err != nil || after.first.After(m.now) || repeats(path)
	if !c.isOwnWrite(flow.Name, rec) {
		if before.isEmpty() {
			m.arm(flow, path, rec, c.by)
		} else if ahead {
			m.addTimer(flow.Name, path, rec, &timer{firedAt: m.now, had: m.now, timing: after}, c.by)
		}
		return
	}

	// The flow recurs by moving its own date.
	switch {
	case m.onlyMovedAlong(flow, path, c, before):
	case repeats(path) && c.by.run.path == path.Name && !c.by.run.timer.repeated:
		// The run arms the next time as it commits.
	case ahead:
		m.arm(flow, path, rec, c.by)
	case before.err == nil && after.first.After(before.first) && !c.setToNow(path.Moment.Date):
		m.arm(flow, path, rec, c.by)
	}
}

// excuseCatchingUp is called as a run commits. Where it leaves a path's time at least a second
// later than it found it, the path's next run takes its place in the chain.
func (m *Morrow) excuseCatchingUp(r *run, tx *transaction) {
	first := slices.IndexFunc(tx.effects, func(e effect) bool { return e.change != nil && e.change.record == r.record })
	if first < 0 {
		return
	}
	found := tx.effects[first].change.old
	flow := m.project.Flows[r.flow]
	for _, path := range flow.Paths {
		before := m.timingOf(flow, path, found, m.now)
		for _, next := range m.timersOf(r.flow, path.Name, r.record) {
			isDue := next.status == pending && !next.due.After(m.now)
			if isDue && isAt(path) && before.err == nil && next.due.Sub(before.first) >= time.Second {
				next.chain = r.inherited
			}
		}
	}
}

// onlyMovedAlong reports whether a write moved a path's time through nothing but updated_at.
func (m *Morrow) onlyMovedAlong(flow *spec.Flow, path *spec.Path, c *change, before timing) bool {
	stamp := c.new.Object.Stored(value.UpdatedAtField)
	if stamp == nil {
		return false
	}
	unstamped := c.new.Clone()
	unstamped.Values[stamp.Index] = c.old.Get(stamp)
	return m.timingOf(flow, path, unstamped, m.now).equal(before)
}

// setToNow reports whether a run set a field that a date reads to now.
func (c *change) setToNow(date *formula.Expr) bool {
	return slices.ContainsFunc(date.Reads(formula.Record), func(read formula.Path) bool {
		return c.set(read[0]) && slices.Contains(c.toNow, read[0].Name)
	})
}

// arm gives a record a timer on a path, as of now.
func (m *Morrow) arm(flow *spec.Flow, path *spec.Path, rec *record, by cause) {
	if !isAt(path) {
		delete(m.dismissals, timerName{flow.Name, path.Name, rec})
	}
	if rec.deleted {
		m.cancelEarlierDeletions(flow, path, rec)
	}
	t := &timer{firedAt: m.now, onLastRow: rec.deleted, timing: m.timingOf(flow, path, rec.row, m.now)}
	if by.run != nil && by.run.timer != nil && by.run.flow == flow.Name && by.run.path == path.Name && by.run.record == rec {
		t.had = m.now
	}
	m.addTimer(flow.Name, path, rec, t, by)
}

// cancelEarlierDeletions cancels the timers that were left by deleting other records with the same id.
func (m *Morrow) cancelEarlierDeletions(flow *spec.Flow, path *spec.Path, rec *record) {
	for _, r := range slices.Clone(m.unfinished) {
		if r.isTimer() && r.flow == flow.Name && r.path == path.Name && r.record.id() == rec.id() {
			r.timer.repeated = true
			m.finish(r, cancelled, reasonRecordDeleted)
		}
	}
}

// addTimer adds nothing if the date is empty, or a person has dealt with it.
func (m *Morrow) addTimer(flow string, path *spec.Path, rec *record, t *timer, by cause) {
	due, ok := m.dueTime(timerName{flow, path.Name, rec}, t)
	if ok {
		m.addTimerAt(flow, path, rec, t, due, by)
	}
}

func (m *Morrow) addTimerAt(flow string, path *spec.Path, rec *record, t *timer, due time.Time, by cause) {
	r := m.newRun(flow, rec, by)
	r.path = path.Name
	r.timer = t
	m.setDue(path, r, due, by)
}

// dueTime returns a timer's time, and whether it has one. Where the moment cannot be
// computed that is now, so that the run fails.
func (m *Morrow) dueTime(name timerName, t *timer) (time.Time, bool) {
	if t.timing.err != nil {
		return m.now, !t.timing.isEmpty()
	}
	dismissedUntil, dismissed := m.dismissedUntil(name, t.timing)
	if t.timing.Repeat.N == 0 {
		return t.timing.first, !dismissed
	}
	// Times that have passed are left out.
	due, err := t.timing.Next(laterOf(m.now, laterOf(t.had, dismissedUntil).Add(calendar.Tick)))
	return due, err == nil
}

// setDue gives a timer its time. One that is in the future starts a new chain.
func (m *Morrow) setDue(path *spec.Path, r *run, due time.Time, by cause) {
	r.due = due
	r.ready = due
	r.timer.early = false
	r.queued = false
	r.hasKey = false
	r.chain = by.chain
	if due.After(m.now) {
		r.chain = chain{}
		return
	}
	if m.isPastItsDate(path, r.timer.timing, due) {
		m.finish(r, skipped, reasonTooLate)
	}
}

// isPastItsDate reports whether it is too late to arm a timer for a time, or to move it there.
func (m *Morrow) isPastItsDate(path *spec.Path, t timing, due time.Time) bool {
	isReminder := path.Moment.Before && !repeats(path) && !path.NeverSkip
	return isReminder && t.err == nil && !due.After(m.now) && t.Anchor.Over(m.now, t.Zone)
}

// movedTime returns the time that a moment gives a timer, and whether that is another than it has.
func (m *Morrow) movedTime(r *run, to timing) (time.Time, bool) {
	switch {
	case to.err != nil:
		return r.due, false // It fails at the time that it has.
	case r.timer.early && to.Anchor == r.timer.timing.Anchor:
		return r.due, false // It still runs now, in place of its own time.
	case to.Repeat.N == 0:
		return to.first, !to.first.Equal(r.due)
	}
	// A repeat moves only to a time that is ahead. With a new date, that may be one that ran early.
	moved := timer{timing: to, had: m.now}
	if to.Anchor == r.timer.timing.Anchor {
		moved.had = laterOf(m.now, r.timer.had)
	}
	due, ok := m.dueTime(r.timerName(), &moved)
	isOverdue := r.due.Before(due) && timeAfter(to, r.due.Add(-calendar.Tick)).Equal(r.due)
	if !ok || isOverdue {
		return r.due, false
	}
	return due, !due.Equal(r.due)
}

// move gives a timer the time of a moment that may have changed.
func (m *Morrow) move(path *spec.Path, r *run, to timing, by cause) {
	if to.isEmpty() {
		m.finish(r, cancelled, reasonDateCleared)
		return
	}
	due, moves := m.movedTime(r, to)
	r.timer.timing = to
	switch {
	case !moves:
	case r.status == pending:
		m.setDue(path, r, due, by)
	case due.After(m.now):
		// A run that awaits a retry gives way to a new timer.
		fresh := *r.timer
		fresh.repeated = false
		r.timer.repeated = true
		m.finish(r, cancelled, reasonDateMoved)
		if !m.hasUnbegunTimer(r) {
			m.addTimerAt(r.flow, path, r.record, &fresh, due, cause{user: r.causedBy})
		}
	default:
		r.due = due
		if m.isPastItsDate(path, to, due) {
			m.finish(r, skipped, reasonTooLate)
		}
	}
}

// hasUnbegunTimer reports whether a run's record has a timer on its path, other than those that have committed.
func (m *Morrow) hasUnbegunTimer(r *run) bool {
	return slices.ContainsFunc(m.timersOf(r.flow, r.path, r.record), func(other *run) bool { return other.frames == nil })
}

// recheck looks at a timer that is due, and reports whether it still stands.
func (m *Morrow) recheck(r *run) bool {
	flow := m.project.Flows[r.flow]
	path := pathNamed(flow, r.path)
	switch {
	case path == nil || r.timer.onLastRow != flow.Trigger.Deleted:
		r.timer.repeated = true
		m.finish(r, cancelled, reasonPathRemoved)
	case r.record.deleted && !r.timer.onLastRow:
		m.finish(r, cancelled, reasonRecordDeleted)
	case m.lapsed(flow, path, r):
		m.finish(r, cancelled, reasonNoLongerMatches)
	case r.status == retrying || r.timer.onLastRow:
		// Its date may have changed while it was failed or in a call, or through a ref of a deleted record.
		m.move(path, r, m.timingFor(flow, path, r.timer, r.record.row), cause{})
	}
	return !r.isOver() && !r.ready.After(m.now)
}

// putOff moves a timer that is late, or is retried, to its path's next open time, and reports whether that is later.
func (m *Morrow) putOff(r *run) bool {
	if !r.isTimer() || r.timer.timing.err != nil {
		return false
	}
	r.ready = nextOpen(r.timer.timing.Within, m.now, r.timer.timing.Zone)
	return r.ready.After(m.now)
}

// momentFailure says why a timer's run must fail before its first step, if it must.
func (m *Morrow) momentFailure(r *run) *failure {
	if r.timer == nil || r.hasCommitted && !r.isTimer() || !m.canBeginAgain(r) {
		return nil
	}
	err := r.timer.timing.err
	if err == nil {
		flow := m.project.Flows[r.flow]
		path := pathNamed(flow, r.path)
		_, err = path.While.Holds(m.whileEnv(flow, path, r))
	}
	if err != nil {
		return asFailure(err)
	}
	return nil
}

// isTooLate reports whether a timer is skipped in place of its first attempt.
func (m *Morrow) isTooLate(r *run) bool {
	if r.start != nil {
		return r.start.moment.before && missedItsDate(r.start.moment.Moment, m.now)
	}
	if r.timer == nil || r.timer.timing.err != nil {
		return false
	}
	path := pathNamed(m.project.Flows[r.flow], r.path)
	timing := r.timer.timing
	if path.NeverSkip {
		return false
	}
	if path.Moment.Before && r.due.Equal(timing.first) && missedItsDate(timing.Moment, m.now) {
		return true
	}
	return path.SkipIfLate.N > 0 && m.now.After(plus(nextOpen(timing.Within, r.due, timing.Zone), path.SkipIfLate, timing.Zone))
}

// missedItsDate reports whether the date of a before moment is over. It spares one that could never be
// in time: with a negative span, or with a span of zero before a datetime and no time of day.
func missedItsDate(moment calendar.Moment, now time.Time) bool {
	moment.Within = nil
	first, err := moment.First()
	atTheInstant := err == nil && !moment.HasClock && moment.Anchor == calendar.AtInstant(first)
	if moment.Offset.N > 0 || moment.Offset.N == 0 && atTheInstant {
		return false
	}
	return moment.Anchor.Over(now, moment.Zone)
}

// repeat arms the next time of a path whose run has first committed, ended or been skipped, while its while holds.
func (m *Morrow) repeat(r *run) {
	if r.timer == nil || r.timer.repeated || r.record.deleted && !r.timer.onLastRow {
		return
	}
	// A person who cancels a repeat leaves out one time, whether or not the flow is deployed.
	if !m.isDeployed(r.flow) && r.reason != reasonByUser {
		return
	}
	r.timer.repeated = true
	flow := m.project.Flows[r.flow]
	path := pathNamed(flow, r.path)
	if path == nil || !repeats(path) || m.lapsed(flow, path, r) {
		return
	}
	// An earlier run that awaits the retry of a call does not hold up the repeats.
	if m.hasUnbegunTimer(r) {
		return
	}
	next := &timer{firedAt: r.timer.firedAt, updatedAt: r.timer.updatedAt, onLastRow: r.timer.onLastRow, had: laterOf(r.due, m.now)}
	next.timing = m.timingFor(flow, path, next, r.record.row)
	if next.timing.err != nil {
		return
	}
	if next.timing.Anchor != r.timer.timing.Anchor {
		next.had = m.now // A time that ran early says nothing of a new date.
	}
	m.addTimer(r.flow, path, r.record, next, cause{user: r.causedBy})
}

func readsUpdatedAt(path *spec.Path) bool {
	return slices.ContainsFunc(path.Moment.Date.Reads(formula.Record), func(read formula.Path) bool {
		return read[0].Name == value.UpdatedAtField
	})
}
