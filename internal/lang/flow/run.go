package flow

import (
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/morrow-engine/morrow/internal/lang/formula"
	"github.com/morrow-engine/morrow/internal/lang/spec"
	"github.com/morrow-engine/morrow/internal/lang/value"
	"github.com/morrow-engine/morrow/internal/platform/mail"
)

// A RecordSource is the records as one run sees them.
type RecordSource interface {
	formula.Rows
	// Stalled reports whether, since it was last asked, Row has lacked a record.
	Stalled() bool
	// Holds reports whether a row is the one that Row gives for its record.
	Holds(row *value.Row) bool
}

// An Environment is what runs need of the place where they are deployed.
type Environment interface {
	// Program returns a version of a flow's steps, or with 0 the deployed one, or nil.
	Program(flow string, version int) *Program
	Secret(name string) (string, error)
	// Variables is what expressions read as vars.
	Variables() value.Value
	// Budget is how many operations a run may take between commits, and
	// StateSize how many bytes it may keep when it pauses.
	Budget() int64
	StateSize() int
}

// A Start is what a run begins, or resumes, with.
type Start struct {
	ID      string
	Attempt int
	Due     time.Time
	User    string
	// Record and Prior may be nil, and Input and Event null.
	Record, Prior *value.Row
	Input, Event  value.Value
	// FailingCalls has the calls that are to fail at once.
	FailingCalls []*RedoError
	// Scheduled is set if a firing started it.
	Scheduled   bool
	Now         time.Time
	Records     RecordSource
	Environment Environment
}

// A Run is one execution of a program.
type Run struct {
	Effects
	// Err is set once the run has failed, and Pause once it has paused.
	Err   error
	Pause *Pause

	start Start
	frame
	// callers are the frames of the flows that have called the present one.
	callers []frame
	env     formula.Env
	// next is the instruction that follows the present one.
	next int
	// answer is the reply to the present instruction's request, once there is one.
	answer *Answer
	// written finishes the present instruction, once its write is made.
	written func()
	// wake is why a run that was paused at the present instruction has resumed.
	wake *Wake
	// resumed is set until a run that was paused has moved on from where it stood.
	resumed bool
	// hadEffect is set once it has written or made a call that succeeded, or committed any effect.
	hadEffect bool
	// stale is set while the subflows of a resumed run have yet to read their records afresh.
	stale bool
	// calls counts the run's http steps, and hurried its waits in a row that were over at once.
	calls, hurried int
	// entered counts the subflows that it has entered since it began or resumed, and writes its writes.
	entered, writes int
	// startsSeen and pauseSeen say how far NewWatches has come.
	startsSeen int
	pauseSeen  bool

	trail trail
	// change is the write that the present instruction has asked for, if it has.
	change *change
}

// A frame is a run's place in one flow.
type frame struct {
	program *Program
	at      int
	vars    []value.Value
	// entry is how the run stood when it entered a subflow.
	entry entry
	// earlierRoute is its route up to its last pause, and taken marks the instructions begun since.
	earlierRoute string
	taken        []bool
}

// Effects are what a run leaves to be done if it commits.
type Effects struct {
	Emails []mail.Message
	Events []Published
	Starts []Started
	// Switches start and stop schedules, in order.
	Switches []*spec.SwitchSchedule
	// Totals are added to those of the run's firing.
	Totals map[string]value.Value
}

func (e *Effects) any() bool {
	return len(e.Emails)+len(e.Events)+len(e.Starts)+len(e.Switches)+len(e.Totals) > 0
}

// These mark the failures that no fault path may catch. Their text is the run's reason.
var (
	ErrLimit = errors.New("limit")
	ErrLoop  = errors.New("loop")
)

// OperationsPerSecond turns the cpu limit into a budget. Counting operations, and
// not time, has a run pass or fail the same way on every machine.
const OperationsPerSecond = 1_000_000

// instructionCost, against the budget, ends an endless loop after a million instructions.
const instructionCost = 10

// Start begins a run.
func (p *Program) Start(s Start) *Run {
	r := &Run{start: s, env: formula.Env{Now: s.Now, Rows: s.Records, Budget: s.Environment.Budget()}}
	r.enter(r.newFrame(p, s.Record))
	r.trail.record = valuesOf(s.Record)
	r.vars[formula.Prior], r.vars[formula.Input], r.vars[formula.Event] = value.NewRecord(s.Prior), s.Input, s.Event
	return r
}

func (r *Run) newFrame(p *Program, record *value.Row) frame {
	vars := make([]value.Value, len(p.names))
	vars[formula.Record], vars[formula.Vars] = value.NewRecord(record), r.start.Environment.Variables()
	if p.usesRun {
		vars[formula.Run] = value.NewMap(map[string]value.Value{
			"id": value.NewText(r.start.ID), "attempt": value.NewInteger(int64(r.start.Attempt)),
			"due": value.NewDatetime(r.start.Due), "user": value.NewText(r.start.User),
		})
	}
	return frame{program: p, vars: vars}
}

func (r *Run) enter(f frame) { r.frame, r.env.Vars, r.env.Zone = f, f.vars, f.program.Flow.Zone }

// A Position is where a run is. Runs at one Position are at the same instruction.
type Position struct {
	// Rank is lower for a run that is further behind.
	Rank    int
	program *Program
}

// Position returns where the run is.
func (r *Run) Position() Position {
	const subflowBits = 24
	if len(r.callers) == 0 {
		return Position{r.at << subflowBits, r.program}
	}
	return Position{r.callers[0].at<<subflowBits + r.at + 1, r.program}
}

// Cost returns how much of its budget the run has used.
func (r *Run) Cost() int64 { return r.start.Environment.Budget() - r.env.Budget }

// Advance runs until the run needs a request met, or with nil until it has ended or paused.
func (r *Run) Advance() Request {
	r.trail.justWrote = false
	r.failDoomedFrame()
	if r.stale && !r.refresh() {
		return Load{}
	}
	for r.Err == nil && r.Pause == nil {
		if r.at == len(r.program.code) {
			if len(r.callers) == 0 {
				break
			}
			r.leaveSubflow()
			continue
		}
		if r.env.Budget -= instructionCost; r.env.Budget < 0 {
			r.FailStep(formula.ErrBudget)
			break
		}
		r.next = r.at + 1
		r.noteTaken()
		in := &r.program.code[r.at]
		// A run that an earlier format saved has only the innermost failure, which is in place.
		if in.within != nil && !r.vars[in.within.slot].IsNull() {
			r.vars[formula.Fault] = r.vars[in.within.slot]
		}
		request, err := in.op.perform(r)
		switch {
		case errors.Is(err, errStalled):
			return Load{}
		case err != nil:
			r.FailStep(err)
		case request != nil:
			r.noteAsked(request)
			return request
		case r.Pause == nil:
			r.noteDone(in)
			r.moveTo(r.next)
		default:
			r.noteDone(in)
		}
	}
	return nil
}

func (r *Run) moveTo(at int) {
	if r.change != nil {
		r.noteWritten()
	}
	r.at = at
	r.answer = nil
	r.written = nil
	r.wake = nil
	r.change = nil
	r.resumed = false
}

// FailStep fails the present step, which takes the run to its fault path or ends it.
func (r *Run) FailStep(err error) {
	r.noteFailed(err)
	// A failure that a subflow does not handle is one of the step that called it.
	var left *entry
	for r.program.code[r.at].fault == nil && len(r.callers) > 0 {
		left = new(r.entry)
		r.popFrame()
	}
	in := r.program.code[r.at]
	switch {
	case errors.Is(err, formula.ErrBudget):
		r.Err = fmt.Errorf("%w cpu: the run passed %d operations, which stand for %d seconds; look for a loop that never ends",
			ErrLimit, r.start.Environment.Budget(), r.start.Environment.Budget()/OperationsPerSecond)
	case errors.Is(err, ErrLimit) || errors.Is(err, ErrLoop) || in.fault == nil:
		r.Err = err
	case left != nil && left.writes < r.writes:
		r.Err = &RedoError{left.number, err}
	default:
		if left != nil {
			// The trail points at the effects that are dropped, so new ones must not take their place.
			r.Effects = left.effects
			r.Emails, r.Starts = slices.Clip(r.Emails), slices.Clip(r.Starts)
			r.startsSeen = min(r.startsSeen, len(r.Starts))
		}
		fault := map[string]value.Value{"message": value.NewText(err.Error()), "step": value.NewText(stepName(in.step))}
		if failed, ok := errors.AsType[*CallError](err); ok && failed.Reply.Status != 0 {
			fault["status"], fault["body"] = value.NewInteger(int64(failed.Reply.Status)), failed.Reply.body()
		}
		r.vars[in.fault.slot] = value.NewMap(fault)
		r.moveTo(in.fault.at)
	}
}

// errStalled interrupts an instruction that has read a record which is not there yet.
var errStalled = errors.New("stalled")

// trust passes on the error of some evaluation, unless that was made on nulls
// that stood in for unread records. An instruction evaluates all that it can
// before it asks, so that it asks for all of its records at once.
func (r *Run) trust(err error) error {
	if r.start.Records.Stalled() {
		return errStalled
	}
	return err
}

// An evaluator evaluates several expressions, and keeps the first error. It goes on
// after an error, so that the step asks for all of its missing records at once.
type evaluator struct {
	env *formula.Env
	err error
}

// eval gives null for an expression that is nil.
func (e *evaluator) eval(expr *formula.Expr) value.Value {
	if expr == nil {
		return value.Value{}
	}
	v, err := expr.Eval(e.env)
	if e.err == nil {
		e.err = err
	}
	return v
}

// evaluate returns the values of some expressions, and the first error.
func (r *Run) evaluate(exprs ...*formula.Expr) ([]value.Value, error) {
	e := evaluator{env: &r.env}
	values := make([]value.Value, len(exprs))
	for i, expr := range exprs {
		values[i] = e.eval(expr)
	}
	return values, e.err
}
