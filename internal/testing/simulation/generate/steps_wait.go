package generate

func (b *body) wait() list {
	b.pauses++
	if b.chance(35) {
		return list{pairs("wait", b.offset(b.flow.object))}
	}
	var arms list
	var facts []string
	for range pick(b.generator, []int{1, 1, 2, 2, 3}) {
		arm, given := b.arm()
		arms = append(arms, arm)
		facts = append(facts, given...)
	}
	if b.chance(40) {
		arms = append(arms, pairs("name", b.name("timeout"), "after", b.span(3, 5)))
	}
	b.show(facts...)
	return list{nest("wait", arms)}
}

// arm returns an arm of any kind, and the facts that it gives to the steps after it.
func (b *body) arm() (*mapping, []string) {
	arm := pairs("name", b.name("arm"))
	if b.chance(15) {
		arm.set("if", b.branchCondition())
	}
	var facts []string
	fill := choose(b.generator, []choice[func()]{
		{4, true, func() { arm.merge(b.stepMoment(b.flow.object)) }},
		{4, b.on(invoice, account), func() { arm.set("becomes", b.awaited(b.flow.object)) }},
		{6, b.has(Events), func() { facts = b.awaitEvent(arm) }},
		{2, b.has(BuiltInEvents) && b.on(invoice), func() { facts = b.awaitOtherRun(arm) }},
	})
	fill()
	if b.depth < maxDepth && b.chance(75) {
		then, _ := b.nested(0, 1, facts...)
		arm.put("then", then)
	}
	return arm, facts
}

// awaitEvent has matches that an index serves in whole, in part, and not at all.
func (b *body) awaitEvent(arm *mapping) []string {
	event := b.listenTo()
	variable := b.name("got")
	arm.set("event", event).set("as", variable)
	match := choose(b.generator, []choice[string]{
		{6, b.on(invoice), "event.invoice == record.id"},
		{2, b.on(invoice), "event.invoice == record.id and event.amount > 1"},
		{1, b.on(invoice), `event.invoice == record.id and record.status == "open"`},
		{1, true, "event.amount == " + b.amount()},
		{1, true, "event.amount >= " + b.amount()},
		{1, true, ""},
	})
	if match != "" {
		arm.set("match", match)
	}
	return eventFacts(event, variable)[:2]
}

// awaitOtherRun waits for a run of another flow on the same record to end.
func (b *body) awaitOtherRun(arm *mapping) []string {
	event := b.oneOf(runFailed, runFinished)
	variable := b.name("got")
	arm.set("event", event).set("as", variable)
	arm.set("match", `event.record == record.id and event.flow != "`+b.flow.name+`"`)
	return []string{variable + ".flow", variable + ".attempts"}
}
