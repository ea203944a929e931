package deploy

import (
	"context"
	"errors"
	"maps"
	"slices"

	"github.com/morrow-engine/morrow/internal/data/catalog"
	"github.com/morrow-engine/morrow/internal/engine/match"
	"github.com/morrow-engine/morrow/internal/lang/spec"
	"github.com/morrow-engine/morrow/internal/store"
)

// orderSurveys leaves a survey for each lane whose timers the deploy affects.
func (p *Plan) orderSurveys(tx *store.Tx, deployed *catalog.Deployed, runPast bool) error {
	for id, lane := range deployed.Lanes {
		if p.beginsArming(lane) {
			tx.BeginArming(id)
		}
	}
	surveys, err := p.neededSurveys(tx, deployed, runPast)
	for _, s := range surveys {
		tx.SaveBackfill(s)
		p.surveys = append(p.surveys, s.Lane)
	}
	return err
}

func (p *Plan) beginsArming(lane *catalog.Lane) bool {
	was := p.before.Lanes[lane.ID]
	return match.FollowsDate(lane) && (was == nil || !match.FollowsDate(was))
}

func (p *Plan) neededSurveys(tx *store.Tx, deployed *catalog.Deployed, runPast bool) (surveys []*store.Backfill, err error) {
	for _, id := range slices.Sorted(maps.Keys(deployed.Lanes)) {
		was, lane := p.before.Lanes[id], deployed.Lanes[id]
		change := p.change(spec.KindFlow, lane.Flow)
		asked := change != nil && change.Action != Kept && lane.Kind == catalog.Path
		s := &store.Backfill{
			Lane:    id,
			Timers:  was != nil && timing(was) != timing(lane),
			Records: match.FollowsDate(lane) && lane.PathDef.Existing && (p.beginsArming(lane) || runPast && asked),
			RunPast: runPast && asked,
			User:    tx.Actor(),
		}
		if s.Done() && !asked {
			continue
		}
		// One that an earlier deploy did not get to finish is part of this one.
		earlier, err := tx.Backfill(id)
		if err != nil {
			return nil, err
		}
		if earlier.Sweep {
			earlier = &store.Backfill{} // The next sweep does what this one has left.
		}
		s.Timers, s.Records = s.Timers || earlier.Timers, s.Records || earlier.Records && !earlier.Retimed
		// The next sweep would arm these, but some may be due before it.
		if !s.Records && match.FollowsDate(lane) && (s.Timers || earlier.Records || changesWhile(was, lane)) {
			s.Records, s.Retimed = true, true
		}
		if s.RunPast = s.RunPast || earlier.Records && earlier.RunPast; !s.Done() {
			surveys = append(surveys, s)
		}
	}
	return surveys, nil
}

// changesWhile reports whether a path has another while than it had, which more records may meet.
func changesWhile(was, lane *catalog.Lane) bool {
	return was != nil && was.PathDef != nil && was.PathDef.OwnWhile() != lane.PathDef.OwnWhile()
}

// timing differs between two states of a lane if its work may have to move or go.
func timing(lane *catalog.Lane) string {
	switch {
	case lane.PathDef != nil:
		return lane.PathDef.Timing
	case lane.Removed:
		return "removed"
	default:
		return ""
	}
}

// survey sees the plan's surveys to their end, with the help of any workers.
func (p *Plan) survey(ctx context.Context, c *catalog.Catalog) error {
	for _, id := range p.surveys {
		var work PathWork
		for done := false; !done; {
			err := c.Transact(ctx, store.Background, p.Env, func(tx *store.Tx, deployed *catalog.Deployed) error {
				lane := deployed.Lanes[id]
				s, err := match.Backfill(tx, deployed, lane)
				work, done = PathWork{lane.Flow, lane.Path, s.Tally}, s.Done()
				return err
			})
			if errors.Is(err, store.ErrBusy) {
				done = false
			} else if err != nil {
				return err
			}
		}
		p.report(work)
	}
	return nil
}

func (p *Plan) report(work PathWork) {
	if work.Tally != (store.Tally{}) {
		p.Paths = append(p.Paths, work)
	}
}
