package flow

import (
	"errors"

	"github.com/morrow-engine/morrow/internal/lang/formula"
	"github.com/morrow-engine/morrow/internal/lang/spec"
	"github.com/morrow-engine/morrow/internal/lang/value"
)

// errStalled interrupts an instruction that has read a record which is not there yet.
var errStalled = errors.New("stalled")

// unlessStalled returns err, or errStalled if the evaluation read a record that is not loaded
// yet. Such a record reads as null, so neither the result nor the error can be trusted. An
// instruction evaluates all that it can first, so that it asks for all of its records at once.
func (r *Run) unlessStalled(err error) error {
	if r.start.Records.Stalled() {
		return errStalled
	}
	return err
}

// An evaluator evaluates several expressions, and keeps the first error. It goes on
// after an error, so that the step asks for all of its missing records at once.
type evaluator struct {
	env *formula.Env
	err error
}

// eval gives null for an expression that is nil.
func (e *evaluator) eval(expr *formula.Expr) value.Value {
	if expr == nil {
		return value.Value{}
	}
	v, err := expr.Eval(e.env)
	if e.err == nil {
		e.err = err
	}
	return v
}

// evaluate returns the values of some expressions, and the first error.
func (r *Run) evaluate(exprs ...*formula.Expr) ([]value.Value, error) {
	e := evaluator{env: &r.env}
	values := make([]value.Value, len(exprs))
	for i, expr := range exprs {
		values[i] = e.eval(expr)
	}
	return values, e.err
}

// evaluateShape evaluates a map, and checks it against the fields of an event or the inputs of a flow or action.
func (r *Run) evaluateShape(shape spec.Shape, e *formula.Expr) (value.Value, error) {
	given, err := r.evaluate(e)
	if err != nil {
		return value.Value{}, err
	}
	return shape.Accept(given[0].Map(), r.env.Zone)
}

// liveRow returns the present row of a record. If the record no longer exists, it
// returns whatever row the value carries.
func (r *Run) liveRow(record value.Value) (row *value.Row, exists bool) {
	if record.IsNull() {
		return nil, false
	}
	row = r.find(record.Object(), record)
	if row != nil {
		return row, true
	}
	return record.Row(), false
}

// find returns the present row of a record, or nil. The run's own stays deleted even if another has taken its id.
func (r *Run) find(object *value.Object, record value.Value) *value.Row {
	if r.isDeletedOwn(record) {
		return nil
	}
	return r.start.Records.Row(object, record.Text())
}

// isDeletedOwn reports whether a record is the run's own, and was deleted before the run began or resumed.
func (r *Run) isDeletedOwn(record value.Value) bool {
	return r.start.LastRow != nil && record.Row() == r.start.Record
}

// assign sets the variable of a step, which may name none.
func (r *Run) assign(slot formula.Slot, v value.Value) {
	if slot != spec.NoSlot {
		r.env.Vars[slot] = v
	}
}
