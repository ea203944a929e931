package store

import (
	"slices"

	"github.com/morrow-engine/morrow/internal/lang/value"
)

// A burst must not pay for an index of runs by lane. So runs that complete in a
// crowd are left out of it, and are found by their batch instead: their ids were
// made side by side, just before its own.

// crowd is how many runs make one, which is enough to fill a page.
const crowd = 101

// crowding returns the column that keeps new runs out of that index, if they are a crowd.
func crowding(runs []*Run) []column {
	completed := 0
	for _, r := range runs {
		if r.Status == Completed {
			completed++
		}
	}
	if completed < crowd {
		return nil
	}
	return []column{columnOf(runs, "crowded", value.Boolean, func(r *Run) (crowded value.Value) {
		if r.Status == Completed {
			crowded = value.NewBoolean(true)
		}
		return crowded
	})}
}

// runBranches splits morrow.runs for a page in the order of its ids.
func (tx *Tx) runBranches(q Query, whole branch) (parts []branch, err error) {
	statuses := slices.CompactFunc(slices.SortedFunc(slices.Values(among(q, "status")), value.Compare), value.Equal)
	if statuses == nil || slices.ContainsFunc(statuses, func(s value.Value) bool { return s.Text() == string(Completed) }) {
		return tx.crowdBranches(q, whole)
	}
	for _, status := range statuses {
		some, err := tx.byLane(q, whole.only(compose(`t.status <> 'completed' AND t.status = %s`, tx.text(status.Text()))), "flow", "path")
		if err != nil {
			return nil, err
		}
		parts = append(parts, some...)
	}
	return parts, nil
}

// crowdBranches returns the range of ids in which the lanes have crowds, and each lane's runs outside that.
func (tx *Tx) crowdBranches(q Query, whole branch) ([]branch, error) {
	lanes, err := tx.lanesOf(q, raw("1 = 1"), "flow", "path")
	if len(lanes) == 0 {
		return nil, err
	}
	// Adding 0 keeps the planner to the order of the ids.
	all := whole.and(tx.inIntegers("t.lane + 0", lanes))
	probe := tx.sql(`SELECT count(*), min(id), max(id) FROM (
			SELECT CASE WHEN size >= %s THEN id END AS id FROM @batches WHERE %s ORDER BY lane, started_at LIMIT %s) AS b`,
		number(crowd), tx.inIntegers("lane", lanes), number(fewRows))
	var (
		batches               int
		firstBatch, lastBatch string
	)
	err = tx.scanOne(probe, into(&batches), into(&firstBatch), into(&lastBatch))
	tx.plan(inOrder)
	if err != nil || batches == fewRows {
		// Lanes that busy fill a page soon.
		return []branch{all}, err
	}
	loose := whole.only(raw("t.crowded IS NULL"))
	if firstBatch == "" {
		return tx.byLane(q, loose, "flow", "path")
	}
	first, last := tx.text(value.FirstIDAt(value.TimeOfID(firstBatch).Add(-idSlack))), tx.text(lastBatch)
	parts, err := tx.byLane(q, loose, "flow", "path")
	ranges := []branch{all.and(compose(`t.id >= %s AND t.id <= %s`, first, last))}
	for _, b := range parts {
		ranges = append(ranges, b.and(compose(`t.id < %s`, first)), b.and(compose(`t.id > %s`, last)))
	}
	return ranges, err
}
