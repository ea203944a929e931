package store

import (
	"slices"

	"github.com/morrow-engine/morrow/internal/lang/value"
)

// inRunsByLane is the condition of the index morrow_runs_by_lane, which every run meets. Only a
// query that states it can use the index, so the planner cannot prefer it to a narrower one.
const inRunsByLane = `t.id <> ''`

// runBranches splits morrow.runs for a page in the order of its ids: by lane, and
// also by status if q asks only for runs that are not completed.
func (tx *Tx) runBranches(q Query, whole branch) (parts []branch, err error) {
	statuses := slices.CompactFunc(slices.SortedFunc(slices.Values(filterValues(q, "status")), value.Compare), value.Equal)
	isCompleted := func(status value.Value) bool { return status.Text() == string(Completed) }
	if statuses == nil || slices.ContainsFunc(statuses, isCompleted) {
		tx.plan(inOrder)
		return tx.byLane(q, whole.only(raw(inRunsByLane)), "flow", "path")
	}
	for _, status := range statuses {
		// The first test is the condition of the index morrow_runs_by_status.
		withStatus := compose(`t.status <> 'completed' AND t.status = %s`, tx.text(status.Text()))
		some, err := tx.byLane(q, whole.only(withStatus), "flow", "path")
		if err != nil {
			return nil, err
		}
		parts = append(parts, some...)
	}
	return parts, nil
}
