package query

import (
	"fmt"
	"io"
	"math"

	"github.com/morrow-engine/morrow/internal/data/catalog"
	"github.com/morrow-engine/morrow/internal/lang/formula"
	"github.com/morrow-engine/morrow/internal/lang/spec"
	"github.com/morrow-engine/morrow/internal/lang/value"
	"github.com/morrow-engine/morrow/internal/store"
)

// Run calls each with the rows of a saved query, some at a time and at least once.
// Text among the inputs is read as the input's type.
func Run(tx *store.Tx, deployed *catalog.Deployed, q *spec.Query, inputs map[string]value.Value, each func(Table) error) error {
	input, err := q.Inputs.Accept(inputs, deployed.Settings.Zone)
	if err != nil {
		return bad("inputs", err)
	}
	r, err := newReader(tx, deployed, q.Object, q.Where, input)
	if err != nil {
		return err
	}
	limit, err := r.limit(q.Limit)
	if err != nil {
		return err
	}
	if q.Summary != nil {
		return r.summarize(q, limit, each)
	}
	r.orderBy(q.OrderBy)
	_, err = r.list(q.Columns, limit, 0, each)
	return err
}

// WriteCSV writes what a saved query gives without inputs, and returns the number of rows under the header.
func WriteCSV(tx *store.Tx, deployed *catalog.Deployed, q *spec.Query, w io.Writer) (rows int64, err error) {
	file := NewCSVWriter(w)
	err = Run(tx, deployed, q, nil, func(t Table) error {
		rows += int64(len(t.Rows))
		return file.Write(t)
	})
	return rows, err
}

// limit returns 0 for none, which is also what null means.
func (r *reader) limit(x *formula.Expr) (limit int, err error) {
	if x == nil {
		return 0, nil
	}
	err = r.compute("limit", func() error {
		v, err := x.Eval(&r.env)
		limit = int(min(v.Integer(), math.MaxInt32))
		if err == nil && !v.IsNull() && limit < 1 {
			return fmt.Errorf("it must be at least 1, not %s", v)
		}
		return err
	})
	return limit, err
}
