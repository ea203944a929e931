package spec

import (
	"slices"

	"github.com/morrow-engine/morrow/internal/lang/calendar"
	"github.com/morrow-engine/morrow/internal/lang/formula"
)

const (
	defaultBatch = 200
	// MaxBatch is the most runs that a flow may put in one transaction.
	MaxBatch = 2000
)

var (
	flowForm = documentForm("a flow", nil,
		[]string{"object", "zone", "trigger", "steps", "paths", "batch", "retry", "run_as", "on_error"}).
		with("inputs", "outputs", "overlap", "key", "schedule", "rate", "rate_key", "history", "trace", "within", "brake")

	allOrFailures = []string{"all", "failures"}
	flowOverlaps  = []Overlap{OverlapAllow, OverlapSkip, OverlapStopPrevious, OverlapQueue, OverlapQueueAll}

	defaultRetry = []calendar.Span{
		{N: 15, Unit: calendar.Minute},
		{N: 30, Unit: calendar.Minute},
		{N: 60, Unit: calendar.Minute},
		{N: 120, Unit: calendar.Minute},
		{N: 240, Unit: calendar.Minute},
	}
)

// A flowChecker builds one flow.
type flowChecker struct {
	*checker
	document *Document
	flow     *Flow
	keys     mapping
	// startsOnce is set unless each update fires the trigger, which leaves an
	// after path nothing to count from.
	startsOnce bool
	// inputsKnown is set if the inputs could be read, and declared if the object could too.
	inputsKnown, declared bool

	finished, broken bool
	// found has the problems that check came upon.
	found Problems
}

// declare reads what the flow takes.
func (c *flowChecker) declare() {
	c.name(c.document)
	f := c.flow
	m := c.mapping(c.document.root, flowForm)
	c.keys = m
	f.Object = c.table(m["object"], "a flow cannot run on it")
	f.hasSteps = !isEmpty(m["steps"])
	c.inputsKnown = c.inputs(m["inputs"])
	c.declared = c.inputsKnown && (f.Object != nil || m["object"] == nil)
}

// check reads all that declare does not.
func (c *flowChecker) check() {
	f := c.flow
	m := c.keys
	f.Zone = c.zone(m["zone"], c.project.Settings.Zone)
	f.Within = c.calendarNamed(m["within"])
	f.RunAs, _ = c.address(m["run_as"])
	f.Rate, _ = parsed(&c.reader, m["rate"], "a rate, such as 100 per minute", parseRate)
	f.OnlyFailures = c.oneOf(m["history"], "history", allOrFailures) == "failures"
	f.Brake = c.brake(m["brake"])
	f.Traced = c.traced(m["trace"])
	f.Retry = c.retry(m["retry"], defaultRetry)
	c.startsOnce = true
	if isEventTrigger(m["trigger"]) {
		f.Event = c.eventTrigger(m["trigger"])
	} else {
		f.Trigger = c.trigger(m["trigger"])
	}
	c.overlap(m["overlap"], m["key"])
	c.rateKey(m["rate_key"])
	f.Schedule = c.ownSchedule(m["schedule"])
	batch := c.integer(m["batch"], 1, MaxBatch, defaultBatch)
	f.Paths = c.paths(m["paths"], batch)

	// A fault path that only the paths use need not make sense without them.
	onError := m["on_error"]
	if isEmpty(m["steps"]) && m.has("paths") && slices.ContainsFunc(m["paths"].items, inheritsFaultPath) {
		onError = nil
	}
	body, checked := c.body(m["steps"], onError, batch, func() *scope { return c.startScope("") })
	f.Body = body
	f.Outputs = checked.outputs(m["outputs"])
	c.addressSteps()
	if isEmpty(m["steps"]) && isEmpty(m["paths"]) {
		c.problem(f.Pos, "a flow needs steps or paths")
	}
}

func isEmpty(n *node) bool { return n == nil || n.is(listNode) && len(n.items) == 0 }

func inheritsFaultPath(path *node) bool { return path.get("on_error") == nil }

const noPriorInPaths = "prior and changed() cannot be used in a path, which runs long after the change"

// scope returns the names that every part of the flow sees. It has prior too,
// unless noPrior gives a reason why not.
func (c *flowChecker) scope(noPrior string) *scope {
	s := c.newScope(c.flow.Zone)
	s.uses = c.flow.uses
	s.hide("row", onlyInWhere)
	s.hide("error", onlyInFaultPaths)
	s.hide("run", "run can only be used in steps")
	s.hide("input", "input can only be used in the flow's own steps, and in key")
	s.hide("event", "event can only be used in a flow that an event triggers, and in an arm's match; "+
		"to use an arm's event in its then or later, name it with as")
	s.bindVars()
	changes := c.keys["trigger"] != nil && !isEventTrigger(c.keys["trigger"])
	if c.keys["object"] == nil && !changes && isEmpty(c.keys["paths"]) {
		s.hide("record", "this flow has no record; give it an object")
	} else {
		s.bindRecord("record", formula.Record, c.flow.Object)
	}
	switch {
	case noPrior != "":
		s.hide("prior", noPrior)
	case c.keys["trigger"] == nil:
		s.hide("prior", "prior and changed() need a change to start the flow; give it a trigger")
	case !changes:
		s.hide("prior", noPriorForEvents)
	default:
		s.bindRecord("prior", formula.Prior, c.flow.Object)
	}
	return s
}

const (
	onlyInWhere      = "row can only be used in where, and in the fields of an update"
	onlyInFaultPaths = "error can only be used in on_error"
)

func (c *flowChecker) warn(at Pos, format string, args ...any) {
	(*Problems)(&c.project.Warnings).add(at, format, args...)
}

// traced reads which of a flow's runs keep a trace.
func (c *flowChecker) traced(n *node) bool {
	all := c.oneOf(n, "trace", allOrFailures) == "all"
	if all && c.flow.OnlyFailures {
		c.problem(n.pos, "a trace belongs to a run in history, so trace: all cannot go with history: failures")
	}
	return all
}
