package cost_test

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/morrow-engine/morrow/internal/lang/spec"
	"github.com/morrow-engine/morrow/internal/report/cost"
	"github.com/morrow-engine/morrow/internal/testing/rig"
)

const objects = `
kind: object
name: account
fields: {name: text, total: integer, parent: ref(account)}
---
kind: object
name: line
fields: {key: text, note: text, account: ref(account)}
---
kind: object
name: task
fields: {subject: text}
---
kind: object
name: deal
fields: {amount: integer, account: ref(account), tags: list, account_name: {formula: record.account.name}}
---
`

func project(steps string) string {
	return objects + "kind: flow\nname: f\nobject: deal\ntrigger: {change: created}\nsteps:" + steps
}

func costs(t *testing.T, text string) []cost.Cost {
	t.Helper()
	_, p, err := spec.Load([]spec.File{{Name: "project.yaml", Text: text}})
	if err != nil {
		t.Fatal(err)
	}
	return cost.Costs(p)
}

const deals = 6

// started has made the deals. Each has two tags, two lines and an account of its
// own, so that every loop has two items and no run is in another's way.
func started(t *testing.T, project string) *rig.Rig {
	r := rig.Scratch(t, "", project)
	var all []string
	for i := range deals {
		r.Save("account", fmt.Sprintf(`{"id": "top%d", "name": "Top"}`, i))
		r.Save("account", fmt.Sprintf(`{"id": "mid%d", "name": "Mid", "parent": "top%[1]d"}`, i))
		r.Save("account", fmt.Sprintf(`{"id": "low%d", "name": "Low", "parent": "mid%[1]d"}`, i))
		r.Save("line", fmt.Sprintf(`{"key": "d%d", "account": "top%[1]d"}`, i), fmt.Sprintf(`{"key": "d%d", "account": "mid%[1]d"}`, i))
		all = append(all, fmt.Sprintf(`{"id": "d%d", "amount": %[1]d, "account": "low%[1]d", "tags": ["a", "b"]}`, i))
	}
	r.Save("deal", all...)
	r.Drain()
	return r
}

func TestCostsAreWhatABatchRecords(t *testing.T) {
	for _, c := range []struct{ name, steps, queries, writes, recorded string }{
		{"own record", `
- email: {to: a@example.com, subject: "${record.amount} ${record.account.id}"}
- {update: "${record}", fields: {amount: 100}}`, "0", "1", "0 1"},
		{"a chain of refs", `
- {create: task, fields: {subject: "${record.account.name} ${record.account.parent.parent.name}"}}`, "3", "1", "3 1"},
		{"a formula through a ref", `
- {create: task, fields: {subject: "${record.account_name}"}}`, "1", "1", "1 1"},
		{"a tally through a ref", `
- tally: {total: "${record.account.total ?? 0}"}`, "1", "0", "1 0"},
		{"a ref in a variable", `
- set: {a: "${record.account}"}
- set: {b: "${a}"}
- {create: task, fields: {subject: "${b.name}"}}`, "1", "1", "1 1"},
		{"what get found", `
- {get: line, where: row.key == record.id, as: lines}
- {update: "${lines}", fields: {note: "${row.key} ${join(map(lines, .key))}"}}`, "1", "1", "1 1"},
		{"refs of a list's items", `
- {get: line, where: row.key == record.id, as: lines}
- {create: task, fields: {subject: "${join(map(lines, .account.name))}"}}`, "2", "1", "2 1"},
		{"a related record", `
- {update: "${record.account}", fields: {total: "${(record.account.total ?? 0) + 1}"}}`, "1", "1", "1 1"},
		{"update and delete by where", `
- {update: line, where: row.key == record.id, fields: {note: seen}}
- {delete: line, where: row.key == record.id}`, "2", "2", "2 2"},
		{"both branches", `
- if: record.amount < 3
  then: [{create: task, fields: {subject: "${record.account.name}"}}]
  else: [{create: task, fields: {subject: "${record.account.name}"}}]`, "2", "2", "1 2"},
		{"a fault path", `
- fail: "no"
  on_error: [{create: task}]`, "0", "1", "0 1"},
		{"a loop", `
- {get: line, where: row.key == record.id, as: lines}
- for_each: ${lines}
  as: line
  do:
    - {get: account, where: row.id == line.key, as: a}
    - {create: task, fields: {subject: "${line.account.name}"}}`, "1 + 2 per item", "1 per item", "5 2"},
		{"a loop in a loop", `
- {create: task}
- for_each: ${record.tags}
  do: [{for_each: "${record.tags}", do: [{create: task}]}]`, "0", "1 + 1 per item per item", "0 5"},
		{"a goto that goes back", `
- set: {n: 0}
- {create: task, label: again}
- set: {n: "${n + 1}"}
- {if: n < 3, then: [{goto: again}]}
- {create: task}`, "0", "1 + 1 per pass", "0 4"},
	} {
		t.Run(c.name, func(t *testing.T) {
			t.Parallel()
			if got := costs(t, project(c.steps))[0]; got.Queries != c.queries || got.Writes != c.writes {
				t.Errorf("got %q queries and %q writes, want %q and %q", got.Queries, got.Writes, c.queries, c.writes)
			}
			r := started(t, project(c.steps))
			r.Expect("morrow.batches", "size queries writes", fmt.Sprint(deals, " ", c.recorded))
		})
	}
}

const others = `
---
kind: event
name: won
fields: {account: ref(account)}
---
kind: flow
name: label
object: account
inputs: {other: ref(account)}
steps: [{create: task, fields: {subject: "${record.name} ${input.other.name}"}}]
---
kind: flow
name: rest
object: account
steps: [{create: task}, {wait: 1 day}, {create: task, fields: {subject: "${record.name}"}}]
`

func TestAPauseEndsABatch(t *testing.T) {
	for _, c := range []struct {
		name, steps string
		// Each has queries and writes, at the start and then on resuming.
		costs, recorded []string
	}{
		{"a wait", `
- {create: task}
- wait: 1 day
- {get: line, where: row.key == record.id, as: lines}
- {update: "${lines}", fields: {note: "${row.key}"}}
- {create: task}`, []string{"0 1", "1 2"}, []string{"0 1", "1 2"}},
		{"an http step", `
- http: {url: "https://example.com/${record.account.name}"}
- {create: task}`, []string{"1 0", "0 1"}, []string{"1 0", "0 1"}},
		{"the steps of arms", `
- wait:
    - {name: late, after: 1 day, then: [{create: task}]}
    - {name: won, event: won, as: e, then: [{create: task, fields: {subject: "${e.account.name}"}}]}`, []string{"0 0", "1 2"}, []string{"0 0", "0 1"}},
		{"a wait that some pass by", `
- wait: [{if: record.amount < 0, after: 1 day}]
- {create: task}`, []string{"0 1", "0 1"}, []string{"0 1"}},
		{"records that were saved", `
- {get: line, where: row.key == record.id, first: true, as: line}
- wait: 1 day
- {create: task, fields: {subject: "${line.note}"}}`, []string{"1 0", "1 1"}, []string{"1 0", "1 1"}},
		{"another record's date", `
- wait: [{at: 1 day after created_at, of: "${record.account}"}]`, []string{"1 0", "0 0"}, []string{"1 0", "0 0"}},
		{"a goto back over a wait", `
- set: {n: 0}
- {create: task, label: again}
- wait: 1 day
- set: {n: "${n + 1}"}
- {if: n < 2, then: [{goto: again}]}`, []string{"0 1 per pass", "0 1 per pass"}, []string{"0 1", "0 1", "0 0"}},
		{"a subflow", `
- {call: label, record: "${record.account}", with: {other: "${record.account.parent}"}}
- {publish: won, data: {account: "${record.account}"}}`, []string{"2 1"}, []string{"2 1"}},
		{"a subflow that waits", `
- {call: rest, record: "${record.account}"}
- {create: task}`, []string{"1 1", "1 2"}, []string{"1 1", "1 2"}},
	} {
		t.Run(c.name, func(t *testing.T) {
			t.Parallel()
			var got []string
			for _, cost := range costs(t, project(c.steps)+others) {
				if cost.Flow == "f" {
					got = append(got, cost.Queries+" "+cost.Writes)
				}
			}
			if !slices.Equal(got, c.costs) {
				t.Errorf("got the costs %q, want %q", got, c.costs)
			}
			r := started(t, project(c.steps)+others)
			r.Elapse(48 * time.Hour)
			// The answers to calls may come back in several batches.
			if got, want := slices.Compact(r.Rows("morrow.batches", "", "queries writes")), slices.Compact(slices.Sorted(slices.Values(c.recorded))); !slices.Equal(got, want) {
				t.Errorf("the batches recorded %q, want %q", got, want)
			}
		})
	}
}

func TestCostsListStepsThenPaths(t *testing.T) {
	got := costs(t, project(`
- {update: "${record.account}", fields: {total: 1}}
- {delete: line, where: row.key == record.id}
paths:
  - {name: soon, after: 1 day, batch: 50, steps: [{create: task}]}
  - {name: later, after: 2 days, steps: [{stop: true}]}
---
kind: flow
name: chase
object: deal
trigger: {change: created}
paths: [{name: only, after: 1 day, steps: [{get: task, as: tasks}]}]
`))
	want := []cost.Cost{
		{Flow: "chase", Path: "only", Stage: "start", Batch: 200, Queries: "1", Writes: "0"},
		{Flow: "f", Stage: "start", Batch: 200, Queries: "2", Writes: "2", Note: "runs can affect each other through account and line; those that do take turns, which costs more"},
		{Flow: "f", Path: "soon", Stage: "start", Batch: 50, Queries: "0", Writes: "1"},
		{Flow: "f", Path: "later", Stage: "start", Batch: 200, Queries: "0", Writes: "0"},
	}
	same := func(a, b cost.Cost) bool {
		return a.Flow == b.Flow && a.Path == b.Path && a.Stage == b.Stage && a.Batch == b.Batch && a.Queries == b.Queries && a.Writes == b.Writes && a.Note == b.Note
	}
	if !slices.EqualFunc(got, want, same) {
		t.Errorf("got  %+v\nwant %+v", got, want)
	}
}
