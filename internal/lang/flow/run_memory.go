package flow

import "fmt"

// Built returns how many bytes of text and lists the run has built, garbage included.
func (r *Run) Built() int64 { return r.env.Built }

// checkMemory returns an error if the run's variables take more than they may. Measuring them is
// slow, so it is done only once the run has built an eighth of that much more.
func (r *Run) checkMemory() error {
	if r.env.Built == r.measuredAt {
		return nil
	}
	allowed := r.start.Environment.Memory()
	if r.env.Built-r.measuredAt < int64(allowed/8) {
		return nil
	}
	r.measuredAt = r.env.Built
	size := r.variablesSize()
	for i := range r.callers {
		size += r.callers[i].variablesSize()
	}
	if size > allowed {
		return fmt.Errorf("%w memory: the run's variables came to %d bytes, and %d are allowed", ErrLimit, size, allowed)
	}
	return nil
}

func (f *frame) variablesSize() (size int) {
	for _, v := range f.vars {
		size += v.Size()
	}
	return size
}
