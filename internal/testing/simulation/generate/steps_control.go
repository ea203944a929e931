package generate

func (b *body) ifElse() list {
	step := pairs("if", b.branchCondition())
	then, facts := b.nested(0, 2)
	step.put("then", then)
	if b.chance(50) {
		otherwise, _ := b.nested(0, 1)
		step.put("else", otherwise)
	}
	b.mayFail(step)
	b.facts = facts
	return list{step}
}

func (b *body) switchCases() list {
	var cases list
	for range 2 {
		then, _ := b.nested(0, 1)
		cases = append(cases, pairs("if", b.branchCondition()).put("then", then))
	}
	if b.chance(60) {
		otherwise, _ := b.nested(0, 1)
		cases = append(cases, nest("else", otherwise))
	}
	return list{nest("switch", cases)}
}

// only returns a step that takes another under a condition.
func only(condition string, step *mapping) *mapping {
	return pairs("if", condition).put("then", list{step})
}

func (b *body) stop() list { return list{only(b.branchCondition(), pairs("stop", "true"))} }

// forEach goes round a different number of times for each run of a batch.
func (b *body) forEach() list {
	return list{b.loopOver("${1..("+b.amount()+" % 3)}", "")}
}

// loopOver returns a loop whose evidence shows each item, or with a suffix such as ".id", a field of it.
func (b *body) loopOver(items, suffix string) *mapping {
	item := b.name("item")
	b.looping = true
	steps, _ := b.nested(1, 2, item+suffix)
	b.looping = false
	step := pairs("for_each", items, "as", item).put("do", steps)
	b.mayFail(step)
	return step
}

// goBack takes some steps twice. With a wait among them, each round takes an event of its own.
func (b *body) goBack() list {
	round := b.name("round")
	label := b.name("again")
	steps := list{
		nest("set", pairs(round, "0")),
		nest("set", pairs(round, "${"+round+" + 1}")).set("label", label),
	}
	b.show(round)
	b.looping = true
	if b.sometimes(Waits, 60) {
		steps = append(steps, b.wait()...)
	}
	repeated, _ := b.nested(0, 1)
	b.looping = false
	steps = append(steps, repeated...)
	return append(steps, only(round+" < 2", pairs("goto", label)))
}

func (b *body) skipAhead() list {
	label := b.name("ahead")
	steps := list{only(b.branchCondition(), pairs("goto", label))}
	skipped, _ := b.nested(1, 1)
	steps = append(steps, skipped...)
	return append(steps, nest("set", pairs(b.name("arrived"), "true")).set("label", label))
}
