package outbox

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"time"

	"github.com/morrow-engine/morrow/internal/data/catalog"
	"github.com/morrow-engine/morrow/internal/lang/flow"
	"github.com/morrow-engine/morrow/internal/platform/clock"
	"github.com/morrow-engine/morrow/internal/store"
)

const (
	// perHost is the most calls in flight to one host.
	perHost = 16
	// leased is the most HTTP calls that a worker holds at once.
	leased = 4 * perHost

	// The lease is short and kept alive, so the calls of a dead process are soon made again.
	callLease = 5 * time.Second
	renewal   = callLease / 4
	// pollInterval is how long a new call waits behind a slow one to be noticed.
	pollInterval = 200 * time.Millisecond
	// storeRetries is how often a worker tries again to store its last replies.
	storeRetries = 4
)

// A HostWorker makes the calls to one host. Each host has its own, so a slow one holds up no other.
type HostWorker struct {
	Catalog   *catalog.Catalog
	Env, Host string
	// Real makes the calls, or Captured where the environment sends nothing.
	Real, Captured Caller
	// Replied is called when some run can go on.
	Replied func()
	// Taken, if it is not nil, is told of each call in the order in which they will be made.
	Taken func(lane *catalog.Lane, record string)

	// inHand are the calls that it has leased: queued, in flight, or answered.
	inHand map[int64]*attempt
	// queued have not begun, and answered have replies that are not stored yet.
	queued, answered []*attempt
	// inFlight counts the goroutines that are making calls. Each sends its attempts to answers.
	inFlight int
	answers  chan []*attempt
	// sinceRenewal measures the time since the leases were renewed.
	sinceRenewal func() time.Duration
	// missingAction is set if the calls are to an action that this process lacks, so it takes none.
	missingAction error
}

// Run makes calls until none is due, and returns how many it made. Once stop
// ends it begins no more, and abandon cuts short those in flight.
func (w *HostWorker) Run(stop, abandon context.Context) (made int, err error) {
	w.inHand = map[int64]*attempt{}
	w.answers = make(chan []*attempt, perHost)
	w.sinceRenewal = clock.Stopwatch()
	ticker := time.NewTicker(pollInterval)
	defer ticker.Stop()
	failures := 0
	for {
		var released int
		// A database error does not throw away replies while others are still to come.
		released, err = w.exchange(context.WithoutCancel(stop), stop.Err() != nil)
		if released > 0 {
			made += released
			failures = 0
			w.Replied()
		}
		w.launch(stop, abandon)
		// A reply that is lost means a call that is made again, so storing it is worth a few tries.
		if w.inFlight == 0 && len(w.answered) > 0 && failures < storeRetries {
			failures++
			continue
		}
		if w.inFlight == 0 {
			return made, cmp.Or(err, w.missingAction)
		}
		w.awaitReplies(stop, abandon, ticker.C)
	}
}

// awaitReplies collects replies and launches queued calls, until it runs out of both or the next
// tick. So replies are stored in groups, which grow when the host is quick.
func (w *HostWorker) awaitReplies(stop, abandon context.Context, ticks <-chan time.Time) {
	for w.inFlight > 0 {
		select {
		case <-ticks:
			return
		case group := <-w.answers:
			w.inFlight--
			for _, a := range group {
				cutShort := abandon.Err() != nil && a.reply.Status == 0 && a.reply.Failure != ""
				if cutShort {
					w.queued = append(w.queued, a)
				} else {
					w.answered = append(w.answered, a)
				}
			}
			w.launch(stop, abandon)
			if len(w.answers) == 0 && len(w.queued) == 0 {
				return
			}
		}
	}
}

// launch begins as many queued calls as may be in flight.
func (w *HostWorker) launch(stop, abandon context.Context) {
	if name, ok := flow.ActionAt(w.Host); ok {
		w.launchAction(stop, abandon, name)
		return
	}
	most := perHost
	if len(w.queued) > 0 && w.queued[0].deployed.Captures {
		most = 1 // A test's answers are then used in the order of its runs.
	}
	for w.inFlight < most && len(w.queued) > 0 && stop.Err() == nil {
		a := w.queued[0]
		w.queued = w.queued[1:]
		w.inFlight++
		caller := w.Real
		if a.deployed.Captures {
			caller = w.Captured
		}
		go func() {
			a.send(abandon, caller)
			w.answers <- []*attempt{a}
		}()
	}
}

// exchange stores the replies, renews the lease, and takes more calls or gives back those not begun.
// It returns how many runs can go on.
func (w *HostWorker) exchange(ctx context.Context, stopping bool) (int, error) {
	var (
		taken     []*attempt
		withdrawn int
	)
	renew := w.sinceRenewal() >= renewal
	err := w.Catalog.Transact(ctx, store.Background, w.Env, func(tx *store.Tx, deployed *catalog.Deployed) error {
		if err := storeReplies(tx, deployed, w.answered); err != nil {
			return err
		}
		if renew {
			tx.LeaseCalls(callsOf(slices.Collect(maps.Values(w.inHand))), tx.Now.Add(callLease))
		}
		for _, a := range w.queued {
			a.at = tx.Now
		}
		if stopping {
			tx.LeaseCalls(callsOf(w.queued), tx.Now)
			return nil
		}
		var err error
		taken, withdrawn, err = w.leaseDue(tx, deployed)
		return err
	})
	if err != nil {
		return 0, err
	}
	released := len(w.answered) + withdrawn
	if renew {
		w.sinceRenewal = clock.Stopwatch()
	}
	done := w.answered
	if stopping {
		done = append(done, w.queued...)
		w.queued = nil
	}
	for _, a := range done {
		delete(w.inHand, a.Work.Seq)
	}
	for _, a := range taken {
		w.inHand[a.Work.Seq] = a
		if w.Taken != nil {
			w.Taken(a.deployed.Lanes[a.Work.Lane], a.Work.Record)
		}
	}
	w.answered = nil
	w.queued = append(w.queued, taken...)
	return released, nil
}

// leaseDue leases the host's due calls, if the queue has room. It returns
// those that the worker did not hold yet, and how many it withdrew as stale.
func (w *HostWorker) leaseDue(tx *store.Tx, deployed *catalog.Deployed) (taken []*attempt, withdrawn int, err error) {
	w.missingAction = w.checkAction(deployed)
	if w.missingAction != nil || len(w.queued) >= perHost {
		return nil, 0, nil
	}
	most := leased - perHost
	if _, ok := flow.ActionAt(w.Host); ok {
		most = perAction
	}
	due, err := tx.DueCalls(w.Host, most)
	if err != nil {
		return nil, 0, err
	}
	found := len(due)
	due, err = withdrawStale(tx, deployed, due)
	if err != nil {
		return nil, 0, err
	}
	for _, c := range due {
		if w.inHand[c.Work.Seq] == nil {
			taken = append(taken, &attempt{Call: c, deployed: deployed, at: tx.Now})
		}
	}
	tx.LeaseCalls(due, tx.Now.Add(callLease))
	return taken, found - len(due), nil
}

func callsOf(attempts []*attempt) []*store.Call {
	calls := make([]*store.Call, len(attempts))
	for i, a := range attempts {
		calls[i] = a.Call
	}
	return calls
}
