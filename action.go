package morrow

import (
	"context"
	"errors"
	"iter"
	"reflect"

	"github.com/morrow-engine/morrow/internal/data/action"
	"github.com/morrow-engine/morrow/internal/lang/flow"
	"github.com/morrow-engine/morrow/internal/lang/spec"
	"github.com/morrow-engine/morrow/internal/lang/value"
	"github.com/morrow-engine/morrow/internal/store"
)

// An Action is a Go function that flows can call, with the step "action: NAME".
type Action action.Action

// A Call is one run's part in a batch.
//
// In and Out are structs, whose exported fields are the step's with and as. A field is
// named by its json tag, or else in snake case. An input is required unless it can be
// nil, or is tagged omitzero. The tags morrow:"date" and morrow:"decimal" give those
// types to a string, or to a type that marshals as text.
type Call[In, Out any] struct {
	In In
	// The action sets Out, or sets Err to fail this run's step alone.
	Out Out
	Err error

	// Env is the environment, and Run the id of the run.
	Env, Run string
	// Key is the same on every attempt at one step of one run, and for no other, so
	// it serves as an idempotency key. Only an external action has it.
	Key string
}

// Tx is the transaction of a batch, until the action returns. It takes one statement
// at a time, in the database's own SQL, with the arguments $1, $2 and so on. Once a
// statement has failed, so has the call.
type Tx interface {
	// Exec runs a statement, and returns how many rows it changed.
	Exec(sql string, args ...any) (int64, error)
	// Query runs a statement, and yields each of its rows, or an error.
	Query(sql string, args ...any) iter.Seq2[Row, error]
	// Table returns the quoted name of an object's table, which differs between
	// databases, environments and tests.
	Table(object string) string
}

// A Row is one row of a query.
type Row = interface{ Scan(dest ...any) error }

// NewAction returns an action that runs inside the transaction of a batch, and is
// given all of its runs that have reached the step. What it writes through tx commits
// if and only if they do. It may be called again after a rollback, and by several
// workers at once, so it should have no other effect. ctx ends after 30 seconds.
//
// If fn returns an error or panics, its writes are undone and it is called for half of
// the runs at a time, until those at fault are alone.
func NewAction[In, Out any](name string, fn func(ctx context.Context, tx Tx, calls []*Call[In, Out]) error) Action {
	return newAction(name, false, fn)
}

// NewExternalAction returns an action that reaches outside the database. It is called
// once its runs have committed, in no transaction, at least once for each Key. ctx ends
// after 5 minutes.
//
// A failure is retried as the step's retry says, and only then takes the fault path.
// An error that fn returns is a failure of all the calls.
func NewExternalAction[In, Out any](name string, fn func(ctx context.Context, calls []*Call[In, Out]) error) Action {
	return newAction(name, true, func(ctx context.Context, _ Tx, calls []*Call[In, Out]) error { return fn(ctx, calls) })
}

// Permanent marks an action's error as one that is not to be retried. It returns nil for nil.
func Permanent(err error) error {
	if err == nil {
		return nil
	}
	return store.Mark(err, flow.ErrPermanent)
}

// newAction wraps a typed function as an action. It decodes each item's input for fn, and encodes the
// outputs.
func newAction[In, Out any](name string, external bool, fn func(context.Context, Tx, []*Call[In, Out]) error) Action {
	in, inProblem := action.NewCodec(reflect.TypeFor[In](), true)
	out, outProblem := action.NewCodec(reflect.TypeFor[Out](), false)
	typed := func(ctx context.Context, tx *store.ActionTx, items []*action.Item) error {
		// all stays in the order of items, since fn may reorder calls.
		all := make([]Call[In, Out], len(items))
		calls := make([]*Call[In, Out], 0, len(items))
		for i, item := range items {
			c := &all[i]
			c.Env = item.Env
			c.Run = item.Run
			c.Key = item.Key
			c.Err = Permanent(in.Decode(item.In, &c.In))
			if c.Err == nil {
				calls = append(calls, c)
			}
		}
		var err error
		if len(calls) > 0 {
			err = fn(ctx, tx, calls)
		}
		for i, item := range items {
			item.Err = all[i].Err
			if item.Err == nil && err == nil {
				fields, encodeErr := out.Encode(&all[i].Out)
				item.Out = value.NewMap(fields)
				item.Err = Permanent(encodeErr)
			}
		}
		return err
	}
	return Action(action.New(spec.NewSignature(name, external, in.Shape, out.Shape), typed, errors.Join(inProblem, outProblem)))
}
