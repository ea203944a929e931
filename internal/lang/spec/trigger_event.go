package spec

import (
	"slices"

	"github.com/morrow-engine/morrow/internal/lang/formula"
	"github.com/morrow-engine/morrow/internal/lang/value"
)

var eventTriggerForm = form{what: "an event trigger", required: []string{"event"}, optional: []string{"if", "where"}}

// isEventTrigger also takes a trigger whose event is misspelt for one.
func isEventTrigger(n *node) bool {
	if !n.is(mapNode) || n.get("change") != nil {
		return false
	}
	return slices.ContainsFunc(n.entries, func(e entry) bool { return value.Nearest(e.key.text, []string{"event"}) != "" })
}

func (c *flowChecker) eventTrigger(n *node) *EventTrigger {
	m := c.mapping(n, eventTriggerForm)
	s := c.scope(noPriorForEvents)
	s.hide("record", "the trigger has no record yet; in where, the record that is tested is row")
	t := &EventTrigger{Event: s.eventNamed(m["event"])}
	s.bindEvent(t.Event)
	t.If = s.condition(m["if"])
	s.bindRecord("row", formula.Row, c.flow.Object)
	t.Where = s.condition(m["where"])
	switch object := c.keys["object"]; {
	case object == nil && m.has("where"):
		c.problem(m["where"].pos, "where finds the records to run on, so the flow needs an object")
	case c.flow.Object != nil && m["where"] == nil:
		c.problem(n.pos, "say which records of %s the event is about with where; where: true takes them all", object.text)
	}
	if paths := c.keys["paths"]; !isEmpty(paths) && !paths.is(brokenNode) {
		c.problem(paths.pos, "only a change arms paths; after an event, use a wait step")
	}
	return t
}

const noPriorForEvents = "prior and changed() need a change to start the flow, and this one starts on an event"

// bindEvent takes nil for an event that could not be found.
func (s *scope) bindEvent(e *Event) {
	delete(s.names.Names, "event")
	s.brokenNames["event"] = e == nil
	if e != nil {
		s.bind("event", formula.Event, e.Data.Type())
	}
}
