package engine

import (
	"context"
	"fmt"
	"runtime/debug"
	"time"

	"github.com/morrow-engine/morrow/internal/catalog"
	"github.com/morrow-engine/morrow/internal/engine/batch"
	"github.com/morrow-engine/morrow/internal/engine/firing"
	"github.com/morrow-engine/morrow/internal/engine/match"
	"github.com/morrow-engine/morrow/internal/engine/outbox"
	"github.com/morrow-engine/morrow/internal/store"
)

// A turn is what came of giving a job one transaction.
type turn struct {
	job *job
	// progress is set if it changed something, and more if the job is not finished.
	progress, more bool
	// shareable is set if several workers can have turns at the job at once.
	shareable bool
	// streaming is set if it matched several changes but no backlog, as it does while writes keep coming.
	streaming bool
	// lane and records are what a batch ran.
	lane    *catalog.Lane
	records []string
	err     error
}

// sendGrace is how long email and calls that are on their way may hold up a shutdown.
const sendGrace = 10 * time.Second

// take takes a turn at a job. The end of ctx does not cut a transaction short.
func (e *Engine) take(ctx context.Context, j *job) (t turn) {
	defer func() {
		if p := recover(); p != nil {
			t = turn{job: j, err: fmt.Errorf("panic: %v\n%s", p, debug.Stack())}
		}
	}()
	t.job = j
	if j.Chore == store.SendEmail || j.Chore == store.CallHost {
		return e.send(ctx, j)
	}
	if j.Chore == store.Export {
		return turn{job: j, progress: true, err: firing.Export(ctx, e.catalog, j.Env, j.Name)}
	}
	var raised []*store.Alert
	t.err = e.catalog.Transact(context.WithoutCancel(ctx), store.Background, j.Env, func(tx *store.Tx, live *catalog.Live) error {
		switch lane := live.Lanes[j.Lane]; j.Chore {
		case store.MatchChanges:
			n, err := match.Next(tx, live, j.Name)
			t.progress, t.more, t.streaming = n > 0, n == match.Page, 1 < n && n < match.Page
			describe(ctx, nil, j.Name, n)
			return err
		case store.MatchEvents:
			n, more, err := match.Events(tx, live)
			t.progress, t.more = n > 0, more
			describe(ctx, nil, "", n)
			return err
		case store.TendFirings:
			did, err := firing.Tend(tx, live)
			t.progress = did
			return err
		case store.Prune:
			var err error
			t.more, err = prune(tx, live, &j.pruning)
			return err
		case store.BeginSweep:
			t.progress = len(match.BeginSweep(tx, live)) > 0
			return nil
		case store.RaiseAlerts:
			var err error
			raised, err = e.watch(tx, live)
			t.progress = len(raised) > 0
			return err
		case store.SurveyLane:
			survey, err := match.Survey(tx, live, lane)
			t.progress, t.more = true, !survey.Done()
			return err
		default:
			if err := live.Lacks(lane); err != nil {
				return err
			}
			result, err := batch.Run(tx, live, lane, &j.pass)
			t.progress, t.more, t.shareable = result.Settled > 0, result.More, !lane.Serial()
			t.lane, t.records = lane, result.Records
			describe(ctx, lane, "", result.Settled)
			return err
		}
	})
	if t.err == nil {
		for _, a := range raised {
			e.options.Log.Warn("an alert was raised", "env", j.Env, "kind", a.Kind, "subject", a.Subject, "reason", a.Message)
		}
	}
	return t
}

func (e *Engine) send(ctx context.Context, j *job) turn {
	sending, cancel := context.WithCancel(context.WithoutCancel(ctx))
	defer cancel()
	defer context.AfterFunc(ctx, func() { time.AfterFunc(sendGrace, cancel) })()
	if j.Chore == store.SendEmail {
		tried, more, err := outbox.Send(sending, e.catalog.Store, e.options.Mail)
		describe(ctx, nil, "", tried)
		return turn{job: j, progress: tried > 0, more: more, shareable: true, err: err}
	}
	pump := outbox.Pump{Catalog: e.catalog, Env: j.Env, Host: j.Name, Real: observedCaller{e.options.HTTP, e, j.Item}, Captured: e.options.Captured, Replied: e.Wake}
	if e.options.Lockstep != nil {
		pump.Taken = e.tellCall
	}
	made, err := pump.Run(ctx, sending)
	return turn{job: j, progress: made > 0, err: err}
}

// pruneEvery is how often history that has outlived keep_history is deleted.
const pruneEvery = time.Hour

// prune takes a page to a turn, so that other work goes on between.
func prune(tx *store.Tx, live *catalog.Live, p *store.Pruning) (more bool, err error) {
	if err := tx.TryLock("prune"); err != nil {
		return false, err
	}
	keep := live.Settings.KeepHistory
	if before, err := keep.Negated().AddTo(tx.Now, live.Settings.Zone); err != nil || keep.N == 0 {
		tx.PruneAt(time.Time{})
		return false, nil
	} else if *p, err = tx.Prune(*p, before); err != nil || !p.Done() {
		return true, err
	}
	tx.PruneAt(tx.Now.Add(pruneEvery))
	return false, nil
}
