package model

import (
	"errors"
	"fmt"

	"github.com/morrow-engine/morrow/internal/lang/formula"
	"github.com/morrow-engine/morrow/internal/lang/spec"
	"github.com/morrow-engine/morrow/internal/lang/value"
)

var errNotDeployed = errors.New("the flow is not deployed")

// call goes into the deployed version of a subflow.
func (in *interpreter) call(action *spec.Call) error {
	if !in.m.isDeployed(action.Flow) {
		return errNotDeployed
	}
	rec, inputs, err := in.arguments(action.Invocation, false)
	if err != nil {
		return err
	}
	f := in.m.newFrame(in.m.deployedVersion(action.Flow), "", rec)
	f.set(formula.Input, inputs)
	f.live = in.frame().live || action.Record == nil || !action.Record.Is(formula.Record)
	f.savepoint = in.tx.savepoint()
	in.frames = append(in.frames, f)
	admitted, err := in.admitCall(in.flow())
	if !admitted {
		in.frames = in.frames[:len(in.frames)-1]
	}
	return err
}

// leaveFlow hands the outputs of a flow whose steps are over to its caller, or to the run.
func (in *interpreter) leaveFlow() {
	var outputs value.Value
	if f := in.frame(); f.path == "" && len(in.flow().Outputs) > 0 {
		named := fields{}
		for _, output := range in.flow().Outputs {
			named[output.Name] = f.variables[output.Slot]
		}
		outputs = value.NewMap(named)
	}
	in.frames = in.frames[:len(in.frames)-1]
	if len(in.frames) == 0 {
		in.outputs = outputs
		return
	}
	caller := in.frame()
	p := in.m.placeOf(caller)
	caller.set(p.step.Action.(*spec.Call).As, outputs)
	caller.leave(p)
}

// arguments returns the record and the inputs that a call or a start gives the other flow.
func (in *interpreter) arguments(invocation spec.Invocation, mayBeGone bool) (rec *record, inputs value.Value, err error) {
	if invocation.Object != nil {
		ref, err := in.eval(invocation.Record)
		if err != nil {
			return nil, inputs, err
		}
		if ref.IsNull() {
			return nil, inputs, errors.New("its record is null")
		}
		rec = in.recordOf(invocation.Object, ref)
		own := in.frame().record
		if mayBeGone && invocation.NamesRecordByID() && own.object() == invocation.Object.Name && own.id() == ref.Text() {
			rec = own
		}
		if rec == nil && !mayBeGone {
			return nil, inputs, fmt.Errorf("there is no %s with the id %q", invocation.Object.Name, ref.Text())
		}
		if rec == nil {
			rec = &record{row: invocation.Object.NewRow(), deleted: true}
			rec.row.Values[invocation.Object.ID().Index] = value.NewText(ref.Text())
		}
	}
	given, err := in.eval(invocation.With)
	if err != nil {
		return nil, inputs, err
	}
	inputs, err = in.m.project.Flows[invocation.Flow].Inputs.Accept(given.Map(), in.flow().Zone)
	return rec, asRefs(inputs), err
}
