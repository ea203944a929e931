package spec

import (
	"fmt"
	"maps"
	"slices"

	"github.com/morrow-engine/morrow/internal/lang/value"
)

// SwitchSchedule starts or stops the timetable of a schedule, or of a flow's own.
type SwitchSchedule struct {
	Name string
	On   bool
}

func (s *SwitchSchedule) describe() Description { return Description{Subject: s.Name} }

var startScheduleStep = stepKind{
	form: stepForm([]string{"start_schedule"}),
	read: (*bodyChecker).startSchedule,
	help: keyHelp{
		"step.start_schedule": {stringSchema, "Switches this schedule on."},
	},
}

var stopScheduleStep = stepKind{
	form: stepForm([]string{"stop_schedule"}),
	read: (*bodyChecker).stopSchedule,
	help: keyHelp{
		"step.stop_schedule": {stringSchema, "Switches this schedule off."},
	},
}

func (b *bodyChecker) startSchedule(m mapping) Action {
	return &SwitchSchedule{Name: b.scheduleNamed(m["start_schedule"]), On: true}
}

func (b *bodyChecker) stopSchedule(m mapping) Action {
	return &SwitchSchedule{Name: b.scheduleNamed(m["stop_schedule"])}
}

func (s *scope) scheduleNamed(n *node) string {
	if !s.expect(n, scalarNode, "the name of a schedule") {
		return ""
	}
	name := n.text
	draft := s.drafts[n.text]
	s.uses.switches[name] = true
	switch {
	case draft != nil && draft.keys["schedule"] != nil:
		s.uses.flows[name] = true
	case s.project.Schedules[name] != nil:
	case draft != nil || s.project.Flows[name] != nil:
		s.problem(n.pos, "the flow %s has no schedule of its own; give it one, or name the schedule that runs it", name)
	case s.brokenDefinitions[definition{KindFlow, name}]:
		s.errorCount++
	default:
		s.unknownName(n, KindSchedule, fmt.Errorf("unknown schedule %q%s", name, value.Suggest(name, s.scheduleNames())))
	}
	return name
}

// scheduleNames includes those of the flows that are being checked. It is nil if they are too many to search for a hint.
func (c *checker) scheduleNames() []string {
	if len(c.project.Schedules)+len(c.drafts) > value.MostToSearch {
		return nil
	}
	names := slices.Collect(maps.Keys(c.project.Schedules))
	for name, draft := range c.drafts {
		if draft.keys["schedule"] != nil {
			names = append(names, name)
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}
