package generate

// addCycle adds flows that set each other off until the loop guard or a count stops them.
func (g *generator) addCycle() {
	add := choose(g, []choice[func()]{
		{12, true, g.addRecordCycle},
		{6, g.has(Events), g.addEventCycle},
		{6, true, g.addSelfStart},
		{1, g.has(Waits), g.addEndlessWait},
	})
	add()
}

// addRecordCycle adds two flows that each make the record that starts the other.
func (g *generator) addRecordCycle() {
	limit := g.oneOf("5", "16", "17", "100")
	// A cycle that fans out makes a thousand runs before its budget stops it, so it is rare.
	fansOut := g.chance(8)
	for _, side := range []string{"0", "1"} {
		f := g.addFlow("cycle", link, evidenceOnly)
		f.keys.put("trigger", pairs("change", "created", "if", "record.side == "+side+" and record.depth < "+limit))
		fields := pairs("id", "${record.id}x", "side", "${1 - record.side}", "depth", "${record.depth + 1}")
		f.steps = list{pairs("create", link).put("fields", fields)}
		if fansOut {
			f.steps = append(f.steps, pairs("create", link).put("fields", fields.copy().set("id", "${record.id}y")))
		} else if side == "1" && g.sometimes(HTTP, 30) {
			f.steps = append(list{nest("http", pairs("url", api+"/cycle/${record.id}"))}, f.steps...)
		}
	}
	g.setup = append(g.setup, pairs("create", link).put("fields", pairs("id", "l", "side", "0", "depth", "0")))
}

// addEventCycle adds a flow that publishes the event that starts it.
func (g *generator) addEventCycle() {
	f := g.addFlow("cycle", "", evidenceOnly)
	f.keys.put("trigger", pairs("event", notice, "if", `event.invoice == "cycle"`))
	f.steps = list{pairs("publish", notice).put("data", pairs("invoice", "cycle", "amount", "${event.amount + 1}"))}
	g.cueWrite(5, func() *mapping {
		return pairs("publish", notice).put("data", pairs("invoice", "cycle", "amount", "0"))
	})
}

// addSelfStart adds a flow that starts itself: at once, which is a chain, or later, which is not.
func (g *generator) addSelfStart() {
	f := g.addFlow("cycle", g.oneOf(invoice, ""), evidenceOnly)
	again := pairs("start", f.name).put("with", pairs("n", "${input.n + 1}"))
	if g.chance(60) {
		again.set("after", g.span(2, 3))
	}
	f.steps = append(g.takeInputs(f).report(), again)
	g.cueStart(5, f)
}

// addEndlessWait adds a flow that goes round a wait that is over at once. That takes a thousand commits, so it is rare.
func (g *generator) addEndlessWait() {
	f := g.addFlow("cycle", "", evidenceOnly)
	wait := nest("wait", list{pairs("at", "2000-01-01")}).set("label", "again")
	f.steps = list{wait, pairs("goto", "again")}
	g.setup = append(g.setup, pairs("start", f.name))
}
