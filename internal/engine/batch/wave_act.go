package batch

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/morrow-engine/morrow/internal/data/action"
	"github.com/morrow-engine/morrow/internal/lang/flow"
	"github.com/morrow-engine/morrow/internal/lang/value"
	"github.com/morrow-engine/morrow/internal/store"
)

// maxActionSavepoints is how many calls that use the transaction fill a batch. Each keeps a
// savepoint, on top of freeSavepoints.
const maxActionSavepoints = 20

func (m *member) act() *flow.Act {
	return m.request.(*flow.Act) // A group is at one instruction.
}

// actFor calls an action for members that are at the same step. They share the
// call unless different chains of runs led to them, which its writes must carry on.
func (w *wave) actFor(group []*member) error {
	if err := w.markWatches(); err != nil {
		return err
	}
	// A worker never claims such runs, but a dry run can be made in any process.
	if err := w.deployed.Code.Lacks(group[0].act().Signature); err != nil {
		for _, m := range group {
			m.run.FailStep(err)
		}
		return nil
	}
	for len(group) > 0 {
		var same, others []*member
		for _, m := range group {
			if m.handsOnSameChain(group[0]) {
				same = append(same, m)
			} else {
				others = append(others, m)
			}
		}
		if err := w.call(same); err != nil {
			return err
		}
		group = others
	}
	return nil
}

// call calls the action for a group, and gives each member its result or its error. The action's
// writes cannot be traced to single runs, so they are kept only from a call in which no run failed.
func (w *wave) call(group []*member) error {
	if len(group) == 0 {
		return nil
	}
	name := group[0].act().Signature.Name
	calls := make([]*action.Item, len(group))
	for i, m := range group {
		calls[i] = &action.Item{Env: w.deployed.Env, Run: m.id, In: m.act().Input}
	}
	actionTx := w.tx.ForAction(w.sharedOrigin(group), w.deployed.Objects)
	failure := w.deployed.Code[name].Call(cmp.Or(w.actionContext, context.Background()), actionTx, calls)
	used := actionTx.Close()
	clean := failure == nil && actionTx.Err == nil && !slices.ContainsFunc(calls, func(call *action.Item) bool { return call.Err != nil })
	if err := actionTx.Finish(clean); err != nil {
		return err
	}
	shared := cmp.Or(failure, actionTx.Err)
	switch {
	case errors.Is(actionTx.Err, store.ErrBusy):
		return actionTx.Err
	case shared != nil && len(group) > 1 && !errors.Is(failure, action.ErrSlow):
		// Halve the group until the run that causes the error is alone.
		if err := w.call(group[:len(group)/2]); err != nil {
			return err
		}
		return w.call(group[len(group)/2:])
	case shared != nil:
		for _, call := range calls {
			call.Err = cmp.Or(call.Err, shared)
		}
	case clean && used:
		if err := w.refreshAfterAction(actionTx); err != nil {
			return err
		}
	}
	var again []*member
	for i, m := range group {
		switch {
		case calls[i].Err != nil:
			m.run.FailStep(actionError{name, calls[i].Err})
		case used && !clean:
			again = append(again, m)
		default:
			m.wrote = m.wrote || used
			m.run.Acted(m.act(), calls[i].Out, used)
		}
	}
	return w.call(again)
}

// An actionError keeps the program's error from passing for one of Morrow's own.
type actionError struct {
	name string
	err  error
}

func (e actionError) Error() string {
	return store.Storable(fmt.Sprintf("action %s: %v", e.name, e.err))
}

func (e actionError) Is(target error) bool {
	return target == flow.ErrPermanent && errors.Is(e.err, target)
}

// sharedOrigin names a user only if the runs all have the same.
func (w *wave) sharedOrigin(group []*member) store.Origin {
	origin := w.origin(group[0])
	if slices.ContainsFunc(group, func(m *member) bool { return w.writer.User(m.Entry) != origin.User }) {
		origin.User = ""
	}
	return origin
}

// refreshAfterAction has the runs see what an action wrote. If it wrote to an object that they
// read, the conflict tracker cannot tell which runs are affected, so from here on they take turns.
func (w *wave) refreshAfterAction(actionTx *store.ActionTx) error {
	for o := range w.lane.Access.Reads {
		if len(w.members) > 1 && actionTx.MayHaveWritten(o) {
			w.oneAtATime = true
			return errSplit
		}
	}
	// The charge can end the batch after this wave. Adding it to costBefore keeps it from splitting the wave.
	const charge = batchBudget / maxActionSavepoints
	w.cost += charge
	w.costBefore += charge
	w.used = w.used.Plus(actionTx.Used)
	w.deleted = true // There is no telling what an action has written.
	own := w.lane.Def.Object
	before := make([][]value.Value, len(w.members))
	for i, m := range w.members {
		if row := w.cache.Peek(own, m.Record); row != nil && m.State.Last == "" {
			before[i] = row.Values
		}
	}
	err := w.cache.Refresh()
	for i, m := range w.members {
		if !m.left {
			m.run.Rewritten(before[i], w.cache.Peek(own, m.Record))
		}
	}
	return err
}
