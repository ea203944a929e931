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

// A Tx collects one transaction's changes to firings. Close writes them together.
type Tx struct {
	tx       *store.Tx
	deployed *catalog.Deployed
	writer   *worklog.Writer
	// known has each firing that has been read or made, by id.
	known map[string]*store.Firing
	// open has each schedule's open firings, in order.
	open map[string][]*store.Firing
	// added are the firings that are not stored yet.
	added []*store.Firing
	// read has each stored firing as it was, so that only what changes is written.
	read []store.Firing
	// stopped has the running firings that this transaction has stopped.
	stopped []*store.Firing
}

// Open waits until tx is the only transaction that may change the firings.
func Open(tx *store.Tx, deployed *catalog.Deployed) *Tx {
	tx.Lock(store.Lock{Name: lockName, Exclusive: true})
	return &Tx{tx: tx, deployed: deployed, writer: worklog.NewWriter(deployed), known: map[string]*store.Firing{}, open: map[string][]*store.Firing{}}
}

// Close stores all that has been done.
func (ftx *Tx) Close() error {
	// Their runs are cancelled as the stop commits, or one that is due could still go on.
	for _, f := range ftx.stopped {
		if _, err := ftx.cancelSome(f); err != nil {
			return err
		}
	}
	ftx.tx.AddFirings(ftx.added)
	var changed []*store.Firing
	for i, was := range ftx.read {
		if f := ftx.known[was.ID]; !reflect.DeepEqual(f, &ftx.read[i]) {
			changed = append(changed, f)
		}
	}
	ftx.tx.SaveFirings(changed)
	return ftx.writer.Write(ftx.tx)
}

// adopt takes the result of a read, and swaps in the Tx's one copy of each firing, which Close saves.
func (ftx *Tx) adopt(firings []*store.Firing, err error) ([]*store.Firing, error) {
	for i, f := range firings {
		if ftx.known[f.ID] == nil {
			ftx.known[f.ID] = f
			ftx.read = append(ftx.read, *f)
		}
		firings[i] = ftx.known[f.ID]
	}
	return firings, err
}

// readOpen reads the open firings of some schedules, unless they have been read already.
func (ftx *Tx) readOpen(schedules ...string) error {
	schedules = slices.DeleteFunc(slices.Clone(schedules), func(name string) bool { return ftx.open[name] != nil })
	for _, name := range schedules {
		ftx.open[name] = []*store.Firing{}
	}
	firings, err := ftx.adopt(ftx.tx.OpenFirings(schedules))
	for _, f := range firings {
		ftx.open[f.Schedule] = append(ftx.open[f.Schedule], f)
	}
	return err
}

// inProgress reports whether a firing has begun and is not over.
func inProgress(f *store.Firing) bool { return f.Status == store.Running || f.Stopping }

func waiting(f *store.Firing) bool { return f.Status == store.Waiting }

// add makes a firing of a schedule, which is waiting.
func (ftx *Tx) add(s *spec.Schedule, due time.Time, user string) *store.Firing {
	definition, _ := ftx.deployed.Scheduled(s.Name)
	f := &store.Firing{
		ID: value.NewID(), Schedule: s.Name, Version: definition.Number, Due: due, User: user, Status: store.Waiting, Open: true,
		Totals: value.NewMap(nil),
		Plan:   store.Plan{Flow: s.Flow, Where: s.Where, Zone: s.Zone.String(), MaxRecords: s.MaxRecords, Export: s.Export, Recipients: s.Recipients},
	}
	if s.Export != "" && len(s.Recipients) == 0 {
		f.Plan.Recipients = []string{cmp.Or(definition.Author, ftx.deployed.Settings.DefaultUser)}
	}
	ftx.known[f.ID] = f
	ftx.added = append(ftx.added, f)
	ftx.open[s.Name] = append(ftx.open[s.Name], f)
	return f
}

// end gives a firing its last status, and publishes the event that says so.
func (ftx *Tx) end(f *store.Firing, status store.Status, reason, message string) {
	f.Status = status
	f.Reason = reason
	f.Error = store.Storable(message)
	f.FinishedAt = ftx.tx.Now
	f.Open = false
	f.Stopping = false
	f.Lease = time.Time{}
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
	ftx.writer.Events = append(ftx.writer.Events, &store.Event{Name: spec.FiringFinished, Data: value.NewMap(data), User: f.User, Origin: "end of " + originOf(f)})
}

// promote begins a schedule's next waiting firing, once none is in progress, or all of them if they may overlap.
func (ftx *Tx) promote(schedule string) {
	if definition, _ := ftx.deployed.Scheduled(schedule); definition.Paused {
		return
	}
	s := ftx.deployed.Schedules[schedule]
	mayOverlap := s != nil && s.Overlap == spec.OverlapAllow
	for _, f := range ftx.open[schedule] {
		if !waiting(f) {
			continue
		}
		if ftx.suspended(f) || !mayOverlap && slices.ContainsFunc(ftx.open[schedule], inProgress) {
			return
		}
		ftx.begin(f)
	}
}
