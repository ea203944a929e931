package store

import (
	"context"
	"time"

	"github.com/morrow-engine/morrow/internal/lang/value"
)

// A destination receives one column of a query's result.
type destination struct {
	columnType value.Type
	set        func(value.Value)
}

// into returns a destination that stores a column in *target. Null is stored as the zero value.
func into[T string | int | int64 | bool | time.Time | []string](target *T) destination {
	var d destination
	switch target := any(target).(type) {
	case *string:
		d = destination{value.TypeOf(value.Text), func(v value.Value) { *target = v.Text() }}
	case *int:
		d = destination{value.TypeOf(value.Integer), func(v value.Value) { *target = int(v.Integer()) }}
	case *int64:
		d = destination{value.TypeOf(value.Integer), func(v value.Value) { *target = v.Integer() }}
	case *bool:
		d = destination{value.TypeOf(value.Boolean), func(v value.Value) { *target = v.True() }}
	case *time.Time:
		d = destination{value.TypeOf(value.Datetime), func(v value.Value) { *target = v.Datetime() }}
	case *[]string:
		d = destination{value.TypeOf(value.List), func(v value.Value) { *target = v.Texts() }}
	}
	return d
}

// intoValue is into for a column whose kind varies, or whose null must be told from zero.
func intoValue(target *value.Value, kind value.Kind) destination {
	return destination{value.TypeOf(kind), func(v value.Value) { *target = v }}
}

// A reader is conn.query or conn.stream.
type reader func(context.Context, sql, []value.Type, func([]value.Value) error) error

// scan runs q. For each row it fills the destinations, one for each column, and then calls each.
func scan(ctx context.Context, read reader, q sql, each func() error, destinations ...destination) error {
	types := make([]value.Type, len(destinations))
	for i, d := range destinations {
		types[i] = d.columnType
	}
	return read(ctx, q, types, func(row []value.Value) error {
		for i, d := range destinations {
			d.set(row[i])
		}
		return each()
	})
}

// scanEach runs q, and calls each after every row has been stored in the destinations.
func (tx *Tx) scanEach(q sql, each func(), destinations ...destination) error {
	return scan(tx.ctx, tx.conn.query, q, func() error {
		each()
		return nil
	}, destinations...)
}

// scanOne stores the only row of q in the destinations, or returns ErrNotFound.
func (tx *Tx) scanOne(q sql, destinations ...destination) error {
	found := false
	err := tx.scanEach(q, func() { found = true }, destinations...)
	if err == nil && !found {
		return ErrNotFound
	}
	return err
}

// scanOptional is scanOne for a row that may not exist. The destinations are then left as they were.
func (tx *Tx) scanOptional(q sql, destinations ...destination) error {
	return tx.scanEach(q, func() {}, destinations...)
}

// texts returns the single text column of q.
func (tx *Tx) texts(q sql) (texts []string, err error) {
	var text string
	err = tx.scanEach(q, func() { texts = append(texts, text) }, into(&text))
	return texts, err
}

// integers returns the single integer column of q.
func (tx *Tx) integers(q sql) (numbers []int64, err error) {
	var n int64
	err = tx.scanEach(q, func() { numbers = append(numbers, n) }, into(&n))
	return numbers, err
}
