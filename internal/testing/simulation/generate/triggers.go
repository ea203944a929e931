package generate

func createdOrUpdated() *mapping { return nest("change", scalars("created", "updated")) }

// someObject returns an object that the history writes.
func (g *generator) someObject() string {
	if g.sometimes(Refs, 12) || g.sometimes(Rollups, 40) {
		return account
	}
	return invoice
}

// triggerOnce gives a flow a trigger that no write to an own field fires.
func (g *generator) triggerOnce(f *flow) {
	f.startsOnce = true
	trigger := choose(g, []choice[func() *mapping]{
		{2, true, func() *mapping { return pairs("change", "created") }},
		{1, true, func() *mapping { return pairs("change", "created", "if", g.usual(f.object, "record")) }},
		{7, true, func() *mapping { return createdOrUpdated().set("becomes", g.usual(f.object, "record")) }},
		{1, true, func() *mapping { return createdOrUpdated().set("becomes", g.awaited(f.object)) }},
		{1, true, func() *mapping { return pairs("change", "updated", "becomes", g.awaited(f.object)) }},
	})
	f.keys.put("trigger", trigger())
}

// changeBody returns a body for the own steps of a flow that a change starts, which shows prior.
func (g *generator) changeBody(f *flow) *body {
	b := g.newBody(f)
	switch {
	case f.object == account:
		b.show("prior.tier")
	case f.object == invoice && g.sometimes(Refs, 30):
		b.show("prior.status", "prior.account.tier")
	case f.object == invoice && g.chance(70):
		b.show("prior.status", "prior.amount")
	}
	return b
}

// addChangeFlow adds a flow with steps of its own, and maybe paths too.
func (g *generator) addChangeFlow() {
	f := g.addFlow("change", g.someObject(), anyEffect)
	g.triggerOnce(f)
	f.steps = g.changeBody(f).steps(2, 5)
	if g.sometimes(Paths, 30) {
		g.addPath(f)
	}
	g.addOptions(f)
	if g.sometimes(Overlap, 50) {
		g.cueStart(2, f)
	}
}

// addUpdateFlow adds a flow that may start on every update, those that other flows make included.
func (g *generator) addUpdateFlow() {
	f := g.addFlow("watch", g.someObject(), evidenceOnly)
	// Two such flows that both wrote the record would start each other.
	if f.name == "watch1" && f.object == invoice {
		f.effects = ownRecord
	}
	trigger := pick(g, []*mapping{createdOrUpdated(), pairs("change", "updated")})
	switch {
	case f.object == invoice && g.chance(40):
		trigger.set("if", g.changeCondition())
	case g.chance(75):
		trigger.set("if", g.usual(f.object, "record"))
		if g.sometimes(Paths, 25) {
			g.addPath(f)
		}
	default:
		g.cueChanges(statusField, amountField)
	}
	f.keys.put("trigger", trigger)
	b := g.changeBody(f)
	b.pauses = maxPauses - 1
	f.steps = b.steps(1, 3)
	g.addOptions(f)
}

func (g *generator) addDeletionFlow() {
	f := g.addFlow("deletion", g.someObject(), ownRecord)
	f.startsOnce = true
	trigger := pairs("change", "deleted")
	if g.chance(30) {
		trigger.set("if", g.usual(f.object, "record"))
	}
	f.keys.put("trigger", trigger)
	f.steps = g.newBody(f).steps(1, 3)
	if g.sometimes(Paths, 50) {
		g.addPath(f)
	}
	g.addOptions(f)
	g.cueWrite(2, func() *mapping { return g.deleteRecord(f.object) })
}

// addTaskFlow adds a flow on the records that other flows make.
func (g *generator) addTaskFlow() {
	f := g.addFlow("chore", task, evidenceOnly)
	f.keys.put("trigger", pairs("change", g.oneOf("created", "created", "updated", "deleted")))
	f.steps = g.newBody(f).steps(0, 2)
	g.addOptions(f)
}

func (g *generator) addEventFlow() {
	event := g.listenTo()
	f := g.addFlow("listen", g.oneOf(invoice, invoice, ""), anyEffect)
	if event == notice {
		f.effects = ownRecord
	}
	trigger := pairs("event", event)
	if g.chance(30) {
		trigger.set("if", "event.amount != 2")
	} else if g.sometimes(Failures, 20) {
		trigger.set("if", "1 / (event.amount - 2) != 0")
	}
	switch {
	case f.object == "":
	case event == notice || g.chance(55):
		trigger.set("where", "row.id == event.invoice")
	default:
		trigger.set("where", g.usual(invoice, "row")+g.oneOf("", " and row.amount >= event.amount"))
	}
	f.keys.put("trigger", trigger)
	b := g.newBody(f)
	b.show(eventFacts(event, "event")...)
	f.steps = b.steps(1, 3)
	g.addOptions(f)
	if f.object == "" && g.sometimes(Overlap, 50) {
		f.keys.set("overlap", g.oneOf("skip", "stop_previous", "queue", "queue_all")).set("key", "${event.invoice}")
	}
}

func (g *generator) addBuiltInEventFlow() {
	event := choose(g, []choice[string]{
		{3, g.has(Failures) || g.has(Constraints) || g.has(HTTP), runFailed},
		{2, true, runFinished},
		{6, len(g.schedules) > 0, firingFinished},
	})
	f := g.addFlow("audit", "", evidenceOnly)
	trigger := pairs("event", event)
	if event != firingFinished && g.chance(30) {
		f.object = invoice
		trigger.set("where", "row.id == event.record")
	}
	f.keys.put("trigger", trigger)
	b := g.newBody(f)
	b.show(eventFacts(event, "event")...)
	f.steps = b.report()
}
