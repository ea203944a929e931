package flow

import (
	"errors"
	"fmt"
	"strings"

	"github.com/morrow-engine/morrow/internal/lang/spec"
	"github.com/morrow-engine/morrow/internal/lang/value"
	"github.com/morrow-engine/morrow/internal/platform/outbound"
)

// ErrPermanent marks an action's failure as one that no retry can fix.
var ErrPermanent = errors.New("permanent")

// Act asks for an action to be called inside the transaction. Run.Acted meets it.
type Act struct {
	*spec.Perform
	Input value.Value
}

func (*Act) request() {}

// Acted meets an Act. wrote is set if the action may have written for the run.
func (r *Run) Acted(a *Act, output value.Value, wrote bool) {
	r.assign(a.As, output)
	if wrote {
		r.writes++
		r.hadEffect = true
	}
	m := r.newTraceEntry(a)
	m.value = output
	r.trace.justWrote = true
	r.trace.add(m)
	r.moveTo(r.next)
}

// Rewritten has the run's copy of its record show what an action changed in the row.
func (r *Run) Rewritten(before []value.Value, row *value.Row) {
	if own := r.start.Record; own != nil && row != nil && own != row && before != nil {
		own.Values = overlay(own, before, row, nil)
	}
}

// actionHost begins the Host of a call to an external action. No real host has a space.
const actionHost = "action "

// actionMethod is the method of such a call.
const actionMethod = "ACTION"

// ActionAt returns the name of the external action that a Call's Host stands for, if it stands for one.
func ActionAt(host string) (name string, ok bool) { return strings.CutPrefix(host, actionHost) }

// actionCall calls a Go action: with an Act inside the transaction, or with a Call after the commit if it is external.
type actionCall struct{ *spec.Perform }

func (c *compiler) actionCall(p *spec.Perform, emit emitter) {
	c.Access.Actions[p.Signature.Name] = p.Signature
	if p.Signature.External {
		c.markPausePoint()
	}
	emit(actionCall{p})
}

func (op actionCall) perform(r *Run) (Request, error) {
	s := op.Signature
	if r.wake != nil && r.wake.Reply != nil {
		if r.wake.Reply.Failure != "" {
			return nil, &CallError{r.wake.Reply}
		}
		r.noteCallSucceeded()
		r.assign(op.As, s.Outputs.Read(r.wake.Reply.body()))
		return nil, nil
	}
	if s.External {
		c, err := op.build(r)
		return nil, r.callOut(c, err, op.Retry)
	}
	input, err := op.inputs(r)
	if err != nil {
		return nil, err
	}
	r.env.Budget -= effectCost
	return &Act{op.Perform, input}, nil
}

func (op actionCall) inputs(r *Run) (value.Value, error) {
	input, err := r.evaluateShape(op.Signature.Inputs, op.With)
	if err = r.unlessStalled(err); err != nil {
		return input, fmt.Errorf("action %s: %w", op.Signature.Name, err)
	}
	return input, nil
}

// build makes the call of an external action from the run's present values.
func (op actionCall) build(r *Run) (*Call, error) {
	name := op.Signature.Name
	input, err := op.inputs(r)
	if err != nil {
		return nil, err
	}
	if size := len(input.AppendJSON(nil)); size > maxBody {
		return nil, fmt.Errorf("action %s: the inputs have %d bytes, and %d are allowed", name, size, maxBody)
	}
	return &Call{Request: outbound.Request{Method: actionMethod}, URL: name, Body: input, Batch: r.program.Batch, Host: actionHost + name}, nil
}
