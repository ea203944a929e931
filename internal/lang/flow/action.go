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
	input, err := r.evaluateShape(s.Inputs, op.With)
	if err = r.unlessStalled(err); err != nil {
		return nil, fmt.Errorf("action %s: %w", s.Name, err)
	}
	if !s.External {
		r.env.Budget -= effectCost
		return &Act{op.Perform, input}, nil
	}
	if size := len(input.AppendJSON(nil)); size > maxBody {
		return nil, fmt.Errorf("action %s: the inputs have %d bytes, and %d are allowed", s.Name, size, maxBody)
	}
	c := &Call{
		Request: outbound.Request{Method: "ACTION"},
		URL:     s.Name,
		Body:    input,
		Batch:   r.program.Batch,
		Host:    actionHost + s.Name,
		Again:   r.wake != nil,
	}
	return nil, r.pauseForCall(c, op.Retry)
}
