package generate

// The events of a project. Both name an invoice and have an amount.
const (
	// A payment is published by the history.
	payment = "payment"
	// A notice is published by steps.
	notice = "notice"
)

func (g *generator) events() []*mapping {
	if !g.has(Events) {
		return nil
	}
	fields := nest("invoice", pairs("type", g.oneOf("text", "text", "ref(invoice)"), "required", "true"))
	fields.put("amount", pairs("type", "integer", "default", "1"))
	fields.put("way", pairs("type", "text", "default", "card").put("one_of", scalars("card", "transfer")))
	fields.put("extra", pairs("type", g.extra.fieldType).put("default", g.extra.value))
	return []*mapping{
		pairs("kind", "event", "name", payment).put("fields", fields),
		pairs("kind", "event", "name", notice).put("fields", pairs("invoice", "text", "amount", "integer", "extra", g.extra.fieldType)),
	}
}

// eventFacts are the expressions that show an event, which variable holds.
func eventFacts(event, variable string) []string {
	var fields []string
	switch event {
	case payment:
		fields = []string{"invoice", "amount", "way", "extra"}
	case notice:
		fields = []string{"invoice", "amount", "extra"}
	case firingFinished:
		fields = []string{"schedule", "due", "status", "reason", "missed", "matched", "started", "skipped", "completed", "failed", "totals"}
	case runFinished:
		fields = []string{"flow", "path", "record", "status", "reason", "attempts"}
	case runFailed:
		fields = []string{"flow", "path", "record", "reason", "attempts"}
	}
	var facts []string
	for _, field := range fields {
		facts = append(facts, variable+"."+field)
	}
	return facts
}

// The built-in events that follow from what runs do.
const (
	runFailed      = "morrow.run_failed"
	runFinished    = "morrow.run_finished"
	firingFinished = "morrow.firing_finished"
)

// listenTo returns an event of the project, and sees that the history or a step publishes it.
func (g *generator) listenTo() string {
	if g.counters[notice] > 0 && g.chance(50) {
		return notice
	}
	g.cueWrite(3, g.publishPayment)
	return payment
}

// publishPayment now and then repeats an id, which counts once.
func (g *generator) publishPayment() *mapping {
	data := pairs("invoice", g.someRecord(invoice))
	if g.chance(75) {
		data.set("amount", g.number(1, 4))
	}
	if g.chance(20) {
		data.set("way", "transfer")
	}
	action := pairs("publish", payment).put("data", data)
	if g.chance(25) {
		action.set("id", "e"+g.number(1, 2))
	}
	return action
}

func (b *body) publish() list {
	data := pairs("invoice", b.recordID(), "amount", "${"+b.amount()+"}").put("extra", b.extra.value)
	b.counters[notice]++
	return list{pairs("publish", notice).put("data", data)}
}
