package generate

import "slices"

// addRecurrence adds a flow that moves its own date on, and so must catch up after an outage.
func (g *generator) addRecurrence() {
	f := g.addFlow("recur", invoice, ownRecord)
	next := field{object: invoice}
	route := ""
	if g.sometimes(Refs, 25) {
		next.object = account
		route = "account."
	}
	next.name = g.ownField(next.object, "next", g.dateType)
	g.world.ownDates = append(g.world.ownDates, next)
	date := route + next.name
	trigger := createdOrUpdated()
	if g.chance(60) {
		trigger.set(g.oneOf("if", "becomes"), g.usual(invoice, "record"))
	}
	f.keys.put("trigger", trigger)

	b := g.newBody(f)
	b.pauses = maxPauses - 1
	b.show("record." + date)
	moment := pairs("at", date)
	if g.chance(30) {
		moment.set("at", g.span(1, 1)+" "+g.oneOf("before", "after")+" "+date)
	}
	p := g.addEmptyPath(f, g.refine(moment, invoice))
	if g.sometimes(Lateness, 50) {
		p.options.set("skip_if_late", "never")
	}
	p.steps = slices.Concat(b.steps(0, 1), g.handOver(g.moveDate(next, date)))
	if g.chance(30) {
		p.steps = append(p.steps, b.steps(0, 1)...)
	}
	g.addOptions(f)
	g.cueChanges(next)
	if g.has(Outages) {
		g.cue(3, func() list { return g.outage(3, 7) })
	}
}

// moveDate returns steps that write a field, which an invoice reads as date.
func (g *generator) moveDate(next field, date string) (steps list) {
	moved := choose(g, []choice[string]{
		{8, true, "record." + date + " + " + g.spanExpression(2, 3)},
		{2, true, g.present() + " + " + g.spanExpression(2, 3)},
		{1, true, g.present()},
	})
	if g.chance(20) {
		variable := g.name("moved")
		steps = list{nest("set", pairs(variable, "${"+moved+"}"))}
		moved = variable
	}
	target := "${record}"
	if next.object == account {
		target = "${record.account}"
	}
	return append(steps, pairs("update", target).put("fields", pairs(next.name, "${"+moved+"}")))
}

// handOver now and then puts some steps in a flow of their own, and returns the step that calls or starts it.
func (g *generator) handOver(steps list) list {
	keyword := choose(g, []choice[string]{{3, true, ""}, {2, g.has(Subflows), "call"}, {4, g.has(Starts), "start"}})
	if keyword == "" {
		return steps
	}
	mover := g.addFlow("mover", invoice, ownRecord)
	mover.steps = steps
	mover.helper = true
	mover.fixed = true
	return list{pairs(keyword, mover.name)}
}

// setOwnDates gives a new record the dates that flows move on.
func (g *generator) setOwnDates(object string, fields *mapping) *mapping {
	for _, date := range g.world.ownDates {
		if date.object == object {
			fields.set(date.name, g.date(0, 3))
		}
	}
	return fields
}
