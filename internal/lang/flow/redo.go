package flow

// A fault path drops the effect of the step that failed, which for a call is all
// that the subflow has done since the last commit. Its emails and the like are
// simply forgotten. Its writes are in the database, so the run is rolled back
// and begun again, with that call failing at once.

// A checkpoint is how a run stood when it entered a subflow.
type checkpoint struct {
	// number identifies the call among those of the run. It is minus the call's depth if the run resumed inside it.
	number  int
	writes  int
	effects Effects
}

// A RedoError is the Err of a run that must be rolled back and begun again, with
// this error added to its Start's FailingCalls.
type RedoError struct {
	call  int
	cause error
}

func (r *RedoError) Error() string { return r.cause.Error() }

// failureOfCall returns the error with which a subflow call must fail at once, or nil.
func (r *Run) failureOfCall(call int) error {
	for _, redo := range r.start.FailingCalls {
		if redo.call == call {
			return redo.cause
		}
	}
	return nil
}

// failResumedCall fails a subflow call that the run has resumed inside, if it is among the FailingCalls.
func (r *Run) failResumedCall() {
	for depth := 1; depth <= len(r.callers) && r.resumed; depth++ {
		if cause := r.failureOfCall(-depth); cause != nil {
			for len(r.callers) >= depth {
				r.popFrame()
			}
			r.needsRefresh = len(r.callers) > 0
			r.FailStep(cause)
		}
	}
}
