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
	// perHost calls are in flight to one host at once, out of the leased that a worker holds.
	perHost = 16
	leased  = 4 * perHost

	// The lease is short and kept alive, so the calls of a dead process are soon made again.
	callLease = 5 * time.Second
	renewal   = callLease / 4
	// look is how long a new call waits behind a slow one to be noticed.
	look = 200 * time.Millisecond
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

	// held are the calls that it has leased: queued, in flight, or answered.
	held             map[int64]*attempt
	queued, answered []*attempt
	flying           int
	answers          chan []*attempt
	renewed          func() time.Duration
	// lack is why it takes no calls, if it takes none.
	lack error
}

// Run makes calls until none is due, and returns how many it made. Once stop
// ends it begins no more, and abandon cuts short those in flight.
func (p *HostWorker) Run(stop, abandon context.Context) (made int, err error) {
	p.held, p.answers, p.renewed = map[int64]*attempt{}, make(chan []*attempt, perHost), clock.Stopwatch()
	ticker := time.NewTicker(look)
	defer ticker.Stop()
	failures := 0
	for {
		var released int
		// Trouble with the database does not throw away replies while others are still to come.
		released, err = p.exchange(context.WithoutCancel(stop), stop.Err() != nil)
		if released > 0 {
			made += released
			failures = 0
			p.Replied()
		}
		p.launch(stop, abandon)
		// A reply that is lost means a call that is made again, so storing it is worth a few tries.
		if p.flying == 0 && len(p.answered) > 0 && failures < storeRetries {
			failures++
			continue
		}
		if p.flying == 0 {
			return made, cmp.Or(err, p.lack)
		}
		// Replies are stored in groups, which grow when the host is quick.
		for waiting := true; waiting && p.flying > 0; {
			select {
			case group := <-p.answers:
				p.flying--
				for _, a := range group {
					if abandon.Err() != nil && a.reply.Status == 0 && a.reply.Failure != "" {
						p.queued = append(p.queued, a)
					} else {
						p.answered = append(p.answered, a)
					}
				}
				p.launch(stop, abandon)
				waiting = len(p.answers) > 0 || len(p.queued) > 0
			case <-ticker.C:
				waiting = false
			}
		}
	}
}

func (p *HostWorker) launch(stop, abandon context.Context) {
	if name, ok := flow.ActionAt(p.Host); ok {
		p.launchAction(stop, abandon, name)
		return
	}
	most := perHost
	if len(p.queued) > 0 && p.queued[0].deployed.Captures {
		most = 1 // A test's answers are then used in the order of its runs.
	}
	for ; p.flying < most && len(p.queued) > 0 && stop.Err() == nil; p.flying++ {
		a, caller := p.queued[0], p.Real
		if p.queued = p.queued[1:]; a.deployed.Captures {
			caller = p.Captured
		}
		go func() {
			a.make(abandon, caller)
			p.answers <- []*attempt{a}
		}()
	}
}

// exchange stores the replies, renews the lease, and takes more calls or gives back those not begun.
// It returns how many runs can go on.
func (p *HostWorker) exchange(ctx context.Context, stopping bool) (int, error) {
	var (
		taken     []*attempt
		withdrawn int
	)
	renew := p.renewed() >= renewal
	err := p.Catalog.Transact(ctx, store.Background, p.Env, func(tx *store.Tx, deployed *catalog.Deployed) error {
		if err := apply(tx, deployed, p.answered); err != nil {
			return err
		}
		if renew {
			tx.LeaseCalls(callsOf(slices.Collect(maps.Values(p.held))), tx.Now.Add(callLease))
		}
		for _, a := range p.queued {
			a.at = tx.Now
		}
		if stopping {
			tx.LeaseCalls(callsOf(p.queued), tx.Now)
			return nil
		}
		if p.lack = p.lacks(deployed); p.lack != nil || len(p.queued) >= perHost {
			return nil
		}
		most := leased - perHost
		if _, ok := flow.ActionAt(p.Host); ok {
			most = perAction
		}
		due, err := tx.DueCalls(p.Host, most)
		if err != nil {
			return err
		}
		found := len(due)
		due, err = withdrawStale(tx, deployed, due)
		withdrawn = found - len(due)
		for _, c := range due {
			if p.held[c.Work.Seq] == nil {
				taken = append(taken, &attempt{Call: c, deployed: deployed, at: tx.Now})
			}
		}
		tx.LeaseCalls(due, tx.Now.Add(callLease))
		return err
	})
	if err != nil {
		return 0, err
	}
	released := len(p.answered) + withdrawn
	if renew {
		p.renewed = clock.Stopwatch()
	}
	done := p.answered
	if stopping {
		done, p.queued = append(done, p.queued...), nil
	}
	for _, a := range done {
		delete(p.held, a.Work.Seq)
	}
	for _, a := range taken {
		p.held[a.Work.Seq] = a
		if p.Taken != nil {
			p.Taken(a.deployed.Lanes[a.Work.Lane], a.Work.Record)
		}
	}
	p.answered, p.queued = nil, append(p.queued, taken...)
	return released, nil
}

func callsOf(attempts []*attempt) []*store.Call {
	calls := make([]*store.Call, len(attempts))
	for i, a := range attempts {
		calls[i] = a.Call
	}
	return calls
}
