package why_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/morrow-engine/morrow/internal/ops/deploy"
	"github.com/morrow-engine/morrow/internal/ops/records"
	"github.com/morrow-engine/morrow/internal/ops/runs"
	"github.com/morrow-engine/morrow/internal/report/why"
	"github.com/morrow-engine/morrow/internal/store"
	"github.com/morrow-engine/morrow/internal/testing/pgtest"
	"github.com/morrow-engine/morrow/internal/testing/rig"
)

const (
	day     = 24 * time.Hour
	remind  = "renewal/remind"
	objects = `
{kind: object, name: account, fields: {review: date}}
---
{kind: object, name: contract, fields: {status: text, end_date: date, amount: integer, account: ref(account)}}
---
`
	renewal = `
kind: flow
name: renewal
object: contract
retry: [1 hour]
trigger: {change: [created, updated], becomes: record.status == "active"}
paths: [{name: remind, at: 5 days before end_date, steps: [{if: record.amount == 0, then: [{fail: no amount}]}]}]
`
	active = `{"id": "c", "status": "active", "end_date": "2100-02-06"}`
	armed  = "armed for 2100-02-01 00:00; created"
)

var production = deploy.Options{Envs: []string{store.Production}}

// onBoth runs a test with the objects and some flows deployed. The clock starts on 2100-01-04.
func onBoth(t *testing.T, flows string, test func(t *testing.T, r *rig.Rig)) {
	pgtest.OnBoth(t, func(t *testing.T, url string) { test(t, rig.New(t, url, objects+flows)) })
}

func save(r *rig.Rig, contracts ...string) {
	r.Save("contract", contracts...)
	r.Elapse(time.Minute)
}

func TestATimersLifeIsToldToItsEndAndPastItsRecords(t *testing.T) {
	onBoth(t, renewal, func(t *testing.T, r *rig.Rig) {
		save(r, active)
		_, err := r.Records("contract", "ann@example.com").Save(t.Context(), records.Upsert, r.Inputs(`{"id": "c", "end_date": "2100-02-16", "amount": 3}`))
		r.Must(err)
		r.Elapse(time.Minute)
		r.Apply(strings.Replace(renewal, "5 days", "6 days", 1))
		story := []string{
			armed,
			`moved from 2100-02-01 00:00 to 2100-02-11 00:00; updated by ann@example.com: end_date "2100-02-06" → "2100-02-16"`,
			"moved from 2100-02-11 00:00 to 2100-02-10 00:00; version 2 deployed",
		}
		expect(t, r, "c", remind, append(story, "pending timer runs at 2100-02-10 00:00")...)
		save(r, `{"id": "c", "status": "draft"}`)
		story = append(story, `cancelled was for 2100-02-10 00:00; the record no longer matches; updated: status "active" → "draft"`)
		expect(t, r, "c", remind, append(story, `condition_false: status is "draft", not "active"`)...)
		save(r, `{"id": "c", "status": "active"}`)
		r.Elapse(40 * day)
		story = append(story, `armed for 2100-02-10 00:00; updated: status "draft" → "active"`, "completed version 2")
		expect(t, r, "c", remind, append(story, "already_ran: it already ran, at 2100-02-10 00:00 (completed)")...)
		r.Must(r.Records("contract", "").Delete(t.Context(), []string{"c"}))
		r.Drain()
		expect(t, r, "c", remind, append(story, "no_record: there is no such record")...)
	})
}

func TestWhatIsNotArmedHasItsReason(t *testing.T) {
	onBoth(t, "{kind: settings, keep_history: 90 days}", func(t *testing.T, r *rig.Rig) {
		save(r, `{"id": "past", "status": "active", "end_date": "2100-01-06"}`, `{"id": "over", "status": "active", "end_date": "2099-01-01"}`, active)
		r.Apply(renewal + `
---
kind: flow
name: other
object: contract
trigger: {change: created}
steps: [{stop: true}]
paths:
  - {name: new, at: end_date, existing: false, steps: [{stop: true}]}
  - {name: delay, after: 1 day, steps: [{stop: true}]}
  - {name: big, at: end_date, while: record.amount > 100, steps: [{stop: true}]}
  - {name: broken, at: end_date, while: 1 / len(record.status ?? "") > 1 / (len(record.id) - 1), steps: [{stop: true}]}`)
		const pruned = ". A run from more than 90 days ago would not show"
		expect(t, r, "c", remind, "armed for 2100-02-01 00:00; version 1 deployed", "pending timer runs at 2100-02-01 00:00")
		expect(t, r, "past", remind, "past: its time, 2100-01-01 00:00, has passed: a deploy or an import arms such a record only with --run-past")
		expect(t, r, "over", remind, "too_late: its time was 2098-12-27 00:00, and end_date is itself over")
		expect(t, r, "c", "other", "not_triggered: the record meets the trigger, but it takes a change to start it: only creating a record does")
		expect(t, r, "c", "other/new", "existing: the path has existing: false, and the record was there before it")
		expect(t, r, "c", "other/delay", "not_triggered: the record matches, but it takes a change to arm the path: only creating a record does"+pruned)
		expect(t, r, "c", "other/big", "while_false: amount is empty, not more than 100")
		if reasons := explain(r, "contract", "c").Paths[4].Reasons; len(reasons) != 1 || !strings.Contains(reasons[0].Text, "zero") {
			t.Errorf("a while that fails: %v", reasons)
		}
		r.Save("contract", `{"id": "empty", "status": "active"}`, `{"id": "late", "status": "active", "end_date": "2099-01-01"}`, `{"id": "small", "amount": 5, "end_date": "2100-03-01"}`)
		const unmatched = "unmatched: a change is waiting to be matched; if this lasts, no worker is running"
		expect(t, r, "late", remind, unmatched)
		r.Drain()
		expect(t, r, "empty", remind, "empty_date: end_date is empty")
		expect(t, r, "late", remind, "skipped was for 2098-12-27 00:00; it is too late; created", "too_late: it was skipped at 2100-01-04 09:01: it is too late")
		expect(t, r, "small", "other", "triggered created", "completed version 1",
			"not_triggered: the record meets the trigger, but it takes a change to start it: only creating a record does")
		expect(t, r, "small", "other/big", "armed for 2100-03-01 00:00; created", "pending timer runs at 2100-03-01 00:00",
			"will_not_run: as things stand it will be cancelled when it is due: amount is 5, not more than 100")
	})
}

func TestAFlowThatIsSwitchedOffSaysSo(t *testing.T) {
	onBoth(t, renewal, func(t *testing.T, r *rig.Rig) {
		save(r, active)
		_, err := deploy.Pause(t.Context(), r.Catalog, "renewal", production)
		r.Must(err)
		expect(t, r, "c", remind, armed, "pending timer runs at 2100-02-01 00:00", "paused: the flow is paused: its work waits until it is resumed")
		_, err = deploy.Resume(t.Context(), r.Catalog, "renewal", production)
		r.Must(err)
		_, err = deploy.Undeploy(t.Context(), r.Catalog, "renewal", production)
		r.Must(err)
		r.Elapse(30 * day)
		expect(t, r, "c", remind, armed, "cancelled was for 2100-02-01 00:00; the flow is undeployed",
			"undeployed: the flow is undeployed: it starts nothing, and a timer that comes due is cancelled")
	})
}

func TestEachAttemptIsTold(t *testing.T) {
	onBoth(t, renewal, func(t *testing.T, r *rig.Rig) {
		save(r, `{"id": "c", "status": "active", "end_date": "2100-01-08", "amount": 0}`)
		story := []string{"armed for 2100-01-03 00:00; created", "started version 1"}
		expect(t, r, "c", remind, append(story, "attempt_failed attempt 1: no amount; to be retried at 2100-01-04 10:00", "pending retry attempt 2 at 2100-01-04 10:00")...)
		r.Elapse(time.Hour)
		story = append(story, "attempt_failed attempt 1; to be retried at 2100-01-04 10:00")
		expect(t, r, "c", remind, append(story, "failed attempt 2, the last: no amount; version 1", "already_ran: it already ran, at 2100-01-04 09:00 (failed)")...)
		save(r, `{"id": "c", "amount": 1}`)
		_, err := runs.Retry(t.Context(), r.Catalog, store.Production, "true", runs.RetryOptions{})
		r.Must(err)
		r.Drain()
		expect(t, r, "c", remind, append(story, "attempt_failed attempt 2", "retried by hand", "completed version 1", "already_ran: it already ran, at 2100-01-04 09:00 (completed)")...)
	})
}

func TestSchedulesWaitsAndStartSteps(t *testing.T) {
	onBoth(t, `
{kind: event, name: signed}
---
{kind: flow, name: later, object: contract, steps: [{stop: true}]}
---
kind: flow
name: review
object: contract
schedule: {every: day, at: "12:00", where: row.status == "active" and row.amount >= 10}
steps:
  - {start: later, record: "${record}", at: 1 day after end_date}
  - wait: [{name: ends, at: end_date}, {name: signs, event: signed}, {name: void, becomes: record.status == "void"}]
`, func(t *testing.T, r *rig.Rig) {
		schedule := func(want string) {
			t.Helper()
			s := explain(r, "contract", "c").Schedules[0]
			if got := fmt.Sprint(s.Matches, " ", why.When(s.Next), " ", s.Reasons); got != want {
				t.Errorf("got %s\nwant %s", got, want)
			}
		}
		save(r, `{"id": "c", "status": "draft", "amount": 3, "end_date": "2100-02-06"}`)
		schedule(`false 2100-01-04 12:00 [{filter_false status is "draft", not "active"} {filter_false amount is 3, not at least 10}]`)
		save(r, `{"id": "c", "status": "active", "amount": 10}`)
		schedule(`true 2100-01-04 12:00 []`)
		r.Elapse(4 * time.Hour)
		schedule(`true 2100-01-05 12:00 [{occupied a firing skips it while it has an unfinished run of review}]`)
		save(r, `{"id": "c", "end_date": "2100-02-07"}`)
		const change = `updated: end_date "2100-02-06" → "2100-02-07"`
		expect(t, r, "c", "review", "started fired by review, version 1", "paused", "moved the arm ends from 2100-02-06 00:00 to 2100-02-07 00:00; "+change,
			"pending wait waits for ends: 2100-02-07 00:00, following end_date; or signs: the event signed; or void: a condition on status")
		expect(t, r, "c", "later", "armed for 2100-02-07 00:00; started by the flow review", "moved from 2100-02-07 00:00 to 2100-02-08 00:00; "+change,
			"pending timer runs at 2100-02-08 00:00, following end_date")
	})
}

func TestAnAttachedTableWithUnloggedWritesAndALostColumn(t *testing.T) {
	pgtest.OnBoth(t, func(t *testing.T, url string) {
		r := rig.Application(t, url, `CREATE TABLE deals (id integer PRIMARY KEY, status text, end_date date, amount integer)`,
			"{kind: object, name: contract, table: APP.deals}\n---"+renewal)
		r.Exec(`INSERT INTO deals VALUES (1, 'active', '2100-02-06', 1)`)
		r.Drain()
		expect(t, r, "1", remind, armed, "pending timer runs at 2100-02-01 00:00")
		expect(t, r, "no number", remind, "no_record: there is no such record")
		r.Exec(`DELETE FROM ` + table(url, "work"))
		expect(t, r, "1", remind, "missed: the next sweep arms it for 2100-02-01 00:00: a write fired no trigger, or a deploy put its time ahead")
		_, err := deploy.Sweep(t.Context(), r.Catalog, store.Production)
		r.Must(err)
		expect(t, r, "1", remind, "armed for 2100-02-01 00:00; found by a sweep", "pending timer runs at 2100-02-01 00:00")
		r.Exec(`ALTER TABLE deals DROP COLUMN amount`)
		r.Elapse(30 * day)
		if p := explain(r, "contract", "1").Paths[0]; p.State != "suspended" || !strings.Contains(lines(p), "amount") {
			t.Errorf("%s:\n%s", p.State, lines(p))
		}
	})
}

func table(url, name string) string {
	if url == "" {
		return "morrow_" + name
	}
	return name
}

func TestTimersFromBeforeThereWereStories(t *testing.T) {
	pgtest.OnBoth(t, func(t *testing.T, url string) {
		r := rig.New(t, url, objects+renewal)
		save(r, active, strings.Replace(active, `"c"`, `"d"`, 1))
		r.Exec(`UPDATE ` + table(url, "work") + ` SET story = NULL`)
		const armed = "armed for 2100-02-01 00:00"
		expect(t, r, "c", remind, armed, "pending timer runs at 2100-02-01 00:00")
		save(r, `{"id": "d", "end_date": "2100-03-06"}`)
		r.Elapse(30 * day)
		expect(t, r, "c", remind, armed, "completed version 1", "already_ran: it already ran, at 2100-02-01 00:00 (completed)")
		expect(t, r, "d", remind, armed, `moved from 2100-02-01 00:00 to 2100-03-01 00:00; updated: end_date "2100-02-06" → "2100-03-06"`, "pending timer runs at 2100-03-01 00:00")
	})
}

func TestValuesAreForgottenAndPruned(t *testing.T) {
	onBoth(t, "{kind: settings, keep_history: 10 days}\n---"+strings.Replace(renewal, "before end_date", "before account.review", 1), func(t *testing.T, r *rig.Rig) {
		shows := func(id string, want ...string) {
			t.Helper()
			var got []string
			for _, h := range explain(r, "contract", id).Paths[0].Timeline {
				got = append(got, fmt.Sprint(h.What, h.Changes))
			}
			if fmt.Sprint(got) != fmt.Sprint(want) {
				t.Errorf("%s: got %s\nwant %s", id, got, want)
			}
		}
		forget := func(object, id string) {
			_, err := runs.Forget(t.Context(), r.Catalog, store.Production, object, id)
			r.Must(err)
		}
		r.Save("account", `{"id": "a", "review": "2100-06-06"}`)
		load(r, "contract", "ann@example.com", `{"id": "c", "account": "a", "status": "active"}`, `{"id": "d", "account": "a"}`)
		r.Save("account", `{"id": "a", "review": "2100-07-06"}`)
		save(r, `{"id": "d", "status": "active"}`)
		expect(t, r, "c", remind, "armed for 2100-06-01 00:00; imported by ann@example.com",
			`moved from 2100-06-01 00:00 to 2100-07-01 00:00; account a changed: review "2100-06-06" → "2100-07-06"`, "pending timer runs at 2100-07-01 00:00")
		save(r, `{"id": "c", "status": "void"}`)
		forget("account", "a")
		shows("c", "armed[]", "moved[]", `cancelled[{status "active" "void"}]`)
		forget("contract", "c")
		shows("c", "armed[]", "moved[]", "cancelled[]")
		r.Elapse(6 * day)
		r.Save("account", `{"id": "a", "review": "2100-08-06"}`)
		const moved = `moved[{review "2100-07-06" "2100-08-06"}]`
		r.Drain()
		shows("d", `armed[{status null "active"}]`, moved)
		r.Elapse(6 * day)
		shows("c")
		shows("d", "armed[]", moved)
		forget("contract", "d")
		shows("d", "armed[]", "moved[]")
	})
}

func TestOnlyTheLatestRunsAreRead(t *testing.T) {
	onBoth(t, strings.Replace(renewal, "name: remind,", "name: remind, repeat: 1 day,", 1), func(t *testing.T, r *rig.Rig) {
		save(r, `{"id": "c", "status": "active", "end_date": "2100-01-10"}`)
		r.Elapse(5 * day)
		e, err := why.Explain(t.Context(), r.Catalog, store.Production, why.Question{Object: "contract", ID: "c", Limit: 1})
		r.Must(err)
		const want = "armed for 2100-01-09 00:00; the path repeats\ncompleted version 1\narmed for 2100-01-10 00:00; the path repeats\npending timer runs at 2100-01-10 00:00"
		if got := lines(e.Paths[0]); got != want || !e.Paths[0].Truncated {
			t.Errorf("truncated is %t:\n%s", e.Paths[0].Truncated, got)
		}
	})
}

func TestATimeThatPassedUnseenIsMissed(t *testing.T) {
	pgtest.OnBoth(t, func(t *testing.T, url string) {
		r := rig.Application(t, url, `CREATE TABLE deals (id integer PRIMARY KEY, status text, end_date date, amount integer)`,
			"{kind: object, name: contract, table: APP.deals}\n---"+renewal)
		r.Exec(`INSERT INTO deals VALUES (1, 'active', '2100-02-06', 1)`, `DELETE FROM `+table(url, "changes"))
		r.Clock.Set(rig.Start.Add(30 * day))
		expect(t, r, "1", remind, "missed: the next sweep runs it for 2100-02-01 00:00, which it missed because a write fired no trigger")
	})
}
