package worklog

import (
	"slices"
	"time"

	"github.com/morrow-engine/morrow/internal/data/catalog"
)

// A path that catches up takes the place of its flow's last run in the chain.

// HasRunOf reports whether a stored chain has a run of the flow.
func HasRunOf(words []string, flow string) bool {
	return slices.Contains(parseChain(words).flows, flow)
}

// BeforeRunOf returns a stored chain as it was before the flow's last run, less the budgets that were opened since.
func BeforeRunOf(words []string, flow string) []string {
	return parseChain(words).beforeRunOf(flow).words()
}

func (c chain) beforeRunOf(flow string) chain {
	for i, name := range slices.Backward(c.flows) {
		if name == flow {
			c.budgets = slices.DeleteFunc(c.budgets, func(b budget) bool { return slices.Contains(c.flows[i:], b.flow) })
			c.flows = c.flows[:i]
			break
		}
	}
	return c
}

// CatchUp is BeforeRunOf for a path's flow, and also notes the time for which the path is armed.
func CatchUp(words []string, path *catalog.Lane, at time.Time) []string {
	c := parseChain(words).beforeRunOf(path.Flow)
	c.caughtUp = slices.DeleteFunc(c.caughtUp, func(t pathTime) bool { return t.lane == path.ID })
	c.caughtUp = append(c.caughtUp, pathTime{lane: path.ID, at: at})
	return c.words()
}

// CaughtUpTo returns the time that CatchUp last noted in a stored chain for a path, or the zero time.
func CaughtUpTo(words []string, path *catalog.Lane) time.Time {
	for _, t := range parseChain(words).caughtUp {
		if t.lane == path.ID {
			return t.at
		}
	}
	return time.Time{}
}
