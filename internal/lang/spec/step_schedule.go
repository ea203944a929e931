package spec

import (
	"fmt"
	"maps"
	"slices"

	"github.com/morrow-engine/morrow/internal/lang/formula"
	"github.com/morrow-engine/morrow/internal/lang/value"
)

// SwitchSchedule starts or stops the timetable of a schedule, or of a flow's own.
type SwitchSchedule struct {
	Name string
	On   bool
}

// Tally adds to the totals of the firing that started the run.
type Tally struct{ Totals []Total }

// Amounts returns the amount of each total, in order.
func (t *Tally) Amounts() (amounts []*formula.Expr) {
	for _, total := range t.Totals {
		amounts = append(amounts, total.Amount)
	}
	return amounts
}

// A Total is a name, and a decimal to add to it.
type Total struct {
	Name   string
	Amount *formula.Expr
}

func (*SwitchSchedule) action() {}
func (*Tally) action()          {}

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
	name, draft := n.text, s.drafts[n.text]
	s.uses.switches[name] = true
	switch {
	case draft != nil && draft.keys["schedule"] != nil:
		s.uses.flows[name] = true
	case s.project.Schedules[name] != nil:
	case draft != nil || s.project.Flows[name] != nil:
		s.problem(n.pos, "the flow %s has no schedule of its own; give it one, or name the schedule that runs it", name)
	case s.lostDefinitions[definition{KindFlow, name}]:
		s.faults++
	default:
		s.dangling(n, KindSchedule, fmt.Errorf("unknown schedule %q%s", name, value.Suggest(name, s.scheduleNames())))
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

func (b *bodyChecker) tally(m mapping) Action {
	n, tally, seen := m["tally"], &Tally{}, map[string]Pos{}
	for _, e := range b.entries(n, "a mapping from the names of totals to what is added to them") {
		tally.Totals = append(tally.Totals, Total{b.uniqueName(e.key, "total", seen), b.typed(e.value, value.TypeOf(value.Decimal))})
	}
	if n.is(mapNode) && len(n.entries) == 0 {
		b.problem(n.pos, "a tally needs at least one total")
	}
	return tally
}
