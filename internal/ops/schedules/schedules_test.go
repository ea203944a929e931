package schedules_test

import (
	"errors"
	"fmt"
	"io"
	"strings"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/morrow-engine/morrow/internal/data/access"
	"github.com/morrow-engine/morrow/internal/engine"
	"github.com/morrow-engine/morrow/internal/ops/deploy"
	"github.com/morrow-engine/morrow/internal/ops/runs"
	"github.com/morrow-engine/morrow/internal/ops/schedules"
	"github.com/morrow-engine/morrow/internal/store"
	"github.com/morrow-engine/morrow/internal/testing/pgtest"
	"github.com/morrow-engine/morrow/internal/testing/rig"
)

func TestMain(m *testing.M) { pgtest.Main(m) }

const (
	env     = store.Production
	day     = 24 * time.Hour
	project = `
kind: object
name: item
fields: {state: text, visits: integer, text: text}
---
kind: flow
name: visit
object: item
retry: []
steps:
  - {if: record.state == "bad", then: [{fail: bad}]}
  - {if: record.state == "sleepy", then: [{wait: 1 week}]}
  - {update: "${record}", fields: {visits: "${(record.visits ?? 0) + 1}"}}
  - tally: {visits: 1}
---
{kind: schedule, name: daily, every: day, at: "12:00", flow: visit, where: row.state != "closed"}
`
	report = `---
{kind: query, name: everything, object: item, fields: [id, text], order_by: id}
---
{kind: schedule, name: report, every: 5 hours, export: everything}
`
)

func items(r *rig.Rig, n int, format string) {
	objects := make([]string, n)
	for i := range objects {
		objects[i] = fmt.Sprintf(format, i)
	}
	r.Save("item", objects...)
}

func fire(t *testing.T, r *rig.Rig, request schedules.Request) schedules.Fired {
	t.Helper()
	request.Env = env
	fired, err := schedules.Fire(t.Context(), r.Catalog, request)
	r.Must(err)
	return fired
}

const figures = "status matched skipped started completed failed cancelled waiting"

func TestSeveralNodesShareAFiringAndRunEachRecordOnce(t *testing.T) {
	pgtest.OnBoth(t, func(t *testing.T, url string) {
		r := rig.New(t, url, project)
		items(r, 9000, `{"id": "a%d"}`)
		items(r, 9000, `{"id": "b%d"}`)
		items(r, 10, `{"id": "closed %d", "state": "closed"}`)
		if dry := fire(t, r, schedules.Request{Schedule: "daily", DryRun: true}); *dry.Records != 18000 {
			t.Errorf("a dry run counts %d", *dry.Records)
		}
		r.Must(r.Jump(rig.Start.Add(3 * time.Hour)))
		var group errgroup.Group
		for range 3 {
			node := engine.New(r.Node(), engine.Options{})
			group.Go(func() error { return node.Drain(t.Context()) })
		}
		r.Must(group.Wait())
		r.Drain()
		r.Expect("morrow.firings", figures+" totals", `completed 18000 0 18000 18000 0 0 0 {"visits":18000}`)
		if once := r.Rows("item", "row.visits == 1", "id"); len(once) != 18000 {
			t.Errorf("%d were visited once", len(once))
		}
	})
}

func TestAHeldRecordKeepsItsFiringGoingUntilItHasRun(t *testing.T) {
	r := rig.New(t, pgtest.URL(t), project)
	items(r, 5, `{"id": "i%d"}`)
	application, err := r.SQL.BeginTx(t.Context(), nil)
	r.Must(err)
	_, err = application.ExecContext(t.Context(), `UPDATE item SET state = CASE id WHEN 'i1' THEN 'closed' END WHERE id IN ('i1', 'i2')`)
	r.Must(err)
	r.Elapse(3 * time.Hour)
	r.Expect("morrow.firings", figures+" found", "running 3 0 3 3 0 0 0 5")
	r.Must(application.Commit())
	r.Drain()
	r.Expect("morrow.firings", figures+" found", "completed 5 1 4 4 0 0 0 5")
}

func TestFiguresAddUpWhateverPeopleDoToTheRuns(t *testing.T) {
	pgtest.OnBoth(t, func(t *testing.T, url string) {
		r := rig.Scratch(t, url, project)
		items(r, 2, `{"id": "bad %d", "state": "bad"}`)
		items(r, 2, `{"id": "sleepy %d", "state": "sleepy"}`)
		fire(t, r, schedules.Request{Schedule: "daily"})
		r.Drain()
		r.Expect("morrow.firings", figures, "completed 4 0 4 0 2 0 2")
		r.Save("item", `{"id": "bad 0", "state": null}`)
		_, err := runs.Cancel(t.Context(), r.Catalog, env, `row.record endsWith "1"`)
		r.Must(err)
		_, err = runs.Retry(t.Context(), r.Catalog, env, "true", runs.RetryOptions{})
		r.Must(err)
		r.Drain()
		r.Expect("morrow.firings", figures+" totals", `completed 4 0 4 1 0 2 1 {"visits":1}`)
	})
}

func TestAFiringCanBeStoppedAndAComingOneCancelled(t *testing.T) {
	pgtest.OnBoth(t, func(t *testing.T, url string) {
		r := rig.Scratch(t, url, project)
		items(r, 3, `{"id": "i%d"}`)
		id := fire(t, r, schedules.Request{Schedule: "daily"}).Firings[0]
		r.Must(schedules.Stop(t.Context(), r.Catalog, env, id))
		tomorrow := rig.Start.Add(27 * time.Hour)
		if _, err := schedules.Cancel(t.Context(), r.Catalog, env, "daily", tomorrow.Add(time.Minute), ""); !errors.Is(err, store.ErrRejected) {
			t.Errorf("a time that is none of its own: %v", err)
		}
		_, err := schedules.Cancel(t.Context(), r.Catalog, env, "daily", tomorrow, "")
		r.Must(err)
		s, times, err := schedules.Next(t.Context(), r.Catalog, env, "daily", time.Time{}, 3)
		if err != nil || s.State != "active" || len(times) != 3 || times[0].Cancelled || !times[1].Cancelled {
			t.Errorf("%+v, %+v, %v", s, times, err)
		}
		r.Elapse(3 * day)
		r.Expect("morrow.firings", "due status started",
			"2100-01-04T09:00:00Z stopped 0", "2100-01-04T12:00:00Z completed 3", "2100-01-05T12:00:00Z cancelled 0", "2100-01-06T12:00:00Z completed 3")
		if err := schedules.Stop(t.Context(), r.Catalog, env, id); !errors.Is(err, store.ErrConflict) {
			t.Errorf("stopping it twice: %v", err)
		}
	})
}

func TestAPastRangeFiresEachOfItsTimesInTurn(t *testing.T) {
	pgtest.OnBoth(t, func(t *testing.T, url string) {
		r := rig.Scratch(t, url, project+report)
		items(r, 1, `{"id": "i%d"}`)
		fire(t, r, schedules.Request{Schedule: "daily", From: rig.Start.Add(-3 * day)})
		r.Drain()
		r.Expect("morrow.runs", "due", "2100-01-01T12:00:00Z", "2100-01-02T12:00:00Z", "2100-01-03T12:00:00Z")
		dry := fire(t, r, schedules.Request{Schedule: "report", From: rig.Start.Add(-12 * time.Hour), To: rig.Start.Add(-time.Hour), DryRun: true})
		if got := fmt.Sprint(dry.Times); got != "[2100-01-03 23:00:00 +0000 UTC 2100-01-04 04:00:00 +0000 UTC]" {
			t.Errorf("an interval counts back to %s", got)
		}
	})
}

func TestAnExportComesBackWholeAndItsCellsStayText(t *testing.T) {
	pgtest.OnBoth(t, func(t *testing.T, url string) {
		r := rig.Scratch(t, url, project+report)
		long := strings.Repeat("é", 500)
		items(r, 3000, `{"id": "i%04d", "text": "=`+long+`"}`)
		r.Drain()
		var file strings.Builder
		id := r.Rows("morrow.firings", "", "id")[0]
		r.Must(schedules.Download(t.Context(), r.Catalog, env, id, func(string) io.Writer { return &file }))
		lines := strings.Fields(file.String())
		if len(lines) != 3001 || lines[3000] != "i2999,'="+long {
			t.Errorf("%d lines, ending in %.20s", len(lines), lines[len(lines)-1])
		}
		if err := schedules.Download(t.Context(), r.Catalog, "sandbox", id, nil); !errors.Is(err, store.ErrNotFound) {
			t.Errorf("from another environment: %v", err)
		}
	})
}

func TestAnExportThatIsPrunedDuringItsDownloadFails(t *testing.T) {
	r := rig.Scratch(t, "", project+report+"---\n{kind: settings, keep_history: 1 day}")
	id := fire(t, r, schedules.Request{Schedule: "report"}).Firings[0]
	r.Drain()
	err := schedules.Download(t.Context(), r.Catalog, env, id, func(string) io.Writer {
		r.Elapse(2 * day)
		return io.Discard
	})
	if !errors.Is(err, store.ErrNotFound) {
		t.Errorf("got %v", err)
	}
}

func TestAnExportIsGuardedByWhatItReadWhateverBecomesOfItsQuery(t *testing.T) {
	r := rig.Scratch(t, "", project+strings.Replace(report, "item, fields: [id, text]", "morrow.audit", 1))
	id := fire(t, r, schedules.Request{Schedule: "report"}).Firings[0]
	r.Drain()
	r.Apply(project + report)
	gate := access.NewGate(r.Catalog.Store)
	_, err := gate.AddUser(t.Context(), "ana@example.com", []store.Grant{{Role: "analyst"}})
	r.Must(err)
	session, err := gate.Trust(t.Context(), "ana@example.com")
	r.Must(err)
	discard := func(string) io.Writer { return io.Discard }
	if err := schedules.Download(session.Into(t.Context()), r.Catalog, env, id, discard); !errors.Is(err, access.ErrForbidden) {
		t.Errorf("got %v", err)
	}
}

func TestAnUnfinishedFiringKeepsItsFlowFromBeingDeleted(t *testing.T) {
	r := rig.Scratch(t, "", project)
	fire(t, r, schedules.Request{Schedule: "daily"})
	_, err := deploy.Delete(t.Context(), r.Catalog, "", "daily", deploy.Options{})
	r.Must(err)
	for _, dryRun := range []bool{true, false} {
		_, err := deploy.Delete(t.Context(), r.Catalog, "", "visit", deploy.Options{DryRun: dryRun})
		if err == nil || !strings.Contains(err.Error(), "has unfinished firings") {
			t.Errorf("with a dry run %v: %v", dryRun, err)
		}
	}
}

func TestDeletingIsFinalAndWaitsForWhatNeedsIt(t *testing.T) {
	pgtest.OnBoth(t, func(t *testing.T, url string) {
		r := rig.Scratch(t, url, project+report)
		items(r, 1, `{"id": "i%d", "state": "sleepy"}`)
		remove := func(name string) error {
			_, err := deploy.Delete(t.Context(), r.Catalog, "", name, deploy.Options{})
			return err
		}
		r.Elapse(3 * time.Hour)
		r.Must(remove("daily"))
		for name, why := range map[string]string{"visit": "paused runs", "everything": "everything", "item": "cannot be deleted"} {
			if err := remove(name); err == nil || !strings.Contains(err.Error(), why) {
				t.Errorf("deleting %s: %v", name, err)
			}
		}
		r.Elapse(8 * day)
		r.Must(remove("visit"))
		if _, err := deploy.Redeploy(t.Context(), r.Catalog, "", "visit", 1, deploy.Options{Envs: []string{env}}); !errors.Is(err, store.ErrNotFound) {
			t.Errorf("deploying what was deleted: %v", err)
		}
		r.Apply(project)
		fire(t, r, schedules.Request{Schedule: "daily"})
		r.Drain()
		r.Expect("morrow.runs", "version status", "1 completed", "2 waiting")
	})
}
