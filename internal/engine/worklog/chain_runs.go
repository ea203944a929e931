package worklog

import (
	"fmt"
	"time"

	"github.com/morrow-engine/morrow/internal/lang/flow"
	"github.com/morrow-engine/morrow/internal/store"
)

// How a chain passes from one run to the next, and through waits.

// chainAtCommit returns the chain of the work's run, with the budgets that it hands on.
func (wr *Writer) chainAtCommit(e *Entry) chain {
	c := parseChain(e.Chain)
	if c.waiting {
		c = chain{} // A run that is still waiting gets here only by being cancelled.
	}
	if wr.deployed.Cycles.Has(e.lane.Flow) {
		if e.resumed() {
			c.budgets = c.budgets.open(e.lane.Flow)
		} else {
			c.budgets = c.budgets.begin(e.lane.Flow)
		}
		c.budgets = c.budgets.divide(e.FanOut)
	}
	return c
}

// CameRound reports whether the work's run, whose flow is on a cycle, follows from a flow's second run in its chain, or is that.
func (e *Entry) CameRound() bool {
	c := parseChain(e.Chain)
	flow := e.lane.Flow
	if e.resumed() {
		flow = everyFlow // It opened its flow's budget itself.
	}
	_, has := c.budgets.of(flow)
	return has && !c.waiting
}

// CausedChain returns the chain of whatever the work's run causes.
func (wr *Writer) CausedChain(e *Entry) []string {
	c := wr.chainAtCommit(e)
	c.flows = append(c.flows, e.lane.Flow)
	return c.words()
}

// afterLoop returns the chain of the events about a run that failed as a loop. A flow that listens
// for them may run, however long the chain was. The failed flow has no budget, so the loop cannot restart.
func (e *Entry) afterLoop() []string {
	return chain{looped: true, budgets: budgets{{flow: e.lane.Flow}}}.words()
}

// SuspendChain ends the chain of a paused run that has to wait. Its budgets are kept, in
// case another run ends the wait.
func (e *Entry) SuspendChain() {
	c := parseChain(e.Chain)
	e.Chain = nil
	if len(c.budgets) > 0 {
		e.Chain = chain{waiting: true, budgets: c.budgets}.words()
	}
}

// Meet records that an arm was met at a time. cause is the chain of the change or event that met it.
func Meet(a *store.Arm, at time.Time, cause []string) {
	a.Meet(at)
	if len(cause) > 0 {
		c := parseChain(cause)
		a.Wakes = c.wakes + 1
		a.Budgets = chain{looped: c.looped, budgets: c.budgets}.words()
	}
}

// InheritChain sets the chain of a paused run that takes an arm, from whatever met the arm.
func (wr *Writer) InheritChain(e *Entry, a *store.Arm) {
	own := parseChain(e.Chain)
	if a.Wakes == 0 {
		// No run met the arm, so a run that had to wait starts afresh.
		if own.waiting {
			e.Chain = nil
		}
		return
	}
	next := parseChain(a.Budgets)
	next.wakes = a.Wakes
	// A run that its own cycle wakes has had its share already.
	_, sameCycle := next.budgets.of(e.lane.Flow)
	if sameCycle && wr.deployed.Cycles.Has(e.lane.Flow) {
		next.budgets = own.budgets
	}
	e.Chain = next.words()
}

// CheckLoop returns an error if the work's chain is too long or has no budget left.
func (wr *Writer) CheckLoop(e *Entry) error {
	c := parseChain(e.Chain)
	left, limited := c.budgets.of(e.lane.Flow)
	switch {
	case c.wakes > maxWakes:
		return fmt.Errorf("%w: runs have ended %d waits in a row, the last of them in %s", flow.ErrLoop, c.wakes, e.lane.Flow)
	case e.resumed():
		return nil
	case len(c.flows) >= maxChainLength:
		return fmt.Errorf("%w: %d runs in a row have caused each other: %s", flow.ErrLoop, len(c.flows)+1, c.route(e.lane.Flow))
	case limited && left == 0 && wr.deployed.Cycles.Has(e.lane.Flow):
		return fmt.Errorf("%w: a cycle has fanned out past its budget of %d runs: %s", flow.ErrLoop, CycleBudget, c.route(e.lane.Flow))
	default:
		return nil
	}
}
