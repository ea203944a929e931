package match

import (
	"cmp"
	"slices"
	"time"

	"github.com/morrow-engine/morrow/internal/data/catalog"
	"github.com/morrow-engine/morrow/internal/engine/worklog"
	"github.com/morrow-engine/morrow/internal/lang/value"
	"github.com/morrow-engine/morrow/internal/store"
)

// A row that is loaded again after a TRUNCATE reaches the rules as an update, which arms no time
// from before the TRUNCATE. While the row was away, a batch or a sweep may have cancelled its
// timers. Those are put back first, so that the update finds them as the TRUNCATE did.

// truncateLead is how long before a TRUNCATE a transaction may have begun, and still have found the rows gone.
const truncateLead = time.Minute

// restoreTimers arms again the timers that were cancelled while the rows of some changes were truncated.
func restoreTimers(tx *store.Tx, deployed *catalog.Deployed, o *value.Object, changes []store.Change) error {
	var (
		rows []*value.Row
		ids  []string
	)
	truncatedAt := map[string]time.Time{}
	for _, c := range changes {
		if c.Old != nil && !c.Origin.TruncatedAt.IsZero() && truncatedAt[c.Old.ID()].IsZero() {
			rows = append(rows, c.Old)
			ids = append(ids, c.Old.ID())
			truncatedAt[c.Old.ID()] = c.Origin.TruncatedAt
		}
	}
	if len(rows) == 0 {
		return nil
	}
	paths := slices.DeleteFunc(slices.Clone(deployed.LanesOf[o]), func(lane *catalog.Lane) bool {
		return lane.Kind != catalog.Path || !followsRecords(lane)
	})
	var failure error
	// History is read once the timers are locked, so no batch is in the middle of cancelling one.
	_, err := applyRules(tx, deployed, paths, nil, rows, func(r *rules) {
		history, err := tx.RunsFor(r.lane.Lane, slices.DeleteFunc(slices.Clone(ids), r.hasTimer))
		failure = cmp.Or(failure, err)
		r.writer.Cause = worklog.Cause{Kind: worklog.CauseImport}
		for _, run := range lastTimers(history) {
			wasAway := run.Reason == worklog.RecordDeleted && run.FinishedAt.After(truncatedAt[run.Record].Add(-truncateLead))
			if wasAway && run.Lane == r.lane.ID && !run.ArmedAt.IsZero() {
				r.addTimer(worklog.FirstAttempt(run.Record, run.ArmedAt, run.User, nil), run.Due)
			}
		}
	})
	return cmp.Or(failure, err)
}

// lastTimers returns the row of history for each record's latest timer.
func lastTimers(history []*store.Run) map[string]*store.Run {
	slices.SortFunc(history, func(a, b *store.Run) int { return cmp.Compare(a.ID, b.ID) })
	last := map[string]*store.Run{}
	for _, run := range history {
		last[run.Record] = run
	}
	return last
}
