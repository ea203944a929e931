package worklog

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/morrow-engine/morrow/internal/lang/flow"
	"github.com/morrow-engine/morrow/internal/store"
)

const (
	longestChain = 16
	mostWakes    = 1000
)

// A chain is what some work knows of the runs that led to it with no time passing.
// It is stored as words: a mark for each of the first fields that is set, and then
// the flows, as in "~3 ping=499 ping pong".
type chain struct {
	// wakes counts the waits in a row that runs have ended. A wait starts the flows afresh,
	// since a run may well ask another a hundred questions, but not for ever.
	wakes int
	// waiting is set while a run waits. Its budgets then hold only if a run ends the wait.
	waiting bool
	// looped is set if the work follows from a run that failed as a loop.
	looped  bool
	budgets budgets
	// flows has the flow of each run.
	flows []string
}

// These are in no flow's name.
const (
	wakesMark   = "~"
	waitingMark = "?"
	loopedMark  = "!"
	budgetMark  = "="
)

func parseChain(words []string) (c chain) {
	for i, word := range words {
		name, left, isBudget := strings.Cut(word, budgetMark)
		switch {
		case isBudget:
			n, _ := strconv.Atoi(left) // What is unreadable is spent.
			c.budgets = append(c.budgets, budget{flow: name, left: n})
		case strings.HasPrefix(word, wakesMark):
			c.wakes, _ = strconv.Atoi(word[len(wakesMark):])
		case word == waitingMark:
			c.waiting = true
		case word == loopedMark:
			c.looped = true
		default:
			c.flows = slices.Clip(words[i:])
			return c
		}
	}
	return c
}

func (c chain) words() (words []string) {
	if c.wakes > 0 {
		words = append(words, wakesMark+strconv.Itoa(c.wakes))
	}
	if c.waiting {
		words = append(words, waitingMark)
	}
	if c.looped {
		words = append(words, loopedMark)
	}
	for _, b := range c.budgets {
		words = append(words, b.flow+budgetMark+strconv.Itoa(b.left))
	}
	return append(words, c.flows...)
}

// Author returns the flow of the last run in a stored chain, or "" if it has none.
func Author(words []string) string {
	flows := parseChain(words).flows
	if len(flows) == 0 {
		return ""
	}
	return flows[len(flows)-1]
}

// chainAtCommit returns the chain of the work's run, with the budgets that it hands on.
func (wr *Writer) chainAtCommit(e *Entry) chain {
	c := parseChain(e.Chain)
	if c.waiting {
		c = chain{} // It is being cancelled.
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

func (e *Entry) resumed() bool { return e.State.Run != "" }

// CausedChain returns the chain of whatever the work's run causes.
func (wr *Writer) CausedChain(e *Entry) []string {
	c := wr.chainAtCommit(e)
	c.flows = append(c.flows, e.lane.Flow)
	return c.words()
}

// afterLoop returns the chain of the events about a run that failed as a loop. A flow
// that hears of it may run, however long the chain was, but cannot revive the loop.
func (e *Entry) afterLoop() []string {
	return chain{looped: true, budgets: budgets{{flow: e.lane.Flow}}}.words()
}

// SuspendChain ends the chain of a paused run whose wait is not over yet.
func (e *Entry) SuspendChain() {
	c := parseChain(e.Chain)
	e.Chain = nil
	if len(c.budgets) > 0 {
		e.Chain = chain{waiting: true, budgets: c.budgets}.words()
	}
}

// Meet records that an arm was met at a time, by something that a chain led to.
func Meet(a *store.Arm, at time.Time, cause []string) {
	a.Meet(at)
	if len(cause) > 0 {
		c := parseChain(cause)
		a.Wakes = c.wakes + 1
		a.Budgets = chain{looped: c.looped, budgets: c.budgets}.words()
	}
}

// InheritChain gives a paused run the chain with which it takes an arm.
func (wr *Writer) InheritChain(e *Entry, a *store.Arm) {
	own := parseChain(e.Chain)
	if a.Wakes == 0 {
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

// CheckLoop returns the failure of work whose chain is too long or has no budget left, or nil.
func (wr *Writer) CheckLoop(e *Entry) error {
	c := parseChain(e.Chain)
	left, limited := c.budgets.of(e.lane.Flow)
	switch {
	case c.wakes > mostWakes:
		return fmt.Errorf("%w: runs have ended %d waits in a row, the last of them in %s", flow.ErrLoop, c.wakes, e.lane.Flow)
	case e.resumed():
		return nil
	case len(c.flows) >= longestChain:
		return fmt.Errorf("%w: %d runs in a row have caused each other: %s", flow.ErrLoop, len(c.flows)+1, c.route(e.lane.Flow))
	case limited && left == 0 && wr.deployed.Cycles.Has(e.lane.Flow):
		return fmt.Errorf("%w: a cycle has fanned out past its budget of %d runs: %s", flow.ErrLoop, CycleBudget, c.route(e.lane.Flow))
	default:
		return nil
	}
}

// route names the chain's flows in order, and then one more.
func (c chain) route(last string) string { return strings.Join(append(c.flows, last), " > ") }

// WithoutLastRun returns a stored chain as it was before its last run, less that flow's own budget.
func WithoutLastRun(words []string) []string {
	c := parseChain(words)
	last := len(c.flows) - 1
	c.budgets = slices.DeleteFunc(c.budgets, func(b budget) bool { return b.flow == c.flows[last] })
	c.flows = c.flows[:last]
	return c.words()
}
