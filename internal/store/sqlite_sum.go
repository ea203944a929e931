package store

import (
	"database/sql/driver"
	"errors"
	"fmt"

	"github.com/cockroachdb/apd/v3"
	"modernc.org/sqlite"

	"github.com/morrow-engine/morrow/internal/lang/value"
)

// SQLite's own sum adds decimals as floats, and fails when integers overflow. Morrow's queries use this one.
const decimalSum = "morrow_sum"

func init() {
	sqlite.MustRegisterFunction(decimalSum, &sqlite.FunctionImpl{
		NArgs:         1,
		Deterministic: true,
		MakeAggregate: func(sqlite.FunctionContext) (sqlite.AggregateFunction, error) { return &summer{}, nil },
	})
}

func (sqliteDialect) exactSum(operand sql) sql { return compose(decimalSum+`(%s)`, operand) }

func (sqliteDialect) sumAs(sum sql, kind value.Kind) sql {
	if kind == value.Integer {
		return compose(`CAST(coalesce(%s, 0) AS INTEGER)`, sum)
	}
	return compose(`coalesce(%s, '0')`, sum)
}

// A summer adds up the values of one group, and gives the sum as text.
type summer struct{ sum apd.Decimal }

func (s *summer) Step(_ *sqlite.FunctionContext, args []driver.Value) error {
	if args[0] == nil {
		return nil
	}
	term := value.ReadStored(fmt.Sprint(args[0]), value.TypeOf(value.Decimal))
	_, err := apd.BaseContext.Add(&s.sum, &s.sum, term.Decimal())
	return err
}

func (s *summer) WindowValue(*sqlite.FunctionContext) (driver.Value, error) {
	return s.sum.Text('f'), nil
}

func (*summer) WindowInverse(*sqlite.FunctionContext, []driver.Value) error {
	return errors.ErrUnsupported
}

func (*summer) Final(*sqlite.FunctionContext) {}
