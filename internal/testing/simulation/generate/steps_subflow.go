package generate

import "slices"

// maxHelpers bounds the flows that are there only to be called or started.
const maxHelpers = 2

func (g *generator) canAddHelper() bool { return !g.started && g.counters["helper"] < maxHelpers }

// helper returns a flow for a step to call or start, and the step's keys for it.
func (b *body) helper() (*flow, *mapping) {
	keys := pairs()
	object := b.flow.object
	switch {
	case object == task || b.chance(15):
		object = ""
	case b.on(invoice) && b.sometimes(Refs, 20):
		object = account
		keys.set("record", "${record.account}")
	case object != "" && b.chance(15):
		keys.set("record", b.oneOf("${record}", "${record.id}"))
	}
	if b.chance(80) {
		keys.put("with", pairs("n", "${"+b.amount()+"}").put("extra", b.extra.value))
	}
	return b.helperOn(object), keys
}

// helperOn returns a finished helper that this flow can share, or else adds one.
func (b *body) helperOn(object string) *flow {
	// A helper's writes could start the flow that uses it, so it may make them only if nothing would.
	effects := evidenceOnly
	if b.flow.effects == anyEffect && object == b.flow.object {
		effects = anyEffect
	}
	for _, f := range b.flows {
		if f.helper && f.keys.has("outputs") && f.steps != nil && f.object == object && f.effects <= effects && b.chance(50) {
			return f
		}
	}
	f := b.addFlow("helper", object, effects)
	f.helper = true
	inner := b.takeInputs(f)
	inner.depth = 1
	inner.pauses = 1
	first := nest("set", pairs("result", "${input.n + 1}"))
	last := nest("set", pairs("result", "${result + "+inner.amount()+"}"))
	steps := inner.steps(1, 2)
	f.keys.put("outputs", scalars("result"))
	b.addOptions(f)
	// Until it has steps it is not shared, which keeps it from calling itself.
	f.steps = slices.Concat(list{first}, steps, list{last})
	return f
}

func (b *body) call() list {
	helper, keys := b.helper()
	outputs := b.name("outputs")
	step := pairs("call", helper.name, "as", outputs).merge(keys)
	b.mayFail(step)
	b.show(outputs + ".result")
	return list{step}
}

// callThatFails calls a flow that writes the record and then fails, so that the call's fault path must undo the write.
func (b *body) callThatFails() list {
	f := b.addFlow("helper", invoice, ownRecord)
	f.helper = true
	inner := b.takeInputs(f)
	inner.depth = maxDepth
	steps := list{nest("set", pairs("result", "${input.n}"))}
	if b.sometimes(Waits, 40) {
		steps = slices.Concat(steps, inner.writeOwnField(), inner.wait())
	}
	f.steps = slices.Concat(steps, inner.writeOwnField(), inner.steps(0, 1), inner.fail())
	f.keys.put("outputs", scalars("result"))

	b.show("record." + inner.own)
	step := pairs("call", f.name)
	if b.sometimes(FaultPaths, 85) {
		handler, _ := b.nested(0, 1, "error.step")
		step.put("on_error", handler)
	}
	return list{step}
}

func (b *body) startFlow() list {
	helper, keys := b.helper()
	step := pairs("start", helper.name).merge(keys)
	if b.chance(75) {
		step.merge(b.stepMoment(helper.object))
	}
	if b.chance(40) {
		step.set("label", b.name("later"))
	}
	return list{step}
}

// startable returns the earlier flows on the same object that are no helpers. None of them starts this one.
func (b *body) startable() []*flow {
	var flows []*flow
	for _, f := range b.flows[:slices.Index(b.flows, b.flow)] {
		if !f.helper && !b.flow.helper && f.effects == anyEffect && len(f.steps) > 0 && f.object == b.flow.object {
			flows = append(flows, f)
		}
	}
	return flows
}

// startOtherFlow starts a flow that a trigger, a schedule or the API starts too.
func (b *body) startOtherFlow() list {
	other := pick(b.generator, b.startable())
	step := pairs("start", other.name)
	if b.chance(70) {
		step.merge(b.stepMoment(other.object))
	}
	return list{step}
}
