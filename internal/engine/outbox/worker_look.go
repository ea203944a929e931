package outbox

import (
	"cmp"
	"slices"
	"time"

	"github.com/morrow-engine/morrow/internal/data/catalog"
	"github.com/morrow-engine/morrow/internal/lang/flow"
	"github.com/morrow-engine/morrow/internal/lang/value"
	"github.com/morrow-engine/morrow/internal/store"
)

// A look is one transaction in which a worker confirms its lease, sees which lanes
// are held, and takes more calls from the others.
type look struct {
	host  string
	lease hostLease
	// pages are those to read from the lanes that the worker knows.
	pages map[int64]*callPage
	// roomAt is when the host's rate has room. No calls are taken until then, unless a deploy has come between.
	roomAt time.Time

	// unbroken is set if the worker has held the lease since its last look.
	unbroken bool
	deployed *catalog.Deployed
	now      time.Time
	// lanes are those that have calls which may leave.
	lanes []int64
	// withdrawn counts the calls that were stale.
	withdrawn int
}

// needsLook reports whether it is time for a look, or some lane is running out of calls.
func (w *HostWorker) needsLook() bool {
	if w.mustLook || !w.viewIsFresh() {
		return true
	}
	return !w.rate.restsAt(w.now) && slices.ContainsFunc(w.queues, (*queue).runsLow)
}

// look returns the job of looking.
func (w *HostWorker) look() job {
	w.looking = true
	w.mustLook = false
	l := &look{host: w.Host, lease: w.lease.clone(), pages: map[int64]*callPage{}, roomAt: w.rate.roomAt, deployed: w.deployed}
	for _, q := range w.queues {
		l.pages[q.lane] = q.nextPage(w.elapsed())
	}
	return func() func() {
		err := w.transact(store.Background, func(tx *store.Tx, deployed *catalog.Deployed) error {
			if err := w.checkAction(deployed); err != nil {
				return err
			}
			return l.run(tx, deployed)
		})
		return func() { w.applyLook(l, err) }
	}
}

func (l *look) run(tx *store.Tx, deployed *catalog.Deployed) (err error) {
	if l.lease.held() {
		if l.unbroken, err = tx.HoldsHost(l.lease.Host); err != nil {
			return err
		}
	}
	if !l.unbroken {
		l.lease, err = takeLease(tx, l.host, cmp.Or(l.lease.Holder, value.NewID()))
		if err != nil || !l.lease.held() {
			return err
		}
	}
	resting := l.roomAt.After(tx.Now) && deployed == l.deployed
	l.deployed = deployed
	l.now = tx.Now
	if l.lanes, err = tx.LanesCalling(l.host); err != nil {
		return err
	}
	advanced := false
	for _, lane := range l.lanes {
		p := cmp.Or(l.pages[lane], &callPage{size: smallestPage})
		l.pages[lane] = p
		if resting || p.size == 0 {
			continue
		}
		if err := l.read(tx, lane, p); err != nil {
			return err
		}
		if p.cursor.After(l.lease.Taken[lane]) {
			l.lease.Taken[lane] = p.cursor
			advanced = true
		}
	}
	// Whoever takes the host over must know which calls may have been made.
	if advanced {
		tx.SaveTaken(l.lease.Host)
	}
	return nil
}

// read fills a page with the lane's next calls, other than those in hand and those that are stale.
func (l *look) read(tx *store.Tx, lane int64, p *callPage) error {
	calls, more, err := tx.NextCalls(l.host, lane, p.cursor, p.size+len(p.skip))
	if err != nil {
		return err
	}
	p.read = true
	p.more = more
	if len(calls) > 0 {
		p.cursor = calls[len(calls)-1].Cursor()
	}
	calls = slices.DeleteFunc(calls, func(c *store.Call) bool { return p.skip[c.Work.Seq] })
	found := len(calls)
	if calls, err = withdrawStale(tx, l.deployed, calls); err != nil {
		return err
	}
	l.withdrawn += found - len(calls)
	for _, c := range calls {
		a := &attempt{Call: c, deployed: l.deployed}
		a.open()
		a.prepareToShare()
		p.attempts = append(p.attempts, a)
	}
	return nil
}

// applyLook takes in what a look has found.
func (w *HostWorker) applyLook(l *look, err error) {
	w.looking = false
	if !l.unbroken {
		// Another process may have made the waiting calls.
		for _, q := range w.queues {
			q.hold()
		}
	}
	if err != nil || !l.lease.held() {
		w.fail(cmp.Or(err, errLeased))
		return
	}
	if l.unbroken {
		w.lease.Taken = l.lease.Taken
	} else {
		w.lease = l.lease
	}
	if l.deployed != w.deployed {
		w.configure(l.deployed)
	}
	w.now = l.now
	w.lookedAt = w.elapsed()
	for _, q := range w.queues {
		if _, listed := slices.BinarySearch(l.lanes, q.lane); !listed {
			q.hold()
		}
	}
	for _, lane := range l.lanes {
		w.queueOf(lane).add(l.pages[lane], w.lookedAt)
	}
	w.release(l.withdrawn)
}

// configure goes by new definitions.
func (w *HostWorker) configure(deployed *catalog.Deployed) {
	w.deployed = deployed
	host, _ := deployed.Settings.Host(w.Host)
	w.rate.Rate = host.Rate
	w.rate.roomAt = time.Time{}
	w.concurrency.most = host.Concurrency
	w.concurrency.callers = 0
	for _, lane := range deployed.Lanes {
		if (lane.Kind == catalog.Steps || lane.Kind == catalog.Path) && lane.Deployed && lane.Program != nil && lane.Access.HTTP {
			w.concurrency.callers++
		}
	}
	if _, isAction := flow.ActionAt(w.Host); isAction {
		w.concurrency.limit = actionsAtOnce
	}
}

// queueOf returns a lane's queue, which it adds if there is none.
func (w *HostWorker) queueOf(lane int64) *queue {
	i, found := slices.BinarySearchFunc(w.queues, lane, func(q *queue, lane int64) int { return cmp.Compare(q.lane, lane) })
	if !found {
		w.queues = slices.Insert(w.queues, i, newQueue(lane))
	}
	return w.queues[i]
}

// release notes that some runs can go on.
func (w *HostWorker) release(runs int) {
	if runs > 0 {
		w.released += runs
		w.Replied()
	}
}
