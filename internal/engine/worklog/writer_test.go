package worklog

import (
	"errors"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/morrow-engine/morrow/internal/data/catalog"
	"github.com/morrow-engine/morrow/internal/lang/calendar"
	"github.com/morrow-engine/morrow/internal/lang/spec"
	"github.com/morrow-engine/morrow/internal/store"
)

// The flow ping creates what triggers it, so it is a cycle of one.
const project = `
kind: object
name: item
fields: {moment: datetime}
---
kind: flow
name: ping
object: item
trigger: {change: [created, updated]}
paths: [{name: p, at: moment, steps: [{create: item, fields: {moment: "${record.moment}"}}]}]
`

var noon = time.Date(2027, 1, 4, 12, 0, 0, 0, time.UTC)

// hour returns the time n hours after noon.
func hour(n int) time.Time { return noon.Add(time.Duration(n) * time.Hour) }

// trackTimer returns a writer with one stored timer, which is due an hour before noon.
func trackTimer(t *testing.T, attempt int) (*Writer, *Entry) {
	t.Helper()
	_, loaded, err := spec.Load([]spec.File{{Name: "project.yaml", Text: project}})
	if err != nil {
		t.Fatal(err)
	}
	deployed := catalog.Sketch(loaded)
	deployed.Cycles = spec.FindCycles(loaded, []string{"ping"})
	work := FirstAttempt("a", hour(-1), "", nil)
	work.Lane = deployed.FirstLane("ping", "p").ID
	work.Attempt = attempt
	writer := NewWriter(deployed)
	return writer, writer.Track(&work)
}

// historyOf describes each of a writer's runs as "status reason attempts".
func historyOf(writer *Writer) string {
	var runs []string
	for _, run := range writer.history {
		runs = append(runs, fmt.Sprintf("%s %s %d", run.Status, run.Reason, run.Attempts))
	}
	return strings.Join(runs, ", ")
}

func TestApply(t *testing.T) {
	type result struct {
		updated, removed, attempt int
		due, nominal              time.Time
		history                   string
		tally                     store.Tally
	}
	tests := []struct {
		name     string
		attempt  int
		decision Decision
		want     result
	}{
		{"the zero decision writes nothing", 1, Decision{},
			result{attempt: 1, due: hour(-1), nominal: hour(-1)}},
		{"a cancelled timer made no attempt", 1, Cancel(DateCleared),
			result{removed: 1, attempt: 1, due: hour(-1), nominal: hour(-1), history: "cancelled date_cleared 0", tally: store.Tally{Cancelled: 1}}},
		{"a skipped timer is for the time that it missed", 1, TooLateFor(hour(-5)),
			result{removed: 1, attempt: 1, due: hour(-1), nominal: hour(-5), history: "skipped too_late 0", tally: store.Tally{Skipped: 1}}},
		{"a timer moves ahead", 1, Decision{Due: hour(2)},
			result{updated: 1, attempt: 1, due: hour(2), nominal: hour(2), tally: store.Tally{Moved: 1}}},
		{"a timer moved into the past is due now", 1, Decision{Due: hour(-2)},
			result{updated: 1, attempt: 1, due: hour(-2), nominal: hour(-2), tally: store.Tally{Moved: 1, DueNow: 1}}},
		{"a retry moved into the past keeps its attempts", 3, Decision{Due: hour(-2)},
			result{updated: 1, attempt: 3, due: hour(-1), nominal: hour(-2)}},
		{"a retry moved ahead ends, and its timer starts afresh", 3, Decision{Due: hour(2)},
			result{updated: 1, attempt: 1, due: hour(2), nominal: hour(2), history: "cancelled date_moved 2", tally: store.Tally{Moved: 1, Cancelled: 1}}},
		{"work behind another run is due never", 1, Decision{Behind: "key"},
			result{updated: 1, attempt: 1, due: store.Never, nominal: hour(-1)}},
		{"work in closed time is still for its own time", 1, Decision{Opens: hour(3)},
			result{updated: 1, attempt: 1, due: hour(3), nominal: hour(-1)}},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			writer, e := trackTimer(t, test.attempt)
			writer.Apply(e, test.decision, noon)
			work := writer.sortWork(noon)
			got := result{
				updated: len(work.updated),
				removed: len(work.removed),
				attempt: e.Attempt,
				due:     e.Due,
				nominal: e.Nominal,
				history: historyOf(writer),
				tally:   writer.Tally,
			}
			if got != test.want {
				t.Errorf("got  %+v\nwant %+v", got, test.want)
			}
		})
	}
}

func TestFail(t *testing.T) {
	type result struct {
		// retryAt is zero if the run is over.
		retryAt        time.Time
		history        string
		emails, events int
	}
	tests := []struct {
		name    string
		attempt int
		atLeast time.Duration
		want    result
	}{
		{"the first failure is reported", 1, 0, result{retryAt: hour(1), history: "retrying why 1", emails: 1}},
		{"one in between is not", 2, 0, result{retryAt: hour(4), history: "retrying why 2"}},
		{"the last is reported and published", 3, 0, result{history: "failed why 3", emails: 1, events: 1}},
		{"a least wait lengthens a short one", 1, 2 * time.Hour, result{retryAt: hour(2), history: "retrying why 1", emails: 1}},
		{"a least wait leaves a long one", 2, 2 * time.Hour, result{retryAt: hour(4), history: "retrying why 2"}},
		{"a least wait adds no attempt", 3, 2 * time.Hour, result{history: "failed why 3", emails: 1, events: 1}},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			writer, e := trackTimer(t, test.attempt)
			failure := Failure{
				Err:     errors.New("refused"),
				Reason:  "why",
				Retry:   []calendar.Span{{N: 1, Unit: calendar.Hour}, {N: 4, Unit: calendar.Hour}},
				AtLeast: test.atLeast,
			}
			over := writer.Fail(e, "run", failure, noon)
			got := result{history: historyOf(writer), emails: len(writer.failures), events: len(writer.Events)}
			if !over {
				got.retryAt = e.Due
			}
			if got != test.want {
				t.Errorf("got  %+v\nwant %+v", got, test.want)
			}
			if e.Gone() != over {
				t.Errorf("the run is over: %t, but its work is gone: %t", over, e.Gone())
			}
			if !over && e.Attempt != test.attempt+1 {
				t.Errorf("the retry is attempt %d", e.Attempt)
			}
		})
	}
}
