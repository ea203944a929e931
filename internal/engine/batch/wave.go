package batch

import (
	"cmp"
	"errors"
	"slices"

	"github.com/morrow-engine/morrow/internal/engine/match"
	"github.com/morrow-engine/morrow/internal/lang/flow"
	"github.com/morrow-engine/morrow/internal/lang/value"
	"github.com/morrow-engine/morrow/internal/store"
)

// A wave is runs that move in step.
type wave struct {
	*batch
	members []*member
	ledger  *ledger
	used    store.Usage
	// costBefore is the batch's cost when the wave began.
	costBefore int64
	// spoiled is set once the database holds a write that must not stay.
	spoiled bool
	// abort is why the wave was given up with no one to blame, if it was.
	abort error
	// singly is set once an action has shown that the runs must take turns.
	singly bool
}

// A member is a task in a wave. It is the World of that task's run.
type member struct {
	*task
	wave  *wave
	place int
	// request is what the run waits for, and nil once it has ended or left.
	request     flow.Request
	wrote, left bool
	// writesFanOut is the fan-out of the writes that it has made.
	writesFanOut int
}

// runWave runs the tasks in step, other than those that its last check turns away.
func (b *batch) runWave(all []*task) (waveResult, error) {
	tasks, err := b.judge(all)
	if err != nil {
		return waveResult{}, err
	}
	w := &wave{batch: b, members: make([]*member, len(tasks)), costBefore: b.cost}
	if len(tasks) > 1 {
		w.ledger = newLedger(b.lane.Access)
	}
	for i, t := range tasks {
		w.members[i] = w.start(t, i)
	}
	err = w.advance(w.members)
	for group := w.nextGroup(); err == nil && len(group) > 0; group = w.nextGroup() {
		if err = w.serve(group); err == nil {
			err = w.advance(group)
		}
	}
	if err == nil && !w.spoiled {
		err = w.markWatches()
	}
	if err == nil && !w.spoiled {
		err = b.tx.CheckDeferred()
	}
	if err := w.blame(err); err != nil {
		return waveResult{}, err
	}
	result := waveResult{tasks: all, mustRollBack: w.spoiled, abort: w.abort, oneAtATime: w.singly}
	if slices.ContainsFunc(tasks, func(t *task) bool { return t.outcome == completed }) {
		result.used = w.used
	}
	return result, nil
}

func (w *wave) start(t *task, place int) *member {
	m := &member{task: t, wave: w, place: place}
	w.ledger.readRecord(m, w.lane.Def.Object, t.Record)
	t.start = flow.Start{
		ID: t.id, Attempt: t.Attempt, Due: cmp.Or(t.decision.Due, t.Nominal), User: w.writer.User(t.Entry),
		Now: w.tx.Now, Records: m, Environment: w.deployed, Scheduled: t.Firing != "", FailingCalls: t.start.FailingCalls,
	}
	t.start.Record, t.start.Prior = w.startingRecord(t)
	t.start.Input, t.start.Event = match.InputAndEvent(w.lane, &t.Work)
	if t.run, t.failure = w.begin(t); t.failure != nil {
		m.leave(failed)
	}
	return m
}

// Holds implements flow.RecordSource.
func (m *member) Holds(row *value.Row) bool { return m.wave.cache.Holds(row) }

// Row implements flow.RecordSource.
func (m *member) Row(o *value.Object, id string) *value.Row {
	// All that such a program can be asking for is its own record, to write it.
	// Another may have taken that id since, and is not locked.
	if m.State.Last != "" && o == m.wave.lane.Def.Object && !m.wave.lane.Access.Reads[o] {
		return nil
	}
	m.wave.ledger.readRecord(m, o, id)
	return m.wave.cache.Row(o, id)
}

// Stalled implements flow.RecordSource.
func (m *member) Stalled() bool {
	stall := m.wave.cache.Stalled()
	if stall == store.Locked && !m.left {
		m.leave(held)
	}
	return stall != store.NoStall || m.left
}

// leave takes a member out of its wave. If it is undecided, a later wave has it.
func (m *member) leave(o outcome) {
	m.outcome, m.left, m.request = o, true, nil
	m.wave.spoiled = m.wave.spoiled || m.wrote
}

// complete notes that a member has run to its end or to a pause. Whether its record
// is gone must be asked now, since a later wave may start on an empty cache.
func (m *member) complete() {
	m.outcome, m.request = completed, nil
	m.lastRow = m.State.Last
	if m.run.Pause != nil && m.lastRow == "" && m.wave.cache.Gone(m.wave.lane.Def.Object, m.Record) {
		m.lastRow = m.start.Record.Image()
	}
}

// advance takes each member to its next request, or to its end.
func (w *wave) advance(members []*member) error {
	for _, m := range members {
		if m.left {
			continue
		}
		before := m.run.Cost()
		request := m.run.Advance()
		w.cost += m.run.Cost() - before
		switch redo, again := errors.AsType[*flow.RedoError](m.run.Err); {
		case m.left:
		case again:
			// Only alone does it meet the same records when it is begun again.
			if m.leave(undecided); len(w.members) == 1 {
				m.start.FailingCalls = append(m.start.FailingCalls, redo)
			}
		case m.run.Err != nil:
			m.failure = m.run.Err
			m.leave(failed)
		case request == nil && !m.settleFanOut():
			m.leave(undecided)
		case request == nil:
			m.complete()
		default:
			m.request = request
		}
		if w.cost-w.costBefore > batchBudget/2 && len(w.members) > 1 {
			return errSplit
		}
	}
	return nil
}

// nextGroup returns the members that are furthest behind, so that those who
// took different branches meet again. Any that lack a record go first.
func (w *wave) nextGroup() (group []*member) {
	var (
		least   flow.Position
		loading bool
	)
	for _, m := range w.members {
		if m.request == nil {
			continue
		}
		position := m.run.Position()
		_, loads := m.request.(flow.Load)
		if len(group) == 0 || position.Rank < least.Rank || position == least && loads && !loading {
			least, loading, group = position, loads, group[:0]
		}
		if position == least && loads == loading {
			group = append(group, m)
		}
	}
	return group
}

func (w *wave) serve(group []*member) (err error) {
	switch group[0].request.(type) {
	case flow.Load:
		var used store.Usage
		used, err = w.cache.Fill()
		w.used = w.used.Plus(used)
	case *flow.Select:
		err = w.selectFor(group)
	case *flow.Write:
		err = w.writeFor(group)
	case *flow.Act:
		err = w.actFor(group)
	}
	if err != nil {
		return err
	}
	return w.checkLimits()
}

// blame settles an error that stopped the wave. A shared statement does not say
// whose fault it was, so it is put down to a run only when that is alone.
func (w *wave) blame(err error) error {
	rejected, busy := errors.Is(err, store.ErrRejected), errors.Is(err, store.ErrBusy)
	if !rejected && !busy && !errors.Is(err, errSplit) && !errors.Is(err, errFull) {
		return err
	}
	w.spoiled, w.abort = true, err
	switch m := w.members[0]; {
	case len(w.members) > 1:
	case busy:
		m.leave(held)
	case rejected && w.careful:
		m.failure = err
		m.leave(failed)
	}
	w.careful = w.careful || rejected
	return nil
}
