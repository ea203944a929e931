package spec

// A stepOrder is what the checker knows of the order in which steps can run, which
// decides where a variable may have been set.
type stepOrder struct {
	// count numbers the steps as they are read, from 1.
	count int
	// loops is how many for_each steps are around the step being read.
	loops int
	// lastJumps has, from the pass before, the number of the last goto to each label.
	lastJumps map[string]int
	// repeatsUntil is the last goto that leads to a label at or above the step being read.
	repeatsUntil int
	// visible lists the variables that can be read, in the order in which they became so.
	visible []string
}

// makeVisible lets the steps from here on read a variable.
func (b *bodyChecker) makeVisible(name string) {
	if _, visible := b.names.Names[name]; !visible {
		b.visible = append(b.visible, name)
	}
	b.bind(name, b.variables[name].Slot, b.variables[name].Type)
}

// beginStep notes the next step. A goto may bring to it what any branch has set.
func (b *bodyChecker) beginStep(label string) {
	b.count++
	last, isTarget := b.lastJumps[label]
	if !isTarget {
		return
	}
	b.repeatsUntil = max(b.repeatsUntil, last)
	for name := range b.variables {
		if _, hidden := b.names.Hidden[name]; hidden {
			b.makeVisible(name)
		}
	}
}

// readBranches reads the n branches of a step, of which only one runs. None sees
// the variables that another brings in, unless the step can run again.
func (b *bodyChecker) readBranches(n int, read func(i int)) {
	repeats := b.loops > 0 || b.count <= b.repeatsUntil
	before := len(b.visible)
	var hidden []string
	for i := range n {
		read(i)
		if repeats {
			continue
		}
		for _, name := range b.visible[before:] {
			b.hide(name, name+" is only set in another branch, so it cannot have a value here")
		}
		hidden = append(hidden, b.visible[before:]...)
		b.visible = b.visible[:before]
	}
	for _, name := range hidden {
		b.makeVisible(name)
	}
}
