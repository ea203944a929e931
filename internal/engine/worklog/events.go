package worklog

import (
	"strconv"

	"github.com/morrow-engine/morrow/internal/lang/flow"
	"github.com/morrow-engine/morrow/internal/lang/spec"
	"github.com/morrow-engine/morrow/internal/lang/value"
	"github.com/morrow-engine/morrow/internal/store"
)

// publishFinished publishes the event for a run's end, if any flow listens for it.
func (wr *Writer) publishFinished(e *Entry, run *store.Run) {
	if wr.deployed.Listens(spec.RunFinished) {
		wr.publish(spec.RunFinished, e, run)
	}
}

// publish adds a built-in event about a run's end. Flows that listen for these events can set
// each other off like any others, so nothing is published about a loop that such a flow is part of.
func (wr *Writer) publish(event string, e *Entry, run *store.Run) {
	chain := wr.CausedChain(e)
	if failedAsLoop(run) {
		trigger := e.lane.Def.Event
		if trigger != nil && trigger.Event.BuiltIn() || parseChain(e.Chain).looped {
			return
		}
		chain = e.afterLoop()
	}
	data := map[string]value.Value{
		"run":      value.NewText(run.ID),
		"flow":     value.NewText(e.lane.Flow),
		"path":     value.NewTextOrNull(e.lane.Path),
		"record":   value.NewTextOrNull(run.Record),
		"error":    value.NewTextOrNull(run.Error),
		"reason":   value.NewTextOrNull(run.Reason),
		"attempts": value.NewInteger(int64(run.Attempts)),
	}
	if event == spec.RunFinished {
		data["status"] = value.NewText(string(run.Status))
		data["outputs"] = run.Outputs
	}
	// A run that a person retries or cancels can end more than once.
	origin := flow.Digest(wr.Seed(e, e.Nominal), event, string(run.Status), strconv.Itoa(run.Attempts))
	wr.Events = append(wr.Events, &store.Event{Name: event, Data: value.NewMap(data), User: run.User, Chain: chain, Run: run.ID, Origin: origin})
}

func failedAsLoop(run *store.Run) bool { return run.Reason == flow.ErrLoop.Error() }
