package worklog

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/morrow-engine/morrow/internal/data/catalog"
	"github.com/morrow-engine/morrow/internal/lang/calendar"
	"github.com/morrow-engine/morrow/internal/lang/flow"
	"github.com/morrow-engine/morrow/internal/lang/spec"
	"github.com/morrow-engine/morrow/internal/lang/value"
	"github.com/morrow-engine/morrow/internal/platform/mail"
	"github.com/morrow-engine/morrow/internal/store"
)

// A failure is one that people are told of: a run's first, or its last.
type failure struct {
	lane *catalog.Lane
	run  *store.Run
	// retry is zero for the last.
	retry time.Time
}

// A Failure is why an attempt failed, and what may follow.
type Failure struct {
	Err    error
	Reason string
	// Retry has the wait before each further attempt, which is at least AtLeast.
	Retry   []calendar.Span
	AtLeast time.Duration
}

// Fail records a failed attempt of the run with that id, and puts the work off
// to its next retry if it has one. It reports whether the run is over.
func (wr *Writer) Fail(e *Entry, id string, f Failure, at time.Time) (over bool) {
	e.FanOut = 0 // All that it did is undone.
	run := wr.record(e, id, store.Failed, at)
	run.Reason, run.Error = f.Reason, store.Storable(f.Err.Error())
	var retry time.Time
	if e.Attempt <= len(f.Retry) {
		// A retry past the year 9999 is none.
		retry, _ = f.Retry[e.Attempt-1].AddTo(at, e.lane.Def.Zone)
	}
	if !retry.IsZero() && retry.Sub(at) < f.AtLeast {
		retry = at.Add(f.AtLeast)
	}
	wr.Note(e, store.Note{What: store.NoteFailed, At: at, Due: retry, N: run.Attempts})
	run.Log = e.Log
	if retry.IsZero() || e.Attempt == 1 {
		wr.failures = append(wr.failures, failure{e.lane, run, retry})
	}
	// A retry reads the record as it is by then.
	e.State.Saved = ""
	e.Work = e.AsTimer()
	if retry.IsZero() {
		run.ArmedAt, run.State = e.ArmedAt, e.State
		wr.Outcomes(e.lane.Flow).Failed++
		wr.publish(spec.RunFailed, e, run)
		wr.finished(e, run)
		return true
	}
	wr.Outcomes(e.lane.Flow).Retried++
	run.Status, run.FinishedAt = store.Retrying, time.Time{}
	e.Due, e.Attempt, e.Run, e.changed, e.gone = retry, e.Attempt+1, id, true, false
	return false
}

func (wr *Writer) finished(e *Entry, run *store.Run) {
	if wr.deployed.Listens(spec.RunFinished) {
		wr.publish(spec.RunFinished, e, run)
	}
}

// publish tells of a run's end. Flows that listen for that can set each other
// off like any others. No one hears of a loop that such a flow takes part in.
func (wr *Writer) publish(event string, e *Entry, run *store.Run) {
	chain := wr.CausedChain(e)
	if failedAsLoop(run) {
		trigger := e.lane.Def.Event
		if trigger != nil && trigger.Event.BuiltIn() || parseChain(e.Chain).looped {
			return
		}
		chain = e.afterLoop()
	}
	data := map[string]value.Value{
		"run": value.NewText(run.ID), "flow": value.NewText(e.lane.Flow), "path": value.NewTextOrNull(e.lane.Path),
		"record": value.NewTextOrNull(run.Record), "error": value.NewTextOrNull(run.Error),
		"reason": value.NewTextOrNull(run.Reason), "attempts": value.NewInteger(int64(run.Attempts)),
	}
	if event == spec.RunFinished {
		data["status"], data["outputs"] = value.NewText(string(run.Status)), run.Outputs
	}
	wr.Events = append(wr.Events, &store.Event{Name: event, Data: value.NewMap(data), User: e.User, Chain: chain, Run: run.ID})
}

func failedAsLoop(run *store.Run) bool { return run.Reason == flow.ErrLoop.Error() }

// loopEmailGap is the least time between emails about one flow's loops, whose runs fail by the hundred.
const loopEmailGap = time.Hour

// emailFailures writes one email about them all.
func (wr *Writer) emailFailures(tx *store.Tx) error {
	if len(wr.deployed.Settings.ErrorEmails) == 0 {
		return nil
	}
	failures := wr.failures
	isLoop := func(f failure) bool { return failedAsLoop(f.run) }
	// Only a batch fails runs as loops, and a batch has one flow.
	if i := slices.IndexFunc(failures, isLoop); i >= 0 {
		count, _, err := tx.CountAttempt("loop email "+tx.Env+" "+failures[i].lane.Flow, 1, loopEmailGap)
		if err != nil {
			return err
		}
		if count > 1 {
			failures = slices.DeleteFunc(slices.Clone(failures), isLoop)
		}
	}
	if len(failures) > 0 {
		tx.AddEmails([]*store.Email{{Message: failureEmail(wr.deployed, failures)}}, wr.deployed.Captures)
	}
	return nil
}

func failureEmail(deployed *catalog.Deployed, failures []failure) mail.Message {
	const mostListed = 20
	to, env := deployed.Settings.ErrorEmails, deployed.Env
	name := failures[0].lane.Flow
	subject := fmt.Sprintf("Morrow: a run of %s failed in %s", name, env)
	if len(failures) > 1 {
		subject = fmt.Sprintf("Morrow: %d runs of %s failed in %s", len(failures), name, env)
	}
	var body strings.Builder
	for _, f := range failures[:min(len(failures), mostListed)] {
		next := "It will not be tried again unless you retry it." + f.staysBehind(deployed)
		if !f.retry.IsZero() {
			next = "It will be tried again at " + f.retry.In(f.lane.Def.Zone).Format(time.RFC3339) + "."
		}
		body.WriteString(catalog.PathName(f.lane.Flow, f.lane.Path))
		if f.run.Record != "" {
			fmt.Fprintf(&body, ", %s %s", f.lane.Object, f.run.Record)
		}
		fmt.Fprintf(&body, ", attempt %d (run %s):\n%s\n%s\n\n", f.run.Attempts, f.run.ID, f.run.Error, next)
	}
	if more := len(failures) - mostListed; more > 0 {
		fmt.Fprintf(&body, "There are %d more.\n\n", more)
	}
	fmt.Fprintf(&body, "To see them all: morrow list morrow.runs --env %s --where 'row.flow == %q and row.error != null'\n", env, name)
	return mail.Message{To: to, Subject: subject, Body: body.String()}
}

// staysBehind tells of a run that has failed for good, and that the deployed version cannot reach.
func (f failure) staysBehind(deployed *catalog.Deployed) string {
	if f.run.State.Run == "" {
		return ""
	}
	upgrade, err := planUpgrade(deployed, f.lane, &f.run.State, false)
	if err != nil || !upgrade.Behind {
		return ""
	}
	return fmt.Sprintf("\nIt stays on an earlier version, since steps that it has committed have changed. "+
		"\"morrow runs retry %s --restart\" begins it again under the deployed one, and repeats: %s.", f.run.ID, strings.Join(upgrade.Repeats, "; "))
}
