// Package records reads and writes the records of objects for people and their
// programs: the API, imports and tests. Each call commits whole or not at all, so bad
// input changes nothing, and its error says which record is at fault.
package records

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/morrow-engine/morrow/internal/data/catalog"
	"github.com/morrow-engine/morrow/internal/lang/value"
	"github.com/morrow-engine/morrow/internal/store"
)

// A Set is the records of one object or view in one environment, as one user has them.
type Set struct {
	Catalog           *catalog.Catalog
	Env, Object, User string
	// Queues are nil unless saves may share a transaction.
	Queues *Queues
	// AsApplication is for a test, whose writes stand in for those of the application that owns
	// a table. They need no writable, and set created_at and updated_at as frameworks do.
	AsApplication bool
}

// An Input is some fields of one record. Text is read as the field's type.
type Input struct {
	// Inputs that share one Names slice have it looked up only once.
	Names  []string
	Values []value.Value
	// Place is for errors: a line in a file, or an index in a request.
	Place int
	// LeftOut is set for a row of a file that is no record, such as its title. Its one value is then
	// the row's text, for a Note.
	LeftOut NoteKind
}

// InputOf returns the input that has those fields.
func InputOf(fields map[string]value.Value, place int) Input {
	in := Input{Names: slices.Sorted(maps.Keys(fields)), Values: make([]value.Value, len(fields)), Place: place}
	for i, name := range in.Names {
		in.Values[i] = fields[name]
	}
	return in
}

// An InputError says why one input was refused. It wraps store.ErrRejected or
// store.ErrNotFound, and a *value.FieldError if one field is at fault.
type InputError struct {
	Place int
	Err   error
}

func (e *InputError) Error() string { return e.Err.Error() }

func (e *InputError) Unwrap() error { return e.Err }

func refuse(place int, err error) error {
	if !errors.Is(err, store.ErrNotFound) {
		err = store.Mark(err, store.ErrRejected)
	}
	return &InputError{place, err}
}

func notFound(o *value.Object, id string) error {
	return store.NotFoundf("there is no %s with the id %q", o.Name, id)
}

// ReadOnly says why people cannot write an object's records, or is "" if they can.
func ReadOnly(o *value.Object) string {
	switch {
	case o.View:
		return o.Name + " is a view, and can only be read"
	case o.Table != nil && !o.Writable:
		return fmt.Sprintf("%s is attached to %s, and only flows may write it unless it has writable: true", o.Name, o.Table.TableName())
	default:
		return ""
	}
}

// transact calls fn with the set's object, and refuses to write an object that is read-only.
func (s Set) transact(ctx context.Context, mode store.Mode, fn func(*store.Tx, *catalog.Deployed, *value.Object) error) error {
	return s.Catalog.Transact(ctx, mode, s.Env, func(tx *store.Tx, deployed *catalog.Deployed) error {
		o, err := deployed.Source(s.Object)
		if err != nil {
			return store.Mark(err, store.ErrNotFound)
		}
		if why := ReadOnly(o); why != "" && mode != store.Read && (o.View || !s.AsApplication) {
			return store.Rejectedf("%s", why)
		}
		if err := fn(tx, deployed, o); err != nil {
			return err
		}
		return tx.CheckDeferred()
	})
}

// Delete removes records, all or none. An InputError's Place is an index in ids.
func (s Set) Delete(ctx context.Context, ids []string) error {
	return s.transact(ctx, store.Write, func(tx *store.Tx, deployed *catalog.Deployed, o *value.Object) error {
		for i, id := range ids {
			if _, err := o.ID().Accept(value.NewText(id), nil); err != nil {
				return refuse(i, notFound(o, id))
			}
		}
		found, _, err := tx.Load(o, ids, store.LockOrWait)
		if err != nil {
			return err
		}
		rows := make([]*value.Row, len(ids))
		for i, id := range ids {
			rows[i] = found[id]
			if rows[i] == nil {
				return refuse(i, notFound(o, id))
			}
		}
		if err := tx.ValidateDelete(rows, deployed.Objects); err != nil {
			return asInputError(err, func(index int) int { return index })
		}
		return tx.Delete(store.Origin{User: s.User}, rows, deployed.Objects)
	})
}

// asInputError turns an error about an edit into one about the input that it came from.
func asInputError(err error, place func(index int) int) error {
	if e, ok := errors.AsType[*store.EditError](err); ok {
		return refuse(place(e.Index), e.Err)
	}
	return err
}
