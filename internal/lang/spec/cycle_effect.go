package spec

import (
	"slices"

	"github.com/morrow-engine/morrow/internal/lang/formula"
	"github.com/morrow-engine/morrow/internal/lang/value"
)

// An EffectKind is a way in which a run can set off another.
type EffectKind uint8

// The kinds of effect.
const (
	Creates EffectKind = iota
	Updates
	Deletes
	Publishes
	Starts
)

// An Effect is something that a run does which can set off a flow.
type Effect struct {
	Kind EffectKind
	// Name is that of the object, the event or the flow.
	Name string
	// Own is set for an update of the run's own record.
	Own bool

	// fields are those that an update sets, or nil if they are not known.
	fields []*value.Field
	// moves are those of them through which it may move a date.
	moves []*value.Field
	// delayed is set if time usually passes before it sets anything off.
	delayed bool
}

// An effectList gathers the effects that a flow's steps can have.
type effectList struct {
	project *Project
	effects []Effect
	// entered has the subflows that have been gone through.
	entered map[stepPlace]bool
}

// A stepPlace is how a run comes to some steps.
type stepPlace struct {
	flow *Flow
	// own is set if their record is the run's own, and delayed if a timer or a wait comes first.
	own, delayed bool
}

// effectsOf returns all that a run of the flow can do, in any path or subflow.
func effectsOf(p *Project, f *Flow) []Effect {
	list := effectList{project: p, entered: map[stepPlace]bool{}}
	list.body(f.Body, stepPlace{flow: f, own: true})
	for _, path := range f.Paths {
		list.body(path.Body, stepPlace{flow: f, own: true, delayed: true})
	}
	return append(list.effects, Effect{Kind: Publishes, Name: RunFinished}, Effect{Kind: Publishes, Name: RunFailed, delayed: true})
}

func (l *effectList) body(b Body, place stepPlace) {
	l.steps(b.Steps, place)
	l.steps(b.OnError, place)
}

func (l *effectList) steps(steps []*Step, place stepPlace) {
	for _, s := range steps {
		l.step(s, place)
		l.steps(s.OnError, place)
		if s.Waits {
			place.delayed = true
		}
	}
}

func (l *effectList) step(s *Step, place stepPlace) {
	if call, ok := s.Action.(*Call); ok {
		l.call(call, place)
	}
	for _, e := range s.effects {
		l.add(e, place)
	}
	if s.Waits {
		place.delayed = true
	}
	for _, block := range s.Blocks {
		l.steps(block.Steps, place)
	}
}

func (l *effectList) call(c *Call, place stepPlace) {
	place.flow = l.project.Flows[c.Flow]
	place.own = place.own && c.Record.Is(formula.Record)
	if place.flow != nil && !l.entered[place] {
		l.entered[place] = true
		l.body(place.flow.Body, place)
	}
}

func (l *effectList) add(e Effect, place stepPlace) {
	e.Own = e.Own && place.own
	e.delayed = e.delayed || place.delayed
	l.effects = append(l.effects, e)
	if e.Kind == Deletes {
		for _, update := range emptiedRefs(l.project, e.Name) {
			l.add(update, place)
		}
	}
}

// emptiedRefs returns the updates that deleting a record of an object makes to those that point to it.
func emptiedRefs(p *Project, deleted string) (updates []Effect) {
	for _, o := range p.Objects {
		for _, f := range o.Fields {
			if f.Type.Kind == value.Ref && !f.Formula && f.Type.Object.Name == deleted {
				updates = append(updates, Effect{Kind: Updates, Name: o.Name, fields: []*value.Field{f}})
			}
		}
	}
	return updates
}

// A listener is a flow, as something that effects can set off.
type listener struct {
	*Flow
	// reads are the fields that its trigger and its paths read, and triggerReads those of its trigger alone.
	reads, triggerReads []formula.Path
	hasDatedPath        bool
}

func newListener(f *Flow) *listener {
	l := &listener{Flow: f}
	if f.Trigger == nil {
		return l
	}
	condition := f.Trigger.Condition
	l.triggerReads = slices.Concat(condition.Reads(formula.Record), condition.Reads(formula.Prior))
	l.reads = slices.Clone(l.triggerReads)
	for _, p := range f.Paths {
		l.hasDatedPath = l.hasDatedPath || p.Moment.Date != nil
		for _, e := range p.Expressions() {
			l.reads = append(l.reads, e.Reads(formula.Record)...)
		}
	}
	return l
}

// maySetOff reports whether an effect of a run of the author could start or arm the flow.
func (l *listener) maySetOff(author string, e Effect) bool {
	switch e.Kind {
	case Starts:
		return e.Name == l.Name
	case Publishes:
		return l.Event != nil && l.Event.Event.Name == e.Name && (!l.Event.Event.BuiltIn() || author != l.Name)
	case Creates:
		return l.watches(author, e) && l.Trigger.Created || len(rolledUp(l.reads, e.Name)) > 0
	case Updates:
		triggered := l.watches(author, e) && (l.Trigger.Updated || l.hasDatedPath)
		return triggered || len(readThroughRefs(l.reads, e.Name)) > 0
	default:
		return l.watches(author, e) && l.Trigger.Deleted || len(readThroughRefs(l.reads, e.Name)) > 0
	}
}

// watches reports whether a write is to the flow's object, other than its own to a run's own record.
func (l *listener) watches(author string, e Effect) bool {
	return l.Trigger != nil && l.Object.Name == e.Name && (!e.Own || author != l.Name)
}

// likelySetsOff is maySetOff, less the ways that usually let time pass or come to nothing.
func (l *listener) likelySetsOff(author string, e Effect) bool {
	if e.delayed || !l.maySetOff(author, e) {
		return false
	}
	if inputs := rolledUp(l.triggerReads, e.Name); e.alters(inputs) && l.Trigger.Updated {
		return true
	}
	if e.Kind == Creates {
		return l.watches(author, e) && l.Trigger.Created
	}
	if e.Kind != Updates {
		return e.Kind != Deletes || l.watches(author, e) && l.Trigger.Deleted
	}
	if !l.Trigger.Updated {
		return false
	}
	read := readThroughRefs(l.triggerReads, e.Name)
	if l.watches(author, e) {
		if !l.Trigger.Becomes {
			return true
		}
		for _, p := range l.triggerReads {
			read = append(read, p[0])
		}
	}
	return slices.ContainsFunc(read, func(f *value.Field) bool { return f.Stamp || slices.Contains(e.fields, f) })
}

// alters reports whether an effect writes any of some fields of its object, as a creation or a deletion does.
func (e Effect) alters(fields []*value.Field) bool {
	if e.Kind == Updates {
		return slices.ContainsFunc(fields, func(f *value.Field) bool { return slices.Contains(e.fields, f) })
	}
	return len(fields) > 0 && (e.Kind == Creates || e.Kind == Deletes)
}

// rolledUp returns the fields of an object that the rollups at the end of the paths read.
func rolledUp(paths []formula.Path, object string) (fields []*value.Field) {
	for _, p := range paths {
		if r := p.Last().Rollup; r != nil && r.Child.Name == object {
			fields = append(fields, r.Inputs...)
		}
	}
	return fields
}

// readThroughRefs returns the fields of an object that the paths reach by way of a ref or a rollup.
func readThroughRefs(paths []formula.Path, object string) []*value.Field {
	fields := rolledUp(paths, object)
	for _, p := range paths {
		for i := 1; i < len(p); i++ {
			if p[i-1].Type.Object.Name == object {
				fields = append(fields, p[i])
			}
		}
	}
	return fields
}
