package spec

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/morrow-engine/morrow/internal/lang/formula"
)

// subflows is objects, and the flows that these tests call.
const subflows = objects + `kind: flow
name: price
object: order
inputs: {rate: {type: decimal, required: true}, note: text}
outputs: [total]
steps: [set: {total: "${record.amount * input.rate}"}]
---
{kind: flow, name: ping, steps: [stop: true]}
---
{kind: flow, name: greet, object: account, steps: [stop: true]}
---
{kind: flow, name: later, object: order, trigger: {change: created}, paths: [{name: p, at: due, steps: [stop: true]}]}
---
`

func TestInvocationRefusals(t *testing.T) {
	testRefusals(t, subflows+"kind: flow\nname: f\nobject: order\nsteps:\n", map[string]refusal{
		"unknown flow":   {"- {call: ‸prise, with: {a: 1}, as: x}\n- fail: ${x.y}", `did you mean "price"`},
		"no steps":       {"- start: ‸later", "no steps of its own"},
		"missing input":  {"- ‸call: price", "with must set it"},
		"wrong inputs":   {"- {start: price, with: {rate: ‸'${record.due}', ‸not: x}}", `decimal is needed | did you mean "note"`},
		"unknown output": {"- {call: price, with: {rate: 1}, as: x}\n- fail: ${x.‸totl}", `did you mean "total"`},
		"no outputs":     {"- {call: ping, as: ‸x}\n- fail: ${x}", "no outputs"},
		"no record":      {"- ‸call: greet", "say which with record"},
		"needless":       {"- {call: ping, record: ‸'${record}'}", "takes no record"},
		"wrong record":   {"- {call: greet, record: ‸'${record}'}", "ref(account) is needed"},
		"bare record":    {"- {call: greet, record: ‸record.account}", "write ${record.account}"},
		"whose field":    {"- {start: greet, record: a1, at: ‸due}\n- {start: ping, at: ‸due}", "account has no field | name one with of"},
		"only a time":    {"- ‸{start: ping, time: '09:00'}", "say when"},
		"starts itself":  {"- {start: f, after: 1 day}", ""},
		"calls itself":   {"- call: ‸f", "f → f"},
		"loop": {
			"- call: g\n---\n{kind: flow, name: g, steps: [call: h]}\n---\n{kind: flow, name: h, steps: [{call: ‸f, record: o}]}",
			"f → g → h → f",
		},
		"starts its caller": {"- call: g\n---\n{kind: flow, name: g, steps: [{start: f, record: o}]}", ""},
		"reported once": {
			"- set: {n: 1}\n- set: {n: 1.5}\n- {call: g, as: x}\n- fail: ${x.y}\n---\n{kind: flow, name: g, outputs: y, steps: [set: {y: '${‸nope}'}]}",
			"nope",
		},
		"outputs":         {"- set: {total: 1}\noutputs: [‸totl, total, ‸total]", `did you mean "total" | twice`},
		"no inputs":       {"- fail: ${‸input.x}", "no inputs"},
		"broken inputs":   {"- fail: ${input.x}\n- {start: f, with: {x: 1}}\ninputs: {x: ‸txt}", "unknown type"},
		"input in a path": {"- stop: true\ninputs: {x: text}\ntrigger: {change: created}\npaths: [{name: p, at: due, steps: [fail: '${‸input.x}']}]", "own steps"},
	})
}

func TestInvocationsAreBuilt(t *testing.T) {
	_, p := mustLoad(t, `kind: flow
name: f
object: order
steps:
  - {call: price, with: {rate: 2}, as: priced}
  - set: {twice: "${priced.total * 2}"}
  - {start: greet, record: "${record.account}", at: 1 day before renews}
  - start: ping
---
`+subflows)
	f := p.Flows["f"]
	call, greet, ping := f.Body.Steps[0].Action.(*Call), f.Body.Steps[2].Action.(*Start), f.Body.Steps[3].Action.(*Start)
	wantAll(t, map[string]bool{
		"record":  call.Record.Is(formula.Record) && call.Object == f.Object && ping.Record == nil && ping.Object == nil,
		"outputs": f.Body.Steps[1].Action.(*Set).Variables[0].Value.Type().String() == "decimal",
		"moment":  greet.Moment.Of == greet.Record && greet.Moment.Object == greet.Object && ping.Moment == nil,
		"with":    ping.With != nil,
		"calls":   slices.Equal(f.Calls(), []string{"price"}),
		"overlap": f.Overlap == OverlapAllow && f.Key == nil,
	})
}

func TestChainsOfCallsAreBounded(t *testing.T) {
	for length, ok := range map[int]bool{maxCallDepth: true, maxCallDepth + 1: false} {
		docs := []string{"{kind: flow, name: f0, steps: [stop: true]}"}
		for i := 1; i < length; i++ {
			docs = append(docs, fmt.Sprintf("{kind: flow, name: f%d, steps: [call: f%d]}", i, i-1))
		}
		for range 2 {
			if _, _, err := Load([]File{{"p.yaml", strings.Join(docs, "\n---\n")}}); (err == nil) != ok {
				t.Errorf("a chain of %d: got %v", length, err)
			}
			slices.Reverse(docs)
		}
	}
}

func TestWhatDependsOnAProblemIsLeftOut(t *testing.T) {
	_, p, _ := Load([]File{{"p.yaml", `{kind: object, name: bad, fields: {x: txt}}
---
{kind: event, name: e, fields: {r: ref(bad)}}
---
{kind: flow, name: starter, steps: [start: caller]}
---
{kind: flow, name: caller, steps: [call: waiter]}
---
{kind: flow, name: waiter, steps: [wait: [event: e]]}
---
{kind: flow, name: hopeful, steps: [start: broken]}
---
{kind: flow, name: broken, steps: [goto: nowhere]}
---
{kind: flow, name: fine, steps: [start: fine]}`}})
	if flows := slices.Sorted(maps.Keys(p.Flows)); !slices.Equal(flows, []string{"fine"}) || p.Events["e"] != nil {
		t.Errorf("the project has %v and %v", flows, p.Events)
	}
}

func TestCheckFlowLeavesTheProjectAlone(t *testing.T) {
	_, p := mustLoad(t, subflows+"{kind: settings, vars: {production: {rate: 2}}}")
	current, warnings := p.Flows["greet"], len(p.Warnings)
	check := func(steps string) (*Flow, error) {
		docs, err := Parse([]File{{"old.yaml", "{kind: flow, name: greet, object: order, steps: " + steps + "}"}})
		if err != nil {
			t.Fatal(err)
		}
		return p.CheckFlow(docs[0])
	}
	old, err := check("[{call: price, with: {rate: '${vars.rate}'}}, wait: [becomes: record.soon == record.grace], start: greet]")
	if err != nil || old.Object != p.Objects["order"] || p.Flows["greet"] != current || len(p.Warnings) != warnings {
		t.Errorf("got %v, and the warnings %v", err, p.Warnings)
	}
	if f, err := check("[call: gone]"); f != nil || err == nil || !strings.Contains(err.Error(), `unknown flow "gone"`) {
		t.Errorf("got %v", err)
	}
}
