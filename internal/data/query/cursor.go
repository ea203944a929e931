package query

import (
	"encoding/base64"
	"errors"
	"slices"
	"time"

	"github.com/morrow-engine/morrow/internal/lang/formula"
	"github.com/morrow-engine/morrow/internal/lang/spec"
	"github.com/morrow-engine/morrow/internal/lang/value"
)

// A cursor is the values by which the last record was sorted. Unlike an offset,
// it costs nothing to reach, and holds while records come and go.

// placeOf returns the values by which a row is sorted.
func placeOf(row *value.Row, order []spec.Order, rows formula.Rows) []value.Value {
	place := make([]value.Value, len(order))
	for i, o := range order {
		place[i] = row.Get(o.Field[0])
		for _, f := range o.Field[1:] {
			ref := place[i]
			place[i] = value.Value{}
			if ref.IsNull() {
				break
			}
			if related := rows.Row(ref.Object(), ref.Text()); related != nil {
				place[i] = related.Get(f)
			}
		}
	}
	return place
}

func encodeCursor(place []value.Value) string {
	return base64.RawURLEncoding.EncodeToString(value.NewList(place).AppendJSON(nil))
}

var errCursor = errors.New("it is not one that this list gave, in this order")

// afterCursor returns the tests for the rows that come after a cursor.
func afterCursor(order []spec.Order, cursor string) ([]formula.Cond, error) {
	text, err := base64.RawURLEncoding.DecodeString(cursor)
	if err != nil {
		return nil, errCursor
	}
	place, err := value.ParseJSON(string(text))
	if err != nil || len(place.List()) != len(order) {
		return nil, errCursor
	}
	after := formula.Cond{Op: formula.Or}
	var ties, bound []formula.Cond
	for i, o := range order {
		f := o.Field.Last()
		v, err := value.Convert(place.List()[i], f.Type, time.UTC)
		if err != nil {
			return nil, errCursor
		}
		// Nulls come last, so nothing is beyond a null.
		if !v.IsNull() {
			beyond := pastValue(o, v, formula.Greater, formula.Less)
			// An index scan can begin at this bound, though not at the alternatives that imply it.
			if i == 0 && f.Name != value.IDField {
				bound = pastValue(o, v, formula.GreaterOrEqual, formula.LessOrEqual)
				if len(bound) > 1 {
					bound = []formula.Cond{{Op: formula.Or, Args: bound}}
				}
			}
			after.Args = append(after.Args, formula.Cond{Op: formula.And, Args: append(slices.Clip(ties), formula.Cond{Op: formula.Or, Args: beyond})})
		}
		if len(o.Field) == 1 && f.Name == value.IDField {
			break
		}
		ties = append(ties, formula.Cond{Op: formula.Equal, Field: o.Field, Value: v})
	}
	return append(bound, after), nil
}

// pastValue returns the alternatives by which a row sorts past v: its field compares by the
// operator for the order's direction, or is null.
func pastValue(o spec.Order, v value.Value, ascending, descending formula.Op) []formula.Cond {
	past := []formula.Cond{{Op: ascending, Field: o.Field, Value: v}}
	if o.Descending {
		past[0].Op = descending
	}
	if o.Field.Nullable() {
		past = append(past, formula.Cond{Op: formula.Equal, Field: o.Field})
	}
	return past
}
