package runs_test

import (
	"context"
	"testing"
	"time"

	"github.com/morrow-engine/morrow/internal/ops/runs"
	"github.com/morrow-engine/morrow/internal/testing/pgtest"
	"github.com/morrow-engine/morrow/internal/testing/rig"
)

func TestMain(m *testing.M) { pgtest.Main(m) }

const project = `
kind: object
name: item
fields: {ok: boolean, n: integer, daily: boolean}
---
kind: object
name: note
fields: {body: text}
---
kind: flow
name: change
object: item
trigger: {change: updated, if: changed(record.n)}
retry: [1 hour]
steps:
  - {if: not record.ok, then: [{fail: not ok}]}
  - {create: note, fields: {body: "${record.id} from ${prior.n}"}}
---
kind: flow
name: daily
object: item
trigger: {change: created, if: record.daily}
retry: [1 hour]
paths:
  - name: p
    after: 1 day
    repeat: 1 day
    steps:
      - {if: not record.ok, then: [{fail: not ok}]}
      - {create: note, fields: {body: "${record.id} for ${run.due}"}}
`

func expectCount(t *testing.T, want int) func(int, error) {
	t.Helper()
	return func(got int, err error) {
		t.Helper()
		if got != want || err != nil {
			t.Fatalf("it took %d runs, not %d: %v", got, want, err)
		}
	}
}

func TestFailedAndRetryingRunsCanBeRetriedOrCancelled(t *testing.T) {
	pgtest.OnBoth(t, func(t *testing.T, url string) {
		r := rig.Scratch(t, url, project)
		r.Save("item", `{"id": "a", "n": 1}`, `{"id": "b", "n": 1}`, `{"id": "c", "n": 1}`, `{"id": "d", "n": 1}`)
		r.Save("item", `{"id": "a", "n": 2}`, `{"id": "b", "n": 2}`)
		r.Elapse(time.Hour)
		r.Save("item", `{"id": "c", "n": 2}`, `{"id": "d", "n": 2}`)
		r.Drain()
		r.Expect("morrow.runs", "record status attempts", "a failed 2", "b failed 2", "c retrying 1", "d retrying 1")

		r.Save("item", `{"id": "a", "ok": true}`, `{"id": "c", "ok": true}`)
		expectCount(t, 2)(cancel(r, `row.record in ["b", "d"]`))
		expectCount(t, 2)(retryAll(r))
		expectCount(t, 2)(retryAll(r))
		r.Drain()
		expectCount(t, 0)(retryAll(r))
		r.Expect("morrow.runs", "record status reason attempts error",
			"a completed - 3 -", "b cancelled by_user 2 not ok", "c completed - 2 -", "d cancelled by_user 1 not ok")
		r.Expect("note", "body", "a from 1", "c from 1")
		r.Expect("morrow.pending", "record")
	})
}

func TestARepeatGoesOnWhateverBecomesOfOneRun(t *testing.T) {
	pgtest.OnBoth(t, func(t *testing.T, url string) {
		r := rig.Scratch(t, url, project)
		r.Save("item", `{"id": "a", "daily": true}`, `{"id": "b", "daily": true}`)
		r.Elapse(24 * time.Hour)
		expectCount(t, 1)(cancel(r, `row.record == "b"`))
		r.Elapse(2 * time.Hour)
		r.Save("item", `{"id": "a", "ok": true}`)
		expectCount(t, 1)(retryAll(r))
		r.Drain()
		r.Expect("note", "body", "a for 2100-01-05T09:00:00Z")
		r.Expect("morrow.pending", "record due attempt", "a 2100-01-06T09:00:00Z 1", "b 2100-01-06T09:00:00Z 1")
	})
}

func retryAll(r *rig.Rig) (int, error) {
	retried, err := runs.Retry(context.Background(), r.Catalog, "production", "true", runs.RetryOptions{})
	return retried.Count, err
}

func cancel(r *rig.Rig, where string) (int, error) {
	cancelled, err := runs.Cancel(context.Background(), r.Catalog, "production", where)
	return cancelled.Count, err
}
