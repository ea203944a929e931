package flow

import (
	"fmt"
	"slices"
	"strconv"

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

func (c *compiler) branch(b *spec.Branch, emit emitter, fault *faultPath) {
	end := &address{}
	for _, branchCase := range b.Cases {
		nextCase := &address{}
		emit(unless{branchCase.If, nextCase})
		c.steps(branchCase.Then, fault)
		emit(jump{end})
		c.place(nextCase)
	}
	c.steps(b.Else, fault)
	c.place(end)
}

// forEach compiles a loop, which keeps the items that it has left in a slot of its own.
func (c *compiler) forEach(s *spec.Step, loop *spec.ForEach, emit emitter, fault *faultPath) {
	c.loops++
	rest := c.scratch("loop " + strconv.Itoa(c.loops))
	c.places[inBody(s.Address)] = place{at: len(c.code), step: s, loop: c.names[rest]}
	emit(set{&spec.Set{Variables: []spec.Variable{{Slot: rest, Value: loop.List}}}})

	top, end := &address{}, &address{}
	c.place(top)
	emit(nextItem{rest: rest, as: loop.As, end: end})
	c.steps(loop.Do, fault)
	emit(jump{top})
	c.place(end)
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
