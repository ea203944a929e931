package flow

import (
	"github.com/morrow-engine/morrow/internal/lang/formula"
	"github.com/morrow-engine/morrow/internal/lang/spec"
)

// awaitTrigger has each run that a firing starts begin by waiting for the event
// that would otherwise have started it.
func (c *compiler) awaitTrigger(trigger *spec.EventTrigger) {
	step := &spec.Step{Pos: c.Flow.Pos, Address: "/trigger", Keyword: "wait"}
	emit := c.emitter(step, nil)
	steps := &jumpTarget{}
	emit(jumpUnlessScheduled{steps})
	first := len(c.code)
	c.places[step.Address] = place{at: first, step: step}
	c.evaluates(trigger.If)
	eventArm := &spec.Arm{Name: trigger.Event.Name, Event: trigger.Event, Match: trigger.If, As: formula.Event}
	c.wait(&spec.Wait{Arms: []*spec.Arm{eventArm}}, emit, nil)
	if trigger.Where != nil {
		op, _ := c.code[first].op.(wait)
		op.arms[0].where = trigger.Where
		op.arms[0].exact = false
	}
	c.setTarget(steps)
}

// jumpUnlessScheduled skips the wait of awaitTrigger for a run that no firing started, and in a subflow.
type jumpUnlessScheduled struct{ to *jumpTarget }

func (op jumpUnlessScheduled) perform(r *Run) (Request, error) {
	if !r.start.Scheduled || len(r.callers) > 0 {
		r.next = op.to.at
	}
	return nil, nil
}
