package cost

import (
	"slices"

	"github.com/morrow-engine/morrow/internal/lang/formula"
	"github.com/morrow-engine/morrow/internal/lang/spec"
	"github.com/morrow-engine/morrow/internal/lang/value"
)

// A load is what one run asks of the database: its statements, and their rows.
type load struct {
	bill
	rows bill
}

func newLoad() load { return load{newBill(), newBill()} }

func (l load) totals() [4]total {
	return [...]total{l.queries, l.writes, l.rows.queries, l.rows.writes}
}

func (l load) add(more load, per repeat) {
	l.bill.add(more.bill, per)
	l.rows.add(more.rows, per)
}

// raise makes the load at least as great as another in every respect.
func (l load) raise(other load) {
	for i, t := range l.totals() {
		for per, n := range other.totals()[i] {
			t[per] = max(t[per], n)
		}
	}
}

// loadOf returns the load of a step without the steps inside it, given its statements.
func loadOf(action spec.Action, queries, writes int) load {
	l, each := newLoad(), repeat{items: 1}
	l.charge(queries, writes, repeat{})
	// Each query is for one ref, but for those below.
	l.rows.charge(queries, writes, repeat{})
	many := func(t spec.Target) {
		if t.Records == nil {
			l.rows.charge(-1, -1, repeat{})
			l.rows.charge(1, 1, each)
		} else if t.Records.Type().Kind == value.List {
			l.rows = newBill()
			l.rows.charge(queries, 1, each)
		}
	}
	switch a := action.(type) {
	case *spec.Get:
		if limit, known := constant(a.Limit); known && !a.First {
			l.rows.charge(limit-1, 0, repeat{})
		} else if !a.First {
			l.rows.charge(-1, 0, repeat{})
			l.rows.charge(1, 0, each)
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

// dearest returns the most that one run's way through a body can come to, given what each step does.
func dearest(body spec.Body, all []step, own map[*spec.Step]load) load {
	// A goto can lead from one branch into another.
	exclusive := !slices.ContainsFunc(all, func(s step) bool { return s.Keyword == "goto" })
	var through func(steps []*spec.Step) load
	through = func(steps []*spec.Step) load {
		sum := newLoad()
		for _, s := range steps {
			chosen := newLoad()
			for _, block := range s.Blocks {
				if exclusive {
					chosen.raise(through(block.Steps))
				} else {
					chosen.add(through(block.Steps), repeat{})
				}
			}
			for _, part := range [...]load{own[s], chosen, through(s.OnError)} {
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
func safeBatch(limits spec.Limits, batch bill, run load, takeTurns bool) int {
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
