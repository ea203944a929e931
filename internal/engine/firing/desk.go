package firing

import (
	"cmp"
	"reflect"
	"slices"
	"time"

	"github.com/morrow-engine/morrow/internal/data/catalog"
	"github.com/morrow-engine/morrow/internal/engine/worklog"
	"github.com/morrow-engine/morrow/internal/lang/spec"
	"github.com/morrow-engine/morrow/internal/lang/value"
	"github.com/morrow-engine/morrow/internal/store"
)

const lockName = "firings"

// A Desk is one transaction's work on firings. Close writes it.
type Desk struct {
	tx       *store.Tx
	deployed *catalog.Deployed
	writer   *worklog.Writer
	// known has each firing that has been read or made, and open each schedule's open ones, in order.
	known map[string]*store.Firing
	open  map[string][]*store.Firing
	added []*store.Firing
	// read has each stored firing as it was, so that only what changes is written.
	read []store.Firing
}

// Open waits until this is the one transaction that tends the firings.
func Open(tx *store.Tx, deployed *catalog.Deployed) *Desk {
	tx.Lock(store.Lock{Name: lockName, Exclusive: true})
	return &Desk{tx: tx, deployed: deployed, writer: worklog.NewWriter(deployed), known: map[string]*store.Firing{}, open: map[string][]*store.Firing{}}
}

// Close stores all that has been done.
func (d *Desk) Close() error {
	d.tx.AddFirings(d.added)
	var changed []*store.Firing
	for i, was := range d.read {
		if f := d.known[was.ID]; !reflect.DeepEqual(f, &d.read[i]) {
			changed = append(changed, f)
		}
	}
	d.tx.SaveFirings(changed)
	return d.writer.Write(d.tx)
}

// adopt has the desk work on one copy of each firing, which Close saves.
func (d *Desk) adopt(firings []*store.Firing, err error) ([]*store.Firing, error) {
	for i, f := range firings {
		if d.known[f.ID] == nil {
			d.known[f.ID], d.read = f, append(d.read, *f)
		}
		firings[i] = d.known[f.ID]
	}
	return firings, err
}

// readOpen reads the open firings of those of the schedules that it has not yet.
func (d *Desk) readOpen(schedules ...string) error {
	schedules = slices.DeleteFunc(slices.Clone(schedules), func(name string) bool { return d.open[name] != nil })
	for _, name := range schedules {
		d.open[name] = []*store.Firing{}
	}
	firings, err := d.adopt(d.tx.OpenFirings(schedules))
	for _, f := range firings {
		d.open[f.Schedule] = append(d.open[f.Schedule], f)
	}
	return err
}

func going(f *store.Firing) bool { return f.Status == store.Running || f.Stopping }

func waiting(f *store.Firing) bool { return f.Status == store.Waiting }

// add makes a firing of a schedule, which is waiting.
func (d *Desk) add(s *spec.Schedule, due time.Time, user string) *store.Firing {
	definition, _ := d.deployed.Scheduled(s.Name)
	f := &store.Firing{
		ID: value.NewID(), Schedule: s.Name, Version: definition.Number, Due: due, User: user, Status: store.Waiting, Open: true,
		Totals: value.NewMap(nil),
		Plan:   store.Plan{Flow: s.Flow, Where: s.Where, Zone: s.Zone.String(), MaxRecords: s.MaxRecords, Export: s.Export, Recipients: s.Recipients},
	}
	if s.Export != "" && len(s.Recipients) == 0 {
		f.Plan.Recipients = []string{cmp.Or(definition.Author, d.deployed.Settings.DefaultUser)}
	}
	d.known[f.ID], d.added, d.open[s.Name] = f, append(d.added, f), append(d.open[s.Name], f)
	return f
}

// end gives a firing its last status, and tells whoever listens.
func (d *Desk) end(f *store.Firing, status store.Status, reason, message string) {
	f.Status, f.Reason, f.Error, f.FinishedAt = status, reason, store.Storable(message), d.tx.Now
	f.Open, f.Stopping, f.Lease = false, false, time.Time{}
	data := map[string]value.Value{
		"id": value.NewText(f.ID), "schedule": value.NewText(f.Schedule), "due": value.NewDatetime(f.Due), "totals": f.Totals,
		"status": value.NewText(string(status)), "reason": value.NewTextOrNull(reason), "error": value.NewTextOrNull(f.Error),
	}
	for name, n := range map[string]int64{
		"version": int64(f.Version), "missed": int64(f.Missed), "matched": f.Matched, "started": f.Started, "skipped": f.Skipped,
		"completed": f.Completed, "failed": f.Failed, "cancelled": f.Cancelled, "waiting": f.Waiting,
	} {
		data[name] = value.NewInteger(n)
	}
	d.writer.Events = append(d.writer.Events, &store.Event{Name: spec.FiringFinished, Data: value.NewMap(data), User: f.User})
}

// promote begins a schedule's next waiting firing, once none is going, or all of them if they may overlap.
func (d *Desk) promote(schedule string) {
	if definition, _ := d.deployed.Scheduled(schedule); definition.Paused {
		return
	}
	s := d.deployed.Schedules[schedule]
	mayOverlap := s != nil && s.Overlap == spec.OverlapAllow
	for _, f := range d.open[schedule] {
		if !waiting(f) {
			continue
		}
		if d.suspended(f) || !mayOverlap && slices.ContainsFunc(d.open[schedule], going) {
			return
		}
		d.begin(f)
	}
}
