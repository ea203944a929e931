package generate

// fail fails some runs, by a fail step or by an expression. A deploy may fix it.
func (b *body) fail() list {
	if b.chance(30) {
		variable := b.name("share")
		// A set that fails part of the way sets nothing.
		values := pairs(variable+"_first", "1", variable, "${12 / ("+b.unlucky()+" ? 0 : 4)}")
		b.flow.fixWith(func() { values.set(variable, "${12 / 5}") })
		step := nest("set", values)
		b.mayFail(step)
		b.show(variable+"_first", variable)
		return list{step}
	}
	if b.chance(20) {
		step := b.stepWithBadValue(b.unlucky())
		b.mayFail(step)
		return list{step}
	}
	failure := pairs("fail", "refused "+b.recordID())
	b.mayFail(failure, "error.message")
	step := only(b.unlucky(), failure)
	b.flow.fixWith(func() { step.set("if", b.amount()+" < 0") })
	return list{step}
}

// stepWithBadValue returns a step that, under a condition, is given a value that it cannot use.
func (b *body) stepWithBadValue(condition string) *mapping {
	either := func(bad, good string) string { return "${" + condition + " ? " + bad + " : " + good + "}" }
	return choose(b.generator, []choice[*mapping]{
		{1, true, nest("email", pairs("to", either("null", `"ops@example.com"`), "subject", b.recordID()))},
		{1, b.has(Queries), pairs("get", invoice, "order_by", "id", "limit", either("-1", "1"), "as", b.name("found"))},
		{1, b.has(Waits), nest("wait", list{pairs("after", b.span(1, 2), "zone", either(`"Mars/Olympus"`, `"UTC"`))})},
		{1, b.has(HTTP), nest("http", pairs("url", api+"/"+either(`""`, `"a"`)+"/b"))},
	})
}

// breakConstraint creates a task that, for some runs, breaks one of the object's rules.
func (b *body) breakConstraint() list {
	id := b.name("t") + "-" + b.recordID()
	fields := pairs("id", id, "title", "${now()}")
	rule := pick(b.generator, []struct{ field, broken, sound string }{
		{"code", `"` + takenCode + `"`, "null"},
		{"title", "null", `"title"`},
		{"kind", `lower("OTHER")`, `"visit"`},
		{"invoice", `"nobody"`, "null"},
	})
	fields.set(rule.field, "${"+b.unlucky()+" ? "+rule.broken+" : "+rule.sound+"}")
	b.flow.fixWith(func() { fields.set(rule.field, "${"+rule.sound+"}") })
	step := pairs("create", task).put("fields", fields)
	if b.on(invoice) && b.chance(30) {
		step = b.breakOwnRecord()
	}
	if rule.field == "code" && step.has("create") && b.chance(50) {
		// The same rule, broken by an update.
		made := b.name("task")
		create := pairs("create", task, "as", made).put("fields", pairs("id", id+"-first", "title", "first"))
		update := pairs("update", "${"+made+"}").put("fields", pairs("code", "${"+b.unlucky()+" ? "+rule.broken+" : null}"))
		b.mayFail(update)
		return list{create, update}
	}
	b.mayFail(step)
	return list{step}
}

// breakOwnRecord writes the body's own field together with a value that, for some runs, is refused.
func (b *body) breakOwnRecord() *mapping {
	fields := b.countInOwnField().set("amount", "${"+b.unlucky()+" ? null : record.amount}")
	return pairs("update", "${record}").put("fields", fields)
}

// mayFail now and then gives a fault path to a step, whose evidence also shows some facts about the error.
func (b *body) mayFail(step *mapping, facts ...string) {
	if !b.sometimes(FaultPaths, 45) {
		return
	}
	if b.depth >= maxDepth || b.chance(20) {
		step.put("on_error", list{})
		return
	}
	if b.chance(50) {
		step.set("label", b.name("risky"))
	}
	steps, _ := b.nested(0, 1, append(facts, "error.step")...)
	step.put("on_error", steps)
}

// faultPath returns the on_error of a flow or a path. It reads no variable, so that it fits any steps.
func (g *generator) faultPath(f *flow) list {
	b := &body{generator: g, flow: f, depth: maxDepth, pauses: maxPauses - 1}
	b.show("error.step")
	return b.steps(0, 1)
}
