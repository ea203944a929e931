package flow

import (
	"fmt"

	"github.com/morrow-engine/morrow/internal/lang/formula"
	"github.com/morrow-engine/morrow/internal/lang/spec"
	"github.com/morrow-engine/morrow/internal/lang/value"
)

// Enter asks for room under the rate of a subflow. Run.Admit or Run.PauseForRate meets it.
type Enter struct {
	Flow *spec.Flow
	// Key is the text of the flow's rate_key, or "".
	Key string
}

func (*Enter) request() {}

// Admit lets the run into the subflow.
func (r *Run) Admit() { r.admitted = true }

// PauseForRate pauses the run before its call. When it resumes, it begins that step again.
func (r *Run) PauseForRate() {
	r.instantWaits = 0
	if err := r.pause(&Pause{ForRate: true}); err != nil {
		r.FailStep(err)
		return
	}
	r.trace.add(r.newTraceEntry(r.Pause))
}

// askToEnter returns the request for a call of a flow that has a rate.
func (r *Run) askToEnter(callee *Program, record *value.Row, input value.Value) (Request, error) {
	if callee.Flow.RateKey == nil {
		return &Enter{Flow: callee.Flow}, nil
	}
	caller := r.frame
	r.enter(r.newFrame(callee, record))
	r.vars[formula.Input] = input
	key, err := callee.Flow.RateKey.Eval(&r.env)
	r.enter(caller)
	if err = r.unlessStalled(err); err != nil {
		return nil, fmt.Errorf("call %s: its rate_key: %w", callee.Flow.Name, err)
	}
	return &Enter{Flow: callee.Flow, Key: key.Text()}, nil
}
