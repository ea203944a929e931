package outbox

import (
	"cmp"
	"context"
	"errors"
	"time"

	"github.com/morrow-engine/morrow/internal/data/catalog"
	"github.com/morrow-engine/morrow/internal/platform/clock"
	"github.com/morrow-engine/morrow/internal/store"
)

const (
	// pollInterval is how long a new call, or a pause, waits behind a slow call to be noticed.
	pollInterval = 200 * time.Millisecond
	// viewLasts is how long calls may begin on what the last look at the database showed.
	// It bounds how late a pause takes hold, and is well within the lease.
	viewLasts = 700 * time.Millisecond
)

// A HostWorker makes an environment's calls to one host. Each host has its own, so a slow one
// holds up no other, and only one process at a time has it, so the host's limits are exact.
//
// One goroutine, in Run, owns all of its state. Calls and transactions are jobs, which
// run beside it and hand back a function for it to apply.
type HostWorker struct {
	Catalog   *catalog.Catalog
	Env, Host string
	// Real makes the calls, or Captured where the environment sends nothing.
	Real, Captured Caller
	// Replied is called when some run can go on.
	Replied func()
	// Lockstep, if it is not nil, has the worker do one job at a time, whatever the machine's
	// clock says. It is told of each call, and of each run that a reply completes.
	Lockstep func(lane *catalog.Lane, record string, completed bool)

	// stop ends when no more calls may begin, and abandon cuts short those in flight.
	stop, abandon context.Context
	elapsed       func() time.Duration
	jobs          jobs
	lease         hostLease

	// deployed and now are those of the last look, and lookedAt is when that ended.
	deployed *catalog.Deployed
	now      time.Time
	lookedAt time.Duration
	// looking is set while a look is under way, and mustLook asks for one.
	looking, mustLook bool

	// queues are by lane, in order.
	queues      []*queue
	concurrency concurrency
	rate        rate
	// inFlight counts the requests that are under way, or are about to be.
	inFlight int
	replies  replies
	// unfinished are the calls that may have been made, and whose replies will not be stored.
	unfinished []*attempt

	// released counts the runs that it has let go on.
	released int
	// err stops calls from beginning until the next look. The worker ends with it if none is in flight.
	err error
}

// Run makes calls until none can be made, and returns how many runs it let go on.
// Once stop ends it begins no more, and abandon cuts short those in flight.
func (w *HostWorker) Run(stop, abandon context.Context) (released int, err error) {
	w.stop = stop
	w.abandon = abandon
	w.elapsed = clock.Stopwatch()
	if w.Lockstep != nil {
		w.elapsed = func() time.Duration { return 0 }
	}
	w.jobs = newJobs()
	defer w.jobs.close()
	w.concurrency = newConcurrency()

	// The first look takes the lease.
	firstLook := w.look()
	apply := firstLook()
	apply()
	if w.lease.held() {
		stopRenewing := w.keepLease()
		defer stopRenewing()
		w.work()
		w.err = cmp.Or(w.err, w.releaseLease())
	}
	if errors.Is(w.err, errLeased) {
		return w.released, nil
	}
	return w.released, w.err
}

// work starts jobs and applies their results, until there is nothing to start or wait for.
func (w *HostWorker) work() {
	ticker := time.NewTicker(pollInterval)
	defer ticker.Stop()
	for {
		for next := w.nextJob(); next != nil; next = w.nextJob() {
			w.start(next)
		}
		if w.jobs.running == 0 {
			return
		}
		select {
		case apply := <-w.jobs.results:
			w.jobs.running--
			apply()
		case <-w.replies.gathering:
			w.replies.gathering = nil
			w.replies.gathered = true
		case <-ticker.C:
			if !w.looking {
				w.err = nil
				w.mustLook = true
			}
		}
	}
}

// start begins a job, or does all of it if jobs run in turn.
func (w *HostWorker) start(next job) {
	if w.oneAtATime() {
		apply := next()
		apply()
	} else {
		w.jobs.start(next)
	}
}

// nextJob returns the next job that can start now, or nil.
func (w *HostWorker) nextJob() job {
	if len(w.replies.answered) >= repliesPerTx {
		if next := w.nextStore(); next != nil {
			return next
		}
	}
	if w.accepting() {
		if !w.looking && w.needsLook() {
			return w.look()
		}
		if w.viewIsFresh() && !w.replies.full() {
			if next := w.nextCall(); next != nil {
				return next
			}
		}
	}
	return w.nextStore()
}

// accepting reports whether more calls may begin.
func (w *HostWorker) accepting() bool {
	return w.err == nil && w.stop.Err() == nil && len(w.unfinished) == 0
}

// oneAtATime reports whether jobs run in turn. A test's answers are then used in the order of its runs.
func (w *HostWorker) oneAtATime() bool { return w.Lockstep != nil || w.deployed.Captures }

func (w *HostWorker) viewIsFresh() bool { return w.elapsed()-w.lookedAt < viewLasts }

// transact runs a transaction that the end of stop does not cut short.
func (w *HostWorker) transact(mode store.Mode, fn func(*store.Tx, *catalog.Deployed) error) (err error) {
	defer recoverAs(&err)
	return w.Catalog.Transact(context.WithoutCancel(w.stop), mode, w.Env, fn)
}

// fail notes an error, after which no call begins before a look has succeeded.
func (w *HostWorker) fail(err error) {
	w.err = cmp.Or(w.err, err)
	w.lookedAt = -viewLasts
}

func callsOf(attempts []*attempt) []*store.Call {
	calls := make([]*store.Call, len(attempts))
	for i, a := range attempts {
		calls[i] = a.Call
	}
	return calls
}
