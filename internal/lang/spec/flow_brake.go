package spec

import (
	"fmt"
	"math"
	"slices"
	"strconv"
)

const defaultBrake = 1000

var brakeSchema = either(between(1, math.MaxInt32), schema{"enum": []any{"off", false}})

// brake reads a flow's brake, which is 0 for off.
func (c *flowChecker) brake(n *node) int {
	brake, ok := parsed(&c.reader, n, "a number of timers, or off", parseBrake)
	if !ok {
		return defaultBrake
	}
	return brake
}

func parseBrake(text string) (int, error) {
	if text == "off" || text == "false" {
		return 0, nil
	}
	n, err := strconv.ParseInt(text, 10, 32)
	if err != nil || n < 1 {
		return 0, fmt.Errorf("expected a number of timers from 1 to %d, or off, found %q", math.MaxInt32, text)
	}
	return int(n), nil
}

// SendsOrDeletes reports whether a flow can send an email, make an HTTP call, call an action or
// delete a record, by itself or through the flows that it calls, starts or triggers with an event.
func (p *Project) SendsOrDeletes(f *Flow) bool {
	search := harmSearch{project: p, seen: map[*Flow]bool{}, deletes: true}
	return search.inFlow(f)
}

// Sends is SendsOrDeletes, leaving aside what a flow deletes.
func (p *Project) Sends(f *Flow) bool {
	search := harmSearch{project: p, seen: map[*Flow]bool{}}
	return search.inFlow(f)
}

// A harmSearch looks for a step that cannot be taken back.
type harmSearch struct {
	project *Project
	seen    map[*Flow]bool
	// deletes is set if a delete counts.
	deletes bool
}

func (s harmSearch) inFlow(f *Flow) bool {
	return s.inOwnSteps(f) || slices.ContainsFunc(f.Paths, func(p *Path) bool { return s.inBody(p.Body) })
}

// inOwnSteps leaves out the paths, which only a flow's trigger arms.
func (s harmSearch) inOwnSteps(f *Flow) bool {
	if f == nil || s.seen[f] {
		return false
	}
	s.seen[f] = true
	return s.inBody(f.Body)
}

func (s harmSearch) inBody(b Body) bool { return s.inSteps(b.Steps) || s.inSteps(b.OnError) }

func (s harmSearch) inSteps(steps []*Step) bool {
	return slices.ContainsFunc(steps, func(step *Step) bool {
		inBlock := func(b Block) bool { return s.inSteps(b.Steps) }
		return s.inStep(step) || s.inSteps(step.OnError) || slices.ContainsFunc(step.Blocks, inBlock)
	})
}

func (s harmSearch) inStep(step *Step) bool {
	switch step.Keyword {
	case "email", "http", "action":
		return true
	case "delete":
		return s.deletes
	case "call", "start":
		return s.inOwnSteps(s.project.Flows[step.Subject])
	case "publish":
		for _, f := range s.project.Flows {
			if f.Event != nil && f.Event.Event.Name == step.Subject && s.inOwnSteps(f) {
				return true
			}
		}
	}
	return false
}
