package batch

import (
	"cmp"
	"errors"
	"slices"
	"time"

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
}

// A task is one claimed piece of work, and what has come of it so far.
type task struct {
	*match.Entry
	id      string
	outcome outcome
	verdict match.Verdict
	run     *flow.Run
	failure error
}

type outcome uint8

const (
	// undecided work stays as it is if the batch ends now.
	undecided outcome = iota
	// held work needs a record that another transaction has.
	held
	// judged work was ended or moved by its verdict, and did not run.
	judged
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

// finish writes down what came of the tasks.
func (b *batch) finish(tasks []*task) (settled int, err error) {
	var (
		now    = b.tx.Now
		ran    int
		spent  []*task
		emails []*store.Email
	)
	for _, t := range tasks {
		if t.outcome == undecided || t.outcome == held {
			continue
		}
		settled++
		b.sheet.Apply(t.Entry, t.verdict, now)
		over := t.verdict.Status == store.Skipped
		switch t.outcome {
		case completed:
			ran, over = ran+1, true
			b.sheet.Complete(t.Entry, t.id, now)
			for _, message := range t.run.Emails {
				emails = append(emails, &store.Email{Message: message, Run: t.id})
			}
		case failed:
			ran++
			over = b.sheet.Fail(t.Entry, t.id, reasonOf(t.failure), t.failure, !errors.Is(t.failure, errLoop), now)
		default:
		}
		if over {
			spent = append(spent, t)
		}
	}
	if err := b.repeat(spent); err != nil {
		return 0, err
	}
	if ran > 0 {
		b.tx.AddEmails(emails, b.live.Captures)
		b.tx.AddBatch(b.lane.ID, b.lane.Version, ran, b.used)
	}
	return settled, b.sheet.Write(b.tx)
}

func reasonOf(failure error) string {
	for _, reason := range [...]error{errLoop, flow.ErrLimit} {
		if errors.Is(failure, reason) {
			return reason.Error()
		}
	}
	return ""
}

// repeat arms the next time of each spent timer, going by the record as its run left it.
func (b *batch) repeat(spent []*task) error {
	if path := b.lane.PathDef; path == nil || path.Repeat.N == 0 {
		return nil
	}
	// Related records are only looked at here, so none that is held is in the way.
	related := b.tx.NewCache(nil)
	judge, next := match.NewJudge(b.lane, related), make([]time.Time, len(spent))
	if err := b.loadRecords(spent); err != nil {
		return err
	}
	err := related.Settle(func() {
		for i, t := range spent {
			next[i] = judge.Again(&t.Work, b.record(t), b.tx.Now)
		}
	})
	for i, t := range spent {
		if !next[i].IsZero() {
			b.sheet.Rearm(t.Entry, next[i], b.tx.Now)
		}
	}
	return err
}
