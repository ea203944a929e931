package flow

import (
	"errors"
	"fmt"
	"slices"

	"github.com/morrow-engine/morrow/internal/lang/formula"
	"github.com/morrow-engine/morrow/internal/lang/value"
)

// These mark the failures that no fault path may catch. Their text is the run's reason.
var (
	ErrLimit = errors.New("limit")
	ErrLoop  = errors.New("loop")
)

// FailStep fails the present step, which takes the run to its fault path or ends it.
func (r *Run) FailStep(err error) {
	r.noteFailed(err)
	// A failure that a subflow does not handle is a failure of the step that called it.
	var failedCall *checkpoint
	for r.program.code[r.at].fault == nil && len(r.callers) > 0 {
		failedCall = new(r.checkpoint)
		r.popFrame()
	}
	in := r.program.code[r.at]
	switch {
	case errors.Is(err, formula.ErrBudget):
		budget := r.start.Environment.Budget()
		r.Err = fmt.Errorf("%w cpu: the run passed %d operations, which stand for %d seconds; look for a loop that never ends",
			ErrLimit, budget, budget/OperationsPerSecond)
	case errors.Is(err, formula.ErrTooLarge):
		r.Err = fmt.Errorf("%w memory: %w", ErrLimit, err)
	case errors.Is(err, ErrLimit) || errors.Is(err, ErrLoop) || in.fault == nil:
		r.Err = err
	case failedCall != nil && failedCall.writes < r.writes:
		r.Err = &RedoError{call: failedCall.number, cause: err}
	default:
		if failedCall != nil {
			r.dropEffectsSince(failedCall)
		}
		r.vars[in.fault.slot] = errorVariable(err, stepName(in.step))
		r.moveTo(in.fault.at)
	}
}

// dropEffectsSince forgets the emails, events and other effects of a subflow that has failed.
func (r *Run) dropEffectsSince(c *checkpoint) {
	r.Effects = c.effects
	// The trace buffer points at the dropped effects, so new ones must not overwrite them.
	r.Emails = slices.Clip(r.Emails)
	r.Starts = slices.Clip(r.Starts)
	r.startsSeen = min(r.startsSeen, len(r.Starts))
}

// errorVariable returns the map that a fault path reads as error.
func errorVariable(err error, step string) value.Value {
	fields := map[string]value.Value{"message": value.NewText(err.Error()), "step": value.NewText(step)}
	if failed, ok := errors.AsType[*CallError](err); ok && failed.Reply.Status != 0 {
		fields["status"] = value.NewInteger(int64(failed.Reply.Status))
		fields["body"] = failed.Reply.body()
	}
	return value.NewMap(fields)
}

// Abandon fails a resumed run at the step where it stands, past any fault path.
func (r *Run) Abandon(err error) {
	r.noteFailed(err)
	r.Err = err
}
