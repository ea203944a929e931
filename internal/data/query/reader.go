package query

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/morrow-engine/morrow/internal/data/catalog"
	"github.com/morrow-engine/morrow/internal/lang/formula"
	"github.com/morrow-engine/morrow/internal/lang/spec"
	"github.com/morrow-engine/morrow/internal/lang/value"
	"github.com/morrow-engine/morrow/internal/lang/view"
	"github.com/morrow-engine/morrow/internal/store"
)

// ErrBad marks an error that lies in what was asked for.
var ErrBad = errors.New("bad query")

func bad(part string, err error) error { return store.Mark(fmt.Errorf("%s: %w", part, err), ErrBad) }

// A reader finds the rows that meet a condition. The database does as much of
// that as it can do exactly, and the rest is done here.
type reader struct {
	tx    *store.Tx
	env   formula.Env
	query store.Query
	where *formula.Expr
	// partial is set if the query's filter is only part of where, so each row must be tested here.
	partial bool
}

// newReader takes null for the input of anything but a saved query.
func newReader(tx *store.Tx, deployed *catalog.Deployed, o *value.Object, where *formula.Expr, input value.Value) (*reader, error) {
	s := Selection{Object: o, Where: where, Now: tx.Now, Zone: deployed.Settings.Zone}
	return s.reader(tx, deployed, input)
}

func (s Selection) reader(tx *store.Tx, deployed *catalog.Deployed, input value.Value) (*reader, error) {
	r := &reader{tx: tx, query: store.Query{Object: s.Object}, where: s.Where}
	tx.Include(s.Where.Fields())
	r.env = formula.NewEnv(s.Now, s.Zone, nil)
	r.env.Vars[formula.Vars] = deployed.Variables()
	r.env.Vars[formula.Input] = input
	return r, r.compute("where", func() error {
		filter, err := s.Where.Filter(&r.env)
		r.query.Filter = filter.All
		r.partial = filter.Partial
		return err
	})
}

// compute calls fn, which computes one part of a query, again and again until every record that it refers to is loaded.
func (r *reader) compute(part string, fn func() error) error {
	cache := r.tx.NewCache(nil)
	var failure error
	err := cache.Resolve(func() {
		r.env.Rows = cache
		r.env.Budget = formula.DefaultBudget
		failure = fn()
	})
	if err == nil && failure != nil {
		return bad(part, failure)
	}
	return err
}

// evaluate is like compute, but calls fn for each row, with that row as the variable.
func (r *reader) evaluate(rows []*value.Row, fn func(i int) error) error {
	cache := r.tx.NewCache(nil)
	r.env.Rows = cache
	var failure error
	err := cache.Resolve(func() {
		failure = nil
		for i, row := range rows {
			r.env.Vars[formula.Row] = value.NewRecord(row)
			r.env.Budget = formula.DefaultBudget
			if err := fn(i); err != nil && cache.Stalled() == store.NoStall {
				failure = bad(row.Object.Name+" "+row.ID(), err)
				return
			}
			cache.Stalled()
		}
	})
	return cmp.Or(err, failure)
}

// orderBy breaks ties by id, so that a cursor names one place.
func (r *reader) orderBy(order []spec.Order) {
	ties := spec.Order{Field: formula.Path{r.query.Object.ID()}}
	// Pending work is kept in the order of its times, and a great deal of it can have the same.
	if r.query.Object == view.Pending {
		if len(order) == 0 {
			order = []spec.Order{{Field: formula.Path{view.Pending.Field("due")}}}
		}
		ties.Descending = order[0].Descending
	}
	r.query.Order = append(slices.Clip(order), ties)
}

// scan calls each with the rows that meet the whole condition. Given a limit, it
// offers at least one more than that if there is one.
func (r *reader) scan(limit int, each func([]*value.Row) error) error {
	q := r.query
	if r.partial {
		return r.tx.Scan(q, func(rows []*value.Row) error {
			rows, err := r.filter(rows)
			if err != nil {
				return err
			}
			return each(rows)
		})
	}
	if limit > 0 {
		q.Limit = min(limit, math.MaxInt32) + 1
	}
	return r.tx.Scan(q, each)
}

// filter returns the rows that meet the whole condition.
func (r *reader) filter(rows []*value.Row) (kept []*value.Row, err error) {
	holds := make([]bool, len(rows))
	err = r.evaluate(rows, func(i int) (err error) {
		holds[i], err = r.where.Holds(&r.env)
		return err
	})
	for i, row := range rows {
		if holds[i] {
			kept = append(kept, row)
		}
	}
	return kept, err
}

// count goes no further than most, unless that is 0.
func (r *reader) count(most int64) (n int64, err error) {
	if !r.partial {
		q := r.query
		q.Limit = int(most)
		return r.tx.Count(q)
	}
	err = r.scan(0, func(rows []*value.Row) error {
		n += int64(len(rows))
		if most > 0 && n >= most {
			return errEnough
		}
		return nil
	})
	if errors.Is(err, errEnough) {
		return most, nil
	}
	return n, err
}

// errEnough ends a scan.
var errEnough = errors.New("enough")
