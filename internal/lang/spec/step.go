package spec

import "github.com/morrow-engine/morrow/internal/lang/formula"

// A Step is one thing that a flow does.
type Step struct {
	Pos Pos
	// Address is a JSON pointer to the step in its flow's document.
	Address string
	// Keyword is the key that says what the step does, such as "create".
	Keyword string
	Label   string
	// OnError is nil if the step has no fault path, and empty if it ignores failure.
	OnError []*Step
	Action  Action
	Description

	source *node
}

// An Action is what a step does. Each kind has a type of its own, in the file
// that also has its form, its reader and its help for editors.
//
//sumtype:decl
type Action interface {
	// describe must also work on an action that has a problem, and so lacks some parts.
	describe() Description
}

// A Description is what an Action says about itself, so that code which treats
// all steps alike needs no list of their kinds.
type Description struct {
	// Expressions are all those that the step itself evaluates. Any may be nil.
	Expressions []*formula.Expr
	// Blocks are the lists of steps inside it, apart from its fault path. A run enters at most one.
	Blocks []Block
	// Subject is the object, flow, event, schedule, action or label that it names, or "".
	Subject string
	// Waits is set if it pauses the run until something happens.
	Waits bool
	// CallsOut is set if it pauses the run for a call that is made after the commit.
	CallsOut bool
	// Local is set if it changes only the run's variables and position, so that taking it again is harmless.
	Local bool

	// effects are the ways in which it can set off other flows.
	effects []Effect
}

// A Block is a list of steps inside a step.
type Block struct {
	Steps []*Step
	// pointer is a JSON pointer to the list from the step that holds it.
	pointer string
}

// NoSlot stands for the variable of a step that names none.
const NoSlot formula.Slot = -1

// A stepKind says how one kind of step is written, read and explained.
type stepKind struct {
	// form lists the step's keys. The first is its keyword.
	form form
	// nestedForms are those of the mappings inside the step, by their names in the JSON Schema.
	nestedForms map[string]form
	read        func(*bodyChecker, mapping) Action
	// help describes the keys that no other kind has.
	help keyHelp
}

func (k stepKind) keyword() string { return k.form.required[0] }

// stepForm adds the keys that every step has.
func stepForm(required []string, optional ...string) form {
	f := form{what: "this " + required[0] + " step", required: required, optional: optional}
	return f.with("label", "on_error")
}

// stepKinds lists every kind of step, in the order in which messages offer them.
var stepKinds []stepKind

// The list is filled here, since the readers of nested steps refer back to it.
func init() {
	stepKinds = []stepKind{
		setStep, ifStep, switchStep, forEachStep,
		getStep, createStep, updateStep, deleteStep,
		emailStep, httpStep, publishStep, callStep, startStep, waitStep, actionStep,
		startScheduleStep, stopScheduleStep, tallyStep,
		gotoStep, stopStep, failStep,
	}
}
