package query

import (
	"github.com/cockroachdb/apd/v3"

	"github.com/morrow-engine/morrow/internal/lang/formula"
	"github.com/morrow-engine/morrow/internal/lang/spec"
	"github.com/morrow-engine/morrow/internal/lang/value"
)

// A total is one figure of one group, in the making.
type total struct {
	// count leaves out nulls.
	count int64
	sum   apd.Decimal
	// extreme is the least or the greatest value so far.
	extreme value.Value
}

func (t *total) add(f spec.Function, v value.Value) (err error) {
	if v.IsNull() {
		return nil
	}
	t.count++
	switch f {
	case spec.Count:
	case spec.Sum, spec.Average:
		// This context has no precision, so it never rounds.
		_, err = apd.BaseContext.Add(&t.sum, &t.sum, v.Decimal())
	case spec.Min:
		if t.count == 1 || value.Compare(v, t.extreme) < 0 {
			t.extreme = v
		}
	case spec.Max:
		if t.count == 1 || value.Compare(v, t.extreme) > 0 {
			t.extreme = v
		}
	}
	return err
}

func (t *total) result(f spec.Function) (value.Value, error) {
	switch {
	case f == spec.Count:
		return value.NewInteger(t.count), nil
	case f == spec.Sum:
		return value.CheckedDecimal(&t.sum)
	case f == spec.Average && t.count > 0:
		return formula.Quotient(value.NewDecimal(&t.sum), value.NewInteger(t.count))
	default:
		return t.extreme, nil
	}
}
