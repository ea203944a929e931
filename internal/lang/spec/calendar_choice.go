package spec

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"sync"

	"github.com/morrow-engine/morrow/internal/lang/calendar"
	"github.com/morrow-engine/morrow/internal/lang/formula"
	"github.com/morrow-engine/morrow/internal/lang/value"
)

// A CalendarChoice is a moment's calendar or its within. The zero CalendarChoice gives no calendar.
type CalendarChoice struct {
	// Computed give a calendar's name, or a map of its keys. The first that is not empty counts.
	Computed []*formula.Expr
	// Named counts where none of those does. It may be nil, and Name is then "".
	Named *calendar.Calendar
	Name  string

	project *Project
}

// Choose returns the calendar, which may be nil, and the value for which Project.Calendar gives it again.
func (c *CalendarChoice) Choose(env *formula.Env) (*calendar.Calendar, value.Value, error) {
	for _, x := range c.Computed {
		choice, err := x.Eval(env)
		if err != nil {
			return nil, choice, err
		}
		chosen, err := c.project.Calendar(choice)
		if chosen != nil || err != nil {
			return chosen, choice, err
		}
	}
	return c.Named, value.NewTextOrNull(c.Name), nil
}

// or returns the choice that falls back on another, where it gives no calendar itself.
func (c CalendarChoice) or(other CalendarChoice) CalendarChoice {
	if c.Named != nil {
		return c
	}
	other.Computed = slices.Concat(c.Computed, other.Computed)
	other.project = cmp.Or(c.project, other.project)
	return other
}

// Calendar returns the calendar that a value chooses, by its name or as a map of its
// keys. It returns nil for null and for empty text.
func (p *Project) Calendar(choice value.Value) (*calendar.Calendar, error) {
	switch {
	case choice.IsNull(), choice.Kind() == value.Text && choice.Text() == "":
		return nil, nil
	case choice.Kind() == value.Text:
		return p.calendarByName(choice.Text())
	case choice.Kind() == value.Map:
		return p.givenCalendars.read(choice)
	default:
		return nil, fmt.Errorf("a calendar is a name, or a map of a calendar's keys, not %s", value.Describe(choice))
	}
}

func (p *Project) calendarByName(name string) (*calendar.Calendar, error) {
	if found := p.Calendars[name]; found != nil {
		return found, nil
	}
	return nil, fmt.Errorf("unknown calendar %q%s", name, value.SuggestKey(name, p.Calendars))
}

// calendarsDigest changes with any of the calendars, for what may choose any of them.
func (p *Project) calendarsDigest() (all string) {
	for _, name := range slices.Sorted(maps.Keys(p.calendars)) {
		all += name + " " + p.calendars[name] + "\n"
	}
	return digest(all)
}

// calendarChoice reads a calendar's name, a ${…}, or a mapping of a calendar's keys.
func (s *scope) calendarChoice(n *node) CalendarChoice {
	if !n.isTemplate() && !n.is(mapNode) {
		if named := s.calendarNamed(n); named != nil {
			return CalendarChoice{Named: named, Name: n.text}
		}
		return CalendarChoice{}
	}
	before := s.errorCount
	if n.is(mapNode) {
		s.checkFixedKeys(n)
	}
	x := s.untyped(n)
	if x == nil || s.errorCount != before {
		return CalendarChoice{}
	}
	if !slices.Contains([]value.Kind{value.Text, value.Map, value.JSON, value.Null}, x.Type().Kind) {
		s.problemIn(n, "a calendar is a name, or a map of a calendar's keys, but this is %s", x.Type())
	} else if choice, constant := x.Constant(); constant {
		if _, err := s.project.Calendar(choice); err != nil {
			s.problem(n.pos, "%v", err)
		}
	}
	return CalendarChoice{Computed: []*formula.Expr{x}, project: s.project}
}

var givenCalendarForm = form{what: "a calendar", optional: calendarKeys}

// checkFixedKeys finds the mistakes in those keys of a calendar that no record fills in.
func (s *scope) checkFixedKeys(n *node) {
	keys := s.mapping(n, givenCalendarForm)
	maps.DeleteFunc(keys, func(_ string, n *node) bool { return n.is(nullNode) || hasTemplate(n) })
	s.readCalendar(n.pos, keys)
}

func hasTemplate(n *node) bool {
	inEntry := func(e entry) bool { return hasTemplate(e.value) }
	return n.isTemplate() || slices.ContainsFunc(n.items, hasTemplate) || slices.ContainsFunc(n.entries, inEntry)
}

const (
	// maxGivenCalendars is how many calendars that were given as maps are remembered.
	maxGivenCalendars = 256
	// maxGivenCalendarBytes limits the JSON of one, and has room for thousands of holidays.
	maxGivenCalendarBytes = 64 << 10
)

// givenCalendars remembers the calendars that were given as maps, since many records
// share one. It is safe for concurrent use.
type givenCalendars struct {
	mutex  sync.Mutex
	byJSON map[string]*calendar.Calendar
}

// read reads a map of a calendar's keys, by the same rules as a calendar's document.
func (g *givenCalendars) read(keys value.Value) (*calendar.Calendar, error) {
	text := keys.JSON()
	if len(text) > maxGivenCalendarBytes {
		return nil, fmt.Errorf("a calendar that is given as a map takes at most %d KB", maxGivenCalendarBytes>>10)
	}
	g.mutex.Lock()
	defer g.mutex.Unlock()
	if known := g.byJSON[text]; known != nil {
		return known, nil
	}
	var r reader
	result := r.readCalendar(Pos{}, r.mapping(nodeOf(keys), givenCalendarForm))
	if len(r.problems) > 0 {
		return nil, fmt.Errorf("the chosen calendar: %s", r.problems[0].Message)
	}
	if g.byJSON == nil || len(g.byJSON) == maxGivenCalendars {
		g.byJSON = map[string]*calendar.Calendar{}
	}
	g.byJSON[text] = result
	return result, nil
}

// nodeOf returns a value as if it had been written in YAML, less the keys that are null.
func nodeOf(v value.Value) *node {
	switch v.Kind() {
	case value.Null:
		return &node{kind: nullNode}
	case value.List:
		n := &node{kind: listNode}
		for item := range v.Items {
			n.items = append(n.items, nodeOf(item))
		}
		return n
	case value.Map:
		n := &node{kind: mapNode}
		entries := v.Map()
		for _, key := range slices.Sorted(maps.Keys(entries)) {
			if !entries[key].IsNull() {
				n.entries = append(n.entries, entry{nodeOf(value.NewText(key)), nodeOf(entries[key])})
			}
		}
		return n
	default:
		return &node{kind: scalarNode, text: v.String()}
	}
}
