package flow_test

import (
	"errors"
	"strings"
	"testing"

	"github.com/morrow-engine/morrow/internal/lang/flow"
)

func TestSteps(t *testing.T) {
	for _, c := range []struct{ name, steps, want string }{
		{"set goes in order", `[set: {a: 2, x: "${a * 3}"}]`, `{"x":6}`},
		{"if takes else", `[{if: 1 > 2, then: [set: {x: 1}], else: [set: {x: 2}]}]`, `{"x":2}`},
		{"switch takes one case", `[switch: [{if: 1 < 2, then: [set: {x: 1}]}, {if: 1 < 3, then: [set: {x: 2}]}]]`, `{"x":1}`},
		{"for_each", `[set: {x: 0}, {for_each: [1, 2, 3], as: n, do: [set: {x: "${x + n}"}]}]`, `{"x":6}`},
		{"goto", `[set: {x: 0}, {label: top, set: {x: "${x + 1}"}}, {if: x < 3, then: [goto: top]}]`, `{"x":3}`},
		{"stop", `[set: {x: 1}, stop: true, set: {x: 2}]`, `{"x":1}`},
		{"fail", `[set: {x: 1}, fail: "bad ${x}"]`, `bad 1`},
		{"a fault path", `[{fail: oops, label: l, on_error: [set: {x: "${error.step} ${error.message}"}]}]`, `{"x":"l oops"}`},
		{"a failed set changes nothing", `[set: {x: 1, n: 0}, {set: {x: 2, y: "${1 / n}"}, on_error: []}]`, `{"x":1}`},
		{"get filters", `[{get: task, where: row.title == "parent", as: found}, set: {x: "${len(found)}"}]`, `{"x":1}`},
		{"an endless loop", `[{label: top, set: {x: 1}}, {goto: top, on_error: []}]`, `limit cpu`},
		{"too much state", `[set: {x: ` + strings.Repeat("a", 2000) + `}, wait: 1 day]`, `limit state_size`},
	} {
		t.Run(c.name, func(t *testing.T) {
			got := outcome(newFake(t, "outputs: x\nsteps: "+c.steps).run(t))
			if !strings.HasPrefix(got, c.want) {
				t.Errorf("got %s, want %s", got, c.want)
			}
		})
	}
}

func TestAStepThatStallsTakesEffectOnce(t *testing.T) {
	f := newFake(t, `steps: [email: {to: a@example.com, subject: "${record.parent.title}"}]`)
	r := f.run(t)
	if f.loads != 1 || len(r.Emails) != 1 || r.Emails[0].Subject != "parent" {
		t.Errorf("%d loads gave %+v", f.loads, r.Emails)
	}
}

func TestAFailedSubflowThatWroteIsRedoneWithoutItsWrites(t *testing.T) {
	f := newFake(t, `outputs: x
steps: [{call: sub, on_error: [set: {x: "${error.message}"}]}]
---
{kind: flow, name: sub, steps: [{create: task, fields: {title: new}}, fail: oops]}`)
	redo, ok := errors.AsType[*flow.RedoError](f.run(t).Err)
	if !ok || len(f.writes) != 1 {
		t.Fatalf("got %v after %d writes, want a redo after 1", redo, len(f.writes))
	}
	start := f.start()
	start.FailingCalls = []*flow.RedoError{redo}
	got := outcome(f.advance(t, f.Program("f", 0).Start(start)))
	if got != `{"x":"oops"}` || len(f.writes) != 1 {
		t.Errorf("got %s after %d writes", got, len(f.writes))
	}
}

func TestALongTraceKeepsBothEnds(t *testing.T) {
	r := newFake(t, `steps: [set: {x: 0}, {label: top, set: {x: "${x + 1}"}}, {if: x < 100, then: [goto: top]}, fail: end]`).run(t)
	trace := r.Trace(r.Err)
	// The run takes 1 + 100 sets, 100 ifs, 99 gotos and the fail.
	if len(trace.Steps) != 200 || trace.Steps[100].Omitted != 101 || trace.Failed.Step != "fail" {
		t.Errorf("got %d steps, %d omitted, and the failure %+v", len(trace.Steps), trace.Steps[100].Omitted, trace.Failed)
	}
}
