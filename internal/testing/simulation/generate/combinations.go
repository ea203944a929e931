package generate

import "slices"

// This file has the flows that need several features in one order, which drawing step by step would seldom give.

// addBatchThatPauses adds a flow whose runs disturb each other, pause, and then read and write their record.
func (g *generator) addBatchThatPauses() {
	f := g.addFlow("batch", invoice, anyEffect)
	g.triggerOnce(f)
	b := g.newBody(f)
	var steps list
	if g.chance(70) {
		steps = b.writeOwnField()
	}
	for range g.between(1, 2) {
		disturb := choose(g, []choice[func() list]{
			{4, g.has(Refs), b.addToAccount},
			{4, g.has(Failures), b.fail},
			{4, g.has(Constraints), b.breakConstraint},
			{1, true, b.step},
		})
		steps = append(steps, disturb()...)
	}
	pause := choose(g, []choice[func() list]{{2, g.has(Waits), b.wait}, {1, g.has(HTTP), b.http}})
	steps = slices.Concat(steps, pause(), b.report(), b.writeOwnField(), b.steps(0, 1))
	if g.sometimes(Paths, 35) {
		g.addEmptyPath(f, g.pathMoment(f)).steps = steps
	} else {
		f.steps = steps
	}
	g.addOptions(f)
	g.cueChanges(statusField, amountField)
}

// addPathThatCalls adds a path whose first step is a call that is refused for a while,
// so that the history changes its record between two attempts.
func (g *generator) addPathThatCalls() {
	f := g.addFlow("caller", invoice, anyEffect)
	f.keys.put("trigger", createdOrUpdated().set("becomes", g.usual(invoice, "record")))
	f.startsOnce = true
	steps := g.newBody(f).refusedCall()
	g.addEmptyPath(f, g.pathMoment(f)).steps = steps
	g.addOptions(f)
	g.cueChanges(dueField, statusField)
}

// addStartThatCalls is addPathThatCalls for the timer of a start step.
func (g *generator) addStartThatCalls() {
	started := g.addFlow("caller", invoice, evidenceOnly)
	started.steps = g.newBody(started).refusedCall()
	g.addOptions(started)

	f := g.addFlow("starter", invoice, anyEffect)
	g.triggerOnce(f)
	f.steps = list{pairs("start", started.name).merge(g.newBody(f).stepMoment(invoice))}
	g.cueChanges(dueField, dueField, statusField)
}

// refusedCall returns steps that mostly begin with a call, which fails a few times for the favourite records.
func (b *body) refusedCall() list {
	b.pauses = 1
	url := api + "/" + b.name("call") + "/"
	call := nest("http", pairs("url", url+b.recordID()).put("body", pairs("seen", b.evidence())))
	call.put("retry", scalars(b.span(2, 3), b.span(2, 3), b.span(2, 3)))
	for _, id := range b.world.favourites {
		b.setup = append(b.setup, pairs("respond", url+id, "status", "503", "times", b.number(1, 4)))
	}
	var before list
	if b.chance(25) {
		before = b.step()
	}
	return slices.Concat(before, list{call}, b.steps(0, 1))
}

// addFlowToFix adds a flow whose runs commit some steps and then fail at a wrong URL, until a deploy fixes it.
func (g *generator) addFlowToFix() {
	f := g.addFlow("broken", invoice, anyEffect)
	g.triggerOnce(f)
	inPath := g.sometimes(Paths, 35)
	b := g.newBody(f)
	if !inPath {
		b = g.changeBody(f)
	}
	b.pauses = 1
	steps := b.set()
	if g.chance(60) {
		steps = append(steps, b.step()...)
	}

	url := api + "/" + g.name("call")
	g.setup = append(g.setup, pairs("respond", url, "status", g.oneOf("404", "404", "503"), "times", "10000"))
	call := nest("http", pairs("url", url).put("body", pairs("seen", b.evidence())))
	fixed := nest("http", pairs("url", url+"/fixed").put("body", pairs("seen", b.evidence())))
	if g.chance(25) {
		fixed = nest("set", pairs(g.name("skipped"), "true"))
	}
	f.fixWith(func() { *call = *fixed })
	if g.sometimes(Loops, 40) {
		steps = append(steps, pairs("for_each", "${1..2}", "as", g.name("item")).put("do", list{call}))
	} else {
		steps = append(steps, call)
	}

	steps = append(steps, b.steps(0, 1)...)
	if inPath {
		g.addEmptyPath(f, g.pathMoment(f)).steps = steps
	} else {
		f.steps = steps
	}
	g.addOptions(f)
	f.keys.put("retry", scalars(g.span(2, 3), g.span(3, 4)))
	if g.has(Operators) {
		g.cue(2, func() list { return list{g.retryRuns(f)} })
	}
}
