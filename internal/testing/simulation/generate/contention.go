package generate

// The runs of these steps each read what the others write, but leave nothing that names their record. So
// every order of them gives the same result, and a batch that lets two overlap fails in all orders.

// addBatchThatContends adds a flow whose runs must take turns.
func (g *generator) addBatchThatContends() {
	f := g.addFlow("turns", invoice, ownRecord)
	g.triggerOnce(f)
	b := g.newBody(f)
	var steps list
	for range g.between(1, 2) {
		contend := choose(g, []choice[func() list]{
			{3, g.has(Refs), b.countOnAccount},
			{2, g.has(Queries), b.countEarlierRuns},
			{2, g.has(Queries), b.takeOrReturnToken},
			{1, true, b.writeOwnField},
		})
		steps = append(steps, contend()...)
	}
	if g.sometimes(Paths, 35) {
		g.addEmptyPath(f, g.pathMoment(f)).steps = steps
	} else {
		f.steps = steps
	}
	g.addOptions(f)
}

// countOnAccount adds one to a field of the record's account, and logs the count.
func (b *body) countOnAccount() list {
	count := b.ownField(account, "count", "integer")
	add := pairs("update", "${record.account}").put("fields", pairs(count, "${(record.account."+count+" ?? 0) + 1}"))
	return list{add, note(count, "${record.account.id} ${record.account."+count+"}")}
}

// countEarlierRuns logs how many runs have logged before.
func (b *body) countEarlierRuns() list {
	earlier := b.name("earlier")
	return list{notesOf(earlier), note(earlier, "${len("+earlier+")}")}
}

// takeOrReturnToken deletes a shared record if there is one, and else creates it.
func (b *body) takeOrReturnToken() list {
	token := b.name("token")
	toggle := pairs("if", "len("+token+") == 0").put("then", list{note(token, "taken")}).put("else", list{pairs("delete", "${"+token+"}")})
	return list{notesOf(token), toggle, note(b.name("found"), "${len("+token+")}")}
}

// note is the step that logs something, and notesOf the one that reads a source's notes into a variable of its name.
func note(source, seen string) *mapping {
	return pairs("create", log).put("fields", pairs("source", source, "seen", seen))
}

func notesOf(source string) *mapping {
	return pairs("get", log, "where", `row.source == "`+source+`"`, "as", source)
}
