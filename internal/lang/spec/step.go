package spec

import (
	"github.com/morrow-engine/morrow/internal/lang/formula"
	"github.com/morrow-engine/morrow/internal/lang/value"
)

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

	source *node
}

// An Action is one of the step types: those below, Wait, Publish, Call, Start,
// HTTP, Perform, SwitchSchedule and Tally.
type Action interface{ action() }

// NoSlot stands for the variable of a step that names none.
const NoSlot formula.Slot = -1

// Set sets variables in order; each value sees those before it.
type Set struct{ Variables []Variable }

// A Variable is a name's slot and its new value.
type Variable struct {
	Slot  formula.Slot
	Value *formula.Expr
}

// Branch is both if and switch: it takes the first case that holds.
type Branch struct {
	Cases []Case
	Else  []*Step
}

// A Case is one arm of a Branch.
type Case struct {
	If   *formula.Expr
	Then []*Step
}

// ForEach runs Do once for each item of a list.
type ForEach struct {
	List *formula.Expr
	As   formula.Slot
	Do   []*Step
}

// Get reads the records of an object or a view.
type Get struct {
	Object *value.Object
	// Where and Limit may be nil.
	Where   *formula.Expr
	OrderBy []Order
	Limit   *formula.Expr
	First   bool
	As      formula.Slot
}

// An Order is one key of a sort.
type Order struct {
	Field      formula.Path
	Descending bool
}

// Create makes one record.
type Create struct {
	Object *value.Object
	Fields []Assignment
	As     formula.Slot
}

// An Assignment is a field and what is written to it.
type Assignment struct {
	Field *value.Field
	Value *formula.Expr
}

// A Target is the records that a step changes: those that Records gives (one,
// a list or null), or if it is nil those that meet Where.
type Target struct {
	Object         *value.Object
	Records, Where *formula.Expr
}

// Update writes fields, whose values may use row.
type Update struct {
	Target
	Fields []Assignment
}

// Delete removes records.
type Delete struct{ Target }

// Email sends one message. Any part may be nil. To, Cc and Bcc give text or a
// list of text; the others give text, in which HTML has its values escaped.
type Email struct {
	To, Cc, Bcc, From, ReplyTo, Subject, Body, HTML *formula.Expr
}

// Goto carries on at the step with that label.
type Goto struct{ Label string }

// Stop ends the run as completed.
type Stop struct{}

// Fail fails the step with a message.
type Fail struct{ Message *formula.Expr }

func (*Set) action()     {}
func (*Branch) action()  {}
func (*ForEach) action() {}
func (*Get) action()     {}
func (*Create) action()  {}
func (*Update) action()  {}
func (*Delete) action()  {}
func (*Email) action()   {}
func (*Goto) action()    {}
func (*Stop) action()    {}
func (*Fail) action()    {}
