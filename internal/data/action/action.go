// Package action holds the Go functions that an embedding program registers, and
// turns values into their structs and back.
//
// Call contains whatever such a function does: a panic becomes an error, and every
// output has the types that its signature promises.
package action

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/morrow-engine/morrow/internal/lang/spec"
	"github.com/morrow-engine/morrow/internal/lang/value"
	"github.com/morrow-engine/morrow/internal/store"
)

const (
	// insideTimeout is well within the time for which PostgreSQL lets a batch be idle.
	insideTimeout   = 30 * time.Second
	externalTimeout = 5 * time.Minute
)

var (
	// ErrPanic marks the error of a function that panicked.
	ErrPanic = errors.New("panic")
	// ErrSlow marks the error of a function that failed after its time was up.
	ErrSlow = errors.New("it ran out of time")

	errExited = errors.New("it ended its goroutine without returning")
)

// An Item is one run's part in a call.
type Item struct {
	// Key is "" unless the action is external.
	Env, Run, Key string
	In, Out       value.Value
	Err           error
}

// A Func sets Out or Err on each item. tx is nil if the action is external.
type Func func(ctx context.Context, tx *store.ActionTx, items []*Item) error

// An Action is a function and its signature.
type Action struct {
	signature *spec.Signature
	fn        Func
	// problem is why the action cannot be registered, or nil.
	problem error
}

// New returns an action, which NewSet refuses if it has a problem.
func New(signature *spec.Signature, fn Func, problem error) Action {
	return Action{signature: signature, fn: fn, problem: problem}
}

// Call calls the function once. Its error is a failure of all the items.
func (a Action) Call(ctx context.Context, tx *store.ActionTx, items []*Item) (err error) {
	timeout := insideTimeout
	if a.signature.External {
		timeout = externalTimeout
	}
	ctx, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()
	// The function gets its own goroutine, so that a test's Fatal in it does not end a worker.
	var running sync.WaitGroup
	running.Go(func() {
		defer func() {
			if p := recover(); p != nil {
				err = fmt.Errorf("%w: %v, in %s", ErrPanic, p, panicSite())
			}
		}()
		err = errExited // This stands if fn calls runtime.Goexit.
		err = a.fn(ctx, tx, items)
	})
	running.Wait()
	if err != nil && errors.Is(ctx.Err(), context.DeadlineExceeded) {
		return fmt.Errorf("%w after %s: %w", ErrSlow, timeout, err)
	}
	return err
}

// panicSite names the function that is panicking. Call it directly from a deferred function.
func panicSite() string {
	callers := make([]uintptr, 16)
	frames := runtime.CallersFrames(callers[:runtime.Callers(3, callers)])
	for {
		f, more := frames.Next()
		inRuntime := strings.HasPrefix(f.Function, "runtime.") || strings.HasPrefix(f.Function, "internal/")
		if !more || !inRuntime {
			return fmt.Sprintf("%s (line %d)", f.Function, f.Line)
		}
	}
}

// A Set is the actions of one process, by name. The nil Set has none.
type Set map[string]Action

var namePattern = regexp.MustCompile(`^[A-Za-z][\w-]{0,63}$`)

// NewSet validates actions and indexes them by name. The type parameter admits the root package's
// Action.
func NewSet[A ~struct {
	signature *spec.Signature
	fn        Func
	problem   error
}](actions []A) (Set, error) {
	set := Set{}
	for _, wrapped := range actions {
		a := Action(wrapped)
		if a.signature == nil {
			return nil, errors.New("an action must be made with NewAction or NewExternalAction")
		}
		name := a.signature.Name
		_, taken := set[name]
		switch {
		case !namePattern.MatchString(name):
			return nil, fmt.Errorf("the action %q: a name is a letter and then up to 63 letters, digits, _ and -", name)
		case taken:
			return nil, fmt.Errorf("the action %s is registered twice", name)
		case a.problem != nil:
			return nil, fmt.Errorf("the action %s: %w", name, a.problem)
		}
		set[name] = a
	}
	return set, nil
}

// Lacks returns a LackError if this process cannot call an action as it is deployed.
func (s Set) Lacks(deployed *spec.Signature) error {
	a, ok := s[deployed.Name]
	switch {
	case !ok:
		return LackError{deployed.Name, "is not registered in this process"}
	case a.signature.Source != deployed.Source:
		return LackError{deployed.Name, "is registered in this process with another signature than the deployed one"}
	default:
		return nil
	}
}

// LacksAny returns the first error of Lacks among several actions, in order of name.
func (s Set) LacksAny(deployed map[string]*spec.Signature) error {
	if len(deployed) == 0 {
		return nil
	}
	for _, name := range slices.Sorted(maps.Keys(deployed)) {
		if err := s.Lacks(deployed[name]); err != nil {
			return err
		}
	}
	return nil
}

// A LackError reports an action that this process cannot call, so its work is left to another process.
type LackError struct{ Action, Why string }

func (l LackError) Error() string { return "the action " + l.Action + " " + l.Why }

// Read returns a project's files, plus a generated file for each action that the project does not
// declare. An action that it does declare must have the same signature as the code.
func (s Set) Read(project fs.FS) ([]spec.File, error) {
	files, err := spec.ReadFiles(project, ".")
	if err != nil {
		return nil, err
	}
	documents, _ := spec.Parse(files) // Whoever loads the files is told of their problems.
	for _, name := range slices.Sorted(maps.Keys(s)) {
		source := s[name].signature.Source
		i := slices.IndexFunc(documents, func(d *spec.Document) bool { return d.Kind == spec.KindAction && d.Name == name })
		if i < 0 {
			files = append(files, spec.File{Name: "the action " + name, Text: source})
			continue
		}
		declared, err := spec.Check(documents[i : i+1])
		if err == nil && s.Lacks(declared.Actions[name]) != nil {
			return nil, spec.Problems{{Pos: documents[i].Pos, Message: "the program registers " + name + " with another signature:\n" + source}}
		}
	}
	return files, nil
}
