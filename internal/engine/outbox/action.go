package outbox

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/morrow-engine/morrow/internal/data/action"
	"github.com/morrow-engine/morrow/internal/data/catalog"
	"github.com/morrow-engine/morrow/internal/lang/flow"
	"github.com/morrow-engine/morrow/internal/platform/clock"
	"github.com/morrow-engine/morrow/internal/store"
)

const (
	// perAction is the most runs that share a call of an external action.
	perAction = 200
	// actionsAtOnce is how many calls of one external action a flow may have under way.
	actionsAtOnce = 4
)

// checkAction says why the worker must leave its calls to another process, or returns nil.
func (w *HostWorker) checkAction(deployed *catalog.Deployed) error {
	if name, ok := flow.ActionAt(w.Host); ok && deployed.Actions[name] != nil {
		return deployed.Code.Lacks(deployed.Actions[name])
	}
	return nil
}

// performAction gives each of a group its reply from an external action.
func (w *HostWorker) performAction(ctx context.Context, name string, group []*attempt) {
	deployed := group[0].deployed
	switch {
	case deployed.Actions[name] == nil:
		for _, a := range group {
			a.reply.Failure = "the action " + name + " is no longer deployed"
		}
	// A test brings its own actions, and expects them to be called.
	case !deployed.Captures || w.Catalog.Store.Scratch():
		callAction(ctx, name, group)
	default:
		for _, a := range group {
			a.reply.Body = "{}"
		}
	}
}

// callAction calls an external action for a group, and gives each attempt its reply.
func callAction(ctx context.Context, name string, group []*attempt) {
	deployed := group[0].deployed
	items := make([]*action.Item, len(group))
	for i, a := range group {
		items[i] = &action.Item{Env: deployed.Env, Run: a.call.Run(), Key: a.call.Request.Key, In: deployed.Actions[name].Inputs.Read(a.call.Body)}
	}
	elapsed := clock.Stopwatch()
	failure := deployed.Code[name].Call(ctx, nil, items)
	// Halve the group, or one bad input would use up the retries of all that came with it.
	if errors.Is(failure, action.ErrPanic) && len(group) > 1 {
		callAction(ctx, name, group[:len(group)/2])
		callAction(ctx, name, group[len(group)/2:])
		return
	}
	for i, a := range group {
		a.took = elapsed()
		if items[i].Err == nil && failure == nil {
			a.reply = flow.Reply{Body: string(items[i].Out.AppendJSON(nil))}
			continue
		}
		err := cmp.Or(items[i].Err, failure)
		a.reply = flow.Reply{Failure: store.Storable(fmt.Sprintf("action %s: %v", name, err))}
		a.judgeAction(err)
	}
}
