package spec

import (
	"slices"
	"strings"

	"github.com/morrow-engine/morrow/internal/lang/formula"
	"github.com/morrow-engine/morrow/internal/lang/value"
)

// Publish publishes an event.
type Publish struct {
	Event *Event
	// Data gives a map with some of the event's fields.
	Data *formula.Expr
}

// An Invocation is a flow, and what it is given.
type Invocation struct {
	Flow string
	// Object is that flow's, and Record gives one record of it, or a ref to one.
	// Both are nil if it has none. Where the step names no record and the flows
	// have one object, Record is the expression record.
	Object *value.Object
	Record *formula.Expr
	// With gives a map with some of the flow's inputs.
	With *formula.Expr
}

// Call runs a subflow inside this run. As takes a map of its outputs, or is NoSlot.
type Call struct {
	Invocation
	As formula.Slot
}

// Start starts a run of its own.
type Start struct {
	Invocation
	// Moment is nil to start it now.
	Moment *StepMoment
}

func (p *Publish) describe() Description {
	d := Description{Expressions: []*formula.Expr{p.Data}}
	if p.Event != nil {
		d.Subject = p.Event.Name
		d.effects = []Effect{{Kind: Publishes, Name: p.Event.Name}}
	}
	return d
}

var publishStep = stepKind{
	form: stepForm([]string{"publish"}, "data"),
	read: (*bodyChecker).publish,
	help: keyHelp{
		"step.publish": {stringSchema, "Publishes this event."},
	},
}

func (b *bodyChecker) publish(m mapping) Action {
	e := b.ownEvent(m["publish"])
	return &Publish{Event: e, Data: b.given(e.recipient(), b.at, m["data"])}
}

func (c *Call) describe() Description {
	return Description{Expressions: []*formula.Expr{c.Record, c.With}, Subject: c.Flow}
}

var callStep = stepKind{
	form: stepForm([]string{"call"}, "record", "with", "as"),
	read: (*bodyChecker).call,
	help: keyHelp{
		"step.call": {stringSchema, "Runs this flow inside the run."},
	},
}

func (b *bodyChecker) call(m mapping) Action {
	callee := b.flowNamed(m["call"])
	call := &Call{Invocation: b.invocation(callee, m), As: NoSlot}
	switch {
	case callee == nil || !b.owner.callable(m["call"], callee):
		b.markVariableBroken(m["as"])
	case m.has("as") && len(callee.Outputs) == 0:
		b.problem(m["as"].pos, "%s has no outputs for as to take", callee.Name)
		b.markVariableBroken(m["as"])
	default:
		call.As = b.assignExactly(m["as"], callee.outputType())
	}
	return call
}

func (s *Start) describe() Description {
	return Description{
		Expressions: append(s.Moment.expressions(), s.Record, s.With),
		Subject:     s.Flow,
		effects:     []Effect{{Kind: Starts, Name: s.Flow, delayed: s.Moment != nil}},
	}
}

var startStep = stepKind{
	form: stepForm([]string{"start"}, stepMomentKeys...).with("record", "with"),
	read: (*bodyChecker).start,
	help: keyHelp{
		"step.start": {stringSchema, "Starts a run of this flow, now or at a moment."},
	},
}

func (b *bodyChecker) start(m mapping) Action {
	target := b.flowNamed(m["start"])
	start := &Start{Invocation: b.invocation(target, m)}
	if slices.ContainsFunc(stepMomentKeys, m.has) {
		start.Moment = b.stepMoment(b.at, m, defaultRecord{start.Record, target == nil || target.Object != nil})
	}
	return start
}

// invocation takes nil for a flow that could not be found.
func (b *bodyChecker) invocation(target *Flow, m mapping) Invocation {
	with := b.given(target.recipient(), b.at, m["with"])
	if target == nil {
		b.untyped(m["record"])
		return Invocation{}
	}
	return Invocation{Flow: target.Name, Object: target.Object, Record: b.recordFor(target, m["record"]), With: with}
}

const (
	takesNoRecord = "%s has no object, so it takes no record"
	needsARecord  = "%s runs on a record of %s; say which with record"
)

func (b *bodyChecker) recordFor(target *Flow, n *node) *formula.Expr {
	if target.Object == nil {
		if n != nil && !n.is(brokenNode) {
			b.problem(n.pos, takesNoRecord, target.Name)
		}
		return nil
	}
	b.uses.objects[target.Object] = true
	if n == nil || n.is(nullNode) {
		own := b.ownRecord()
		if n == nil && (own.broken || b.owner.flow.Object == target.Object) {
			return own.record
		}
		b.problem(b.at, needsARecord, target.Name, target.Object.Name)
		return nil
	}
	// Plain text is an id, which a name that is in scope is unlikely to be meant as.
	if first, _, _ := strings.Cut(n.text, "."); n.quote == 0 && b.names.Names[first].Type.Kind != value.Null {
		b.problem(n.pos, "for the record that %s holds, write ${%[1]s}", n.text)
		return nil
	}
	return b.typed(n, value.RefType(target.Object))
}

// NamesRecordByID reports whether Record reads the id of the flow's own record, and no other of its fields.
func (i Invocation) NamesRecordByID() bool {
	paths := i.Record.Reads(formula.Record)
	return len(paths) == 1 && len(paths[0]) == 1 && paths[0][0].Name == value.IDField
}
