package outbox

import (
	"cmp"
	"slices"

	"github.com/morrow-engine/morrow/internal/lang/flow"
)

// A request is the calls that leave together: one, or a batch.
type request struct {
	queue *queue
	group []*attempt
	// falls is how often the concurrency had fallen when it began.
	falls int
}

// nextCall returns the job of making the next request, or of finding room for some under the rate, or nil.
func (w *HostWorker) nextCall() job {
	if w.rate.N > 0 {
		return w.nextCallUnderRate()
	}
	if r, ok := w.nextRequest(); ok {
		return w.call(r)
	}
	return nil
}

// nextRequest takes a request from the lane whose turn it is, and counts it as in flight.
func (w *HostWorker) nextRequest() (r request, ok bool) {
	l := load{inFlight: w.inFlight}
	for _, q := range w.queues {
		if q.inFlight > 0 {
			l.lanesInFlight++
		}
		if q.inFlight > 0 || len(q.waiting) > 0 {
			l.lanes++
		}
	}
	var next *queue
	for _, q := range w.queues {
		if q.ready() && w.concurrency.allows(q.inFlight, l) && (next == nil || w.goesBefore(q, next)) {
			next = q
		}
	}
	if next == nil {
		return request{}, false
	}
	w.lease.LastLane = next.lane
	w.inFlight++
	next.inFlight++
	return request{queue: next, group: next.takeGroup(), falls: w.concurrency.falls}, true
}

// goesBefore reports whether a lane has its turn before an earlier one. The lane with the fewest
// requests in flight goes first, and otherwise they go round.
func (w *HostWorker) goesBefore(q, earlier *queue) bool {
	// Where nothing is sent and nothing waits, calls are answered in the order of their runs.
	if w.deployed.Captures && w.rate.N == 0 {
		return earlier.waiting[0].Cursor().After(q.waiting[0].Cursor())
	}
	if order := cmp.Compare(q.inFlight, earlier.inFlight); order != 0 {
		return order < 0
	}
	return earlier.lane <= w.lease.LastLane && w.lease.LastLane < q.lane
}

// landed undoes nextRequest's count.
func (w *HostWorker) landed(r request) {
	w.inFlight--
	r.queue.inFlight--
}

// call returns the job of making a request.
func (w *HostWorker) call(r request) job {
	for _, a := range r.group {
		a.deployed = w.deployed
		a.at = w.now
		if w.Lockstep != nil {
			w.Lockstep(w.deployed.Lanes[a.Work.Lane], a.Work.Record, false)
		}
	}
	return func() func() {
		first := r.group[0]
		caller := w.Real
		if first.deployed.Captures {
			caller = w.Captured
		}
		health := unknown
		name, isAction := flow.ActionAt(w.Host)
		switch {
		case first.unreadable:
		case isAction:
			w.performAction(w.abandon, name, r.group)
		case first.call.Batch > 0:
			health = sendBatch(w.abandon, caller, r.group)
		default:
			health = first.send(w.abandon, caller)
		}
		return func() { w.applyAnswer(r, health) }
	}
}

// applyAnswer adapts the concurrency to how a request went, and keeps its replies for storing.
func (w *HostWorker) applyAnswer(r request, h health) {
	q := r.queue
	switch took := r.group[0].took; h {
	case overloaded:
		w.concurrency.overloaded(r.falls)
	case healthy:
		q.quickest = min(cmp.Or(q.quickest, took), took)
		wantsMore := len(q.waiting) > 0 && w.inFlight >= int(w.concurrency.limit)
		if wantsMore && took <= 2*q.quickest+jitter {
			w.concurrency.keptUp()
		}
	case tooLarge:
		q.shrinkBatches(r.group)
		w.putBack([]request{r})
		return
	case unknown:
	}
	w.landed(r)
	for _, a := range r.group {
		cutShort := a.reply.Status == 0 && a.reply.Failure != "" && w.abandon.Err() != nil
		if cutShort {
			w.unfinished = append(w.unfinished, a)
		} else {
			w.replies.add(a)
		}
	}
}

// putBack undoes nextRequest for some requests, in order.
func (w *HostWorker) putBack(requests []request) {
	for _, r := range slices.Backward(requests) {
		w.landed(r)
		r.queue.putBack(r.group)
	}
}
