package runs

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/morrow-engine/morrow/internal/data/catalog"
	"github.com/morrow-engine/morrow/internal/engine/worklog"
	"github.com/morrow-engine/morrow/internal/lang/flow"
	"github.com/morrow-engine/morrow/internal/store"
)

// RetryOptions say how runs are retried.
type RetryOptions struct {
	// As, unless it is "", is the user as whom they go on, who must not be inactive.
	As string
	// Restart has those that would stay on an earlier version begin again under the deployed one.
	Restart bool
}

// Retried is what a retry did.
type Retried struct {
	Count  int      `json:"count" doc:"How many runs are to be tried again."`
	Behind []Behind `json:"behind,omitempty" doc:"The runs that cannot go on under the deployed version, since steps that they have committed have changed."`
}

// Behind is some runs of one version that the deployed version cannot reach.
type Behind struct {
	Flow      string   `json:"flow"`
	Path      string   `json:"path,omitempty"`
	Version   int      `json:"version" doc:"The version that they were on."`
	Runs      int      `json:"runs"`
	Restarted bool     `json:"restarted" doc:"Whether they now begin again under the deployed version."`
	Repeats   []string `json:"repeats" doc:"The steps that some of them have committed, and that a restart repeats."`
}

// Retry makes the failed or retrying runs that meet a condition on morrow.runs due now.
func Retry(ctx context.Context, c *catalog.Catalog, env, where string, options RetryOptions) (Retried, error) {
	if err := checkActive(ctx, c, env, options.As); err != nil {
		return Retried{}, err
	}
	groups := behindGroups{byLane: map[int64]*Behind{}, seen: map[string]bool{}}
	retry := worklog.Retry{As: options.As, Restart: options.Restart, Behind: groups.add}
	count, err := applyToMatching(ctx, c, env, where, retry.Act)
	return Retried{count, groups.sorted()}, err
}

func checkActive(ctx context.Context, c *catalog.Catalog, env, user string) error {
	if user == "" {
		return nil
	}
	return c.Store.Transact(ctx, store.Read, env, func(tx *store.Tx) error {
		inactive, err := tx.InactiveUsers([]string{strings.ToLower(user)})
		if len(inactive) > 0 {
			return store.Rejectedf("%s is inactive", user)
		}
		return err
	})
}

// behindGroups collects, by lane, the runs that the deployed version cannot continue.
type behindGroups struct {
	byLane map[int64]*Behind
	// seen keeps a run from counting twice when its page is tried again.
	seen map[string]bool
}

func (g behindGroups) add(run string, lane *catalog.Lane, upgrade flow.Upgrade) {
	if g.seen[run] {
		return
	}
	g.seen[run] = true
	group := g.byLane[lane.ID]
	if group == nil {
		group = &Behind{Flow: lane.Flow, Path: lane.Path, Version: lane.Version, Restarted: upgrade.Restarted, Repeats: []string{}}
		g.byLane[lane.ID] = group
	}
	group.Runs++
	for _, step := range upgrade.Repeats {
		if !slices.Contains(group.Repeats, step) {
			group.Repeats = append(group.Repeats, step)
		}
	}
}

func (g behindGroups) sorted() (groups []Behind) {
	for _, group := range g.byLane {
		groups = append(groups, *group)
	}
	slices.SortFunc(groups, func(a, b Behind) int {
		return cmp.Or(cmp.Compare(a.Flow, b.Flow), cmp.Compare(a.Path, b.Path), cmp.Compare(a.Version, b.Version))
	})
	return groups
}
