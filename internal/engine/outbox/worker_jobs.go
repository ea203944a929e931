package outbox

import (
	"fmt"
	"runtime/debug"
)

// A job does something slow, and returns the function that applies its result to the worker.
// Only that function may touch what the worker changes.
type job func() (apply func())

// jobs runs jobs on goroutines that it keeps, since a new one must grow its stack for each call.
type jobs struct {
	idle    chan job
	results chan func()
	// running counts the jobs whose results have not been received.
	running int
}

func newJobs() jobs { return jobs{idle: make(chan job), results: make(chan func(), mostConcurrency)} }

func (j *jobs) start(next job) {
	j.running++
	select {
	case j.idle <- next:
	default:
		go func() {
			for open := true; open; next, open = <-j.idle {
				j.results <- next()
			}
		}()
	}
}

// close ends the goroutines.
func (j *jobs) close() { close(j.idle) }

// recoverAs is deferred to make an error of a panic, which on a job's goroutine would end the process.
func recoverAs(err *error) {
	if p := recover(); p != nil {
		*err = fmt.Errorf("panic: %v\n%s", p, debug.Stack())
	}
}
