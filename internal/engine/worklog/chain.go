package worklog

import (
	"slices"
	"strconv"
	"strings"
	"time"
)

const (
	// maxChainLength is how many runs in a row may cause each other.
	maxChainLength = 16
	// maxWakes is how many waits in a row runs may end.
	maxWakes = 1000
)

// A chain describes the runs that led to some work with no time passing. It is how loops are detected.
// It is stored as a list of words: a mark for each of the first five fields that is set, and then
// the flows, as in "~3 ping=499 ping pong".
type chain struct {
	// wakes counts the waits in a row that were ended by a run. A wait empties flows, since
	// one run may well ask another a hundred questions; this count stops it asking for ever.
	wakes int
	// waiting is set while a run waits. Its budgets then hold only if a run ends the wait.
	waiting bool
	// looped is set if the work follows from a run that failed as a loop.
	looped  bool
	budgets budgets
	// caughtUp has the latest time for which each path has caught up other than by its run's write to its own record.
	caughtUp []pathTime
	// flows has the flow of each run, oldest first.
	flows []string
}

// A pathTime is a time of the path that has a lane.
type pathTime struct {
	lane int64
	at   time.Time
}

// The marks of a stored chain. No flow's name can contain them.
const (
	wakesMark   = "~"
	waitingMark = "?"
	loopedMark  = "!"
	budgetMark  = "="
	timeMark    = "@"
)

// parseChain reads a stored chain.
func parseChain(words []string) (c chain) {
	for i, word := range words {
		name, left, isBudget := strings.Cut(word, budgetMark)
		switch {
		case isBudget:
			n, _ := strconv.Atoi(left) // An unreadable budget counts as used up.
			c.budgets = append(c.budgets, budget{flow: name, left: n})
		case strings.HasPrefix(word, wakesMark):
			c.wakes, _ = strconv.Atoi(word[len(wakesMark):])
		case strings.Contains(word, timeMark):
			c.caughtUp = append(c.caughtUp, parsePathTime(word))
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

// parsePathTime reads what is unreadable as 0, which is no lane's id.
func parsePathTime(word string) pathTime {
	lane, at, _ := strings.Cut(word, timeMark)
	id, _ := strconv.ParseInt(lane, 10, 64)
	micros, _ := strconv.ParseInt(at, 10, 64)
	return pathTime{lane: id, at: time.UnixMicro(micros)}
}

// words returns the chain as it is stored.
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
	for _, t := range c.caughtUp {
		words = append(words, strconv.FormatInt(t.lane, 10)+timeMark+strconv.FormatInt(t.at.UnixMicro(), 10))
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

// route names the chain's flows in order, followed by last.
func (c chain) route(last string) string { return strings.Join(append(c.flows, last), " > ") }
