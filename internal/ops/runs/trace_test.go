package runs_test

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/morrow-engine/morrow/internal/engine"
	"github.com/morrow-engine/morrow/internal/lang/flow"
	"github.com/morrow-engine/morrow/internal/ops/runs"
	"github.com/morrow-engine/morrow/internal/platform/outbound"
	"github.com/morrow-engine/morrow/internal/store"
	"github.com/morrow-engine/morrow/internal/testing/pgtest"
	"github.com/morrow-engine/morrow/internal/testing/rig"
)

const deals = `{kind: object, name: account, fields: {name: text, total: integer}}
---
{kind: object, name: deal, fields: {amount: integer, note: text, account: ref(account)}}
---
`

func traceOf(t *testing.T, r *rig.Rig, record string) runs.RunTrace {
	t.Helper()
	trace, err := runs.Trace(t.Context(), r.Catalog, store.Production, r.Rows("morrow.runs", fmt.Sprintf("row.record == %q", record), "id")[0])
	r.Must(err)
	return trace
}

func expectSteps(t *testing.T, s flow.TraceSegment, want ...string) {
	t.Helper()
	var got []string
	for _, step := range s.Steps {
		line := fmt.Sprintf("%s %s %d:%d", step.Flow, step.Address, step.Line, step.Column)
		for _, v := range step.Values {
			line += fmt.Sprintf(" %s=%s", v.Name, v.Value)
		}
		for _, w := range step.Writes {
			for _, f := range w.Fields {
				line += fmt.Sprintf(" %s.%s:%s>%s", w.ID, f.Name, f.Was, f.Value)
			}
		}
		if step.Error != "" {
			line += " !"
		}
		got = append(got, line)
	}
	if !slices.Equal(got, want) {
		t.Errorf("got\n%s\nwant\n%s", strings.Join(got, "\n"), strings.Join(want, "\n"))
	}
}

func TestAFailedRunKeepsItsStepsAndOneThatCompletesDoesNot(t *testing.T) {
	pgtest.OnBoth(t, func(t *testing.T, url string) {
		r := rig.Scratch(t, url, deals+`kind: flow
name: share
object: deal
trigger: {change: created}
retry: [1 minute]
paths:
  - name: later
    after: 1 minute
    steps:
      - set: {parts: "${record.amount}"}
      - {update: "${record}", fields: {amount: 7}}
      - {update: "${record}", fields: {amount: 8}}
      - switch:
          - {if: parts > 100, then: [{stop: true}]}
          - else:
              - {call: divide, with: {by: "${parts}"}}
---
kind: flow
name: divide
inputs: {by: integer}
steps:
  - {fail: caught, on_error: [{set: {why: "${error.message}"}}]}
  - set: {each: "${10 / input.by}"}
`)
		r.Save("deal", `{"id": "bad", "amount": 0}`, `{"id": "good", "amount": 5}`)
		r.Elapse(time.Minute)
		trace := traceOf(t, r, "bad")
		if trace.Status != "retrying" || trace.Path != "later" || len(trace.Segments) != 1 {
			t.Fatalf("got %+v", trace)
		}
		s := trace.Segments[0]
		expectSteps(t, s,
			"share /paths/0/steps/0 10:9 parts=0",
			"share /paths/0/steps/1 11:9 bad.amount:0>7",
			"share /paths/0/steps/2 12:9 bad.amount:7>8",
			"share /paths/0/steps/3 13:9 parts > 100=false",
			`share /paths/0/steps/3/switch/1/else/0 16:17 with={"by":0}`,
			"divide /steps/0 5:5 !",
			`divide /steps/0/on_error/0 5:31 why="caught"`,
			"divide /steps/1 6:5 !")
		if s.Failed == nil || s.Failed.Line != 6 || s.Failed.Depth != 1 || s.Failed.Version != 1 || !strings.Contains(string(s.Given[0].Value), `"amount":0`) {
			t.Errorf("it failed at %+v, given %s", s.Failed, s.Given[0].Value)
		}
		r.Elapse(time.Minute)
		if trace := traceOf(t, r, "bad"); trace.Status != "failed" || len(trace.Segments) != 2 || trace.Segments[1].Attempt != 2 {
			t.Errorf("after the retry: %+v", trace)
		}
		if trace := traceOf(t, r, "good"); trace.Status != "completed" || len(trace.Segments) != 0 {
			t.Errorf("the run that completed: %+v", trace)
		}
	})
}

func TestTraceAllKeepsEachCommitUntilHistoryIsPruned(t *testing.T) {
	pgtest.OnBoth(t, func(t *testing.T, url string) {
		r := rig.New(t, url, deals+`{kind: settings, keep_history: 2 days}
---
kind: flow
name: f
object: deal
trigger: {change: created}
trace: all
steps:
  - wait:
      - {name: soon, after: 1 hour, then: [{for_each: "${[1, 2]}", as: n, do: []}]}
`)
		r.Save("deal", `{"id": "d"}`)
		r.Elapse(time.Hour)
		s := traceOf(t, r, "d").Segments
		if len(s) != 2 || s[0].Outcome != "paused" || s[1].Outcome != "completed" {
			t.Fatalf("got %+v", s)
		}
		expectSteps(t, s[0], `f /steps/0 7:5 soon="2100-01-04T10:00:00Z"`)
		const loop = "f /steps/0/wait/0/then/0 8:44 "
		expectSteps(t, s[1], `f /steps/0 7:5 took="soon"`, loop+"list=[1,2]", loop+"n=1", loop+"n=2")
		id := traceOf(t, r, "d").Run
		r.Elapse(4 * 24 * time.Hour)
		r.Must(r.Catalog.Store.Transact(t.Context(), store.Read, store.Production, func(tx *store.Tx) error {
			left, err := tx.Segments(id, 10)
			if len(left) > 0 {
				t.Errorf("%d segments outlived keep_history", len(left))
			}
			return err
		}))
	})
}

func TestARunThatFailsAfterAPauseKnowsItsWayThere(t *testing.T) {
	r := rig.Scratch(t, "", deals+`kind: flow
name: f
object: deal
trigger: {change: created}
steps:
  - {if: record.amount > 1, then: [{stop: true}], else: [{set: {n: 4}}]}
  - {for_each: "${[1, 2]}", do: [{wait: 1 minute}]}
  - fail: late
`)
	r.Save("deal", `{"id": "d"}`)
	r.Elapse(2 * time.Minute)
	s := traceOf(t, r, "d").Segments[0]
	expectSteps(t, flow.TraceSegment{Steps: s.Before}, "f /steps/0 6:5", "f /steps/0/else/0 6:58", "f /steps/1 7:5", "f /steps/1/do/0 7:34")
	expectSteps(t, s, `f /steps/1/do/0 7:34 took="wait"`, "f /steps/2 8:5 !")
	if len(s.Variables) != 1 || string(s.Variables[0].Value) != "4" {
		t.Errorf("the variables are %s", s.Variables)
	}
}

func TestATraceIsBounded(t *testing.T) {
	r := rig.Scratch(t, "", deals+`kind: flow
name: f
object: deal
trigger: {change: created}
steps:
  - set: {n: 0}
  - {label: again, set: {n: "${n + 1}", notes: ["${record.note}", "${record.note}", "${record.note}"]}}
  - {if: n < 1000, then: [{goto: again}]}
  - fail: ${record.note}
`)
	r.Save("deal", fmt.Sprintf(`{"id": "d", "note": %q}`, strings.Repeat("€", 2000)))
	r.Drain()
	s := traceOf(t, r, "d").Segments[0]
	text, _ := json.Marshal(s)
	if len(s.Steps) != 200 || s.Steps[100].Omitted != 3001-200 || len(text) > 150<<10 {
		t.Fatalf("%d steps, %d omitted, %d bytes", len(s.Steps), s.Steps[100].Omitted, len(text))
	}
	if n := string(s.Steps[197].Values[0].Value); n != "1000" || s.Failed.Step != "fail" || s.Steps[0].Address != "/steps/0" {
		t.Errorf("it ends with n = %s, and %+v", n, s.Failed)
	}
}

func TestALimitIsPutDownToTheWriteThatPassedIt(t *testing.T) {
	r := rig.Scratch(t, "", deals+`{kind: settings, limits: {writes: 1}}
---
{kind: flow, name: f, object: deal, trigger: {change: created}, steps: [{create: account}, {create: account}]}`)
	r.Save("deal", `{"id": "d"}`)
	r.Drain()
	if s := traceOf(t, r, "d").Segments[0]; s.Failed.Address != "/steps/1" || !strings.Contains(s.Failed.Error, "limit writes") || len(s.Steps) != 2 {
		t.Errorf("got %+v", s)
	}
}

func TestForgettingRemovesEveryTraceThatHasTheRecord(t *testing.T) {
	pgtest.OnBoth(t, func(t *testing.T, url string) {
		r := rig.Scratch(t, url, deals+`kind: flow
name: f
object: deal
trigger: {change: created}
steps:
  - {get: account, where: row.total == record.amount, first: true, as: found}
  - set: {name: "${record.note == 'name' ? record.account.name : ''}"}
  - fail: always
`)
		r.Save("account", `{"id": "a", "name": "R&D <\"Ltd\">`+strings.Repeat("é", 600)+`", "total": 1}`, `{"id": "b", "total": 2}`)
		r.Save("deal", `{"id": "reads", "amount": 1}`, `{"id": "other", "amount": 2}`, `{"id": "own", "amount": 3}`, `{"id": "quotes", "amount": 3, "note": "name", "account": "a"}`)
		r.Drain()
		r.Save("deal", `{"id": "quotes", "account": null}`)
		for record, want := range map[[2]string]int{{"account", "a"}: 2, {"deal", "own"}: 1} {
			done, err := runs.Forget(t.Context(), r.Catalog, store.Production, record[0], record[1])
			if r.Must(err); done.Traces != want {
				t.Errorf("forgetting %s counted %d traces, want %d", record, done.Traces, want)
			}
		}
		for record, want := range map[string]int{"reads": 0, "quotes": 0, "own": 0, "other": 1} {
			if got := len(traceOf(t, r, record).Segments); got != want {
				t.Errorf("%s has %d segments, want %d", record, got, want)
			}
		}
	})
}

func TestAFailingCallIsTracedWithoutItsSecrets(t *testing.T) {
	const secret = "not-to-be-shown"
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path == "/down" {
			w.WriteHeader(http.StatusServiceUnavailable)
		}
		fmt.Fprint(w, r.Header.Get("Key"))
	}))
	defer server.Close()
	r := rig.New(t, "", deals+strings.ReplaceAll(`kind: flow
name: f
object: deal
trigger: {change: created}
trace: all
steps:
  - {http: {url: "URL/echo?k=${secret('key')}", headers: {Key: "${secret('key')}"}, body: {key: "${secret('key')}"}}, as: answer}
  - http: {url: URL/down}
`, "URL", server.URL))
	allowed, err := outbound.ParseAllowed([]string{"127.0.0.1"})
	r.Must(err)
	r.Engine = engine.New(r.Catalog, engine.Options{HTTP: outbound.NewClient(allowed)})
	r.Must(r.Catalog.SetSecret(t.Context(), store.Production, "key", secret))
	r.Save("deal", `{"id": "d"}`)
	r.Drain()
	trace := traceOf(t, r, "d")
	text, _ := json.Marshal(trace)
	last := trace.Segments[len(trace.Segments)-1]
	if strings.Contains(string(text), secret) || !strings.Contains(string(last.Variables[0].Value), flow.Mask) {
		t.Errorf("got %s", text)
	}
	if trace.Status != "retrying" || last.Failed.Address != "/steps/1" || !strings.Contains(last.Error, "503") {
		t.Errorf("got %s", text)
	}
}
