package firing

import (
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/morrow-engine/morrow/internal/engine/worklog"
	"github.com/morrow-engine/morrow/internal/lang/formula"
	"github.com/morrow-engine/morrow/internal/lang/spec"
	"github.com/morrow-engine/morrow/internal/store"
)

// The reasons why a firing errors.
const (
	FlowPaused = "flow_paused"
	Invalid    = "invalid"
	MaxRecords = "max_records"
)

// admit begins a new firing, or has it give way as its schedule says. One that
// is inTurn makes up for the past, and waits for those before it.
func (ftx *Tx) admit(s *spec.Schedule, f *store.Firing, inTurn bool) {
	if err := ftx.plan(s, f); err != nil {
		ftx.end(f, store.Errored, Invalid, fmt.Sprintf("the schedule no longer fits: %v; mend it and apply it again", err))
		return
	}
	others := ftx.open[s.Name][:len(ftx.open[s.Name])-1]
	switch {
	case ftx.suspended(f):
		f.Plan.Kept = true
	case slices.ContainsFunc(others, kept):
	case s.Overlap == spec.OverlapAllow:
		ftx.begin(f)
	case inTurn:
	case s.Overlap == spec.OverlapStopPrevious:
		for _, other := range others {
			ftx.stop(other, worklog.Overlap)
		}
	case slices.ContainsFunc(others, waiting), s.Overlap == spec.OverlapSkip && slices.ContainsFunc(others, going):
		ftx.end(f, store.Skipped, worklog.Overlap, "")
	}
	ftx.promote(s.Name)
}

// plan settles the firing's inputs.
func (ftx *Tx) plan(s *spec.Schedule, f *store.Firing) error {
	if s.Problem != nil {
		// A flow that is gone is better told of in those words.
		if s.Export == "" && ftx.deployed.Program(s.Flow, 0) == nil {
			return nil
		}
		return s.Problem
	}
	if s.With == nil {
		return nil
	}
	env := formula.NewEnv(ftx.tx.Now, s.Zone, nil)
	env.Vars[formula.Vars] = ftx.deployed.Variables()
	var err error
	f.Plan.Input, err = s.With.Eval(&env)
	return err
}

func undeployed(flow, env string) string {
	return fmt.Sprintf("the flow %s is not deployed in %s; deploy it, and the next firing will run it", flow, env)
}

func (ftx *Tx) begin(f *store.Firing) {
	f.Status, f.StartedAt = store.Running, ftx.tx.Now
	if f.Plan.Export != "" {
		f.Lease = ftx.tx.Now
		return
	}
	lane := ftx.deployed.StartLane(f.Plan.Flow, "")
	if lane == nil {
		ftx.end(f, store.Errored, worklog.FlowUndeployed, undeployed(f.Plan.Flow, ftx.tx.Env))
		return
	}
	if f.Plan.Kept {
		ftx.refilter(f)
	}
	input, err := lane.Def.Inputs.Accept(f.Plan.Input.Map(), lane.Def.Zone)
	if overRecords := lane.Def.Object != nil; err == nil && (overRecords != (f.Plan.Where != "") || overRecords && ftx.deployed.FiredLane(lane.Flow) == nil) {
		err = errors.New("it has another object now")
	}
	switch f.Plan.Input = input; {
	case lane.Suspended:
		ftx.end(f, store.Errored, FlowPaused, fmt.Sprintf("the flow %s is paused; resume it, and the next firing will run it", lane.Flow))
	case err != nil:
		ftx.end(f, store.Errored, Invalid, fmt.Sprintf("the schedule no longer fits the flow %s: %v; mend it and apply it again", lane.Flow, err))
	case lane.Def.Object == nil:
		f.Found, f.Outstanding = 1, 1
		ftx.writer.Queue(lane, RunOf(f, ftx.tx.Now))
	default:
		f.Outstanding = 1
		ftx.writer.Queue(ftx.deployed.FiredLane(lane.Flow), piece(f, store.State{Walk: "{}"}))
	}
}

// RunOf returns the work for a run of a firing that began at some time, without its record.
func RunOf(f *store.Firing, began time.Time) store.Work {
	w := worklog.FirstAttempt("", began, f.User, nil)
	w.Nominal, w.Firing, w.State.Input = f.Due, f.ID, f.Plan.Input.JSON()
	return w
}

// piece returns work of the firing's own. All its pieces have one time, and so go in order.
func piece(f *store.Firing, state store.State) store.Work {
	w := worklog.FirstAttempt("", f.StartedAt, "", nil)
	w.Firing, w.State = f.ID, state
	return w
}

// stop has a firing start no more runs, and those that are not over cancelled.
func (ftx *Tx) stop(f *store.Firing, reason string) {
	switch f.Status {
	case store.Waiting:
		ftx.end(f, store.Cancelled, reason, "")
	case store.Running:
		f.Status, f.Reason, f.Stopping, f.Lease = store.Stopped, reason, true, time.Time{}
	default:
	}
}
