package outbox

import (
	"net/http"
	"time"

	"github.com/morrow-engine/morrow/internal/platform/outbound"
)

const (
	// Without a setting, a host gets firstConcurrency calls at once, and up to mostConcurrency if it keeps up.
	firstConcurrency = 16
	mostConcurrency  = 256
	// A host keeps up while it answers within twice its quickest time, and this much for our own delays.
	jitter = 10 * time.Millisecond
	// Of a set concurrency, at most one place in this many is kept for the lanes that have no call in flight.
	keptFree = 20
)

// concurrency says how many requests a host may have in flight. It does no I/O.
type concurrency struct {
	// most is the host's setting, or 0 to go by limit.
	most int
	// callers counts the deployed lanes that can make HTTP calls.
	callers int

	limit float64
	// falls counts the times that limit has fallen.
	falls int
}

func newConcurrency() concurrency { return concurrency{limit: firstConcurrency} }

// A load is what a worker has in hand.
type load struct {
	// inFlight counts the requests, and lanesInFlight the lanes that they are from.
	inFlight, lanesInFlight int
	// lanes counts those that have calls in flight or waiting.
	lanes int
}

// allows reports whether a lane that has some requests in flight may begin another.
// Calls that hang can never take all of another lane's room, unless most is 1.
func (c *concurrency) allows(own int, l load) bool {
	switch {
	case c.most == 0:
		limit := int(c.limit)
		return l.inFlight < limit || own < max(1, limit/l.lanes)
	case own == 0:
		return l.inFlight < c.most
	default:
		kept := min(max(0, c.callers-l.lanesInFlight), max(1, c.most/keptFree))
		return l.inFlight < c.most-kept
	}
}

// keptUp raises the limit after a quick answer to a host that had all it was allowed. That doubles
// the limit with each round of calls until it first falls, and afterwards adds one.
func (c *concurrency) keptUp() {
	step := 1.0
	if c.falls > 0 {
		step = 1 / c.limit
	}
	c.limit = min(c.limit+step, mostConcurrency)
}

// overloaded halves the limit, unless it has fallen since the request began, when it had fallen some times.
func (c *concurrency) overloaded(fallsBefore int) {
	if fallsBefore == c.falls {
		c.falls++
		c.limit = max(1, c.limit/2)
	}
}

// A health is what an answer shows of its host.
type health uint8

const (
	unknown health = iota
	healthy
	overloaded
	// tooLarge is a batch that the host has refused for its size.
	tooLarge
)

func healthOf(answer outbound.Response, err error) health {
	switch {
	case outbound.TimedOut(err), answer.Status == http.StatusTooManyRequests, answer.Status == http.StatusServiceUnavailable:
		return overloaded
	case err != nil, answer.Status/100 == 5:
		return unknown
	default:
		return healthy
	}
}
