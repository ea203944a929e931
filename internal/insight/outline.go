package insight

import (
	"slices"

	"github.com/morrow-engine/morrow/internal/spec"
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
		switch a := s.Action.(type) {
		case *spec.Branch:
			for _, arm := range a.Cases {
				all = flatten(all, arm.Then, per)
			}
			all = flatten(all, a.Else, per)
		case *spec.ForEach:
			all = flatten(all, a.Do, repeat{items: per.items + 1})
		case *spec.Wait:
			for _, arm := range a.Arms {
				all = flatten(all, arm.Then, per)
			}
		}
		all = flatten(all, s.OnError, per)
	}
	return all
}
