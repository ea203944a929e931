package spec

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/morrow-engine/morrow/internal/lang/value"
)

// maxCallDepth is how many flows a chain of calls may hold.
const maxCallDepth = 50

// flows takes two rounds, since a flow may start any other. A call needs the
// types of its callee's outputs, so the callee is checked when it is first asked
// for, which puts the flows in order and shows up any loop.
func (c *checker) flows(docs []*Document) {
	for _, d := range docs {
		c.draft(d)
	}
	for _, d := range docs {
		draft := c.drafts[d.Name]
		c.finish(draft)
		c.problems = append(c.problems, draft.found...)
		c.project.Flows[d.Name] = draft.flow
		if draft.flow.Schedule != nil {
			c.project.Schedules[d.Name] = draft.flow.Schedule
		}
	}
}

// draft reads as much of a flow as others need in order to start it.
func (c *checker) draft(d *Document) *flowChecker {
	draft := &flowChecker{checker: c, document: d, flow: &Flow{Name: d.Name, Pos: d.Pos, uses: newUsage()}}
	draft.broken = !c.passes(d, draft.declare)
	c.drafts[d.Name] = draft
	return draft
}

// finish checks the rest of a flow, once. Its problems are kept apart from those
// of the caller being checked, which drops its own at each pass.
func (c *checker) finish(draft *flowChecker) {
	if draft.finished {
		return
	}
	outer := c.reader
	c.reader = reader{}
	c.calling = append(c.calling, draft.flow.Name)
	draft.check()
	draft.finished = true
	draft.broken = draft.broken || c.errorCount > 0
	draft.found = c.problems
	c.reader = outer
	c.calling = c.calling[:len(c.calling)-1]
}

// CheckFlow checks a flow, such as an earlier version of one of the project's,
// against the project, which it leaves alone. Its error is Problems.
func (p *Project) CheckFlow(d *Document) (*Flow, error) {
	if d.Kind != KindFlow {
		return nil, Problems{{d.Pos, d.Name + " is not a flow"}}
	}
	scratch := *p
	scratch.Warnings = nil
	c := newChecker(&scratch)
	draft := c.draft(d)
	c.finish(draft)
	if draft.broken {
		problems := slices.Concat(d.problems, c.problems, draft.found)
		if len(problems) == 0 {
			problems.add(d.Pos, "%s uses vars, which could not be read", d.Name)
		}
		return nil, problems.err()
	}
	return draft.flow, nil
}

// flowNamed returns a flow that can be started, or nil. Only what draft reads is
// sure to be filled in.
func (s *scope) flowNamed(n *node) *Flow {
	if !s.expect(n, scalarNode, "the name of a flow") {
		return nil
	}
	f := s.project.Flows[n.text]
	if draft := s.drafts[n.text]; draft != nil {
		f = draft.flow
		if !draft.declared {
			s.errorCount++
			return nil
		}
	}
	switch {
	case f == nil && len(s.drafts) > value.MostToSearch:
		s.unknownName(n, KindFlow, fmt.Errorf("unknown flow %q", n.text))
		return nil
	case f == nil:
		names := slices.Concat(slices.Collect(maps.Keys(s.project.Flows)), slices.Collect(maps.Keys(s.drafts)))
		slices.Sort(names)
		s.unknownName(n, KindFlow, fmt.Errorf("unknown flow %q%s", n.text, value.Suggest(n.text, slices.Compact(names))))
		return nil
	case !f.hasSteps:
		s.problem(n.pos, "%s has no steps of its own to run; only its trigger arms its paths", f.Name)
		return nil
	}
	s.uses.flows[f.Name] = true
	s.uses.refsOf(f.Inputs)
	return f
}

// callable finishes the flow that n names, and reports whether its outputs are known.
func (c *flowChecker) callable(n *node, callee *Flow) bool {
	if i := slices.Index(c.calling, callee.Name); i >= 0 {
		c.problem(n.pos, "these flows call each other in a loop: %s → %s; to run a flow again, use start",
			strings.Join(c.calling[i:], " → "), callee.Name)
		return false
	}
	if len(c.calling)+callee.depth >= maxCallDepth {
		c.problem(n.pos, "this is part of a chain of more than %d flows that call each other", maxCallDepth)
		return false
	}
	if draft := c.drafts[callee.Name]; draft != nil {
		c.finish(draft)
		if draft.broken {
			c.errorCount++
			return false
		}
	}
	c.flow.uses.calls[callee.Name] = true
	c.flow.depth = max(c.flow.depth, callee.depth+1)
	return true
}
