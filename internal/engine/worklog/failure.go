package worklog

import (
	"time"

	"github.com/morrow-engine/morrow/internal/data/catalog"
	"github.com/morrow-engine/morrow/internal/lang/calendar"
	"github.com/morrow-engine/morrow/internal/lang/spec"
	"github.com/morrow-engine/morrow/internal/store"
)

// A Failure is why an attempt failed, and how it may be retried.
type Failure struct {
	Err    error
	Reason string
	// Retry has the wait before each further attempt.
	Retry []calendar.Span
	// AtLeast is a lower limit on that wait.
	AtLeast time.Duration
}

// retryAt returns when to retry after an attempt has failed, or the zero time if it was the last.
func (f Failure) retryAt(attempt int, failedAt time.Time, lane *catalog.Lane) time.Time {
	if attempt > len(f.Retry) {
		return time.Time{}
	}
	// A retry past the year 9999 is no retry.
	next, _ := f.Retry[attempt-1].AddTo(failedAt, lane.Def.Zone)
	if !next.IsZero() && next.Sub(failedAt) < f.AtLeast {
		return failedAt.Add(f.AtLeast)
	}
	return next
}

// Fail records a failed attempt of the run with the given id, and puts the work off
// to its next retry if it has one. It reports whether the run is over.
func (wr *Writer) Fail(e *Entry, id string, f Failure, at time.Time) (over bool) {
	e.FanOut = 0 // All that the attempt did is undone.
	run := wr.recordRun(e, id, store.Failed, at)
	run.Reason = f.Reason
	run.Error = store.Storable(f.Err.Error())

	retryAt := f.retryAt(e.Attempt, at, e.lane)
	over = retryAt.IsZero()
	wr.Note(e, store.Note{What: store.NoteFailed, At: at, Due: retryAt, N: run.Attempts})
	run.Log = e.Log
	if over || e.Attempt == 1 {
		wr.failures = append(wr.failures, reportedFailure{lane: e.lane, run: run, retryAt: retryAt})
	}

	e.State.Saved = "" // A retry reads the record as it is by then.
	e.Work = e.AsTimer()
	if over {
		// History keeps what TrackFailed needs, in case a person retries the run.
		run.ArmedAt = e.ArmedAt
		run.State = e.State
		if e.lane.Kind == catalog.Delayed {
			run.State.Start = store.StartTimerOf(&e.Work, e.Arms).String()
		}
		wr.Outcomes(e.lane.Flow).Failed++
		wr.publish(spec.RunFailed, e, run)
		wr.publishFinished(e, run)
		return true
	}

	wr.Outcomes(e.lane.Flow).Retried++
	run.Status = store.Retrying
	run.FinishedAt = time.Time{}
	e.Attempt++
	e.Run = id
	e.requeue(retryAt)
	return false
}
