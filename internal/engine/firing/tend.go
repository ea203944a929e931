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

// Tend adds up the firings' progress, ends those that are over, and fires a page
// of the schedules that are due. It reports whether it did anything.
func Tend(tx *store.Tx, deployed *catalog.Deployed) (bool, error) {
	if err := tx.TryLock(lockName); err != nil {
		return false, err
	}
	d := Open(tx, deployed)
	// What a stopped firing has left is read before its progress, so that none of that is still to come.
	stopping, err := d.adopt(tx.StoppingFirings())
	if err != nil {
		return false, err
	}
	var stopped []*store.Firing
	for _, f := range stopping {
		if done, err := d.cancelSome(f); err != nil {
			return false, err
		} else if done {
			stopped = append(stopped, f)
		}
	}
	ended, err := d.fold()
	if err != nil {
		return false, err
	}
	for _, f := range stopped {
		tx.DropExport(f.ID)
		d.end(f, store.Stopped, f.Reason, "")
	}
	if err := d.promoteAfter(append(ended, stopped...)); err != nil {
		return false, err
	}
	due, err := tx.DueSchedules(match.Page / 4)
	if err == nil {
		err = d.fireDue(due)
	}
	if err != nil {
		return false, err
	}
	return len(d.read)+len(due) > 0, d.Close()
}

// promoteAfter reads only the head of each queue, which can be long, unless that errors at once.
func (d *Desk) promoteAfter(ended []*store.Firing) error {
	schedules := make([]string, len(ended))
	for i, f := range ended {
		schedules[i] = f.Schedule
	}
	heads, err := d.adopt(d.tx.HeadFirings(schedules))
	if err != nil {
		return err
	}
	for _, f := range heads {
		d.open[f.Schedule] = append(d.open[f.Schedule], f)
	}
	var stalled []string
	for _, name := range schedules {
		queued := slices.ContainsFunc(d.open[name], waiting)
		if d.promote(name); queued && !slices.ContainsFunc(d.open[name], going) {
			stalled = append(stalled, name)
		}
		delete(d.open, name)
	}
	err = d.readOpen(stalled...)
	for _, name := range stalled {
		d.promote(name)
	}
	return err
}

// cancelSome cancels a page of a stopped firing's work, or reports that it has none.
func (d *Desk) cancelSome(f *store.Firing) (done bool, err error) {
	// A batch in hand leaves its work in sight until it commits what comes of it.
	if left, err := d.tx.WorkOfFiring(f.ID, 1, store.NoLock); err != nil || len(left) == 0 {
		return true, err
	}
	work, err := d.tx.WorkOfFiring(f.ID, match.Page, store.LockOrWait)
	for _, w := range work {
		if e := d.writer.Track(w); w.State.Walk != "" || w.State.Records != "" {
			e.Drop()
		} else {
			d.writer.Apply(e, worklog.Cancel(worklog.FiringStopped), d.tx.Now)
		}
	}
	return false, err
}

// fold adds progress to the firings, and returns those that it ends.
func (d *Desk) fold() (ended []*store.Firing, err error) {
	progress, err := d.tx.TakeProgress()
	if err != nil {
		return nil, err
	}
	byFiring := map[string][]*store.Progress{}
	for _, p := range progress {
		byFiring[p.Firing] = append(byFiring[p.Firing], p)
	}
	firings, err := d.adopt(d.tx.Firings(slices.Collect(maps.Keys(byFiring))))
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
			d.end(f, store.Errored, trouble.Reason, trouble.Error)
		// A firing over records does not wait for the runs that pause or fail.
		case f.Outstanding == 0 && (f.Waiting == 0 || f.Plan.Where != ""):
			d.end(f, store.Completed, "", "")
		default:
			continue
		}
		ended = append(ended, f)
	}
	return ended, err
}
