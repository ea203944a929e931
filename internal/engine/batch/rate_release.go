package batch

import (
	"slices"
	"time"

	"github.com/morrow-engine/morrow/internal/data/catalog"
	"github.com/morrow-engine/morrow/internal/lang/spec"
	"github.com/morrow-engine/morrow/internal/store"
)

const (
	// queuesPerTurn and waitsPerQueue bound one call of ReleaseRates.
	queuesPerTurn = 50
	waitsPerQueue = 200
)

// ReleaseRates makes the work at the front of some of a flow's queues due, as far as each has room.
// It reports whether any queue was due. Its cost does not depend on how long the queues are.
func ReleaseRates(tx *store.Tx, deployed *catalog.Deployed) (found bool, err error) {
	queues, err := tx.DueRateQueues(queuesPerTurn)
	if err != nil || len(queues) == 0 {
		return false, err
	}
	name := queues[0].Flow
	queues = slices.DeleteFunc(queues, func(q *store.RateQueue) bool { return q.Flow != name })
	tx.Lock(catalog.QuotaLock(catalog.RateOf(name)))
	r := releaser{tx: tx, deployed: deployed}
	if definition, _ := deployed.Definition(spec.KindFlow, name); definition.Live {
		r.rate = deployed.Flows[name].Rate
	}
	quotas := make([]string, len(queues))
	for i, q := range queues {
		quotas[i] = q.Quota
	}
	uses, err := tx.RateUses(quotas, r.rate.Period.WindowStart(tx.Now))
	if err != nil {
		return false, err
	}
	var kept, empty []*store.RateQueue
	for _, q := range queues {
		if !uses[q.Quota].Queued {
			empty = append(empty, q)
			continue
		}
		if q.Due, err = r.release(q.Quota, uses[q.Quota].Meter); err != nil {
			return false, err
		}
		kept = append(kept, q)
	}
	tx.SaveRateQueues(kept)
	tx.RemoveRateQueues(empty)
	return true, nil
}

// A releaser gives turns under one flow's rate, which is zero if the flow has none any more.
type releaser struct {
	tx       *store.Tx
	deployed *catalog.Deployed
	rate     spec.Rate
}

// release gives turns in one queue, and returns when to look at it again. Work keeps its place
// until a batch takes it, so a second look gives no more turns than there is room for.
func (r releaser) release(quota string, meter store.Meter) (next time.Time, err error) {
	room := waitsPerQueue
	if r.rate.N > 0 {
		room = min(room, r.rate.N-meter.Used())
	}
	if room <= 0 {
		oldest, err := r.tx.OldestCharge(meter, r.rate.N)
		return r.periodAfter(oldest), err
	}
	waits, err := r.tx.RateWaits(quota, room)
	if err != nil {
		return next, err
	}
	keys := make([]store.WorkKey, len(waits))
	for i, w := range waits {
		keys[i] = w.Work
	}
	work, err := r.tx.LockWork(keys)
	if err != nil {
		return next, err
	}
	var released []*store.Work
	keepsPlace := map[store.WorkKey]bool{}
	for _, w := range work {
		if awaited, _ := w.State.AwaitedRate(); awaited != quota {
			continue
		}
		if w.Due.After(r.tx.Now) {
			w.Due = r.tx.Now
			released = append(released, w)
		}
		// Work that cannot run for now must not hold up the rest. It takes its place again when it can.
		keepsPlace[w.WorkKey] = r.rate.N > 0 && r.canRun(r.deployed.Lanes[w.Lane])
	}
	r.tx.SaveWork(released)
	left := slices.DeleteFunc(waits, func(w *store.RateWait) bool { return keepsPlace[w.Work] })
	r.tx.RemoveRateWaits(left)
	if len(left) > 0 {
		return r.tx.Now, nil
	}
	// The batch that takes the work wakes the queue. This time is in case the work ends without one.
	return r.periodAfter(r.tx.Now), nil
}

func (r releaser) periodAfter(t time.Time) time.Time {
	after, err := r.rate.Period.LeavesWindow(t)
	if err != nil {
		return store.Never
	}
	return after
}

func (r releaser) canRun(lane *catalog.Lane) bool {
	_, closed := closedUntil(lane, r.tx.Now)
	return !lane.Suspended && !closed
}
