package flow

import (
	"fmt"

	"github.com/morrow-engine/morrow/internal/lang/formula"
	"github.com/morrow-engine/morrow/internal/lang/spec"
	"github.com/morrow-engine/morrow/internal/lang/value"
)

type switchSchedule struct{ *spec.SwitchSchedule }

func (op switchSchedule) perform(r *Run) (Request, error) {
	r.env.Budget -= emailCost
	r.Switches = append(r.Switches, op.SwitchSchedule)
	return nil, nil
}

type tally struct {
	*spec.Tally
	amounts []*formula.Expr
}

func (op tally) perform(r *Run) (Request, error) {
	amounts, err := r.evaluate(op.amounts...)
	for i := 0; err == nil && i < len(amounts); i++ {
		amounts[i], err = value.Sum(r.Totals[op.Totals[i].Name], amounts[i])
	}
	if err = r.trust(err); err != nil {
		return nil, fmt.Errorf("tally: %w", err)
	}
	if r.Totals == nil {
		r.Totals = map[string]value.Value{}
	}
	for i, total := range op.Totals {
		r.Totals[total.Name] = amounts[i]
	}
	return nil, nil
}

// awaitTrigger has each run that a firing starts begin by waiting for the event
// that would otherwise have started it.
func (c *compiler) awaitTrigger(trigger *spec.EventTrigger) {
	step := &spec.Step{Pos: c.Flow.Pos, Address: "/trigger", Keyword: "wait"}
	emit, steps := c.emitter(step, nil), &address{}
	emit(unlessScheduled{steps})
	first := len(c.code)
	c.places[step.Address] = place{at: first, step: step}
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
