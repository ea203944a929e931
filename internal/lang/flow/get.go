package flow

import (
	"cmp"
	"fmt"
	"math"

	"github.com/morrow-engine/morrow/internal/lang/formula"
	"github.com/morrow-engine/morrow/internal/lang/spec"
	"github.com/morrow-engine/morrow/internal/lang/value"
)

type get struct {
	*spec.Get
	key   *value.Field
	joins []*value.Object
}

func (op get) perform(r *Run) (Request, error) {
	filter, filterErr := op.Where.Filter(&r.env)
	limit, limitErr := op.limit(r)
	if err := r.trust(cmp.Or(filterErr, limitErr)); err != nil {
		return nil, err
	}
	if r.answer == nil && limit > 0 {
		request := &Select{Object: op.Object, Filter: filter.All, Order: op.OrderBy, Key: op.key, Joins: op.joins}
		if !filter.Partial && limit < math.MaxInt32 {
			request.Limit = limit
		}
		return request, nil
	}
	found := []value.Value{}
	if limit > 0 {
		var err error
		found, err = op.sift(r, filter.Partial || r.answer.Unfiltered, limit)
		if err = r.trust(err); err != nil {
			return nil, err
		}
	}
	switch {
	case !op.First:
		r.name(op.As, value.NewList(found))
	case len(found) > 0:
		r.name(op.As, found[0])
	default:
		r.name(op.As, value.Value{})
	}
	return nil, nil
}

func (op get) limit(r *Run) (int, error) {
	if op.First {
		return 1, nil
	}
	if op.Limit == nil {
		return math.MaxInt32, nil
	}
	limit, err := op.Limit.Eval(&r.env)
	if err == nil && (limit.IsNull() || limit.Integer() < 0) {
		err = fmt.Errorf("the limit must be 0 or more, not %s", value.Describe(limit))
	}
	return int(min(limit.Integer(), math.MaxInt32)), err
}

func (op get) sift(r *Run, test bool, limit int) ([]value.Value, error) {
	found := make([]value.Value, 0, min(limit, len(r.answer.Rows)))
	for _, row := range r.answer.Rows {
		if len(found) == limit {
			break
		}
		if r.env.Vars[formula.Row] = value.NewRecord(row); test {
			if holds, err := op.Where.Holds(&r.env); err != nil {
				return nil, err
			} else if !holds {
				continue
			}
		}
		found = append(found, value.NewRecord(row))
	}
	return found, nil
}
