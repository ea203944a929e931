package batch

import (
	"cmp"
	"slices"

	"github.com/morrow-engine/morrow/internal/catalog"
	"github.com/morrow-engine/morrow/internal/engine/match"
	"github.com/morrow-engine/morrow/internal/flow"
	"github.com/morrow-engine/morrow/internal/store"
	"github.com/morrow-engine/morrow/internal/value"
)

// A Result says how a batch went.
type Result struct {
	// Settled counts the work that ran, failed, moved or was cancelled.
	Settled int
	// More is set if the sweep is not over.
	More bool
}

type batch struct {
	tx    *store.Tx
	live  *catalog.Live
	lane  *catalog.Lane
	sheet *match.Sheet
	cache *store.Cache
	// used is what the runs that count have used, and cost what all attempts have.
	used store.Usage
	cost int64
	// careful is set once the database has refused a write.
	careful bool
	// rivals has, for each key, the work that has it or may take it, in order.
	rivals map[string][]*task
	// firstQueued is the head of each queue.
	firstQueued map[string]int64
	// claimed has a task for all the stored work that is on the sheet.
	claimed []*task
}

// A task is one claimed piece of work, and what has come of it so far.
type task struct {
	*match.Entry
	id      string
	outcome outcome
	verdict match.Verdict
	start   flow.Start
	run     *flow.Run
	failure error
	// key is what its run must not overlap others in, and keyErr why that is not known.
	key    string
	keyErr error
}

type outcome uint8

const (
	// undecided work stays as it is if the batch ends now.
	undecided outcome = iota
	// held work needs a record that another transaction has.
	held
	// judged work was ended or moved by its verdict, and did not run.
	judged
	// completed work has committed: it ran to its end, or to a pause.
	completed
	failed
)

// orphanBatch is how much of a lane that has lost its flow is cancelled at once.
const orphanBatch = 2000

// Run claims the sweep's next batch of a lane's work and runs it.
func Run(tx *store.Tx, live *catalog.Live, lane *catalog.Lane, sweep *Sweep) (Result, error) {
	tx.Lock(lane.Locks...)
	tx.GiveWay()
	work, more, err := sweep.claim(tx, lane.ID, cmp.Or(lane.Batch, orphanBatch))
	if err != nil || len(work) == 0 {
		return Result{}, err
	}
	b := &batch{tx: tx, live: live, lane: lane, sheet: match.NewSheet(live)}
	tasks := make([]*task, len(work))
	for i, w := range work {
		if tasks[i] = (&task{Entry: b.sheet.Track(w), id: w.Run}); w.Run == "" {
			tasks[i].id = value.NewID()
		}
	}
	b.claimed = slices.Clone(tasks)
	if lane.Program == nil {
		for _, t := range tasks {
			t.outcome, t.verdict = judged, match.Cancel(match.PathRemoved)
			if !lane.Deployed {
				t.verdict = match.Cancel(match.FlowUndeployed)
			}
		}
	} else {
		if tasks, err = b.admit(tasks); err != nil {
			return Result{}, err
		}
		if err := b.runInWaves(slices.Clone(tasks)); err != nil {
			return Result{}, err
		}
	}
	settled, err := b.finish(tasks)
	return Result{settled, more}, err
}
