package batch

import (
	"slices"

	"github.com/morrow-engine/morrow/internal/data/catalog"
	"github.com/morrow-engine/morrow/internal/engine/worklog"
	"github.com/morrow-engine/morrow/internal/lang/flow"
	"github.com/morrow-engine/morrow/internal/store"
)

// settleArms returns the tasks for which nothing that is yet to be matched could
// change which arm is first, or when. Each paused run among them takes that arm.
func (b *batch) settleArms(tasks []*task) ([]*task, error) {
	var work []*store.Work
	bySeq := map[int64]*task{}
	for _, t := range tasks {
		if t.State.Wake == "" {
			work, bySeq[t.Seq] = append(work, &t.Work), t
		}
	}
	arms, err := b.tx.Arms(work)
	if err != nil || len(arms) == 0 {
		return tasks, err
	}
	watched := map[string][]string{}
	for _, a := range arms {
		// A start step's timer can outlive the object that it followed.
		if a.Watched != "" && b.deployed.Objects[a.Object] != nil {
			watched[a.Object] = append(watched[a.Object], a.Watched)
		}
	}
	unmatched, err := b.lastChanges(watched)
	if err != nil {
		return nil, err
	}
	var events []*store.Event
	if slices.ContainsFunc(arms, func(a *store.Arm) bool { return a.Key != "" }) {
		if events, err = b.tx.UnmatchedEvents(1); err != nil {
			return nil, err
		}
	}
	unsettled := map[*task]bool{}
	for _, a := range arms {
		t := bySeq[a.Work.Seq]
		t.Arms = append(t.Arms, a)
		if a.Fresh || unmatched[a.Object][a.Watched] != 0 || a.Key != "" && len(events) > 0 && !events[0].Place.At.After(t.Due) {
			unsettled[t] = true
		}
	}
	tasks = slices.DeleteFunc(tasks, func(t *task) bool { return unsettled[t] })
	if b.lane.Kind != catalog.Paused {
		return tasks, nil
	}
	if tasks, err = b.rationResumes(tasks); err != nil {
		return nil, err
	}
	var spent []*store.Arm
	for _, t := range tasks {
		first := t.Winner()
		if first == nil {
			continue
		}
		b.writer.InheritChain(t.Entry, first)
		t.Wake(flow.Wake{Arm: first.Index, Data: first.Data})
		spent = append(spent, t.Arms...)
		if t.State.Since != "" {
			// The next wait takes the events from here on.
			t.State.Since = first.Place().String()
		}
	}
	// They go now, so that the run can delete a record that they protected.
	b.tx.RemoveArms(spent)
	return tasks, nil
}

// begin starts a task's run, or resumes it.
func (b *batch) begin(t *task) (*flow.Run, error) {
	if b.lane.Kind != catalog.Paused {
		return b.lane.Program.Start(t.start), nil
	}
	wake, err := worklog.WakeOf(&t.State)
	if err != nil {
		return nil, err
	}
	return b.lane.Program.Resume(t.start, t.State.Run, wake)
}
