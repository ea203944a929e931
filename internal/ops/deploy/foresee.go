package deploy

import (
	"fmt"

	"github.com/morrow-engine/morrow/internal/data/catalog"
	"github.com/morrow-engine/morrow/internal/engine/match"
	"github.com/morrow-engine/morrow/internal/store"
)

// foresee stands in for carryOut and survey in a dry run. It takes the same
// surveys through the same pages, on one snapshot, and keeps only their tallies.
func (p *Plan) foresee(tx *store.Tx, c *catalog.Catalog, o Options) error {
	if o.PublishOnly {
		return nil
	}
	deployed, err := c.Preview(tx, p.definitions, p.tables)
	if err != nil {
		return err
	}
	if err := p.checkUnfinished(deployed); err != nil {
		return err
	}
	surveys, err := p.neededSurveys(tx, deployed, o.RunPast)
	if err != nil {
		return err
	}
	return tx.DryRun(p.before.Objects, deployed.Settings.Zone, func() error {
		warned := map[string]bool{}
		for _, s := range surveys {
			lane := deployed.Lanes[s.Lane]
			if s.Timers && !warned[lane.Object] {
				if warned[lane.Object], err = tx.HasChanges(lane.Object); err != nil {
					return err
				} else if warned[lane.Object] {
					p.Warnings = append(p.Warnings, fmt.Sprintf(
						"some changes to %s have not reached their timers yet, so a deploy may move more or fewer; a worker sees to those", lane.Object))
				}
			}
			for !s.Done() {
				if err := match.BackfillPage(tx, deployed, lane, s); err != nil {
					return err
				}
			}
			p.report(PathWork{lane.Flow, lane.Path, s.Tally})
		}
		return nil
	})
}
