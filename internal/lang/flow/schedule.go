package flow

import (
	"github.com/morrow-engine/morrow/internal/lang/formula"
	"github.com/morrow-engine/morrow/internal/lang/spec"
)

// awaitTrigger has each run that a firing starts begin by waiting for the event
// that would otherwise have started it.
func (c *compiler) awaitTrigger(trigger *spec.EventTrigger) {
	step := &spec.Step{Pos: c.Flow.Pos, Address: "/trigger", Keyword: "wait"}
	emit, steps := c.emitter(step, nil), &address{}
	emit(unlessScheduled{steps})
	first := len(c.code)
	c.places[step.Address] = place{at: first, step: step}
	c.evaluates(trigger.If)
	c.wait(&spec.Wait{Arms: []*spec.Arm{{Name: trigger.Event.Name, Event: trigger.Event, Match: trigger.If, As: formula.Event}}}, emit, nil)
	if op, _ := c.code[first].op.(wait); trigger.Where != nil {
		op.arms[0].where, op.arms[0].exact = trigger.Where, false
	}
	c.place(steps)
}

type unlessScheduled struct{ to *address }

func (op unlessScheduled) perform(r *Run) (Request, error) {
	if !r.start.Scheduled || len(r.callers) > 0 {
		r.next = op.to.at
	}
	return nil, nil
}
