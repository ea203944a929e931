package spec

import (
	"fmt"
	"regexp"
	"strings"

	"github.com/morrow-engine/morrow/internal/lang/value"
)

// An Event is a checked event definition, or a built-in event.
type Event struct {
	Name string
	// Data declares the event's fields.
	Data Shape
	// Webhook is nil if it has none.
	Webhook *Webhook
}

// The built-in events.
const (
	RunFailed      = builtInPrefix + "run_failed"
	RunFinished    = builtInPrefix + "run_finished"
	FiringFinished = builtInPrefix + "firing_finished"
	LimitWarning   = builtInPrefix + "limit_warning"
	Alert          = builtInPrefix + "alert"
)

const builtInPrefix = "morrow."

// BuiltIn reports whether the event is one that only Morrow publishes.
func (e *Event) BuiltIn() bool { return strings.HasPrefix(e.Name, builtInPrefix) }

func builtInEvents() map[string]*Event {
	failed := &Event{Name: RunFailed}
	finished := &Event{Name: RunFinished}
	for _, e := range [...]*Event{failed, finished} {
		e.declare(value.Text, "run", "flow", "path", "record", "error", "reason")
		e.declare(value.Integer, "attempts")
	}
	finished.declare(value.Text, "status")
	finished.declare(value.JSON, "outputs")

	firing := &Event{Name: FiringFinished}
	firing.declare(value.Text, "id", "schedule", "status", "reason", "error")
	firing.declare(value.Integer, "version", "missed", "matched", "started", "skipped", "completed", "failed", "cancelled", "waiting")
	firing.declare(value.Datetime, "due")
	firing.declare(value.JSON, "totals")

	warning := &Event{Name: LimitWarning}
	warning.declare(value.Text, "flow", "path", "limit")
	warning.declare(value.Integer, "used", "allowed")

	alert := &Event{Name: Alert}
	alert.declare(value.Text, "id", "kind", "subject", "flow", "message")
	return map[string]*Event{Alert: alert, LimitWarning: warning, RunFailed: failed, RunFinished: finished, FiringFinished: firing}
}

func (e *Event) declare(kind value.Kind, names ...string) {
	for _, name := range names {
		e.Data = append(e.Data, &value.Field{Name: name, Type: value.TypeOf(kind), Index: len(e.Data), Standalone: true})
	}
}

// Event returns the event of that name, or an error that suggests one.
func (p *Project) Event(name string) (*Event, error) {
	if e := p.Events[name]; e != nil {
		return e, nil
	}
	return nil, fmt.Errorf("unknown event %q%s", name, value.SuggestKey(name, p.Events))
}

var (
	eventForm = documentForm("an event", nil, []string{"fields", "webhook"})
	// Other systems name their events with dots, and at some length.
	eventNamePattern = regexp.MustCompile(`^[A-Za-z][\w.-]{0,127}$`)
)

func (c *checker) event(d *Document) {
	e := &Event{Name: d.Name}
	if !c.passes(d, func() { c.readEvent(d, e) }) {
		c.markBroken(d)
		return
	}
	c.project.Events[d.Name] = e
}

func (c *checker) readEvent(d *Document, e *Event) {
	switch at := d.root.get("name").pos; {
	case e.BuiltIn():
		c.problem(at, "names that begin with %s are reserved for the built-in events", builtInPrefix)
	case !eventNamePattern.MatchString(d.Name):
		c.problem(at, "the name of an event is a letter and then up to 127 letters, digits, _, - and .")
	}
	m := c.mapping(d.root, eventForm)
	var to *recipient
	if shape, complete := c.shape(m["fields"]); complete {
		e.Data = shape
		to = e.recipient()
	}
	if m["webhook"] != nil {
		e.Webhook = c.webhook(m["webhook"], to)
	}
}

// recipient takes nil for an event that could not be found.
func (e *Event) recipient() *recipient {
	if e == nil {
		return nil
	}
	return &recipient{shape: e.Data, name: e.Name, noun: "field", key: "data"}
}

// eventNamed returns nil if there is no such event.
func (s *scope) eventNamed(n *node) *Event {
	if !s.expect(n, scalarNode, "the name of an event") {
		return nil
	}
	e, err := s.project.Event(n.text)
	if err != nil {
		s.unknownName(n, KindEvent, err)
		return nil
	}
	s.uses.refsOf(e.Data)
	return e
}

// ownEvent is eventNamed for where a built-in event will not do.
func (s *scope) ownEvent(n *node) *Event {
	e := s.eventNamed(n)
	if e != nil && e.BuiltIn() {
		s.problem(n.pos, "%s is built in, so only Morrow can publish it", e.Name)
		return nil
	}
	return e
}
