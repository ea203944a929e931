package cost

import (
	"slices"

	"github.com/morrow-engine/morrow/internal/lang/formula"
	"github.com/morrow-engine/morrow/internal/lang/spec"
	"github.com/morrow-engine/morrow/internal/lang/value"
)

// A runLoad is what one run asks of the database: its statements, and their rows.
type runLoad struct {
	counts
	rows counts
}

func newRunLoad() runLoad { return runLoad{newCounts(), newCounts()} }

func (l runLoad) totals() [4]total {
	return [...]total{l.queries, l.writes, l.rows.queries, l.rows.writes}
}

func (l runLoad) add(more runLoad, per repeat) {
	l.counts.add(more.counts, per)
	l.rows.add(more.rows, per)
}

// raise makes the load at least as great as another in every respect.
func (l runLoad) raise(other runLoad) {
	for i, t := range l.totals() {
		for per, n := range other.totals()[i] {
			t[per] = max(t[per], n)
		}
	}
}

// runLoadOf returns the load of a step without the steps inside it, given its statements.
func runLoadOf(action spec.Action, queries, writes int) runLoad {
	l := newRunLoad()
	each := repeat{items: 1}
	l.addStatements(queries, writes, repeat{})
	// Each query is for one ref, but for those below.
	l.rows.addStatements(queries, writes, repeat{})
	many := func(t spec.Target) {
		if t.Records == nil {
			l.rows.addStatements(-1, -1, repeat{})
			l.rows.addStatements(1, 1, each)
		} else if t.Records.Type().Kind == value.List {
			l.rows = newCounts()
			l.rows.addStatements(queries, 1, each)
		}
	}
	switch a := action.(type) {
	case *spec.Get:
		if limit, known := constant(a.Limit); known && !a.First {
			l.rows.addStatements(limit-1, 0, repeat{})
		} else if !a.First {
			l.rows.addStatements(-1, 0, repeat{})
			l.rows.addStatements(1, 0, each)
		}
	case *spec.Update:
		many(a.Target)
	case *spec.Delete:
		many(a.Target)
	default:
	}
	return l
}

func constant(e *formula.Expr) (int, bool) {
	if e == nil {
		return 0, false
	}
	v, known := e.Constant()
	return int(min(max(v.Integer(), 0), 1<<30)), known
}

// maxRunLoad returns the load of the most expensive route through a body, given each step's own
// load.
func maxRunLoad(body spec.Body, all []step, own map[*spec.Step]runLoad) runLoad {
	// A goto can lead from one branch into another.
	exclusive := !slices.ContainsFunc(all, func(s step) bool { return s.Keyword == "goto" })
	var through func(steps []*spec.Step) runLoad
	through = func(steps []*spec.Step) runLoad {
		sum := newRunLoad()
		for _, s := range steps {
			chosen := newRunLoad()
			for _, block := range s.Blocks {
				if exclusive {
					chosen.raise(through(block.Steps))
				} else {
					chosen.add(through(block.Steps), repeat{})
				}
			}
			for _, part := range [...]runLoad{own[s], chosen, through(s.OnError)} {
				sum.add(part, repeat{})
			}
		}
		return sum
	}
	return through(slices.Concat(body.Steps, body.OnError))
}

// assumedItems stands for the length of each list and loop, where a number is needed.
const assumedItems = 10

// at returns a total when each loop and list has so many items.
func (t total) at(items int) (sum int) {
	const enough = 1 << 40
	for per, n := range t {
		for range per.items + per.passes {
			n = min(n*items, enough)
		}
		sum = min(sum+n, enough)
	}
	return sum
}

// safeBatch returns the largest batch that stays within the limits, or 0 if one run does not.
func safeBatch(limits spec.Limits, batch counts, run runLoad, takeTurns bool) int {
	safe := spec.MaxBatch
	shared := [...]total{batch.queries, batch.writes, nil, nil}
	for i, limit := range [...]int{limits.Queries, limits.Writes, limits.RowsRead, limits.RowsWritten} {
		// Runs share their statements unless they take turns, and never their rows.
		if shared[i] != nil && !takeTurns && shared[i].at(assumedItems) <= limit {
			continue
		}
		if each := run.totals()[i].at(assumedItems); each > 0 {
			safe = min(safe, limit/each)
		}
	}
	return safe
}
