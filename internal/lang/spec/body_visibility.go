package spec

// A course is what the checker knows of the order in which steps can run, which
// decides where a variable may have been set.
type course struct {
	// count numbers the steps as they are read, from 1.
	count int
	// loops is how many for_each steps are around the step in hand.
	loops int
	// lastJumps has, from the pass before, the number of the last goto to each label.
	lastJumps map[string]int
	// repeatsUntil is the last goto that leads to a label at or above the step in hand.
	repeatsUntil int
	// inView lists the variables that can be read, in the order in which they became so.
	inView []string
}

// reveal lets the steps from here on read a variable.
func (b *bodyChecker) reveal(name string) {
	if _, visible := b.names.Names[name]; !visible {
		b.inView = append(b.inView, name)
	}
	b.bind(name, b.variables[name].Slot, b.variables[name].Type)
}

// arrive notes the next step. A goto may bring to it what any branch has set.
func (b *bodyChecker) arrive(label string) {
	b.count++
	last, isTarget := b.lastJumps[label]
	if !isTarget {
		return
	}
	b.repeatsUntil = max(b.repeatsUntil, last)
	for name := range b.variables {
		if _, hidden := b.names.Hidden[name]; hidden {
			b.reveal(name)
		}
	}
}

// exclusive reads the n branches of a step, of which only one runs. None sees
// the variables that another brings in, unless the step can run again.
func (b *bodyChecker) exclusive(n int, read func(i int)) {
	repeats, before := b.loops > 0 || b.count <= b.repeatsUntil, len(b.inView)
	var aside []string
	for i := range n {
		if read(i); repeats {
			continue
		}
		for _, name := range b.inView[before:] {
			b.hide(name, name+" is only set in another branch, so it cannot have a value here")
		}
		aside, b.inView = append(aside, b.inView[before:]...), b.inView[:before]
	}
	for _, name := range aside {
		b.reveal(name)
	}
}
