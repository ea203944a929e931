package match

import (
	"fmt"
	"strings"
	"time"

	"github.com/morrow-engine/morrow/internal/catalog"
	"github.com/morrow-engine/morrow/internal/mail"
	"github.com/morrow-engine/morrow/internal/store"
	"github.com/morrow-engine/morrow/internal/value"
)

// RunFailed is the event for a run whose last attempt has failed.
const RunFailed = "morrow.run_failed"

// A failure is one that people are told of: a run's first, or its last.
type failure struct {
	lane *catalog.Lane
	run  *store.Run
	// retry is zero for the last.
	retry time.Time
}

// Fail records a failed attempt of the run with that id, and puts the work off
// to its next retry if it may have one. It reports whether the run is over.
func (s *Sheet) Fail(e *Entry, id, reason string, cause error, mayRetry bool, at time.Time) (over bool) {
	run := s.record(e, id, store.Failed, at)
	run.Reason, run.Error = reason, store.Storable(cause.Error())
	var retry time.Time
	if spans := e.lane.Def.Retry; mayRetry && e.Attempt <= len(spans) {
		// A retry past the year 9999 is none.
		retry, _ = spans[e.Attempt-1].AddTo(at, e.lane.Def.Zone)
	}
	if retry.IsZero() || e.Attempt == 1 {
		s.failures = append(s.failures, failure{e.lane, run, retry})
	}
	// A retry reads the record as it is by then.
	if e.State.Saved = ""; retry.IsZero() {
		run.ArmedAt, run.State = e.ArmedAt, e.State
		return true
	}
	run.Status, run.FinishedAt = store.Retrying, time.Time{}
	e.Due, e.Attempt, e.Run, e.changed, e.gone = retry, e.Attempt+1, id, true, false
	return false
}

// report publishes the runs that are over, and writes one email about all the failures.
func (s *Sheet) report(tx *store.Tx) {
	var events []store.Event
	for _, f := range s.failures {
		if f.retry.IsZero() {
			events = append(events, store.Event{Name: RunFailed, Data: value.NewMap(map[string]value.Value{
				"run": value.NewText(f.run.ID), "flow": value.NewText(f.lane.Flow), "path": value.NewTextOrNull(f.lane.Path),
				"record": value.NewTextOrNull(f.run.Record), "error": value.NewText(f.run.Error),
				"reason": value.NewTextOrNull(f.run.Reason), "attempts": value.NewInteger(int64(f.run.Attempts)),
			})})
		}
	}
	tx.AddEvents(events)
	if to := s.live.Settings.ErrorEmails; len(to) > 0 && len(s.failures) > 0 {
		tx.AddEmails([]*store.Email{{Message: alert(to, tx.Env, s.failures)}}, s.live.Captures)
	}
}

func alert(to []string, env string, failures []failure) mail.Message {
	const mostListed = 20
	flow := failures[0].lane.Flow
	subject := fmt.Sprintf("Morrow: a run of %s failed in %s", flow, env)
	if len(failures) > 1 {
		subject = fmt.Sprintf("Morrow: %d runs of %s failed in %s", len(failures), flow, env)
	}
	var body strings.Builder
	for _, f := range failures[:min(len(failures), mostListed)] {
		next := "It will not be tried again unless you retry it."
		if !f.retry.IsZero() {
			next = "It will be tried again at " + f.retry.In(f.lane.Def.Zone).Format(time.RFC3339) + "."
		}
		fmt.Fprintf(&body, "%s, %s %s, attempt %d (run %s):\n%s\n%s\n\n",
			strings.TrimSuffix(f.lane.Flow+"/"+f.lane.Path, "/"), f.lane.Object, f.run.Record, f.run.Attempts, f.run.ID, f.run.Error, next)
	}
	if more := len(failures) - mostListed; more > 0 {
		fmt.Fprintf(&body, "There are %d more.\n\n", more)
	}
	fmt.Fprintf(&body, "To see them all: morrow list morrow.runs --env %s --where 'row.flow == %q and row.error != null'\n", env, flow)
	return mail.Message{To: to, Subject: subject, Body: body.String()}
}
