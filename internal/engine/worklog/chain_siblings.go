package worklog

import (
	"slices"

	"github.com/morrow-engine/morrow/internal/data/catalog"
)

// ContinuesCycle reports whether the run that ends a chain is on the lane's cycle.
func ContinuesCycle(deployed *catalog.Deployed, words []string, lane *catalog.Lane) bool {
	return deployed.Cycles.Together(Author(words), lane.Flow)
}

// A recordChange is one change, as it reaches one record.
type recordChange struct {
	change int64
	record string
}

// NoteSibling remembers new work that the change in wr.Cause has started on a cycle,
// for DivideAmongSiblings.
func (wr *Writer) NoteSibling(e *Entry) {
	if !ContinuesCycle(wr.deployed, wr.Cause.change.Origin.Chain, e.lane) {
		return
	}
	if wr.siblings == nil {
		wr.siblings = map[recordChange][]*Entry{}
	}
	key := recordChange{change: wr.Cause.change.ID, record: e.Record}
	wr.siblings[key] = append(wr.siblings[key], e)
}

// DivideAmongSiblings has the runs that one change starts for one record share its budgets.
func (wr *Writer) DivideAmongSiblings() {
	for _, entries := range wr.siblings {
		// A timer that lies ahead has no chain.
		entries = slices.DeleteFunc(entries, func(e *Entry) bool { return e.gone || e.Chain == nil })
		for _, e := range entries {
			e.Chain = ShareOf(e.Chain, len(entries))
		}
	}
}
