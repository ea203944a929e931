package alerts_test

import (
	"fmt"
	"sync"
	"testing"
	"time"

	"github.com/morrow-engine/morrow/internal/engine"
	"github.com/morrow-engine/morrow/internal/report/monitor"
	"github.com/morrow-engine/morrow/internal/store"
	"github.com/morrow-engine/morrow/internal/testing/pgtest"
	"github.com/morrow-engine/morrow/internal/testing/rig"
)

func TestMain(m *testing.M) { pgtest.Main(m) }

const (
	day = 24 * time.Hour

	base = `
kind: settings
error_emails: ops@example.com
limits: {rows_written: 10}
---
kind: object
name: job
fields: {bad: boolean, n: integer}
---
kind: object
name: page
fields: {kind: text, subject: text}
---
`
	listener = `
---
kind: flow
name: pager
trigger: {event: morrow.alert}
steps: [{create: page, fields: {kind: "${event.kind}", subject: "${event.subject}"}}]
`
	writer = "{kind: flow, name: touch, object: job, trigger: {change: created}, steps: [{update: '${record}', fields: {n: 1}}]}"
)

func add(r *rig.Rig, n int, job string) {
	jobs := make([]string, n)
	for i := range jobs {
		jobs[i] = job
	}
	r.Save("job", jobs...)
}

func expectOpen(t *testing.T, r *rig.Rig, want string) {
	t.Helper()
	if got := fmt.Sprint(r.Rows("morrow.alerts", "row.resolved_at == null", "kind subject")); got != want {
		t.Fatalf("open alerts: got %s, want %s", got, want)
	}
}

func TestALimitIsToldOfOnceAcrossNodes(t *testing.T) {
	pgtest.OnBoth(t, func(t *testing.T, server string) {
		r := rig.New(t, server, base+writer+listener)
		nodes := []*engine.Engine{r.Engine, engine.New(r.Node(), engine.Options{}), engine.New(r.Node(), engine.Options{})}
		for range 3 {
			add(r, 9, `{}`)
			r.Drain()
			r.Must(r.Jump(r.Clock.Now().Add(day)))
			var all sync.WaitGroup
			for _, node := range nodes {
				all.Go(func() {
					if err := node.Drain(t.Context()); err != nil {
						t.Error(err)
					}
				})
			}
			all.Wait()
		}
		expectOpen(t, r, "[limit touch rows_written]")
		r.Expect("page", "kind subject", "limit touch rows_written")
		r.Expect("morrow.emails", "subject", "Morrow: limit alert for touch rows_written in production")
		r.Elapse(2 * day)
		expectOpen(t, r, "[]")

		// Folding the counts has lost none.
		s, err := monitor.ReadStatus(t.Context(), r.Catalog, store.Production, monitor.Window{Flow: "touch"})
		if err != nil || s.Total != (monitor.Outcomes{Started: 27, Completed: 27}) {
			t.Errorf("%+v, %v", s.Total, err)
		}
	})
}

func TestAProjectsTestsSeeAlertsOnlyIfItListens(t *testing.T) {
	r := rig.Scratch(t, "", base+writer)
	add(r, 9, `{}`)
	r.Elapse(time.Hour)
	r.Expect("morrow.emails", "subject")
	r.Expect("morrow.events", "name", "morrow.limit_warning")
	r.Apply(base + writer + listener)
	add(r, 9, `{}`)
	r.Elapse(time.Minute)
	r.Expect("page", "kind", "limit")
}

func TestFirings(t *testing.T) {
	pgtest.OnBoth(t, func(t *testing.T, server string) {
		r := rig.Scratch(t, server, base+`{kind: flow, name: slow, steps: [wait: 90 minutes]}
---
{kind: schedule, name: overlapping, every: hour, flow: slow, overlap: skip}
---
{kind: flow, name: each, object: job, steps: [stop: true]}
---
{kind: schedule, name: capped, every: hour, flow: each, where: row.bad == true, max_records: 1}`+listener)
		r.Save("job", `{"id": "a", "bad": true}`, `{"id": "b", "bad": true}`)
		r.Elapse(6*time.Hour + time.Minute)
		expectOpen(t, r, "[firing_errored capped firing_skipped overlapping]")
		r.Save("job", `{"id": "a", "bad": false}`)
		r.Elapse(3 * time.Hour)
		expectOpen(t, r, "[firing_skipped overlapping]")
		r.Expect("page", "kind", "firing_errored", "firing_skipped")
	})
}

func TestOnlyAGrowingBacklog(t *testing.T) {
	pgtest.OnBoth(t, func(t *testing.T, server string) {
		r := rig.Scratch(t, server, base+"{kind: flow, name: slow, object: job, rate: 20 per 5 minutes, trigger: {change: created}, steps: [stop: true]}"+listener)
		add(r, 250, `{}`)
		r.Elapse(20 * time.Minute)
		expectOpen(t, r, "[]")
		for range 3 {
			add(r, 30, `{}`)
			r.Elapse(5 * time.Minute)
		}
		expectOpen(t, r, "[backlog slow]")
		r.Elapse(2 * time.Hour)
		expectOpen(t, r, "[]")
		r.Expect("page", "kind", "backlog")
	})
}

func TestDays(t *testing.T) {
	pgtest.OnBoth(t, func(t *testing.T, server string) {
		r := rig.Scratch(t, server, base+`{kind: flow, name: daily, object: job, history: failures, retry: [], trigger: {change: created},
  steps: [{if: record.bad == true, then: [fail: bad]}]}`+listener)
		days := func(n, jobs int, job, open string) {
			t.Helper()
			for range n {
				if jobs > 0 {
					add(r, jobs, job)
				}
				r.Elapse(day)
			}
			expectOpen(t, r, open)
		}
		days(36, 20, `{}`, "[]")
		days(1, 100, `{}`, "[volume_jump daily]")
		days(2, 0, `{}`, "[volume_drop daily]")
		days(3, 20, `{"bad": true}`, "[failure_rate daily]")
		days(1, 20, `{}`, "[]")
		r.Expect("page", "kind", "volume_jump", "volume_drop", "failure_rate")
	})
}
