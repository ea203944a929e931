package engine

import (
	"errors"
	"time"

	"github.com/morrow-engine/morrow/internal/data/action"
	"github.com/morrow-engine/morrow/internal/platform/clock"
	"github.com/morrow-engine/morrow/internal/store"
)

// retryMissingAction is how soon a task that was left to other processes is tried
// again, since a deploy may have taken the action out of its flow.
const retryMissingAction = 2 * time.Second

func isMissingAction(err error) bool {
	_, missing := errors.AsType[action.LackError](err)
	return missing
}

// leaveToOthers reports whether a turn failed because this process lacks an action. That
// is no failure: the work stays due for a process that has the action. It is logged once.
func (d *dispatcher) leaveToOthers(t store.Task, err error) bool {
	if !isMissingAction(err) {
		delete(d.leftToOthers, t)
		return false
	}
	if d.leftToOthers[t] == nil {
		d.options.Log.Warn("work is left for a process that has its action", "env", t.Env, "reason", err)
	}
	d.leftToOthers[t] = clock.Stopwatch()
	d.lacking.Store(&err)
	return true
}

// isLeftToOthers reports whether a task is, for now, left to other processes.
func (d *dispatcher) isLeftToOthers(t store.Task) bool {
	since := d.leftToOthers[t]
	return since != nil && (!d.policy.lasts() || since() < retryMissingAction)
}

// Lacking returns why the engine last left work to other processes, or nil if it never has.
func (e *Engine) Lacking() error {
	if err := e.lacking.Load(); err != nil {
		return *err
	}
	return nil
}
