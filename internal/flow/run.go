package flow

import (
	"errors"
	"fmt"
	"time"

	"github.com/morrow-engine/morrow/internal/formula"
	"github.com/morrow-engine/morrow/internal/mail"
	"github.com/morrow-engine/morrow/internal/value"
)

// A World is the records as one run sees them.
type World interface {
	formula.Rows
	// Stalled reports whether, since it was last asked, Row has lacked a record.
	Stalled() bool
}

// A Start is what a run begins with.
type Start struct {
	ID      string
	Attempt int
	Due     time.Time
	User    string
	// Record and Prior may be nil.
	Record, Prior *value.Row
	Vars          value.Value
	Now           time.Time
	Zone          *time.Location
	World         World
}

// A Run is one execution of a program.
type Run struct {
	// Emails are to be sent if the run commits.
	Emails []mail.Message
	// Err is set once the run has failed.
	Err error

	program *Program
	world   World
	env     formula.Env
	// at is the instruction being performed, and next the one that follows it.
	at, next int
	// answer is the reply to the present instruction's request, once there is one.
	answer *Answer
	// written finishes the present instruction, once its write is made.
	written func()
}

// ErrLimit marks a failure that no fault path may catch.
var ErrLimit = errors.New("limit")

// instructionCost, against the budget, ends an endless loop after a million instructions.
const instructionCost = 10

// Start begins a run.
func (p *Program) Start(s Start) *Run {
	vars := make([]value.Value, p.slots)
	vars[formula.Record], vars[formula.Prior], vars[formula.Vars] = value.NewRecord(s.Record), value.NewRecord(s.Prior), s.Vars
	if p.usesRun {
		vars[formula.Run] = value.NewMap(map[string]value.Value{
			"id": value.NewText(s.ID), "attempt": value.NewInteger(int64(s.Attempt)),
			"due": value.NewDatetime(s.Due), "user": value.NewText(s.User),
		})
	}
	return &Run{
		program: p, world: s.World,
		env: formula.Env{Vars: vars, Now: s.Now, Zone: s.Zone, Rows: s.World, Budget: formula.DefaultBudget},
	}
}

// Position tells runs that are at the same instruction from those that are not.
func (r *Run) Position() int { return r.at }

// Cost returns how much of its budget the run has used.
func (r *Run) Cost() int64 { return formula.DefaultBudget - r.env.Budget }

// Advance runs until the run needs a request met, or with nil until it has ended.
func (r *Run) Advance() Request {
	for r.Err == nil && r.at < len(r.program.code) {
		if r.env.Budget -= instructionCost; r.env.Budget < 0 {
			r.Refuse(formula.ErrBudget)
			break
		}
		r.next = r.at + 1
		request, err := r.program.code[r.at].op.perform(r)
		switch {
		case errors.Is(err, errStalled):
			return Load{}
		case err != nil:
			r.Refuse(err)
		case request != nil:
			return request
		default:
			r.moveTo(r.next)
		}
	}
	return nil
}

func (r *Run) moveTo(at int) { r.at, r.answer, r.written = at, nil, nil }

// Refuse fails the present step, which takes the run to its fault path or ends it.
func (r *Run) Refuse(err error) {
	in := r.program.code[r.at]
	switch {
	case errors.Is(err, formula.ErrBudget):
		r.Err = fmt.Errorf("%w cpu: the run passed its budget of %d operations; look for a loop that never ends", ErrLimit, formula.DefaultBudget)
	case errors.Is(err, ErrLimit) || in.fault == nil:
		r.Err = err
	default:
		r.env.Vars[formula.Fault] = value.NewMap(map[string]value.Value{
			"message": value.NewText(err.Error()), "step": value.NewText(stepName(in.step)),
		})
		r.moveTo(in.fault.at)
	}
}

// errStalled interrupts an instruction that has read a record which is not there yet.
var errStalled = errors.New("stalled")

// trust passes on the error of some evaluation, unless that was made on nulls
// that stood in for unread records. An instruction evaluates all that it can
// before it asks, so that it asks for all of its records at once.
func (r *Run) trust(err error) error {
	if r.world.Stalled() {
		return errStalled
	}
	return err
}

// evaluate gives null for an expression that is nil.
func (r *Run) evaluate(exprs ...*formula.Expr) (values []value.Value, first error) {
	values = make([]value.Value, len(exprs))
	for i, e := range exprs {
		if e == nil {
			continue
		}
		var err error
		if values[i], err = e.Eval(&r.env); first == nil {
			first = err
		}
	}
	return values, first
}
