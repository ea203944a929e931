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

// perAction is the most runs that share a call of an external action.
const perAction = 200

// lacks says why the worker must leave its calls to another process, or returns nil.
func (p *HostWorker) lacks(deployed *catalog.Deployed) error {
	if name, ok := flow.ActionAt(p.Host); ok && deployed.Actions[name] != nil {
		return deployed.Code.Lacks(deployed.Actions[name])
	}
	return nil
}

// launchAction calls an external action for the next of the queued runs. It has
// one call in flight at a time, since each is a whole batch.
func (p *HostWorker) launchAction(stop, abandon context.Context, name string) {
	if p.flying > 0 || len(p.queued) == 0 || stop.Err() != nil {
		return
	}
	n, most := 0, len(p.queued)
	for ; n < most; n++ {
		// One that cannot be read has no batch size, and so goes alone.
		a := p.queued[n]
		a.open()
		if a.call.Batch <= n && n > 0 {
			break
		}
		most = min(most, max(1, a.call.Batch))
	}
	group := p.queued[:n:n]
	p.queued, p.flying = p.queued[n:], 1
	go func() {
		switch deployed := group[0].deployed; {
		case group[0].unread:
		case deployed.Actions[name] == nil:
			for _, a := range group {
				a.reply.Failure = "the action " + name + " is no longer deployed"
			}
		// A test brings its own actions, and expects them to be called.
		case !deployed.Captures || p.Catalog.Store.Scratch():
			act(abandon, name, group)
		default:
			for _, a := range group {
				a.reply.Body = "{}"
			}
		}
		p.answers <- group
	}()
}

func act(ctx context.Context, name string, group []*attempt) {
	deployed, items := group[0].deployed, make([]*action.Item, len(group))
	for i, a := range group {
		items[i] = &action.Item{Env: deployed.Env, Run: a.call.Run(), Key: a.call.Request.Key, In: deployed.Actions[name].Inputs.Read(a.call.Body)}
	}
	elapsed := clock.Stopwatch()
	failure := deployed.Code[name].Call(ctx, nil, items)
	// Otherwise one bad input would use up the retries of all that came with it.
	if errors.Is(failure, action.ErrPanic) && len(group) > 1 {
		act(ctx, name, group[:len(group)/2])
		act(ctx, name, group[len(group)/2:])
		return
	}
	for i, a := range group {
		if a.took = elapsed(); items[i].Err == nil && failure == nil {
			a.reply = flow.Reply{Body: string(items[i].Out.AppendJSON(nil))}
			continue
		}
		err := cmp.Or(items[i].Err, failure)
		a.reply = flow.Reply{Failure: store.Storable(fmt.Sprintf("action %s: %v", name, err))}
		a.passing = !errors.Is(err, flow.ErrPermanent)
	}
}
