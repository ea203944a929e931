package engine

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"slices"
	"time"

	"github.com/morrow-engine/morrow/internal/clock"
	"github.com/morrow-engine/morrow/internal/engine/batch"
	"github.com/morrow-engine/morrow/internal/store"
)

const (
	// poll is the longest that another program's change goes unnoticed.
	poll = 50 * time.Millisecond
	// gather is how long a stream of changes is left to collect, so that its writers
	// do not pay for a transaction, and two looks, for every few.
	gather = 10 * time.Millisecond
	// A look that takes longer than slowLook, as one does among the dead rows that an old snapshot
	// keeps, holds up the workers. While they are busy, they get lookRest times as long until the next.
	slowLook, lookRest, longestRest = poll / 2, 10, 5 * time.Second
	// senders is how many connections the mail server gets, and hosts how many are
	// called at once. Neither takes a worker's place.
	senders = 4
	hosts   = 256
	// exports is how many are written at once. Each holds a snapshot.
	exports = 2

	longestBackoff = 10 * time.Second
	// patience is how many failures in a row it takes for a drain to give up.
	patience = 6
	// sweepGrace is how long overdue a sweep must be for a drain that has work to run to begin it.
	sweepGrace = 24 * time.Hour
)

// A job is an item of the agenda that is being worked on.
type job struct {
	store.Item
	pass    batch.Pass
	pruning store.Pruning
	running int
	// A job is shared only once a turn has shown that there is enough of it.
	shared, finished bool
}

// A dispatcher gives the jobs turns in rotation, so that no backlog starves another.
type dispatcher struct {
	*Engine
	draining bool
	lookout  *store.Lookout
	jobs     []*job
	turns    chan turn
	// These count the turns in hand.
	working, sending, calling, exporting int
	// leased is set if another process had calls or an export in hand, and may have died with them.
	leased bool
	// progress is set if something has changed, or a look has been put off, since the engine was last idle.
	progress bool
	// ran is set once it has found work due.
	ran bool
	// streamed is nil, or how long ago a stream of changes was last matched.
	streamed func() time.Duration
	troubles map[store.Item]*trouble
	// left has how long ago each item was left to a process that has its action.
	left map[store.Item]func() time.Duration
	// paces are by lane. On a virtual clock there are none, so that a test goes the same way every time.
	paces      map[int64]*batch.Pace
	inspection inspection
}

// A trouble is the failures in a row of one item.
type trouble struct {
	count int
	since func() time.Duration
}

// agendaItem stands for reading the agenda, among the troubles.
var agendaItem = store.Item{Chore: -1}

func (e *Engine) dispatcher(draining bool) *dispatcher {
	return &dispatcher{
		Engine: e, draining: draining, lookout: e.catalog.Store.Lookout(), turns: make(chan turn), troubles: map[store.Item]*trouble{}, progress: true,
		left:  map[store.Item]func() time.Duration{},
		paces: map[int64]*batch.Pace{}, inspection: inspection{suspended: map[string]map[string]string{}},
	}
}

func (d *dispatcher) run(ctx context.Context) (err error) {
	timer := time.NewTimer(poll)
	defer timer.Stop()
	defer d.awaitInspection()
	// A drain may be over soon, and must go by the tables as they are now.
	if d.draining {
		d.beginInspection(ctx)
		d.awaitInspection()
	}
	// read is set if it is time to look, to the way to do that.
	var read func(context.Context) (store.Agenda, error)
	for wait := poll; ctx.Err() == nil && err == nil; {
		// What a turn has done may have made work for another.
		if d.progress && !slices.ContainsFunc(d.jobs, d.takesWorker) {
			read, d.progress = d.catalog.Store.Agenda, false
		}
		if read != nil {
			looking := clock.Stopwatch()
			if wait, err = d.look(ctx, read); err != nil {
				break
			}
			if took := looking(); took > slowLook && d.working > 0 {
				wait, d.progress = min(lookRest*took, longestRest), true
			}
			read = nil
			timer.Reset(wait)
		}
		if d.draining && len(d.jobs) == 0 && len(d.troubles) == 0 && !d.leased && d.inspection.done == nil {
			return nil
		}
		d.dispatch(ctx)
		wake := d.wake
		if d.working >= d.options.Workers || d.gathering() > 0 || slices.ContainsFunc(d.jobs, matches) {
			wake = nil // No one is free to act on it yet, or a look is coming anyway.
		}
		select {
		case t := <-d.turns:
			err = d.finish(t)
		case <-d.inspection.done:
			d.awaitInspection()
			if d.draining {
				read = d.catalog.Store.Agenda // A flow that fits its table again may have work.
			}
		case <-timer.C:
			// After a quiet spell, it is likely that nothing has changed.
			if read = d.catalog.Store.Agenda; wait == poll && len(d.jobs) == 0 {
				read = d.lookout.Agenda
			}
		case <-wake:
			read = d.catalog.Store.Agenda
		case <-ctx.Done():
		}
	}
	for d.working+d.sending+d.calling+d.exporting > 0 {
		err = cmp.Or(err, d.finish(<-d.turns))
	}
	return err
}

// look adds what is due to the jobs, and returns how long to wait before looking again.
func (d *dispatcher) look(ctx context.Context, read func(context.Context) (store.Agenda, error)) (time.Duration, error) {
	if d.resting(agendaItem) {
		return poll, nil
	}
	d.beginInspection(ctx)
	agenda, err := read(ctx)
	if ctx.Err() != nil {
		return poll, nil // It is shutting down, which is no trouble.
	}
	if err != nil {
		return poll, d.note(agendaItem, err)
	}
	due, gathering := map[store.Item]bool{}, d.gathering()
	agenda.Entries = slices.DeleteFunc(agenda.Entries, func(e store.Entry) bool { return d.leaves(e.Item) })
	d.leased = !agenda.Virtual && slices.ContainsFunc(agenda.Entries, func(e store.Entry) bool { return e.Chore == store.CallHost || e.Chore == store.Export })
	slices.SortStableFunc(agenda.Entries, func(a, b store.Entry) int { return cmp.Or(cmp.Compare(a.Chore, b.Chore), a.Due.Compare(b.Due)) })
	for _, entry := range agenda.Entries {
		if !d.does(entry.Item) || entry.Due.After(agenda.Now) {
			continue
		}
		d.ran = d.ran || entry.Chore == store.RunLane
		// Someone is waiting for a drain to end.
		if entry.Chore == store.BeginSweep && d.draining && d.ran && agenda.Now.Sub(entry.Due) < sweepGrace {
			continue
		}
		// A drain looks for alerts last, so that it sees all that it has done.
		if entry.Chore == store.RaiseAlerts && d.draining && slices.ContainsFunc(d.jobs, func(j *job) bool { return !routine(j.Chore) }) {
			continue
		}
		if due[entry.Item] = true; entry.Chore == store.MatchChanges && gathering > 0 {
			continue
		}
		if !d.resting(entry.Item) && !slices.ContainsFunc(d.jobs, func(j *job) bool { return j.Item == entry.Item }) {
			if entry.Chore == store.RunLane && !agenda.Virtual && d.paces[entry.Lane] == nil {
				d.paces[entry.Lane] = &batch.Pace{}
			}
			d.jobs = append(d.jobs, &job{Item: entry.Item, pass: batch.Pass{Pace: d.paces[entry.Lane]}})
		}
	}
	maps.DeleteFunc(d.troubles, func(item store.Item, _ *trouble) bool { return !due[item] })
	wait := cmp.Or(gathering, poll)
	if next := d.nextDue(agenda); !next.IsZero() {
		return min(wait, next.Sub(agenda.Now)), nil
	}
	return wait, nil
}

// gathering returns how much longer changes are to be left in the log.
func (d *dispatcher) gathering() time.Duration {
	if d.streamed == nil {
		return 0
	}
	return max(0, gather-d.streamed())
}

// dispatch starts turns while there is room. A job that gets one goes to the back.
func (d *dispatcher) dispatch(ctx context.Context) {
	for {
		i := slices.IndexFunc(d.jobs, func(j *job) bool {
			count, most := d.slots(j)
			return !j.finished && (j.running == 0 || j.shared) && *count < most
		})
		if i < 0 {
			return
		}
		j := d.jobs[i]
		d.jobs = append(slices.Delete(d.jobs, i, i+1), j)
		count, _ := d.slots(j)
		*count++
		j.running++
		go func() { d.turns <- d.observe(ctx, j) }()
	}
}

func (d *dispatcher) slots(j *job) (count *int, most int) {
	switch j.Chore {
	case store.SendEmail:
		return &d.sending, senders
	case store.CallHost:
		return &d.calling, hosts
	case store.Export:
		return &d.exporting, exports
	default:
		return &d.working, d.options.Workers
	}
}

func (d *dispatcher) takesWorker(j *job) bool {
	count, _ := d.slots(j)
	return count == &d.working
}

func matches(j *job) bool { return j.Chore == store.MatchChanges }

func (d *dispatcher) finish(t turn) error {
	j := t.job
	count, _ := d.slots(j)
	*count--
	j.running--
	j.shared, j.finished = t.shareable, j.finished || !t.more || t.err != nil
	d.progress = d.progress || t.progress && t.err == nil
	if t.streaming && !d.draining {
		d.streamed = clock.Stopwatch()
	}
	if j.finished && j.running == 0 {
		d.jobs = slices.DeleteFunc(d.jobs, func(other *job) bool { return other == j })
	}
	if d.leave(j.Item, t.err) {
		return d.note(j.Item, nil)
	}
	return d.note(j.Item, t.err)
}

// note keeps count of an item's failures, none of which is any run's. It
// returns err if a drain should give up.
func (d *dispatcher) note(item store.Item, err error) error {
	if err == nil {
		delete(d.troubles, item)
		return nil
	}
	t := cmp.Or(d.troubles[item], &trouble{})
	d.troubles[item], t.since = t, clock.Stopwatch()
	if errors.Is(err, store.ErrBusy) {
		return nil
	}
	// It may have failed because an attached table has changed.
	d.inspection.since = nil
	if t.count++; d.draining && t.count >= patience {
		return err
	}
	d.options.Log.Error("a transaction failed and will be tried again", "env", item.Env, "chore", choreNames[item.Chore], "failures", t.count, "error", err)
	return nil
}

// resting reports whether an item has failed too recently to be tried again.
func (d *dispatcher) resting(item store.Item) bool {
	t := d.troubles[item]
	return t != nil && d.options.Lockstep == nil && t.since() < min(poll<<min(t.count, 10), longestBackoff)
}
