package worklog

import (
	"github.com/morrow-engine/morrow/internal/data/catalog"
	"github.com/morrow-engine/morrow/internal/lang/flow"
	"github.com/morrow-engine/morrow/internal/store"
)

// becomeTimer turns the work of a path's run that has ended into the timer of
// that path. The timer is dropped if the record proves to have one already.
func (wr *Writer) becomeTimer(e *Entry) {
	path := e.lane
	if path.Kind == catalog.Paused {
		path = path.Timers
	}
	wr.relocate(e, path)
	e.forgetRun()
	e.unnumbered = false
	e.yieldsToTimer = true
}

// forgetRun leaves of some work only what the timer had that it stands for.
func (e *Entry) forgetRun() {
	e.Work = e.AsTimer()
	e.Seq = 0
	e.Retries = 0
	e.State.Run = ""
	e.State.Wake = ""
	e.State.Since = ""
	e.State.Timer = ""
	e.State.Untried = ""
	e.State.Start = ""
	e.State.ForgetSent()
}

// relocate moves work to a lane. The lane is part of its key, so the stored row is
// removed and a new one added.
func (wr *Writer) relocate(e *Entry, lane *catalog.Lane) {
	if e.stored {
		old := wr.Add(e.lane, store.Work{WorkKey: e.WorkKey})
		old.stored = true
		old.gone = true
	}
	e.lane = lane
	e.Lane = lane.ID
	e.stored = false
}

// planUpgrade works out how a paused run that has failed would go on if it were retried.
func planUpgrade(deployed *catalog.Deployed, lane *catalog.Lane, state *store.State, restart bool) (flow.Upgrade, error) {
	wake, err := WakeOf(state)
	if err != nil {
		return flow.Upgrade{}, err
	}
	_, doubt := state.LastSent()
	retry := flow.Retry{
		Doubt:       flow.Doubt(doubt),
		State:       state.Run,
		Wake:        wake,
		Own:         lane.Program,
		Deployed:    deployed.DeployedProgram(lane),
		Environment: deployed,
		Restart:     restart,
	}
	return retry.Upgrade()
}

// Upgrade carries a paused run that is to be retried over to the deployed versions, as far as
// it can. With restart it begins again if it cannot. Its work may be in another lane afterwards.
func (wr *Writer) Upgrade(e *Entry, restart bool) (flow.Upgrade, error) {
	upgrade, err := planUpgrade(wr.deployed, e.lane, &e.State, restart)
	if err != nil {
		return upgrade, err
	}
	if upgrade.GivesUp {
		e.State.Doubt = ""
		e.changed = true
	}
	if upgrade.Restarted {
		e.State.ForgetSent()
	}
	if upgrade.State == "" {
		return upgrade, nil
	}
	e.State.Run = upgrade.State
	e.changed = true
	if upgrade.Wake == nil {
		e.State.Wake = ""
	}
	if upgrade.Program != e.lane.Program {
		wr.relocate(e, wr.deployed.PausedLane(upgrade.Program))
	}
	return upgrade, nil
}
