package worklog

import (
	"encoding/json"

	"github.com/morrow-engine/morrow/internal/data/catalog"
	"github.com/morrow-engine/morrow/internal/lang/flow"
	"github.com/morrow-engine/morrow/internal/store"
)

// WakeOf returns why some paused work resumes, or nil if it is to make its call.
func WakeOf(state *store.State) (wake *flow.Wake, err error) {
	if state.Wake != "" {
		err = json.Unmarshal([]byte(state.Wake), &wake)
	}
	return wake, err
}

// becomeTimer turns the work of a path's run that has ended into the timer of
// that path. It is dropped if the record proves to have one.
func (wr *Writer) becomeTimer(e *Entry) {
	path := e.lane
	if path.Kind == catalog.Paused {
		path = path.Timers
	}
	wr.relocate(e, path)
	e.Work = e.AsTimer()
	e.Seq, e.Retries = 0, 0
	e.State.Run, e.State.Wake = "", ""
	e.State.Since, e.State.Timer = "", ""
	e.unnumbered, e.unlessArmed = false, true
}

// relocate has work removed from where it is stored, and added to a lane.
func (wr *Writer) relocate(e *Entry, lane *catalog.Lane) {
	if e.stored {
		old := wr.Add(e.lane, store.Work{WorkKey: e.WorkKey})
		old.stored, old.gone = true, true
	}
	e.lane, e.Lane = lane, lane.ID
	e.stored = false
}

// planUpgrade works out how a failed run of a lane of paused runs would go on.
func planUpgrade(deployed *catalog.Deployed, lane *catalog.Lane, state *store.State, restart bool) (flow.Upgrade, error) {
	wake, err := WakeOf(state)
	if err != nil {
		return flow.Upgrade{}, err
	}
	retry := flow.Retry{State: state.Run, Wake: wake, Own: lane.Program, Deployed: deployed.DeployedProgram(lane), Environment: deployed, Restart: restart}
	return retry.Upgrade()
}

// Upgrade carries a paused run that is to be retried over to the deployed versions, as far as
// it can. With restart it begins again if it cannot. Its work may be in another lane afterwards.
func (wr *Writer) Upgrade(e *Entry, restart bool) (flow.Upgrade, error) {
	upgrade, err := planUpgrade(wr.deployed, e.lane, &e.State, restart)
	if err != nil || upgrade.State == "" {
		return upgrade, err
	}
	e.State.Run, e.changed = upgrade.State, true
	if upgrade.Wake == nil {
		e.State.Wake = ""
	}
	if upgrade.Program != e.lane.Program {
		wr.relocate(e, wr.deployed.PausedLane(upgrade.Program))
	}
	return upgrade, nil
}

// YieldsToTimer reports whether the work is a new timer that is dropped if its record has one.
func (e *Entry) YieldsToTimer() bool { return e.unlessArmed }
