package generate

// countInOwnField returns the fields of an update that adds one to the body's own field.
func (b *body) countInOwnField() *mapping {
	if b.own == "" {
		b.own = b.ownField(b.flow.object, "own", "integer")
	}
	return pairs(b.own, "${("+b.oneOf("record", "row")+"."+b.own+" ?? 0) + 1}")
}

func (b *body) writeOwnField() list {
	return list{pairs("update", "${record}").put("fields", b.countInOwnField())}
}

// addToAccount writes a record that runs share. The sum is the same in any order.
func (b *body) addToAccount() list {
	total := b.oneOf("row.total", "record.account.total")
	return list{pairs("update", "${record.account}").put("fields", pairs("total", "${"+total+" + record.amount}"))}
}

// related returns a where that finds some invoices that have to do with the run.
func (b *body) related() string {
	switch {
	case b.on(account):
		return "row.account == record"
	case b.on(invoice) && b.sometimes(Refs, 60):
		return "row.account == record.account"
	case b.on(invoice) && b.chance(50):
		return "row.amount <= record.amount"
	case b.on(invoice) && b.chance(30):
		// For some runs the list is empty.
		return "row.amount in 2..record.amount"
	default:
		return b.usual(invoice, "row")
	}
}

// get reads invoices in a total order, or counts the evidence that the flow has left about this record.
func (b *body) get() list {
	found := b.name("found")
	if b.on(invoice) && b.chance(20) {
		b.show("len(" + found + ")")
		where := `row.about == record.id and row.source == "` + found + `"`
		mark := pairs("create", log).put("fields", pairs("source", found, "about", b.recordID()))
		return list{mark, pairs("get", log, "where", where, "as", found)}
	}
	order := b.oneOf("id", "amount desc, id", "due, id desc", "status, amount, id")
	step := pairs("get", invoice, "where", b.related(), "order_by", order, "as", found)
	if b.chance(40) {
		b.show(found+".id", found+".status")
		return list{step.set("first", "true")}
	}
	step.set("limit", b.number(2, 3))
	b.show("map("+found+", .id)", "sum("+found+", .amount)")
	switch {
	case b.depth < maxDepth && !b.looping && b.sometimes(Loops, 40):
		return list{step, b.loopOver("${"+found+"}", ".status")}
	case b.flow.effects >= anyEffect && !b.looping && b.chance(30):
		// A record that is listed twice is written once.
		records := b.oneOf(found, "concat("+found+", "+found+")")
		return list{step, pairs("update", "${"+records+"}").put("fields", addHit())}
	default:
		return list{step}
	}
}

// addHit returns the fields of an update that commutes: nothing reads hits.
func addHit() *mapping { return pairs("hits", "${(row.hits ?? 0) + 1}") }

func (b *body) updateMany() list {
	return list{pairs("update", invoice, "where", b.related()+" and row.amount <= 2").put("fields", addHit())}
}

// changeTask makes or removes a task that belongs to this step and record.
func (b *body) changeTask() list {
	prefix := b.name("t") + "-"
	found := b.name("task")
	id := `"` + prefix + `"`
	fields := pairs("title", "${now()}")
	switch {
	case b.on(invoice) && b.sometimes(Refs, 30):
		// The runs of an account share this task, and whichever comes first makes the same one.
		id += ` + (record.account.id ?? "none")`
		fields.set("id", "${"+id+"}")
		get := pairs("get", task, "where", "row.id == "+id, "first", "true", "as", found)
		return list{get, only(found+" == null", pairs("create", task).put("fields", fields))}
	case b.on(invoice):
		fields.set("invoice", "${record}")
		id += " + record.id"
	case b.flow.object != "":
		id += " + record.id"
	}
	create := pairs("create", task, "as", found).put("fields", fields.set("id", "${"+id+"}"))
	b.mayFail(create)
	b.show(found+".title", found+".kind")
	remove := pairs("delete", task, "where", "row.id == "+id)
	switch b.between(1, 4) {
	case 1:
		// A second run for the record fails, as the id is taken.
		return list{create}
	case 2:
		steps := list{create}
		if b.has(Waits) && b.pauses < maxPauses {
			steps = append(steps, b.wait()...)
		}
		return append(steps, pairs("delete", "${"+found+"}"))
	case 3:
		return list{remove, create, pairs("update", "${"+found+"}").put("fields", pairs("kind", "visit"))}
	default:
		return list{remove, create}
	}
}

// handOff writes what other flows read, so that a run moves, cancels, starts or resumes others.
func (b *body) handOff() list {
	later := "${" + b.present() + " + " + b.tempo.unit + "(4)}"
	return list{choose(b.generator, []choice[*mapping]{
		{4, true, pairs("update", "${record}").put("fields", pairs("status", "paid"))},
		{2, true, pairs("update", "${record}").put("fields", pairs("due", later))},
		{1, true, pairs("update", "${record}").put("fields", pairs("due", "null"))},
		{4, b.has(Deletes), pairs("delete", "${record}")},
		{1, b.has(Deletes), pairs("delete", invoice, "where", "row.amount == record.amount + 1")},
		{2, b.has(Refs), pairs("update", "${record.account}").put("fields", pairs("tier", "silver"))},
		{1, b.has(Refs), pairs("update", "${record.account}").put("fields", pairs("renews", later))},
		{2, b.has(Refs), pairs("update", "${record}").put("fields", pairs("account", "${record.account.parent}"))},
		{4, b.has(Refs) && b.has(Deletes), pairs("delete", "${record.account}")},
	})}
}

// deleteOwnRecord deletes the records of some runs, unless a paused run protects them.
func (b *body) deleteOwnRecord() list {
	step := pairs("delete", "${record}")
	b.mayFail(step)
	return list{only(b.branchCondition(), step)}
}

// contend has each run see what those before it did, so that the result shows their order.
func (b *body) contend() list {
	seen := b.name("seen")
	switch {
	case b.sometimes(Refs, 50):
		b.show(seen)
		return append(b.addToAccount(), nest("set", pairs(seen, "${record.account.total}")))
	case b.hasTasks() && b.chance(50):
		// Only the first run gets the code.
		claim := pairs("create", task).put("fields", pairs("id", seen+"-${record.id}", "title", "claim", "code", seen))
		b.mayFail(claim)
		return list{claim}
	default:
		b.show("len(" + seen + ")")
		return list{
			pairs("get", invoice, "where", "row.hits != null", "as", seen),
			pairs("update", "${record}").put("fields", addHit()),
		}
	}
}
