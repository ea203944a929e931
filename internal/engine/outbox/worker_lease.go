package outbox

import (
	"context"
	"errors"
	"maps"
	"sync"
	"time"

	"github.com/morrow-engine/morrow/internal/data/catalog"
	"github.com/morrow-engine/morrow/internal/store"
)

const (
	// The lease is short and kept alive, so the calls of a dead process are soon made again.
	hostLeaseTime = 3 * time.Second
	hostRenewal   = 750 * time.Millisecond
	// contestTime is added to a lease by whoever first finds that it has run out. Its holder
	// may be alive, and have been unable to reach the database for as long as everyone else.
	contestTime = 2 * time.Second
)

// errLeased ends a worker whose host is another process's, or is resting. That is no failure.
var errLeased = errors.New("the host is not this worker's to call")

// A hostLease is a worker's hold on its host. The zero hostLease is none.
type hostLease struct{ store.Host }

func (l hostLease) held() bool { return l.Holder != "" }

func (l hostLease) clone() hostLease {
	l.Taken = maps.Clone(l.Taken)
	return l
}

// takeLease returns a lease on a host for a holder, or none if the host is not free.
func takeLease(tx *store.Tx, name, holder string) (hostLease, error) {
	tx.GiveWay()
	host, err := tx.LockHost(name)
	if err != nil || host.Due.After(tx.Now) {
		return hostLease{}, err
	}
	if host.Holder != "" && !host.Contested {
		host.Contested = true
		host.Due = tx.Now.Add(contestTime)
		tx.SaveHost(host)
		return hostLease{}, nil
	}
	tx.MarkTakenAsTried(host)
	host.Holder = holder
	host.Due = tx.Now.Add(hostLeaseTime)
	host.Contested = false
	host.Taken = map[int64]store.CallCursor{}
	tx.SaveHost(host)
	return hostLease{host}, nil
}

// keepLease renews the lease until the function that it returns is called. It has transactions
// of its own, in no environment, so that neither a deploy nor a locked run holds it up.
func (w *HostWorker) keepLease() (stop func()) {
	host := w.lease.Host
	done := make(chan struct{})
	var renewing sync.WaitGroup
	renewing.Go(func() {
		ticker := time.NewTicker(hostRenewal)
		defer ticker.Stop()
		for {
			select {
			case <-done:
				return
			case <-ticker.C:
			}
			// If this keeps failing, the worker's next look finds that out, or that the lease is lost.
			_ = w.Catalog.Store.Transact(context.WithoutCancel(w.stop), store.Write, "", func(tx *store.Tx) error {
				tx.RenewHost(host, tx.Now.Add(hostLeaseTime))
				return nil
			})
		}
	})
	return func() {
		close(done)
		renewing.Wait()
	}
}

// releaseLease lets any process call the host, at once or when its rate has room.
func (w *HostWorker) releaseLease() error {
	return w.transact(store.Write, func(tx *store.Tx, deployed *catalog.Deployed) error {
		tx.MarkTried(callsOf(w.unfinished))
		// A deploy since the last look may have changed the rate.
		if w.rate.restsAt(tx.Now) && deployed == w.deployed {
			tx.RestHost(w.lease.Host, w.rate.roomAt)
		} else {
			tx.ReleaseHost(w.lease.Host)
		}
		return nil
	})
}
