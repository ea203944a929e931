package records

import (
	"cmp"
	"fmt"
	"math"
	"strings"

	"github.com/morrow-engine/morrow/internal/catalog"
	"github.com/morrow-engine/morrow/internal/formula"
	"github.com/morrow-engine/morrow/internal/spec"
	"github.com/morrow-engine/morrow/internal/store"
	"github.com/morrow-engine/morrow/internal/value"
)

// A reader is a Query, compiled. The database does as much of the filter as it
// can do exactly, and the rest is done here.
type reader struct {
	tx      *store.Tx
	env     formula.Env
	query   store.Query
	where   *formula.Expr
	partial bool
	heading Table
	fields  []*formula.Expr
}

func badQuery(part string, err error) error {
	return store.Mark(fmt.Errorf("%s: %w", part, err), ErrBadQuery)
}

func newReader(tx *store.Tx, live *catalog.Live, o *value.Object, q Query) (_ *reader, err error) {
	r := &reader{tx: tx, query: store.Query{Object: o}, heading: Table{Fields: q.Fields}}
	r.env = formula.Env{Vars: make([]value.Value, formula.FirstFree), Now: tx.Now, Zone: live.Settings.Zone, Budget: formula.DefaultBudget}
	scope := live.RowScope(o)
	if strings.TrimSpace(q.Where) != "" {
		if r.where, err = formula.CompileCondition(q.Where, scope); err != nil {
			return nil, badQuery("where", err)
		}
	}
	filter, err := r.where.Filter(&r.env)
	if err != nil {
		return nil, badQuery("where", err)
	}
	r.query.Filter, r.partial = filter.All, filter.Partial
	if strings.TrimSpace(q.OrderBy) != "" {
		if r.query.Order, err = spec.ParseOrder(o, q.OrderBy); err != nil {
			return nil, badQuery("order_by", err)
		}
	}
	r.query.Order = append(r.query.Order, spec.Order{Field: formula.Path{o.ID()}})
	if q.After != "" {
		after, err := afterCursor(r.query.Order, q.After)
		if err != nil {
			return nil, badQuery("cursor", err)
		}
		r.query.Filter = append(r.query.Filter, after)
	}
	if len(q.Fields) == 0 {
		r.heading.Fields = o.FieldNames()
	}
	for _, name := range r.heading.Fields {
		e, err := formula.FieldOf(o, name, formula.Row, scope)
		if err != nil {
			return nil, badQuery("fields", err)
		}
		r.fields, r.heading.Types = append(r.fields, e), append(r.heading.Types, e.Type())
	}
	return r, nil
}

// scan calls each with the rows that meet the whole condition. Given a limit, it
// offers at least one more than that if there is one.
func (r *reader) scan(limit int, each func([]*value.Row) error) error {
	q := r.query
	if r.partial {
		return r.tx.Scan(q, func(rows []*value.Row) error {
			rows, err := r.sift(rows)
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

// evaluate calls fn for each row, over and over until no ref has been left unread.
func (r *reader) evaluate(rows []*value.Row, fn func(i int) error) error {
	cache := r.tx.NewCache(nil)
	r.env.Rows = cache
	var failure error
	err := cache.Settle(func() {
		failure = nil
		for i, row := range rows {
			r.env.Vars[formula.Row], r.env.Budget = value.NewRecord(row), formula.DefaultBudget
			if err := fn(i); err != nil && cache.Stalled() == store.NoStall {
				failure = badQuery(row.Object.Name+" "+row.ID(), err)
				return
			}
			cache.Stalled()
		}
	})
	return cmp.Or(err, failure)
}

func (r *reader) sift(rows []*value.Row) (kept []*value.Row, err error) {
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

// table returns the rows' fields, and the last row's place in the order.
func (r *reader) table(rows []*value.Row) (table Table, last []value.Value, err error) {
	table = r.heading
	table.Rows = make([][]value.Value, len(rows))
	cells := make([]value.Value, len(rows)*len(r.fields))
	err = r.evaluate(rows, func(i int) error {
		table.Rows[i] = cells[i*len(r.fields) : (i+1)*len(r.fields)]
		for j, field := range r.fields {
			// A formula field that fails for one record must not keep it from being read, or mended.
			table.Rows[i][j], _ = field.Eval(&r.env)
		}
		if i == len(rows)-1 {
			last = placeOf(rows[i], r.query.Order, r.env.Rows)
		}
		return nil
	})
	return table, last, err
}
