package firing

import (
	"maps"
	"slices"

	"github.com/morrow-engine/morrow/internal/data/catalog"
	"github.com/morrow-engine/morrow/internal/engine/match"
	"github.com/morrow-engine/morrow/internal/engine/worklog"
	"github.com/morrow-engine/morrow/internal/lang/value"
	"github.com/morrow-engine/morrow/internal/store"
)

// Advance adds up the firings' progress, ends those that are over, and fires a page
// of the schedules that are due. It reports whether it did anything.
func Advance(tx *store.Tx, deployed *catalog.Deployed) (bool, error) {
	if err := tx.TryLock(lockName); err != nil {
		return false, err
	}
	ftx := Open(tx, deployed)
	// A stopped firing's work is read before its progress, so that once it has no work, no progress is still to come.
	stopping, err := ftx.adopt(tx.StoppingFirings())
	if err != nil {
		return false, err
	}
	var stopped []*store.Firing
	for _, f := range stopping {
		done, err := ftx.cancelSome(f)
		if err != nil {
			return false, err
		}
		if done {
			stopped = append(stopped, f)
		}
	}
	ended, err := ftx.applyProgress()
	if err != nil {
		return false, err
	}
	for _, f := range stopped {
		tx.DropExport(f.ID)
		ftx.end(f, store.Stopped, f.Reason, "")
	}
	if err := ftx.promoteAfter(append(ended, stopped...)); err != nil {
		return false, err
	}
	due, err := tx.DueSchedules(match.Page / 4)
	if err != nil {
		return false, err
	}
	if err := ftx.fireDue(due); err != nil {
		return false, err
	}
	return len(ftx.read)+len(due) > 0, ftx.Close()
}

// promoteAfter begins the firings that waited for some that have ended. A schedule's queue
// can be long, so only its head is read, unless the head errors as soon as it begins.
func (ftx *Tx) promoteAfter(ended []*store.Firing) error {
	schedules := make([]string, len(ended))
	for i, f := range ended {
		schedules[i] = f.Schedule
	}
	heads, err := ftx.adopt(ftx.tx.HeadFirings(schedules))
	if err != nil {
		return err
	}
	for _, f := range heads {
		ftx.open[f.Schedule] = append(ftx.open[f.Schedule], f)
	}
	var stalled []string
	for _, name := range schedules {
		queued := slices.ContainsFunc(ftx.open[name], waiting)
		ftx.promote(name)
		if queued && !slices.ContainsFunc(ftx.open[name], inProgress) {
			stalled = append(stalled, name)
		}
		delete(ftx.open, name)
	}
	err = ftx.readOpen(stalled...)
	for _, name := range stalled {
		ftx.promote(name)
	}
	return err
}

// cancelSome cancels a page of a stopped firing's work, or reports that it has none.
func (ftx *Tx) cancelSome(f *store.Firing) (done bool, err error) {
	// A running batch's work stays visible until the batch commits its outcome.
	if left, err := ftx.tx.WorkOfFiring(f.ID, 1, store.NoLock); err != nil || len(left) == 0 {
		return true, err
	}
	work, err := ftx.tx.WorkOfFiring(f.ID, match.Page, store.LockOrWait)
	for _, w := range work {
		e := ftx.writer.Track(w)
		if w.State.Walk != "" || w.State.Records != "" {
			e.Drop()
		} else {
			ftx.writer.Apply(e, worklog.Cancel(worklog.FiringStopped), ftx.tx.Now)
		}
	}
	return false, err
}

// applyProgress adds progress to the firings, and returns those that it ends.
func (ftx *Tx) applyProgress() (ended []*store.Firing, err error) {
	progress, err := ftx.tx.TakeProgress()
	if err != nil {
		return nil, err
	}
	byFiring := map[string][]*store.Progress{}
	for _, p := range progress {
		byFiring[p.Firing] = append(byFiring[p.Firing], p)
	}
	firings, err := ftx.adopt(ftx.tx.Firings(slices.Collect(maps.Keys(byFiring))))
	for _, f := range firings {
		failure := addProgress(f, byFiring[f.ID])
		// A firing over records does not wait for the runs that pause or fail.
		finished := f.Outstanding == 0 && (f.Waiting == 0 || f.Plan.Where != "")
		switch {
		case f.Status != store.Running:
		case failure != nil:
			ftx.end(f, store.Errored, failure.Reason, failure.Error)
			ended = append(ended, f)
		case finished:
			ftx.end(f, store.Completed, "", "")
			ended = append(ended, f)
		}
	}
	return ended, err
}

// addProgress adds to a firing's counts and totals. It returns the last progress that has an error, or nil.
func addProgress(f *store.Firing, progress []*store.Progress) (failure *store.Progress) {
	totals := map[string]value.Value{}
	maps.Copy(totals, f.Totals.Map())
	for _, p := range progress {
		f.Add(p.Counts)
		worklog.AddTotals(totals, p.Totals)
		if p.Error != "" {
			failure = p
		}
	}
	f.Totals = value.NewMap(totals)
	return failure
}
