package outbox

import (
	"slices"
	"strings"
	"time"

	"github.com/morrow-engine/morrow/internal/data/catalog"
	"github.com/morrow-engine/morrow/internal/engine/worklog"
	"github.com/morrow-engine/morrow/internal/lang/spec"
	"github.com/morrow-engine/morrow/internal/store"
)

const (
	// While other calls are in flight, replies gather for gatherTime, or until they fill a transaction.
	gatherTime   = 25 * time.Millisecond
	repliesPerTx = 500
	// No call begins while replies of more than repliesBytes wait to be stored.
	repliesBytes = 16 << 20
	// A reply that is lost means a call that is made again, so storing it outlasts a restart of the
	// database. It is tried quickTries times at once, and then slowTries times at intervals.
	quickTries    = 5
	slowTries     = 240
	storeInterval = 250 * time.Millisecond
)

// replies are the answered calls that have yet to be stored.
type replies struct {
	answered []*attempt
	// bytes is the size of their bodies, with those that are being stored.
	bytes int
	// gathering is nil, or fires when gathered is to be set.
	gathering <-chan time.Time
	gathered  bool
	storing   bool
}

func (r *replies) add(a *attempt) {
	r.answered = append(r.answered, a)
	r.bytes += len(a.reply.Body)
}

func (r *replies) full() bool { return r.bytes > repliesBytes }

// nextStore returns the job of storing replies, if it is time for that.
func (w *HostWorker) nextStore() job {
	r := &w.replies
	if r.storing || len(r.answered) == 0 {
		return nil
	}
	if w.inFlight > 0 && !r.gathered && len(r.answered) < repliesPerTx {
		if r.gathering == nil {
			r.gathering = time.After(gatherTime)
		}
		return nil
	}
	n := min(len(r.answered), repliesPerTx)
	group := r.answered[:n:n]
	r.answered = append([]*attempt(nil), r.answered[n:]...)
	r.gathering = nil
	r.gathered = false
	r.storing = true
	return func() func() {
		err := w.store(group)
		return func() { w.applyStore(group, err) }
	}
}

// store stores replies, and tries again while that fails.
func (w *HostWorker) store(group []*attempt) error {
	for tries := 1; ; tries++ {
		err := w.transact(store.Background, func(tx *store.Tx, deployed *catalog.Deployed) error {
			return storeReplies(tx, deployed, group)
		})
		if err == nil || tries == quickTries+slowTries {
			return err
		}
		if tries >= quickTries {
			select {
			case <-w.abandon.Done():
				return err
			case <-time.After(storeInterval):
			}
		}
	}
}

// applyStore lets go of the calls whose replies are stored. If they are not, the calls will be made again.
func (w *HostWorker) applyStore(group []*attempt, err error) {
	r := &w.replies
	r.storing = false
	if err != nil {
		w.fail(err)
		w.unfinished = slices.Concat(w.unfinished, group, r.answered)
		r.answered = nil
		return
	}
	for _, a := range group {
		r.bytes -= len(a.reply.Body)
		w.queueOf(a.Work.Lane).forget(a)
		if a.completed && w.Lockstep != nil {
			w.Lockstep(w.deployed.Lanes[a.Work.Lane], a.Work.Record, true)
		}
	}
	w.release(len(group))
}

// endsWithReply reports whether a run whose last step has succeeded can be completed with its
// reply, which saves resuming it. That is so unless a batch could hold, fail or trace it, or pass anything on.
func endsWithReply(writer *worklog.Writer, e *worklog.Entry) bool {
	lane := e.InLane()
	if lane.Program == nil || lane.Suspended {
		return false
	}
	deployed := writer.Deployed()
	userMayHaveLeft := lane.Def.RunAs == "" && e.User != "" && !strings.EqualFold(e.User, deployed.Settings.DefaultUser)
	passesOn := e.Key != "" || lane.Def.Overlap != spec.OverlapAllow || deployed.Listens(spec.RunFinished)
	return !userMayHaveLeft && !passesOn && lane.Def.Within == nil && !lane.Def.Traced && writer.CheckLoop(e) == nil
}
