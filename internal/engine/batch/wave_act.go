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

// keptLoans is how many calls that use the transaction fill a batch. Each keeps a
// savepoint, on top of freeSavepoints.
const keptLoans = 20

func (m *member) act() *flow.Act {
	return m.request.(*flow.Act) // A group is at one instruction.
}

// actFor calls an action for members that are at the same step. They share the
// call unless different chains of runs led to them, which its writes must carry on.
func (w *wave) actFor(group []*member) error {
	if err := w.markWatches(); err != nil {
		return err
	}
	// A worker never claims such runs, but one can be tried out in any process.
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

// call meets or refuses the request of each member. No one knows for whom the action
// wrote what, so its writes are kept only from a call in which no run failed.
func (w *wave) call(group []*member) error {
	if len(group) == 0 {
		return nil
	}
	name := group[0].act().Signature.Name
	items := make([]*action.Item, len(group))
	for i, m := range group {
		items[i] = &action.Item{Env: w.deployed.Env, Run: m.id, In: m.act().Input}
	}
	actionTx := w.tx.ForAction(w.sharedOrigin(group), w.deployed.Objects)
	failure := w.deployed.Code[name].Call(cmp.Or(w.cutOff, context.Background()), actionTx, items)
	used := actionTx.Close()
	clean := failure == nil && actionTx.Err == nil && !slices.ContainsFunc(items, func(item *action.Item) bool { return item.Err != nil })
	if err := actionTx.Finish(clean); err != nil {
		return err
	}
	switch shared := cmp.Or(failure, actionTx.Err); {
	case errors.Is(actionTx.Err, store.ErrBusy):
		return actionTx.Err
	case shared != nil && len(group) > 1 && !errors.Is(failure, action.ErrSlow):
		if err := w.call(group[:len(group)/2]); err != nil {
			return err
		}
		return w.call(group[len(group)/2:])
	case shared != nil:
		for _, item := range items {
			item.Err = cmp.Or(item.Err, shared)
		}
	case clean && used:
		if err := w.absorb(actionTx); err != nil {
			return err
		}
	}
	var again []*member
	for i, m := range group {
		switch {
		case items[i].Err != nil:
			m.run.FailStep(actionError{name, items[i].Err})
		case used && !clean:
			again = append(again, m)
		default:
			m.wrote = m.wrote || used
			m.run.Acted(m.act(), items[i].Out, used)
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
	origin := w.origin(group[0], false, nil)
	if slices.ContainsFunc(group, func(m *member) bool { return w.writer.User(m.Entry) != origin.User }) {
		origin.User = ""
	}
	return origin
}

// absorb has the runs see what an action did. If it wrote to an object that they
// read, the ledger cannot tell who meets whom, so from here on they take turns.
func (w *wave) absorb(actionTx *store.ActionTx) error {
	for o := range w.lane.Access.Reads {
		if len(w.members) > 1 && actionTx.MayHaveWritten(o) {
			w.singly = true
			return errSplit
		}
	}
	// This ends the batch after the wave, and is no reason to split that.
	w.cost, w.costBefore = w.cost+batchBudget/keptLoans, w.costBefore+batchBudget/keptLoans
	w.used = w.used.Plus(actionTx.Used)
	own, before := w.lane.Def.Object, make([][]value.Value, len(w.members))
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
