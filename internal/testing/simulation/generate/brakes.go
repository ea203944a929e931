package generate

// addBrakedFlow adds a flow with a small brake, and writes that pull its timers into the past.
//
// Runs that share a batch share a transaction, and the model has no batches. So the timers follow
// a date of their own, which only the history writes, or a flow that it starts one run at a time.
func (g *generator) addBrakedFlow() {
	f := g.addFlow("braked", invoice, evidenceOnly)
	f.fixed = true
	f.keys.set("brake", g.oneOf("1", "1", "1", "2", "2", "3", "off", "false"))
	var date string
	if g.sometimes(Refs, 40) {
		date = account + "." + g.addAccountCutoff()
	} else {
		date = g.addInvoiceCutoff()
	}
	steps := g.newBody(f).report()
	switch {
	case g.sometimes(Waits, 30):
		f.keys.put("trigger", pairs("change", "created"))
		f.steps = append(list{nest("wait", list{pairs("name", "cutoff", "at", date)})}, steps...)
	case g.sometimes(Starts, 30):
		f.steps = steps
		f.helper = true
		starter := g.addFlow("starter", invoice, evidenceOnly)
		starter.fixed = true
		starter.keys.put("trigger", pairs("change", "created"))
		starter.steps = list{pairs("start", f.name, "record", "${record}", "at", date)}
	default:
		f.keys.put("trigger", createdOrUpdated())
		for range g.between(1, 2) {
			moment := pairs("at", g.oneOf("", "", g.span(1, 1)+" after ", g.span(1, 1)+" before ")+date)
			g.addEmptyPath(f, moment).steps = g.newBody(f).report()
		}
	}
	g.cue(3, func() list {
		if g.world.off[f.name] != "" {
			return nil
		}
		return list{pairs("resume", f.name)}
	})
}

// addAccountCutoff adds a date to accounts, one change to which moves the timers of many invoices.
func (g *generator) addAccountCutoff() (field string) {
	field = g.ownField(account, "cutoff", g.dateType)
	set := func(id, date string) *mapping {
		return pairs("update", account, "id", id).put("fields", pairs(field, date))
	}
	g.setup = append(g.setup, set("p1", g.date(4, 9)), set("p2", g.date(4, 9)))
	g.cueWrite(10, func() *mapping { return set(g.someRecord(account), g.cutoff()) })
	return field
}

// addInvoiceCutoff adds a date to invoices, and a flow that sets it in many at once.
func (g *generator) addInvoiceCutoff() string {
	cutoff := g.ownField(invoice, "cutoff", g.dateType)
	g.world.ownDates = append(g.world.ownDates, field{invoice, cutoff})
	shift := g.addFlow("shift", "", anyEffect)
	shift.fixed = true
	shift.keys.put("inputs", pairs("most", "integer", "to", g.dateType))
	shift.steps = list{pairs("update", invoice, "where", "row.amount <= input.most").put("fields", pairs(cutoff, "${input.to}"))}
	start := func(date string) *mapping {
		return pairs("start", shift.name).put("with", pairs("most", g.number(1, 6), "to", date))
	}
	g.cue(5, func() list { return list{start(g.cutoff())} })
	g.cue(5, func() list { return list{start(g.date(2, 6)), start(g.date(-3, -1))} })
	return cutoff
}

func (g *generator) cutoff() string {
	if g.chance(60) {
		return g.date(-3, -1)
	}
	return g.date(2, 6)
}
