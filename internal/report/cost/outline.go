package cost

import (
	"slices"

	"github.com/morrow-engine/morrow/internal/lang/spec"
)

// A step is one of a body's steps, at any depth.
type step struct {
	*spec.Step
	per repeat
}

// outline lists all of a body's steps in the order in which they are written.
func outline(body spec.Body) []step {
	steps := flatten(nil, slices.Concat(body.Steps, body.OnError), repeat{})
	again := make([]bool, len(steps))
	for end, s := range steps {
		if jump, ok := s.Action.(*spec.Goto); ok {
			start := slices.IndexFunc(steps, func(s step) bool { return s.Label == jump.Label })
			for i := start; i <= end; i++ {
				again[i] = true
			}
		}
	}
	for i := range steps {
		if again[i] {
			steps[i].per.passes++
		}
	}
	return steps
}

func flatten(all []step, steps []*spec.Step, per repeat) []step {
	for _, s := range steps {
		all = append(all, step{s, per})
		inner := per
		if _, loops := s.Action.(*spec.ForEach); loops {
			inner.items++
		}
		for _, block := range s.Blocks {
			all = flatten(all, block.Steps, inner)
		}
		all = flatten(all, s.OnError, per)
	}
	return all
}
