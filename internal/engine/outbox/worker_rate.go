package outbox

import (
	"slices"
	"time"

	"github.com/morrow-engine/morrow/internal/data/catalog"
	"github.com/morrow-engine/morrow/internal/lang/spec"
	"github.com/morrow-engine/morrow/internal/store"
)

// A rate holds a host to some requests in any period. A request is charged in the
// database just before it begins, so the rate also holds through a crash.
type rate struct {
	spec.Rate
	// roomAt is when it has room again, once it has been found full.
	roomAt time.Time
	// charging is set while a transaction looks for room.
	charging bool
}

func (r *rate) restsAt(now time.Time) bool { return r.roomAt.After(now) }

// nextCallUnderRate is nextCall for a host that has a rate.
func (w *HostWorker) nextCallUnderRate() job {
	if w.rate.charging || w.rate.restsAt(w.now) {
		return nil
	}
	lastLane := w.lease.LastLane
	var wanted []request
	for len(wanted) < w.rate.N {
		r, ok := w.nextRequest()
		if !ok {
			break
		}
		wanted = append(wanted, r)
		if w.oneAtATime() {
			break
		}
	}
	if len(wanted) == 0 {
		return nil
	}
	w.lease.LastLane = lastLane
	w.rate.charging = true
	limit := w.rate.Rate
	deployed := w.deployed
	return func() func() {
		var (
			granted  int
			roomAt   time.Time
			outdated bool
		)
		err := w.transact(store.Background, func(tx *store.Tx, current *catalog.Deployed) (err error) {
			// A deploy may have paused a flow, or changed the rate, while this waited for it.
			if outdated = current != deployed; outdated {
				return nil
			}
			granted, roomAt, err = charge(tx, w.Host, limit, len(wanted))
			return err
		})
		return func() {
			w.rate.charging = false
			if err != nil || !w.accepting() {
				w.fail(err)
				w.putBack(wanted)
				return
			}
			w.mustLook = w.mustLook || outdated
			// Sending may have been held while this waited. The charge is then lost, which errs on the host's side.
			if !w.viewIsFresh() || slices.ContainsFunc(wanted, func(r request) bool { return r.queue.held }) {
				granted = 0
			}
			if w.deployed == deployed {
				w.rate.roomAt = roomAt
			}
			w.putBack(wanted[granted:])
			for _, r := range wanted[:granted] {
				w.lease.LastLane = r.queue.lane
				w.start(w.call(r))
			}
		}
	}
}

// charge counts as many of the wanted requests against a host's rate as it has room for.
// If that is none, it returns when there will be room.
func charge(tx *store.Tx, host string, limit spec.Rate, wanted int) (granted int, roomAt time.Time, err error) {
	name := "host " + host
	tx.Lock(store.Lock{Name: "quota " + name, Exclusive: true})
	meter, err := tx.Meter(name, limit.Period.WindowStart(tx.Now))
	if err != nil {
		return 0, roomAt, err
	}
	if granted = min(wanted, limit.N-meter.Used()); granted > 0 {
		tx.Charge(meter, granted)
		return granted, roomAt, nil
	}
	oldest, err := tx.OldestCharge(meter, limit.N)
	if err != nil {
		return 0, roomAt, err
	}
	if roomAt, err = limit.Period.LeavesWindow(oldest); err != nil {
		return 0, store.Never, nil
	}
	return 0, roomAt, nil
}
