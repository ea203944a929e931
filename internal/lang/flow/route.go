package flow

import (
	"strconv"
	"strings"

	"github.com/morrow-engine/morrow/internal/lang/spec"
)

// A route lists the steps that a run has taken in one flow: the address of each,
// once, after a space. A paused run keeps it for its trace, and to tell whether
// another version has changed what it has committed.

// noteTaken adds the present instruction to the route of a run that may pause.
func (r *Run) noteTaken() {
	if !r.program.CanPause() {
		return
	}
	if r.taken == nil {
		r.taken = make([]bool, len(r.program.code))
	}
	r.taken[r.at] = true
}

// noteCallSucceeded records the effect of the call at which the run has resumed.
func (r *Run) noteCallSucceeded() {
	r.hadEffect = true
	r.notePauseOver()
}

// notePauseOver puts the present wait or call on the route at once, since a loop may pause at it again.
func (r *Run) notePauseOver() {
	address := r.program.code[r.at].step.Address
	if !strings.Contains(r.earlierRoute+" ", " "+address+" ") {
		r.earlierRoute += " " + address
	}
}

// route returns the frame's route, up to the step at which it stands.
func (f *frame) route() string {
	route := f.earlierRoute + " "
	present := f.program.code[f.at].step
	for i, in := range f.program.code[:len(f.taken)] {
		_, hidden := in.op.(jumpUnlessScheduled)
		if !f.taken[i] || hidden || in.step == nil || in.step == present {
			continue
		}
		if !strings.Contains(route, " "+in.step.Address+" ") {
			route += in.step.Address + " "
		}
	}
	return strings.TrimSuffix(route, " ")
}

// A place is where a step begins in the code, or with no step where a list of them ends.
type place struct {
	at   int
	step *spec.Step
	// loop is the name under which a for_each saves the items that it has left.
	loop string
}

// inBody takes the path off the front of an address, since a path has another
// number once one is added before it.
func inBody(address string) string {
	rest, inPath := strings.CutPrefix(address, "/paths/")
	if !inPath {
		return address
	}
	return rest[strings.IndexByte(rest, '/'):]
}

// addressAfter returns the address in the body that a step added after s would have.
func addressAfter(s *spec.Step) string {
	address := inBody(s.Address)
	slash := strings.LastIndexByte(address, '/')
	index, _ := strconv.Atoi(address[slash+1:]) // An address ends in a number.
	return address[:slash+1] + strconv.Itoa(index+1)
}
