package batch

import (
	"cmp"
	"context"
	"slices"

	"github.com/morrow-engine/morrow/internal/data/catalog"
	"github.com/morrow-engine/morrow/internal/data/query"
	"github.com/morrow-engine/morrow/internal/engine/worklog"
	"github.com/morrow-engine/morrow/internal/lang/flow"
	"github.com/morrow-engine/morrow/internal/platform/clock"
	"github.com/morrow-engine/morrow/internal/store"
)

// A Result says how a batch went.
type Result struct {
	// Settled counts the work that ran, failed, moved or was cancelled.
	Settled int
	// More is set if the scan is not over.
	More bool
	// Records has the record of each piece of work that was settled, in an order that
	// gives the same result one at a time. It is nil unless the pass lists them.
	Records []string
}

type batch struct {
	tx       *store.Tx
	deployed *catalog.Deployed
	lane     *catalog.Lane
	writer   *worklog.Writer
	cache    *store.Cache
	// records is Result.Records, if listsRecords is set.
	records      []string
	listsRecords bool
	// size is how many tasks it began with.
	size int
	// used is what the runs that count have used, and cost what all attempts have.
	used store.Usage
	cost int64
	// cutOff, which only a rehearsal has, ends the actions that it calls.
	cutOff context.Context
	// careful is set once the database has refused a write.
	careful bool
	// rivals has, for each key, the work that has it or may take it, in order.
	rivals map[string][]*task
	// firstQueued is the head of each queue.
	firstQueued map[string]int64
	// claimed has a task for all the stored work that is in the writer.
	claimed []*task
	// matches are the records of the firing that the batch is part of, if it is, and
	// occupied are the records that have an unfinished run of its flow.
	matches  *query.Selection
	occupied map[string]bool
	// These quotas are nil where they do not apply. rationed is set if one has left
	// work waiting, and resumes counts the runs that time resumes.
	dailyRuns, rate *quota
	rationed        bool
	resumes         int
}

// A task is one claimed piece of work, and what has come of it so far.
type task struct {
	*worklog.Entry
	id       string
	outcome  outcome
	decision worklog.Decision
	start    flow.Start
	run      *flow.Run
	failure  error
	// lastRow is the image that its run keeps on pausing, if its record was deleted by then.
	lastRow string
	// onPath is set if the task is a path's timer, or a paused run that still stands for one.
	onPath bool
	// wave is the number of the last wave that it was in.
	wave int
	// ready is when it could first have run, in Unix milliseconds.
	ready int64
	// key is what its run must not overlap others in.
	key string
	// refusal, if it is not nil, fails it before it runs.
	refusal error
	// started is set if it is the beginning of a run, and overQuota if a firing has no room for that.
	started, overQuota bool
	// recounted is set once its FanOut comes from a run that went to its end.
	recounted bool
}

type outcome uint8

const (
	// undecided work stays as it is if the batch ends now.
	undecided outcome = iota
	// held work needs a record that another transaction has.
	held
	// judged work was ended or moved by its decision, and did not run.
	judged
	// completed work has committed: it ran to its end, or to a pause.
	completed
	failed
	// passedOver is a record that its firing starts no run for.
	passedOver
)

// orphanBatch is how much of a lane that has lost its flow is cancelled at once.
const orphanBatch = 2000

// Run claims the scan's next batch of a lane's work and runs it.
func Run(tx *store.Tx, deployed *catalog.Deployed, lane *catalog.Lane, scan *Scan) (Result, error) {
	if lane.Suspended || restIfClosed(tx, lane) {
		return Result{}, nil
	}
	tx.Lock(lane.Locks...)
	tx.GiveWay()
	limit := scan.Sizer.limit(cmp.Or(lane.Batch, orphanBatch))
	if lane.Kind == catalog.Fired {
		limit = 1 // Each piece is a whole batch.
	}
	work, more, err := scan.claim(tx, lane.ID, limit)
	if err != nil || len(work) == 0 {
		return Result{}, err
	}
	b, held := &batch{tx: tx, deployed: deployed, lane: lane, writer: worklog.NewWriter(deployed), listsRecords: scan.ListsRecords}, clock.Stopwatch()
	defer func() { scan.Sizer.note(b.size, held()) }()
	var settled int
	if lane.Kind == catalog.Fired {
		settled, err = b.runFired(b.writer.Track(work[0]), scan.Sizer)
	} else {
		for _, w := range work {
			b.claimed = append(b.claimed, b.newTask(b.writer.Track(w)))
		}
		settled, err = b.runClaimed()
	}
	if err != nil {
		return Result{}, err
	}
	return Result{Settled: settled, More: more && !b.rationed, Records: b.records}, b.writer.Write(tx)
}

func (b *batch) newTask(e *worklog.Entry) *task {
	t := &task{Entry: e, id: e.Run, ready: max(e.Due.UnixMilli(), e.ArmedAt.UnixMilli())}
	if t.id == "" {
		t.id = b.tx.NewID()
	}
	return t
}

// runClaimed runs the claimed work, other than any that has moved to another version's lane.
func (b *batch) runClaimed() (settled int, err error) {
	tasks, err := b.upgrade(slices.Clone(b.claimed))
	if err != nil {
		return 0, err
	}
	moved := len(b.claimed) - len(tasks)
	settled, err = b.run(tasks)
	return moved + settled, err
}

// run puts what comes of the tasks in the writer, and returns how many are settled.
func (b *batch) run(tasks []*task) (settled int, err error) {
	if b.size = len(tasks); b.lane.Program == nil {
		reason := worklog.PathRemoved
		if !b.lane.Deployed {
			reason = worklog.FlowUndeployed
		}
		for _, t := range tasks {
			t.outcome, t.decision = judged, worklog.Cancel(reason)
		}
		return b.finish(tasks)
	}
	if tasks, err = b.admit(tasks); err != nil {
		return 0, err
	}
	if err := b.runInWaves(slices.Clone(tasks)); err != nil {
		return 0, err
	}
	return b.finish(tasks)
}
