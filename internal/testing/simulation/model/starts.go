package model

import (
	"cmp"
	"errors"
	"slices"
	"strconv"

	"github.com/morrow-engine/morrow/internal/lang/spec"
)

// A startTimer is what the run of a start step with a moment has besides being a run.
type startTimer struct {
	step   startStep
	moment *stepMoment
}

// A startStep tells one start step from the others, across versions.
type startStep struct {
	flow, path string
	// label is the step's place among the start steps if it has no label.
	label string
}

// start leaves a run of its own, which commits with this one.
func (in *interpreter) start(action *spec.Start, step *spec.Step) error {
	if !in.m.isDeployed(action.Flow) {
		return errNotDeployed
	}
	rec, inputs, err := in.arguments(action.Invocation, true)
	if err != nil {
		return err
	}
	m := in.m
	if action.Moment == nil {
		in.tx.startOnCommit(action.Flow, func() {
			r := m.newRun(action.Flow, rec, in.tx.by)
			r.inputs = inputs
			if rec != nil && rec.deleted {
				m.finish(r, cancelled, reasonRecordDeleted)
			}
		})
		return nil
	}

	moment, err := in.stepMoment(action.Moment)
	if err == nil {
		_, err = m.timeOf(moment)
	}
	empty := errors.Is(err, errEmptyDate)
	if err != nil && !empty {
		return err
	}
	place := slices.Index(m.outlineOf(m.bodyOf(in.frame())).starts, step)
	from := startStep{in.frame().flow, in.frame().path, cmp.Or(step.Label, "#"+strconv.Itoa(place))}
	in.tx.startOnCommit(action.Flow, func() {
		m.replaceStart(from, action.Flow, rec)
		if empty {
			return
		}
		r := m.newRun(action.Flow, rec, in.tx.by)
		r.inputs = inputs
		r.recordGone = rec != nil && rec.deleted
		r.start = &startTimer{from, moment}
		m.timeStart(r, in.tx.by)
	})
	return nil
}

// replaceStart cancels the timer that the same step left for a record.
func (m *Morrow) replaceStart(step startStep, flow string, rec *record) {
	same := func(r *run) bool {
		return rec != nil && !rec.deleted && r.start != nil && r.start.step == step && r.flow == flow && r.record == rec
	}
	m.dormant = slices.DeleteFunc(m.dormant, same)
	for _, r := range slices.Clone(m.unfinished) {
		if same(r) && r.status == pending {
			m.finish(r, cancelled, reasonReplaced)
		}
	}
}

// timeStart gives a start timer its time, when it is armed and whenever its field changes.
func (m *Morrow) timeStart(r *run, by cause) {
	moment := r.start.moment
	due, err := m.timeOf(moment)
	if err != nil {
		m.finish(r, cancelled, reasonDateCleared)
		m.dormant = append(m.dormant, r)
		return
	}
	r.due = due
	r.ready = nextOpen(moment.Within, laterOf(due, m.now), moment.Zone)
	r.chain = by.chain
	if r.ready.After(m.now) {
		r.due = r.ready
		r.chain = chain{}
	} else {
		r.ready = due
	}
	if !due.After(m.now) && moment.before && moment.Anchor.Over(m.now, moment.Zone) {
		m.finish(r, skipped, reasonTooLate)
	}
}

// followStart moves or cancels a start timer that a change concerns. Like a path's,
// it is still a timer while it awaits the retry of its first attempt.
func (m *Morrow) followStart(r *run, c *change) {
	if r.start == nil || r.frames != nil || r.isOver() {
		return
	}
	moment := r.start.moment
	if c.new == nil && (c.record == r.record || c.record == moment.record) {
		m.finish(r, cancelled, reasonRecordDeleted)
		return
	}
	if !m.follows(moment, c) {
		return
	}
	before := moment.Anchor
	due, err := m.timeOf(moment)
	switch {
	case err == nil && moment.Anchor == before:
	case err != nil || r.status == pending:
		m.timeStart(r, c.by)
	case due.After(m.now):
		m.finish(r, cancelled, reasonDateMoved)
		m.startAfresh(r, c.by)
	case moment.before && moment.Anchor.Over(m.now, moment.Zone):
		r.due = due
		m.finish(r, skipped, reasonTooLate)
	default:
		r.due = due
	}
}

// startAfresh arms a start timer again, with the same inputs.
func (m *Morrow) startAfresh(old *run, by cause) {
	r := m.newRun(old.flow, old.record, cause{user: old.causedBy})
	r.inputs = old.inputs
	r.recordGone = old.record != nil && old.record.deleted
	r.start = old.start
	m.timeStart(r, by)
}

// reviveStarts brings back the start timers whose emptied date a change has filled in.
func (m *Morrow) reviveStarts(c *change) {
	for _, old := range slices.Clone(m.dormant) {
		moment := old.start.moment
		if moment.record.deleted || !m.follows(moment, c) {
			continue
		}
		if _, err := m.timeOf(moment); err != nil {
			continue
		}
		m.dormant = slices.DeleteFunc(m.dormant, func(other *run) bool { return other == old })
		m.startAfresh(old, c.by)
	}
}
