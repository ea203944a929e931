package match

import (
	"slices"

	"github.com/morrow-engine/morrow/internal/data/catalog"
	"github.com/morrow-engine/morrow/internal/engine/worklog"
	"github.com/morrow-engine/morrow/internal/lang/formula"
	"github.com/morrow-engine/morrow/internal/lang/value"
	"github.com/morrow-engine/morrow/internal/store"
)

// A run divides its budgets by what it does, but only matching shows how many runs
// each change or event sets off. So they are divided again here, for the runs on the
// same cycle as the author: the flow that made the change or published the event.
// Nothing is counted for an author that is on no cycle.

// divideAmongFollowers returns the changes, each with the share of its budgets that goes to one
// of the records that it reaches.
func divideAmongFollowers(tx *store.Tx, deployed *catalog.Deployed, group []*value.Object, changes []store.Change) ([]store.Change, error) {
	changes = slices.Clone(changes)
	for i, c := range changes {
		if !deployed.Cycles.Has(worklog.Author(c.Origin.Chain)) {
			continue
		}
		shares := 0
		for _, o := range group {
			n, err := countFollowers(tx, deployed, o, c)
			if err != nil {
				return nil, err
			}
			shares += n
		}
		if !c.Origin.Own {
			shares++ // The record itself has one.
		}
		changes[i].Origin.Chain = worklog.ShareOf(c.Origin.Chain, shares)
	}
	return changes, nil
}

// countFollowers counts the records of o from which the author's cycle reads a field that
// the change altered. It stops where each share would be nothing.
func countFollowers(tx *store.Tx, deployed *catalog.Deployed, o *value.Object, c store.Change) (int, error) {
	var (
		counted   []formula.Path
		followers []string
	)
	for _, lane := range deployed.LanesOf[o] {
		if !fitsTables(lane) || !worklog.ContinuesCycle(deployed, c.Origin.Chain, lane) {
			continue
		}
		for _, p := range lane.Follows {
			if slices.ContainsFunc(counted, func(q formula.Path) bool { return slices.Equal(p, q) }) {
				continue
			}
			counted = append(counted, p)
			ids, err := followersByPath(tx, o, p, c)
			if err != nil {
				return 0, err
			}
			followers = append(followers, ids...)
		}
	}
	return len(distinct(followers)), nil
}

// followersByPath returns the records of o for which a change alters the end of a path, up to the budget of a cycle.
func followersByPath(tx *store.Tx, o *value.Object, p formula.Path, c store.Change) ([]string, error) {
	if c.New == nil && p.Last().Rollup == nil {
		return nil, nil // The run that deleted it has counted the refs that this empties.
	}
	targets := altered(c, p)
	if len(targets) == 0 || len(p) == 1 {
		return targets, nil
	}
	points := formula.Cond{Op: formula.In, Field: p[:len(p)-1], Value: value.NewTextList(targets)}
	return tx.SelectIDs(store.Query{Object: o, Filter: []formula.Cond{points}, Limit: worklog.CycleBudget + 1})
}

// eventRuns has how many runs each event starts on its author's cycle.
type eventRuns map[*store.Event]int

// countEventRuns matches events of one name as a dry run, to learn how many runs share each one's budgets.
func countEventRuns(tx *store.Tx, deployed *catalog.Deployed, events []*store.Event) (eventRuns, error) {
	runs := eventRuns{}
	for _, lane := range deployed.Triggered[events[0].Name] {
		var onCycle []*store.Event
		for _, e := range events {
			if worklog.ContinuesCycle(deployed, e.Chain, lane) {
				onCycle = append(onCycle, e)
			}
		}
		if len(onCycle) == 0 || !fitsTables(lane) {
			continue
		}
		counter := starter{tx: tx, deployed: deployed, lane: lane, runs: runs, counting: true}
		if err := counter.start(onCycle); err != nil {
			return nil, err
		}
	}
	return runs, nil
}
