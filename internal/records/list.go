package records

import (
	"context"
	"errors"

	"github.com/morrow-engine/morrow/internal/catalog"
	"github.com/morrow-engine/morrow/internal/store"
	"github.com/morrow-engine/morrow/internal/value"
)

// A Query says which records to read, and what of them. The zero Query is all of all.
type Query struct {
	// Where is a condition on row.
	Where string
	// Fields may go through refs, as "account.name" does.
	Fields []string
	// OrderBy is as in a get step. Records that tie come in the order of their ids.
	OrderBy string
	// Limit is 0 for none.
	Limit int
	// After is the cursor that an earlier call with the same order returned.
	After string
}

// ErrBadQuery marks an error in a Query.
var ErrBadQuery = errors.New("bad query")

// A Table is some fields of some records.
type Table struct {
	Fields []string
	Types  []value.Type
	Rows   [][]value.Value
}

// errEnough ends a scan.
var errEnough = errors.New("enough")

// List calls each with the records, some at a time and at least once, all from
// one snapshot. If the limit leaves some out, it returns the cursor for those.
func (s Set) List(ctx context.Context, q Query, each func(Table) error) (next string, err error) {
	err = s.transact(ctx, store.Read, func(tx *store.Tx, live *catalog.Live, o *value.Object) error {
		r, err := newReader(tx, live, o, q)
		if err != nil {
			return err
		}
		var (
			listed int
			last   []value.Value
		)
		err = r.scan(q.Limit, func(rows []*value.Row) error {
			more := q.Limit > 0 && listed+len(rows) > q.Limit
			if more {
				rows = rows[:q.Limit-listed]
			}
			if len(rows) > 0 {
				var table Table
				if table, last, err = r.table(rows); err != nil {
					return err
				}
				if err := each(table); err != nil {
					return err
				}
			}
			if listed += len(rows); more {
				next = encodeCursor(last)
				return errEnough
			}
			return nil
		})
		switch {
		case errors.Is(err, errEnough):
			return nil
		case err == nil && listed == 0:
			return each(r.heading)
		default:
			return err
		}
	})
	return next, err
}

// Count returns how many records meet a condition.
func (s Set) Count(ctx context.Context, where string) (n int64, err error) {
	err = s.transact(ctx, store.Read, func(tx *store.Tx, live *catalog.Live, o *value.Object) error {
		r, err := newReader(tx, live, o, Query{Where: where})
		if err != nil {
			return err
		}
		if !r.partial {
			n, err = tx.Count(r.query)
			return err
		}
		return r.scan(0, func(rows []*value.Row) error {
			n += int64(len(rows))
			return nil
		})
	})
	return n, err
}

// Get returns a table of the one record with that id.
func (s Set) Get(ctx context.Context, id string, fields []string) (table Table, err error) {
	err = s.transact(ctx, store.Read, func(tx *store.Tx, live *catalog.Live, o *value.Object) error {
		r, err := newReader(tx, live, o, Query{Fields: fields})
		if err != nil {
			return err
		}
		if _, err := value.Parse(id, o.ID().Type, nil); err != nil {
			return notFound(o, id)
		}
		found, _, err := tx.Load(o, []string{id}, store.NoLock)
		if err != nil {
			return err
		}
		if found[id] == nil {
			return notFound(o, id)
		}
		table, _, err = r.table([]*value.Row{found[id]})
		return err
	})
	return table, err
}
