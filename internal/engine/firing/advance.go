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
	// What a stopped firing has left is read before its progress, so that none of that is still to come.
	stopping, err := ftx.adopt(tx.StoppingFirings())
	if err != nil {
		return false, err
	}
	var stopped []*store.Firing
	for _, f := range stopping {
		if done, err := ftx.cancelSome(f); err != nil {
			return false, err
		} else if done {
			stopped = append(stopped, f)
		}
	}
	ended, err := ftx.fold()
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
	if err == nil {
		err = ftx.fireDue(due)
	}
	if err != nil {
		return false, err
	}
	return len(ftx.read)+len(due) > 0, ftx.Close()
}

// promoteAfter reads only the head of each queue, which can be long, unless that errors at once.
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
		if ftx.promote(name); queued && !slices.ContainsFunc(ftx.open[name], going) {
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
	// A batch in hand leaves its work in sight until it commits what comes of it.
	if left, err := ftx.tx.WorkOfFiring(f.ID, 1, store.NoLock); err != nil || len(left) == 0 {
		return true, err
	}
	work, err := ftx.tx.WorkOfFiring(f.ID, match.Page, store.LockOrWait)
	for _, w := range work {
		if e := ftx.writer.Track(w); w.State.Walk != "" || w.State.Records != "" {
			e.Drop()
		} else {
			ftx.writer.Apply(e, worklog.Cancel(worklog.FiringStopped), ftx.tx.Now)
		}
	}
	return false, err
}

// fold adds progress to the firings, and returns those that it ends.
func (ftx *Tx) fold() (ended []*store.Firing, err error) {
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
		totals, trouble := map[string]value.Value{}, &store.Progress{}
		maps.Copy(totals, f.Totals.Map())
		for _, p := range byFiring[f.ID] {
			f.Add(p.Counts)
			if worklog.AddTotals(totals, p.Totals); p.Error != "" {
				trouble = p
			}
		}
		switch f.Totals = value.NewMap(totals); {
		case f.Status != store.Running:
			continue
		case trouble.Error != "":
			ftx.end(f, store.Errored, trouble.Reason, trouble.Error)
		// A firing over records does not wait for the runs that pause or fail.
		case f.Outstanding == 0 && (f.Waiting == 0 || f.Plan.Where != ""):
			ftx.end(f, store.Completed, "", "")
		default:
			continue
		}
		ended = append(ended, f)
	}
	return ended, err
}
