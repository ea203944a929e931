package flow_test

import (
	"errors"
	"testing"

	"github.com/morrow-engine/morrow/internal/lang/flow"
)

func TestVariablesOutlastAPause(t *testing.T) {
	for expression, want := range map[string]string{
		`'a"b'`:            `"a\"b"`,
		`7`:                `7`,
		`true`:             `true`,
		`today()`:          `"2027-01-04"`,
		`[1, 2]`:           `[1,2]`,
		`{a: {b: [true]}}`: `{"a":{"b":[true]}}`,
		`record.parent`:    `"t2"`,
	} {
		f := newFake(t, "outputs: x\nsteps:\n- set:\n    x: |-\n      ${"+expression+"}\n- wait: 1 day")
		r := f.resume(t, f.run(t).Pause.State, &flow.Wake{})
		if got := outcome(r); got != `{"x":`+want+`}` || r.Pause != nil {
			t.Errorf("%s: got %s, want %s", expression, got, want)
		}
	}
}

func TestSavedStatesResume(t *testing.T) {
	const steps = `outputs: x
steps: [set: {x: 1}, wait: 1 day, set: {x: "${x + 10}"}, wait: 1 day, set: {x: "${x + 100}"}]`
	for _, c := range []struct{ state, want string }{
		{`{"calls":0,"hurried":0,"frames":[{"flow":"f","version":1,"stop":1,"vars":{"x":5}}]}`, `{"x":105}`},
		{`{"frames":[{"flow":"f","version":1,"step":"/steps/4","vars":{"x":6,"gone":1}}]}`, `{"x":106}`},
	} {
		if got := outcome(newFake(t, steps).resume(t, c.state, &flow.Wake{})); got != c.want {
			t.Errorf("%s: got %s, want %s", c.state, got, c.want)
		}
	}
	f := newFake(t, steps)
	if _, err := f.Program("f", 0).Resume(f.start(), `{"frames":[{"stop":2}]}`, nil); err == nil {
		t.Error("a run resumed at a wait that its flow lacks")
	}
}

func TestALoopOfInstantWaitsEnds(t *testing.T) {
	f := newFake(t, `steps: [{label: top, wait: [at: 2020-01-01]}, goto: top]`)
	r := f.run(t)
	pauses := 0
	for r.Pause != nil && pauses <= 1000 {
		pauses++
		r = f.resume(t, r.Pause.State, &flow.Wake{})
	}
	if !errors.Is(r.Err, flow.ErrLoop) || pauses != 1000 {
		t.Errorf("got %v after %d pauses", r.Err, pauses)
	}
}
