package flow

// A fault path drops the effect of the step that failed, which for a call is all
// that the subflow has done since the last commit. Its emails and the like are
// simply forgotten. Its writes are in the database, so the run is rolled back
// and begun again, with that call failing at once.

// An entry is how a run stood when it entered a subflow.
type entry struct {
	// number tells the call from the run's others. It is minus its depth if the run resumed inside it.
	number, writes int
	effects        Effects
}

// A RedoError is the Err of a run that is to be begun again, with this among its FailingCalls.
type RedoError struct {
	call  int
	cause error
}

func (r *RedoError) Error() string { return r.cause.Error() }

func (r *Run) doom(call int) error {
	for _, redo := range r.start.FailingCalls {
		if redo.call == call {
			return redo.cause
		}
	}
	return nil
}

// failDoomedFrame fails a call that the run has resumed inside.
func (r *Run) failDoomedFrame() {
	for depth := 1; depth <= len(r.callers) && r.resumed; depth++ {
		if cause := r.doom(-depth); cause != nil {
			for len(r.callers) >= depth {
				r.popFrame()
			}
			r.stale = len(r.callers) > 0
			r.FailStep(cause)
		}
	}
}
