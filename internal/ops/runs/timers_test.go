package runs_test

import (
	"errors"
	"fmt"
	"testing"
	"time"

	"github.com/morrow-engine/morrow/internal/ops/deploy"
	"github.com/morrow-engine/morrow/internal/ops/runs"
	"github.com/morrow-engine/morrow/internal/store"
	"github.com/morrow-engine/morrow/internal/testing/pgtest"
	"github.com/morrow-engine/morrow/internal/testing/rig"
)

const (
	day    = 24 * time.Hour
	timers = `
{kind: settings, keep_history: 2 days}
---
{kind: object, name: item, fields: {how: text, ends: date}}
---
{kind: object, name: note, fields: {body: text}}
---
kind: flow
name: once
object: item
history: failures
trigger: {change: [created, updated], becomes: record.how == "once"}
paths: [{name: p, at: ends, steps: [{call: tell}]}]
---
kind: flow
name: weekly
object: item
trigger: {change: [created, updated], becomes: record.how == "weekly"}
paths: [{name: p, at: ends, repeat: 7 days, steps: [{call: tell}]}]
---
kind: flow
name: starter
object: item
trigger: {change: created, if: record.how == "later"}
steps: [{start: tell, record: "${record}", at: ends}]
---
kind: flow
name: tell
object: item
steps: [{create: note, fields: {body: '${record.id} on ${format(now(), "MM-DD")}'}}]
`
)

func timerOf(r *rig.Rig, record string) runs.Timer {
	ids := r.Rows("morrow.pending", `row.record == "`+record+`"`, "id")
	if len(ids) != 1 {
		r.Must(fmt.Errorf("%s has the timers %v; the runs are %v", record, ids, r.Rows("morrow.runs", "", "flow record status reason error")))
	}
	return runs.Timer{ID: ids[0]}
}

func TestATimerThatWasRunEarlyOrCancelledDoesNotComeBack(t *testing.T) {
	pgtest.OnBoth(t, func(t *testing.T, url string) {
		r := rig.Scratch(t, url, timers)
		for _, how := range []string{"once", "weekly", "later"} {
			early, never := "early:"+how, "never:"+how
			r.Save("item", `{"id": "`+early+`", "how": "`+how+`", "ends": "2100-01-14"}`, `{"id": "`+never+`", "how": "`+how+`", "ends": "2100-01-14"}`)
			r.Drain()
			r.Must(runs.RunTimer(t.Context(), r.Catalog, store.Production, timerOf(r, early)))
			r.Must(runs.CancelTimer(t.Context(), r.Catalog, store.Production, timerOf(r, never)))
			r.Drain()
		}
		// History is pruned meanwhile.
		for range 6 {
			r.Elapse(3 * day)
			_, err := deploy.Sweep(t.Context(), r.Catalog, store.Production)
			r.Must(err)
		}
		r.Expect("note", "body", "early:later on 01-04", "early:once on 01-04", "early:weekly on 01-04", "early:weekly on 01-21", "never:weekly on 01-21")
	})
}

func TestANewDateArmsACancelledTimerAgain(t *testing.T) {
	pgtest.OnBoth(t, func(t *testing.T, url string) {
		r := rig.Scratch(t, url, timers)
		for _, id := range []string{"once", "weekly"} {
			r.Save("item", `{"id": "`+id+`", "how": "`+id+`", "ends": "2100-01-14"}`)
			r.Drain()
			r.Must(runs.CancelTimer(t.Context(), r.Catalog, store.Production, timerOf(r, id)))
			r.Save("item", `{"id": "`+id+`", "ends": "2100-01-08"}`)
		}
		r.Elapse(5 * day)
		r.Expect("note", "body", "once on 01-08", "weekly on 01-08")
	})
}

func TestWhatCannotBeDoneToATimer(t *testing.T) {
	pgtest.OnBoth(t, func(t *testing.T, url string) {
		r := rig.Scratch(t, url, timers)
		r.Save("item", `{"id": "a", "how": "weekly", "ends": "2100-01-14"}`)
		r.Drain()
		timer := timerOf(r, "a")
		timer.Due = time.Date(2100, 1, 14, 0, 0, 0, 0, time.UTC)
		refused := func(env string, timer runs.Timer, want error) {
			t.Helper()
			if err := runs.CancelTimer(t.Context(), r.Catalog, env, timer); !errors.Is(err, want) {
				t.Errorf("cancelling %v in %s gave %v, not %v", timer, env, err, want)
			}
		}
		refused("sandbox", timer, store.ErrNotFound)
		refused(store.Production, timer, nil)
		refused(store.Production, timer, store.ErrConflict)
		refused(store.Production, runs.Timer{ID: "b" + timer.ID}, store.ErrNotFound)
		refused(store.Production, runs.Timer{ID: "1:0"}, store.ErrRejected)
		r.Expect("morrow.pending", "due", "2100-01-21T00:00:00Z")
	})
}
