package flow

import (
	"errors"
	"fmt"
	"slices"

	"github.com/morrow-engine/morrow/internal/lang/formula"
	"github.com/morrow-engine/morrow/internal/lang/spec"
	"github.com/morrow-engine/morrow/internal/lang/value"
)

type set struct{ *spec.Set }

func (op set) perform(r *Run) (_ Request, err error) {
	var buffer [4]value.Value
	before := buffer[:0]
	for _, v := range op.Variables {
		var next value.Value
		if next, err = v.Value.Eval(&r.env); err != nil {
			break
		}
		before, r.env.Vars[v.Slot] = append(before, r.env.Vars[v.Slot]), next
	}
	if err = r.trust(err); err != nil {
		for i, v := range slices.Backward(before) {
			r.env.Vars[op.Variables[i].Slot] = v
		}
	}
	return nil, err
}

type jump struct{ to *address }

func (op jump) perform(r *Run) (Request, error) {
	r.next = op.to.at
	return nil, nil
}

type unless struct {
	condition *formula.Expr
	to        *address
}

func (op unless) perform(r *Run) (Request, error) {
	holds, err := op.condition.Holds(&r.env)
	if !holds {
		r.next = op.to.at
	}
	return nil, r.trust(err)
}

// nextItem moves the first of the items in rest to as, or leaves the loop.
type nextItem struct {
	rest, as formula.Slot
	end      *address
}

func (op nextItem) perform(r *Run) (Request, error) {
	rest := r.env.Vars[op.rest]
	if !rest.IsNull() && rest.Kind() != value.List {
		return nil, fmt.Errorf("for_each needs a list, not %s", value.Describe(rest))
	}
	items := rest.List()
	if len(items) == 0 {
		r.next = op.end.at
		return nil, nil
	}
	r.env.Vars[op.rest] = value.NewList(items[1:])
	r.name(op.as, items[0])
	return nil, nil
}

func (r *Run) name(slot formula.Slot, v value.Value) {
	if slot != spec.NoSlot {
		r.env.Vars[slot] = v
	}
}

type stop struct{}

func (stop) perform(r *Run) (Request, error) {
	r.next = len(r.program.code)
	return nil, nil
}

type fail struct{ message *formula.Expr }

func (op fail) perform(r *Run) (Request, error) {
	message, err := op.message.Eval(&r.env)
	if err == nil {
		err = errors.New(message.Format(r.env.Zone))
	}
	return nil, r.trust(err)
}

// FailMessages returns the message of each of the program's fail steps, as it is written.
func (p *Program) FailMessages() (messages []string) {
	for _, in := range p.code {
		if op, ok := in.op.(fail); ok {
			messages = append(messages, op.message.Source())
		}
	}
	return messages
}
