package cost

import (
	"github.com/morrow-engine/morrow/internal/lang/spec"
)

// stages are the batches in which a run can be at some step. A wait or an http
// step ends a batch, and runs that resume share one wherever each had paused.
type stages uint8

const (
	// starting is the batch in which the run came to the body.
	starting stages = 1 << iota
	resumed
)

// A tracer follows every way through a body, to find the stages of each step.
type tracer struct {
	callee func(flow string) *estimate

	reached map[*spec.Step]stages
	labels  map[string]stages
	// seen has all stages in which anything runs, and ends those in which the body ends.
	seen, ends stages
	grew       bool
}

func trace(body spec.Body, callee func(flow string) *estimate) *tracer {
	t := &tracer{callee: callee, reached: map[*spec.Step]stages{}, labels: map[string]stages{}, grew: true}
	// A goto can bring a later stage to an earlier step.
	for t.grew {
		t.grew = false
		last := t.steps(body.Steps, starting)
		if body.OnError != nil {
			last |= t.steps(body.OnError, t.seen)
		}
		t.ends |= last
	}
	return t
}

// steps returns the stages in which a run can come out of steps that it enters in some.
func (t *tracer) steps(steps []*spec.Step, in stages) stages {
	for _, s := range steps {
		in |= t.labels[s.Label] | t.reached[s]
		t.grew = t.grew || t.reached[s] != in
		t.reached[s] = in
		if in == 0 {
			continue
		}
		// The fault path takes the failures of all that is inside the step.
		outside := t.seen
		t.seen = in
		in = t.step(s, in)
		t.seen |= in
		if s.OnError != nil {
			in |= t.steps(s.OnError, t.seen)
		}
		t.seen |= outside
	}
	return in
}

func (t *tracer) step(s *spec.Step, in stages) (out stages) {
	switch a := s.Action.(type) {
	case *spec.Branch:
		for _, arm := range a.Cases {
			out |= t.steps(arm.Then, in)
		}
		return out | t.steps(a.Else, in)
	case *spec.ForEach:
		out = in | t.steps(a.Do, in)
		if out != in {
			out |= t.steps(a.Do, out)
		}
		return out
	case *spec.Wait:
		t.seen |= resumed
		// Only if every arm can be left out does a run go straight on.
		for _, arm := range a.Arms {
			out |= t.steps(arm.Then, resumed)
			if arm.If == nil {
				in = 0
			}
		}
		return in | out
	case *spec.Call:
		callee := t.callee(a.Flow)
		if callee.pauses {
			t.seen |= resumed
		}
		if callee.ends&starting != 0 {
			out = in
		}
		return out | callee.ends&resumed
	case *spec.Goto:
		t.grew = t.grew || t.labels[a.Label]|in != t.labels[a.Label]
		t.labels[a.Label] |= in
		return 0
	case *spec.Stop:
		t.ends |= in
		return 0
	case *spec.Fail:
		return 0
	default:
		if s.CallsOut {
			return resumed
		}
		return in
	}
}
