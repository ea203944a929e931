package firing

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"time"

	"github.com/morrow-engine/morrow/internal/data/catalog"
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

// admit begins a new firing, leaves it waiting or skips it, as its schedule's overlap says.
// inTurn is set for a firing that makes up for the past, which waits for those before it.
func (ftx *Tx) admit(s *spec.Schedule, f *store.Firing, inTurn bool) {
	if err := ftx.plan(s, f); err != nil {
		ftx.end(f, store.Errored, Invalid, fmt.Sprintf("the schedule no longer fits: %v; fix it and apply it again", err))
		return
	}
	others := ftx.open[s.Name][:len(ftx.open[s.Name])-1]
	switch {
	case ftx.suspended(f):
		f.Plan.Kept = true
	case slices.ContainsFunc(others, kept):
		// It waits behind the firings that a suspension has kept.
	case s.Overlap == spec.OverlapAllow:
		ftx.begin(f)
	case inTurn:
		// It is never skipped, and stops no other.
	case s.Overlap == spec.OverlapStopPrevious:
		for _, other := range others {
			ftx.stop(other, worklog.Overlap)
		}
	case slices.ContainsFunc(others, waiting), s.Overlap == spec.OverlapSkip && slices.ContainsFunc(others, inProgress):
		ftx.end(f, store.Skipped, worklog.Overlap, "")
	}
	ftx.promote(s.Name)
}

// plan computes the firing's inputs.
func (ftx *Tx) plan(s *spec.Schedule, f *store.Firing) error {
	if s.Problem != nil {
		// A flow that is gone has a clearer error, which begin gives.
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

// begin starts a waiting firing: it offers an export to the workers, queues the one run
// of a flow without an object, or queues a walk. It errors the firing if the flow cannot run.
func (ftx *Tx) begin(f *store.Firing) {
	f.Status = store.Running
	f.StartedAt = ftx.tx.Now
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
	if err == nil && !ftx.fitsObject(f, lane) {
		err = errors.New("it has another object now")
	}
	f.Plan.Input = input
	switch {
	case lane.Suspended:
		ftx.end(f, store.Errored, FlowPaused, fmt.Sprintf("the flow %s is paused; resume it, and the next firing will run it", lane.Flow))
	case err != nil:
		ftx.end(f, store.Errored, Invalid, fmt.Sprintf("the schedule no longer fits the flow %s: %v; fix it and apply it again", lane.Flow, err))
	case lane.Def.Object == nil:
		f.Found = 1
		f.Outstanding = 1
		ftx.writer.Queue(lane, RunOf(f, ftx.tx.Now))
	default:
		f.Outstanding = 1
		ftx.writer.Queue(ftx.deployed.FiredLane(lane.Flow), piece(f, store.State{Walk: "{}"}))
	}
}

// fitsObject reports whether a firing and its flow agree on running over records or not.
func (ftx *Tx) fitsObject(f *store.Firing, lane *catalog.Lane) bool {
	if lane.Def.Object == nil {
		return f.Plan.Where == ""
	}
	return f.Plan.Where != "" && ftx.deployed.FiredLane(lane.Flow) != nil
}

// RunOf returns the work for a run of a firing that began at some time, without its record.
func RunOf(f *store.Firing, began time.Time) store.Work {
	w := worklog.FirstAttempt("", began, f.User, nil)
	w.Nominal = f.Due
	w.Firing = f.ID
	w.State.Input = f.Plan.Input.JSON()
	w.State.SetOrigin(originOf(f))
	return w
}

// originOf names a firing. One that the timetable makes again after a restore has another id, and the same name.
func originOf(f *store.Firing) string {
	if !f.Plan.ByTimetable {
		return f.ID
	}
	origin := f.Schedule + " " + f.Due.UTC().Format(time.RFC3339Nano)
	if f.Plan.Once {
		origin += " " + strconv.Itoa(f.Version) // Each version fires for the same time.
	}
	return origin
}

// piece returns work that belongs to the firing itself: a step of its walk, or a batch of
// records. All its pieces have the same due time, and so go in order.
func piece(f *store.Firing, state store.State) store.Work {
	w := worklog.FirstAttempt("", f.StartedAt, "", nil)
	w.Firing = f.ID
	w.State = state
	return w
}

// stop cancels a waiting firing. A running one starts no more runs, and Advance cancels those that are not over.
func (ftx *Tx) stop(f *store.Firing, reason string) {
	switch f.Status {
	case store.Waiting:
		ftx.end(f, store.Cancelled, reason, "")
	case store.Running:
		f.Status = store.Stopped
		f.Reason = reason
		f.Stopping = true
		f.Lease = time.Time{}
		ftx.stopped = append(ftx.stopped, f)
	default:
	}
}
