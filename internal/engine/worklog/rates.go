package worklog

import (
	"maps"
	"slices"
	"time"

	"github.com/morrow-engine/morrow/internal/data/catalog"
	"github.com/morrow-engine/morrow/internal/store"
)

// AwaitRate puts work in the queue of a quota, at a place that since gives. It is not due until that has room.
func (wr *Writer) AwaitRate(e *Entry, quota string, since time.Time) {
	e.State.SetAwaitedRate(quota, since)
	e.requeue(store.Never)
	wr.rateWaiters = append(wr.rateWaiters, e)
	wr.WakeRateQueue(quota)
}

// WakeRateQueue has a quota's queue looked at, since some work has joined or left it.
func (wr *Writer) WakeRateQueue(quota string) {
	if wr.rateQueues == nil {
		wr.rateQueues = map[string]bool{}
	}
	wr.rateQueues[quota] = true
}

// writeRateWaits stores the places of the work that waits, which must have its Seq by now.
func (wr *Writer) writeRateWaits(tx *store.Tx) {
	if wr.rateQueues == nil {
		return
	}
	var waits []*store.RateWait
	for _, e := range wr.rateWaiters {
		if quota, since := e.State.AwaitedRate(); quota != "" && !e.gone {
			waits = append(waits, &store.RateWait{Work: e.WorkKey, Quota: quota, Since: since})
		}
	}
	var queues []*store.RateQueue
	for _, quota := range slices.Sorted(maps.Keys(wr.rateQueues)) {
		queues = append(queues, &store.RateQueue{Quota: quota, Flow: catalog.FlowOfRate(quota), Due: tx.Now})
	}
	tx.SaveRateWaits(waits)
	tx.SaveRateQueues(queues)
}
