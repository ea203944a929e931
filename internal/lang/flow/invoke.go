package flow

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"strconv"

	"github.com/morrow-engine/morrow/internal/lang/formula"
	"github.com/morrow-engine/morrow/internal/lang/spec"
	"github.com/morrow-engine/morrow/internal/lang/value"
)

// effectCost, against the budget, holds a run to a hundred thousand events and starts.
const effectCost = 100

// invoke evaluates what a call or a start gives to a flow.
func (r *Run) invoke(i spec.Invocation) (p *Program, record, input value.Value, err error) {
	p = r.start.Environment.Program(i.Flow, 0)
	if p == nil {
		return nil, record, input, errors.New("the flow is not deployed")
	}
	records, err := r.evaluate(i.Record)
	record = records[0]
	if err == nil && i.Record != nil && record.IsNull() {
		err = errors.New("its record is null")
	}
	input, inputErr := r.evaluateShape(p.Flow.Inputs, i.With)
	return p, record, input, cmp.Or(err, inputErr)
}

// call enters a subflow.
type call struct{ *spec.Call }

func (op call) perform(r *Run) (Request, error) {
	p, record, input, err := r.invoke(op.Invocation)
	row := record.Row()
	if err == nil && op.Record != nil && !op.Record.Is(formula.Record) {
		row, _ = r.liveRow(record)
		if row == nil {
			err = fmt.Errorf("there is no %s with the id %q", op.Object.Name, record.Text())
		}
	}
	if err = r.unlessStalled(err); err != nil {
		return nil, fmt.Errorf("call %s: %w", op.Flow, err)
	}
	if p.Flow.Rate.N > 0 && !r.admitted {
		return r.askToEnter(p, row, input)
	}
	r.subflowsEntered++
	if err := r.failureOfCall(r.subflowsEntered); err != nil {
		return nil, err
	}
	r.callers = append(r.callers, r.frame)
	r.enter(r.newFrame(p, row))
	r.onSuccessor = r.start.LastRow != nil && row != r.start.Record && r.hasOwnID(record)
	r.checkpoint = checkpoint{number: r.subflowsEntered, writes: r.writes, effects: r.Effects}
	r.Totals = maps.Clone(r.Totals)
	r.vars[formula.Input] = input
	r.next = 0
	return nil, nil
}

func (r *Run) popFrame() {
	last := len(r.callers) - 1
	r.enter(r.callers[last])
	r.callers = r.callers[:last]
	r.noteTaken() // The call may have begun before the last pause.
}

// leaveSubflow hands a subflow's outputs to its caller, and goes on after the call.
func (r *Run) leaveSubflow() {
	outputs := r.Outputs()
	r.popFrame()
	op, _ := r.program.code[r.at].op.(call)
	r.assign(op.As, outputs)
	if !outputs.IsNull() {
		m := r.newTraceEntry(returned{})
		m.value = outputs
		r.trace.add(m)
	}
	r.moveTo(r.at + 1)
}

// Outputs returns what a run that has completed hands back, or null if its flow has no outputs.
func (r *Run) Outputs() value.Value {
	if len(r.program.Flow.Outputs) == 0 || r.program.Path != "" {
		return value.Value{}
	}
	outputs := map[string]value.Value{}
	for _, o := range r.program.Flow.Outputs {
		outputs[o.Name] = r.vars[o.Slot]
	}
	return value.NewMap(outputs)
}

// A Starter is a start step that has a moment.
type Starter struct {
	// ID tells it from other steps, in every version of its flow.
	ID, Flow string
	// Own is set if what it starts has the starting run's own record, or none.
	Own bool
}

// Started is a run that a run starts.
type Started struct {
	Flow, Record string
	Input        value.Value
	// Starter is the ID of the step if it has a moment, and Time then says when.
	Starter string
	Time    Time
	// Deleted is set if its record is known to have been deleted already.
	Deleted bool
	// Key is its origin.
	Key string
}

// start adds a new run to the run's effects.
type start struct {
	*spec.Start
	moment *moment
	id     string
	// byID is set if it gives the record as record.id.
	byID bool
}

func (c *compiler) start(s *spec.Start, label string, emit emitter) {
	op := start{Start: s, moment: c.moment(s.Moment), byID: s.NamesRecordByID()}
	if s.Moment != nil {
		c.starts[s.Flow]++
		op.id = fmt.Sprintf("%s/%s/%s", c.Flow.Name, c.Path, cmp.Or(label, strconv.Itoa(c.starts[s.Flow])))
		own := s.Record == nil || s.Record.Is(formula.Record)
		c.Access.Starters = append(c.Access.Starters, Starter{ID: op.id, Flow: s.Flow, Own: own})
	}
	emit(op)
}

func (op start) perform(r *Run) (Request, error) {
	_, record, input, err := r.invoke(op.Invocation)
	started := Started{Flow: op.Flow, Record: record.Text(), Input: input, Starter: op.id}
	if err == nil && op.moment != nil {
		started.Time, err = op.moment.time(r)
	}
	// Only a timer's record is loaded for this, since it may replace another. Any other run is cancelled later
	// if its record is gone. A run on a last row may be unable to load another record of that object.
	mayLoad := op.moment != nil && (r.start.LastRow == nil || r.start.LastRow.Object != op.Object)
	if op.byID && r.hasOwnID(record) {
		record = value.NewRecord(r.start.Record)
	}
	if err == nil && op.Record != nil && (record.Row() != nil || mayLoad) {
		_, exists := r.liveRow(record)
		started.Deleted = !exists
	}
	if err = r.unlessStalled(err); err != nil {
		return nil, fmt.Errorf("start %s: %w", op.Flow, err)
	}
	r.env.Budget -= effectCost
	started.Key = r.key()
	r.Starts = append(r.Starts, started)
	return nil, nil
}

// hasOwnID reports whether a ref has the id of the run's own record.
func (r *Run) hasOwnID(ref value.Value) bool {
	own := r.start.Record
	return own != nil && ref.Object() == own.Object && ref.Text() == own.ID()
}
