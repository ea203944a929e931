package flow

import (
	"cmp"
	"fmt"
	"math"

	"github.com/morrow-engine/morrow/internal/lang/formula"
	"github.com/morrow-engine/morrow/internal/lang/spec"
	"github.com/morrow-engine/morrow/internal/lang/value"
)

// get reads records. It asks for them with a Select, and is performed again with the answer.
type get struct {
	*spec.Get
	// key and joins are as in Select.
	key   *value.Field
	joins []*value.Object
}

func (op get) perform(r *Run) (Request, error) {
	filter, filterErr := op.Where.Filter(&r.env)
	limit, limitErr := op.limit(r)
	if err := r.unlessStalled(cmp.Or(filterErr, limitErr)); err != nil {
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
		found, err = op.filterRows(r, filter.Partial || r.answer.Unfiltered, limit)
		if err = r.unlessStalled(err); err != nil {
			return nil, err
		}
	}
	switch {
	case !op.First:
		r.assign(op.As, value.NewList(found))
	case len(found) > 0:
		r.assign(op.As, found[0])
	default:
		r.assign(op.As, value.Value{})
	}
	return nil, nil
}

// limit returns the most records to take, or math.MaxInt32 for all.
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

// filterRows returns the answer's rows, up to the limit. With test, it keeps only those
// that meet the step's where, which the database could not apply in full.
func (op get) filterRows(r *Run, test bool, limit int) ([]value.Value, error) {
	found := make([]value.Value, 0, min(limit, len(r.answer.Rows)))
	for _, row := range r.answer.Rows {
		if len(found) == limit {
			break
		}
		r.env.Vars[formula.Row] = value.NewRecord(row)
		if test {
			holds, err := op.Where.Holds(&r.env)
			if err != nil {
				return nil, err
			}
			if !holds {
				continue
			}
		}
		found = append(found, value.NewRecord(row))
	}
	return found, nil
}
