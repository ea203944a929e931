package why

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/morrow-engine/morrow/internal/engine/firing"
	"github.com/morrow-engine/morrow/internal/ops/schedules"
	"github.com/morrow-engine/morrow/internal/store"
)

func (in *explainer) explainSchedules(histories []*pathHistory) ([]ExplainedSchedule, error) {
	// A schedule runs the steps of its flow.
	steps := map[string]*pathHistory{}
	for _, s := range histories {
		if s.lane.Path == "" && s.lane.Program != nil {
			steps[s.lane.Flow] = s
		}
	}
	var names []string
	for name, s := range in.deployed.Schedules {
		if steps[s.Flow] != nil {
			names = append(names, name)
		}
	}
	all := []ExplainedSchedule{}
	if names == nil {
		return all, nil
	}
	states, err := in.tx.Schedules(names, store.NoLock)
	if err != nil {
		return nil, err
	}
	for _, state := range states {
		d := schedules.Describe(in.deployed, firing.TimelineOf(in.deployed, state), in.tx.Now)
		e := ExplainedSchedule{
			Name:      d.Name,
			Flow:      d.Flow,
			State:     d.State,
			Timetable: d.Timetable,
			Next:      d.Next,
			Where:     in.deployed.Schedules[d.Name].Where,
			Reasons:   []Because{},
		}
		lane := steps[d.Flow].lane
		if d.State == "ended" {
			e.Reasons = because(d.State, "the schedule has ended")
		} else if d.State != "active" {
			e.Reasons = because(d.State, "the schedule is %s", d.State)
		} else if state := in.stateOf(lane); state != "active" {
			e.Reasons = because(state, "its flow, %s, is %s", d.Flow, state)
		}
		if d.Problem != "" {
			e.Reasons = append(e.Reasons, Because{"error", d.Problem})
		} else if lane.Mismatch == "" {
			if err := in.filter(&e, steps[d.Flow]); err != nil {
				return nil, err
			}
		}
		if last, err := in.tx.LastFiring(d.Name); err != nil {
			return nil, err
		} else if last != nil && last.Status != store.Completed {
			due := When(local(last.Due, in.deployed.Schedules[d.Name].Zone))
			e.Trouble = fmt.Sprintf("the one for %s ended as %s: %s", due, last.Status, cmp.Or(last.Error, last.Reason))
		}
		all = append(all, e)
	}
	slices.SortFunc(all, func(a, b ExplainedSchedule) int { return cmp.Compare(a.Name, b.Name) })
	return all, nil
}

// filter applies to the record the tests that a firing would.
func (in *explainer) filter(e *ExplainedSchedule, s *pathHistory) error {
	if in.row == nil {
		e.Reasons = append(e.Reasons, Because{"no_record", "there is no such record"})
		return nil
	}
	var parts []string
	where, failure := in.deployed.Condition(in.object, e.Where)
	if failure == nil {
		if err := in.cache.Resolve(func() { parts, failure = in.evaluator(s.lane).Unselected(where, in.row, in.tx.Now) }); err != nil {
			return err
		}
	}
	e.Matches = parts == nil && failure == nil
	if failure != nil {
		e.Reasons = append(e.Reasons, Because{"error", failure.Error()})
	}
	for _, part := range parts {
		e.Reasons = append(e.Reasons, Because{"filter_false", part})
	}
	occupied, err := in.tx.Unfinished(e.Flow, []string{in.ID})
	if e.Matches && occupied[in.ID] {
		e.Reasons = append(e.Reasons, because("occupied", "a firing skips it while it has an unfinished run of %s", e.Flow)...)
	}
	return err
}
